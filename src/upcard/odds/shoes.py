"""Shoes as counts of each value, and the checks on a question about one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import index

import numpy as np

from upcard.errors import InputError, OddsError, quoted
from upcard.odds.lattice import Floats
from upcard.rules import ACE, TEN, VALUES, Rules, value_symbol

Shoe = Sequence[float]
"""How many cards of each value there are, aces first. An average shoe has fractions."""

MOST_CARDS = 48
"""More cards than a hand, the dealer's and a split's other second cards can come to."""


def card_values(cards: Iterable[int]) -> tuple[int, ...]:
    """The cards as plain numbers, if each is a value from 1 to 10."""
    values = tuple(cards)
    for card in values:
        if isinstance(card, bool) or not hasattr(card, "__index__") or not ACE <= card <= TEN:
            raise InputError(f"A card's value is from 1 (an ace) to 10, not {quoted(card)}.")
    return tuple(map(index, values))


def upcard_values(rules: Rules, up: int | None) -> tuple[int, ...]:
    """The dealer's visible cards, if that is what this table shows."""
    if up is None and rules.shows_upcard:
        raise OddsError("The dealer shows a card at this table, so the odds need the upcard.")
    if up is not None and not rules.shows_upcard:
        raise OddsError("Both dealer cards are hidden at this table, so there is no upcard.")
    return () if up is None else card_values([up])


def without(shoe: Sequence[int], cards: Iterable[int]) -> tuple[int, ...]:
    """What is left of a shoe once these cards are out."""
    left = list(shoe)
    for value in cards:
        left[value - 1] -= 1
    for value, held, count in zip(VALUES, shoe, left, strict=True):
        if count < 0:
            name = {ACE: "aces", TEN: "ten-value cards"}.get(value, f"{value_symbol(value)}s")
            raise OddsError(f"That takes {held - count:,} {name}, but the shoe holds only {held}.")
    return tuple(left)


def falling(counts: Floats | Shoe | float, most: int = MOST_CARDS) -> Floats:
    """``n (n-1) ... (n-k+1)`` for each count ``n``, along a new last axis of ``k < most``."""
    factors = np.maximum(np.asarray(counts, float)[..., None] - np.arange(-1, most - 1), 0)
    factors[..., 0] = 1
    orders: Floats = factors.cumprod(axis=-1)
    return orders


@lru_cache(maxsize=512)
def one_order(cards: float) -> Floats:
    """The chance of drawing ``k`` named cards in order, for each ``k``; 0 if there are too few."""
    orders = falling(cards)
    chances: Floats = 1 / np.where(orders > 0, orders, np.inf)
    return chances
