"""Sums over the finished rounds. SQLite does the adding, so 100,000 rounds take a moment."""

from typing import NamedTuple

from upcard.history.store import Store

_DECISIONS = "decisions JOIN rounds ON rounds.id = round_id WHERE net IS NOT NULL"


class RoundTotals(NamedTuple):
    """Money is in cents, and leaves out tables with no betting."""

    rounds: int
    won: int
    pushed: int
    net: int
    wagered: int
    """First bets only."""


class Tally(NamedTuple):
    """How often something happened, against how often it should have."""

    trials: int
    happened: int
    expected: float
    variance: float


class DayTotals(NamedTuple):
    """A day's decisions at the table. The cost is in cents."""

    day: str
    decisions: int
    mistakes: int
    cost: float


class HabitTotals(NamedTuple):
    """One wrong action in one cell: its cost in cents, and in bets."""

    cell: str
    action: str
    advised: str
    times: int
    cost: float
    cost_in_bets: float


class Stretch(NamedTuple):
    """Some consecutive betting rounds, in cents."""

    rounds: int
    net: int
    expected: float
    variance: float


def round_totals(store: Store) -> RoundTotals:
    """The record of all finished rounds. One with no bet counts as lost."""
    row = store.row(
        "SELECT count(*), total(net > 0), total(net = 0 AND bet IS NOT 0), "
        "total(CASE WHEN bet THEN net END), 100 * total(bet) FROM rounds WHERE net IS NOT NULL"
    )
    return RoundTotals(*map(int, row))


def bankroll(store: Store) -> tuple[int, int]:
    """The bankroll after the last finished round, and how much of it came as fresh bankrolls."""
    cents, gifts = store.row("SELECT bankroll, (SELECT total(amount) FROM top_ups) FROM seat")
    return int(cents), int(gifts)


def tally(store: Store, happened: str, chance: str) -> Tally:
    """Add up a pair of the review's columns."""
    trials, times, expected, variance = store.row(
        f"SELECT count({chance}), total({happened}), total({chance}), "
        f"total({chance} * (1 - {chance})) FROM reviews"
    )
    return Tally(trials, int(times), expected, variance)


def days(store: Store) -> list[DayTotals]:
    """Each day with a decision, oldest first."""
    rows = store.rows(
        "SELECT substr(played_at, 1, 10) AS day, count(*), sum(cost > 0), total(cost * bet * 100) "
        f"FROM {_DECISIONS} GROUP BY day ORDER BY day"
    )
    return [DayTotals(*row) for row in rows]


def habits(store: Store, most: int) -> list[HabitTotals]:
    """The costliest kinds of mistake."""
    rows = store.rows(
        "SELECT cell, action, advised, count(*), total(cost * bet * 100) AS cents, "
        f"total(cost) AS bets FROM {_DECISIONS} AND cost > 0 "
        "GROUP BY cell, action, advised ORDER BY cents DESC, bets DESC LIMIT ?",
        [most],
    )
    return [HabitTotals(*row) for row in rows]


def stretches(store: Store, rounds_each: int) -> list[Stretch]:
    """The betting rounds in order, in groups of at most ``rounds_each``."""
    rows = store.rows(
        "SELECT count(*), sum(net), total(expected), total(variance) "
        "FROM reviews JOIN rounds ON rounds.id = round_id WHERE bet "
        "GROUP BY (round_id - 1) / :each ORDER BY (round_id - 1) / :each",
        {"each": rounds_each},
    )
    return [Stretch(*row) for row in rows]


def drills(store: Store) -> dict[str, tuple[int, int]]:
    """For each kind of drill, the answers given and how many were right."""
    rows = store.rows("SELECT kind, count(*), sum(correct) FROM drills GROUP BY kind")
    return {kind: (asked, right) for kind, asked, right in rows}
