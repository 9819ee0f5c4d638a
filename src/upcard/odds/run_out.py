"""Whether a shoe could be empty before the round is over. No exact answer exists then."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from operator import mul

from upcard.errors import OddsError
from upcard.odds.lattice import hard_points
from upcard.rules import BLACKJACK, TEN, VALUES, Action, Rules, Total
from upcard.rules.model import DEALER_STANDS

Cards = tuple[int, ...]
Choices = Callable[[Cards, int], Collection[Action]]
"""What a hand might do, given its cards and how many hands the player holds."""


def require_enough(
    rules: Rules,
    unseen: Cards,
    dealer: Cards,
    hand: Cards = (),
    *,
    choices: Choices | None = None,
    hands: int = 1,
    waiting: int = 0,
    draws_to: int = BLACKJACK,
) -> None:
    """Raise ``OddsError`` if some order of the unseen cards leaves someone without a card.

    With no ``hand``, only the dealer draws. No hand draws to a hard total over ``draws_to``.
    The hole card is taken last here, which changes no card's chances.
    """
    points = hard_points(rules)
    choose = choices or rules.legal_actions
    per_hand = draws_to + max(TEN, points[0])

    def worth(cards: Cards) -> int:
        return sum(points[value - 1] for value in cards)

    def plenty(left: Cards, cards: Cards, held: int, later: int) -> bool:
        # The cards are worth more than all the hands and the dealer could take between them.
        needed = max(DEALER_STANDS - 1 - worth(dealer), 0)
        if cards:
            may_split = later or (len(cards) <= 2 and cards[0] == cards[-1])
            new = min(rules.split_hands - held, left[cards[0] - 1] + 1) if may_split else 0
            needed += per_hand * (1 + later + new) - worth(cards)
        return sum(map(mul, left, points)) > needed

    if plenty(unseen, hand, hands, waiting):
        return

    @cache
    def dealer_short(left: Cards, total: Total) -> bool:
        if not rules.dealer_hits(total):
            return False
        return not any(left) or any(
            dealer_short(rest, rules.add(total, value)) for value, rest in _draws(left)
        )

    def finish(left: Cards, cards: Cards, held: int, later: int, live: bool) -> bool:
        if later:
            return player_short(left, cards[:1], held, later - 1, live)
        if live:
            return dealer_short(left, rules.total(dealer))
        return rules.has_hole_card and sum(left) + len(dealer) < 2

    @cache
    def player_short(left: Cards, cards: Cards, held: int, later: int, live: bool) -> bool:
        if plenty(left, cards, held, later):
            return False
        if rules.total(cards).bust:
            return finish(left, cards, held, later, live)
        actions = choose(cards, held) if len(cards) > 1 else (Action.HIT,)
        if Action.SPLIT in actions and player_short(left, cards[:1], held + 1, later + 1, live):
            return True
        if Action.HIT in actions or Action.DOUBLE in actions:
            if not any(left):
                return True
            for value, rest in _draws(left):
                longer = (cards[0], *sorted((*cards[1:], value)))
                if Action.HIT in actions:
                    if player_short(rest, longer, held, later, live):
                        return True
                elif finish(rest, longer, held, later, live or not rules.total(longer).bust):
                    return True
        return Action.STAND in actions and finish(left, cards, held, later, True)

    others_live = hands - waiting > 1
    if (
        player_short(unseen, hand, hands, waiting, others_live)
        if hand
        else dealer_short(unseen, rules.total(dealer))
    ):
        count = sum(unseen)
        raise OddsError(
            f"With {count} {'card' if count == 1 else 'cards'} unseen, the shoe could run out "
            "before the round is over, so there are no exact odds."
        )


def _draws(left: Cards) -> Iterator[tuple[int, Cards]]:
    for value, count in zip(VALUES, left, strict=True):
        if count:
            yield value, (*left[: value - 1], count - 1, *left[value:])
