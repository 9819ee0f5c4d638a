"""A table's house edge: found in the background, and put into plain words."""

from collections.abc import Callable, Sequence

from upcard.desktop.play import Play
from upcard.money import CENTS, format_money
from upcard.rules import Rules, words

WORKING = "Working out the house edge…"
_KNOWN: dict[Rules, float] = {}
_HUNDRED = 100 * CENTS


def find_edges(
    play: Play, name: str, tables: Sequence[Rules], show: Callable[[list[float] | str], object]
) -> None:
    """Give ``show`` the player's edge at each table, or else why that can't be done."""

    def work() -> list[float]:
        from upcard.odds import edge  # NumPy is slow to load

        _KNOWN.update({rules: edge(rules) for rules in tables if rules not in _KNOWN})
        return [_KNOWN[rules] for rules in tables]

    if all(rules in _KNOWN for rules in tables):
        play.background.drop(name)
        show([_KNOWN[rules] for rules in tables])
    else:
        play.background.run(name, work, show, show)


def edge_words(rules: Rules, edge: float) -> str:
    """Who has the edge under best play, and what that comes to."""
    if not round(edge * _HUNDRED):
        return "An even game: with best play, neither side has an edge."
    who, verb = ("You have the edge,", "wins") if edge > 0 else ("House edge", "loses")
    if rules.betting:
        amount = f"{format_money(round(abs(edge) * _HUNDRED))} per $100 bet"
    else:
        amount = (
            f"{abs(edge) * 100:.1f} more rounds in 100 than it {'loses' if edge > 0 else 'wins'}"
        )
    return f"{who} {abs(edge):.2%}: best play {verb} {amount}."


def change_words(start: Rules, before: float, after: float) -> str:
    """How an edge compares with the one at the table that it was made from."""
    cents, name = round(after * _HUNDRED) - round(before * _HUNDRED), words.title(start)
    if not cents:
        return f"That is the same as at {name}."
    side = "better" if cents > 0 else "worse"
    amount = f"{format_money(abs(cents))} per $100" if start.betting else f"{abs(cents) / 100:.2f}%"
    return f"That is {amount} {side} for you than at {name}."
