"""The hot loop: player's hands against every hand of the dealer's.

Everything is a joint weight: the chance of one order of the player's cards together with the
upcard and no peeked natural, times what comes back from a stake of 1.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from upcard.odds.dealer import TOTALS, Dealer, returned
from upcard.odds.lattice import Floats, Ints
from upcard.odds.shoes import MOST_CARDS, Shoe, falling, one_order
from upcard.rules import BLACKJACK, Outcome, Rules

Score = Callable[[Rules, Outcome], float]

# Each group of values has few enough patterns of counts to tabulate.
_GROUPS = (slice(0, 2), slice(2, 10))
# A block fits the processor's cache, and its product is too small for BLAS to start threads.
_BLOCK = 26_000
_STIFF = TOTALS[0] - 1
"""Standing on this total is the same as standing on any lower one."""


class Factor(NamedTuple):
    """One factor of the weights: a row for each pattern of cards, a column for each term."""

    table: Floats
    rows: Ints
    """The row that each hand uses."""


class Showdown:
    """The weights of some ``hands`` dealt from a shoe that still holds them and the upcard."""

    def __init__(self, dealer: Dealer, shoe: Shoe, hands: Ints) -> None:
        self.dealer, self.shoe = dealer, shoe
        self.rules, self.lattice = dealer.rules, dealer.lattice
        possible = self.lattice.counts[:, hands] < np.array(shoe)[:, None] + 1
        self.hands: Ints = hands[possible.all(axis=0)]
        self._orders = falling(shoe)
        self._one_order = one_order(sum(shoe))
        self._cards = [self._group(values) for values in _GROUPS]
        sizes = np.arange(self.lattice.size[self.hands].max() + 1)
        self._plain = self._one_order[sizes[:, None] + dealer.size]

    def chance(self, hands: Ints, draws: Factor | None = None) -> Floats:
        """The weight of a stake that simply comes back, by hand and upcard."""
        return self._weigh(hands, self.dealer.terms(lambda total, natural: 1), draws)

    def natural(self, hands: Ints, score: Score = returned) -> Floats:
        """The weight of hands that are paid as a natural."""
        return self._weigh(hands, self._terms(BLACKJACK, score, natural=True), None)

    def stand(
        self,
        hands: Ints,
        draws: Factor | None = None,
        widths: Ints | None = None,
        score: Score = returned,
    ) -> Floats:
        """The weight of standing. A hand needs only as many terms as ``widths`` gives it."""
        weights = np.empty((len(hands), len(self.dealer.ups)))
        points = np.maximum(self.lattice.points[hands], _STIFF)
        for total in np.flatnonzero(np.bincount(points)).tolist():
            terms = self._terms(total, score)
            (alike,) = np.nonzero(points == total)
            for width in [len(terms)] if widths is None else set(widths[alike].tolist()):
                part = alike if widths is None else alike[widths[alike] == width]
                rows = draws and Factor(draws.table, draws.rows[part])
                weights[part] = self._weigh(hands[part], terms[:width], rows)
        return weights

    def beside(self, hands: Ints, value: int, copies: Sequence[int]) -> Factor:
        """The factor for hands dealt along with more cards of one value, which they don't hold.

        The weight with ``k`` such cards is counted ``copies[k]`` times.
        """
        lattice, dealer, extra = self.lattice, self.dealer, np.arange(len(copies))
        taken = np.arange(MOST_CARDS - len(copies))
        orders = falling(self.shoe[value - 1] - taken, len(copies)) * copies
        by_count_and_size = (orders @ self._one_order[extra[:, None] + taken]).ravel()
        keys, rows = _distinct(lattice.counts[value - 1, hands] * len(taken) + lattice.size[hands])
        theirs = dealer.counts[value - 1] * len(taken) + dealer.size
        return Factor(by_count_and_size.take(keys[:, None] + theirs), rows)

    def _terms(self, points: int, score: Score, *, natural: bool = False) -> Floats:
        def worth(total: int, theirs: bool) -> float:
            outcome = self.rules.outcome(points, total, natural=natural, dealer_natural=theirs)
            return score(self.rules, outcome)

        return self.dealer.terms(worth)

    def _group(self, values: slice) -> Factor:
        ours, rows = _patterns(self.lattice.counts[values][:, self.hands])
        theirs, columns = _patterns(self.dealer.counts[values])
        table = np.ones((ours.shape[1], theirs.shape[1]))
        for orders, held, drawn in zip(self._orders[values], ours, theirs, strict=True):
            table *= orders[np.arange(held.max() + 1)[:, None] + drawn].take(held, axis=0)
        by_hand = np.zeros(self.lattice.bust, np.intp)
        by_hand[self.hands] = rows
        return Factor(table.take(columns, axis=1), by_hand)

    def _weigh(self, hands: Ints, terms: Floats, draws: Factor | None) -> Floats:
        width = len(terms)
        last = draws or Factor(self._plain, self.lattice.size[hands])
        factors = [(table[:, :width], rows[hands]) for table, rows in self._cards]
        weights = np.empty((len(hands), terms.shape[1]))
        step = _BLOCK // width
        for start in range(0, len(hands), step):
            part = slice(start, start + step)
            block = last.table[last.rows[part], :width]
            for table, rows in factors:
                block *= table[rows[part]]
            np.matmul(block, terms, out=weights[part])
        return weights


def _distinct(keys: Ints) -> tuple[Ints, Ints]:
    """``np.unique`` with its inverse, for small keys, without sorting."""
    seen = np.bincount(keys) > 0
    return np.flatnonzero(seen), seen.cumsum()[keys] - 1


def _patterns(counts: Ints) -> tuple[Ints, Ints]:
    """The distinct columns of ``counts``, and which of them each column is."""
    keys = (BLACKJACK + 1) ** np.arange(len(counts), dtype=np.int64) @ counts
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return counts[:, first], which
