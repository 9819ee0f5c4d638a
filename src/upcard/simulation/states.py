"""The states of a round, as the compiler knows them. Each waits for a card."""

from typing import NamedTuple

from upcard.rules import Total

Values = tuple[int, ...]


class Seat(NamedTuple):
    """What must be remembered of a round, apart from the hand being played."""

    up: int | None
    insured: bool = False
    """Whether an insurance bet waits for the dealer's second card."""
    live: bool = False
    """Whether a finished hand waits for the dealer."""
    hands: int = 1
    waiting: int = 0
    """How many split hands are still to be played."""
    pair: int = 0


class Opening(NamedTuple):
    """The first cards are being dealt."""

    hand: Values
    up: int | None


class Drawing(NamedTuple):
    """One of the player's hands takes a card."""

    seat: Seat
    hand: Values
    doubled: bool


class SecondCard(NamedTuple):
    """A dealer with no hole card takes a second card."""

    up: int
    insured: bool
    live: bool
    natural: bool


State = Opening | Drawing | SecondCard | Total
"""A total is the dealer's, drawing."""
