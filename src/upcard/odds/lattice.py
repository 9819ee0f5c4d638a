"""Every hand that isn't bust, with the order of its cards forgotten.

The player's hands and the dealer's are both numbered here. An array with a row for each hand
has one row more, all zeros, which stands for any bust hand.
"""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.rules import ACE, BLACKJACK, VALUES, Rules, Total

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

_BITS = 5  # enough for the 21 aces of the longest hand
# Each group of values has few enough patterns of counts to tabulate.
_GROUPS = (slice(0, 2), slice(2, 10))


class Patterns(NamedTuple):
    """How some hands look when only one group of values is counted."""

    values: slice
    counts: Ints
    """The distinct patterns, by value and pattern."""
    of_hand: Ints

    def among(self, hands: Ints) -> "Patterns":
        """The same for some of the hands."""
        used, of_hand = distinct(self.of_hand[hands])
        return Patterns(self.values, self.counts[:, used], of_hand)


def distinct(keys: Ints) -> tuple[Ints, Ints]:
    """``np.unique`` with its inverse, for small keys, without sorting."""
    seen = np.bincount(keys) > 0
    return seen.nonzero()[0], seen.cumsum()[keys] - 1


def hard_points(rules: Rules) -> tuple[int, ...]:
    """The least that a card of each value adds to a total, aces first."""
    return (rules.add(Total(BLACKJACK), ACE).points - BLACKJACK, *VALUES[1:])


class Lattice:
    """The hands in order of hard total, so that a card always leads to a later hand."""

    def __init__(self, rules: Rules) -> None:
        points = np.array(hard_points(rules))
        shifts = _BITS * np.arange(len(VALUES), dtype=np.int64)
        keys, hard = np.zeros(1, np.int64), np.zeros(1, np.intp)
        for shift, worth in zip(shifts[::-1], points[::-1], strict=True):
            old, copies = np.nonzero(hard[:, None] + worth * np.arange(BLACKJACK + 1) <= BLACKJACK)
            keys, hard = keys[old] + (copies << shift), hard[old] + worth * copies
        # The keys come out sorted, so each search below is one sweep.
        order = np.argsort(hard, kind="stable")
        number = np.argsort(order)
        self.bust = len(keys)
        """The number that stands for a bust hand."""
        self.hard: Ints = hard[order]
        """Each hand's total with its aces counted low."""
        self.counts: Ints = (keys[order] >> shifts[:, None]) & (2**_BITS - 1)
        """``counts[value - 1, hand]``: how many cards of that value the hand has."""
        self.size: Ints = self.counts.sum(axis=0)
        """How many cards each hand has."""
        self.more: Ints = np.full((len(VALUES), self.bust + 1), self.bust)
        """``more[value - 1, hand]``: the hand after one more card."""
        fewer, filled = np.full((len(VALUES), self.bust), self.bust), np.zeros(self.bust, np.intp)
        for rank, worth in enumerate(points):
            (fits,) = np.nonzero(hard + worth <= BLACKJACK)
            longer = number[np.searchsorted(keys, keys[fits] + (1 << shifts[rank]))]
            self.more[rank, number[fits]] = longer
            fewer[filled[longer], longer] = number[fits]
            filled[longer] += 1
        bounds = np.searchsorted(self.hard, np.arange(BLACKJACK + 2)).tolist()
        self.levels = [slice(*pair) for pair in pairwise(bounds) if pair[0] < pair[1]]
        """The runs of hands that share a hard total."""
        self._fewer = [fewer[: filled[level].max(), level] for level in self.levels]
        self.singles: Ints = self.more[:, 0]
        """The one-card hands, aces first."""
        self.starts: Ints = self.more[:, self.singles]
        """The two-card hands, by first card and second card."""
        self.totals, self.total_of = self._totals(rules, int(points[0]))
        """The distinct totals, and each hand's place among them."""
        self.points: Ints = np.array([total.points for total in self.totals])[self.total_of]
        """Each hand's total as it is played."""
        self.patterns = [self._patterns(values) for values in _GROUPS]

    def find(self, values: Iterable[int]) -> int:
        """A hand's number."""
        hand = 0
        for value in values:
            hand = self.more.item(value - 1, hand)
        return hand

    def holding(self, values: Iterable[int]) -> Ints:
        """The hands that include these cards. The nth is these cards added to hand number n."""
        hands = np.arange(self.bust)
        for value in values:
            hands = self.more[value - 1, hands]
            hands = hands[hands < self.bust]
        return hands

    def table(self, columns: int) -> Floats:
        """Zeros, with a row for each hand and one for a bust."""
        return np.zeros((self.bust + 1, columns))

    def arrivals(self, sent: Floats, draws: Flags) -> Floats:
        """In how many orders each hand is reached by drawing, a column at a time.

        ``sent`` has the hands that take a first card, and is overwritten. From then on a hand
        takes another where ``draws`` says so. The rows may end early, with the one of zeros.
        """
        arrived = np.zeros(sent.shape)
        for level, fewer in zip(self.levels, self._fewer, strict=True):
            if level.stop >= len(sent):
                break
            np.add.reduce(sent.take(fewer, axis=0, mode="clip"), out=arrived[level])
            sent[level] += arrived[level] * draws[level]
        return arrived

    def _patterns(self, values: slice) -> Patterns:
        counts = self.counts[values]
        keys = (counts << _BITS * np.arange(len(counts))[:, None]).sum(axis=0)
        _, first, of_hand = np.unique(keys, return_index=True, return_inverse=True)
        return Patterns(values, counts[:, first], of_hand)

    def _totals(self, rules: Rules, ace: int) -> tuple[tuple[Total, ...], Ints]:
        # A total depends only on the hard total and on whether the hand has an ace.
        found = [Total(hard) for hard in range(BLACKJACK + 1)]
        found += [rules.add(Total(max(hard - ace, 0)), ACE) for hard in range(BLACKJACK + 1)]
        totals = tuple(dict.fromkeys(found))
        places = np.array([totals.index(total) for total in found])
        return totals, places[self.hard + (BLACKJACK + 1) * (self.counts[0] > 0)]


def lattice_for(rules: Rules) -> Lattice:
    """The hands at a table. They depend only on what an ace counts."""
    return _lattice(rules.aces)


@cache
def _lattice(aces: str) -> Lattice:
    return Lattice(Rules(aces=aces))
