"""The hot loop: player's hands against every hand of the dealer's.

Everything is a joint weight: the chance of one order of the player's cards together with the
upcard and no peeked natural, times what comes back from a stake of 1.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from upcard.odds.dealer import TOTALS, Dealer, Terms, returned
from upcard.odds.lattice import Flags, Floats, Ints, Patterns, distinct
from upcard.odds.shoes import MOST_CARDS, Shoe, falling, one_order
from upcard.rules import BLACKJACK, Outcome, Rules

Score = Callable[[Rules, Outcome], float]

# A block fits the processor's cache, and its product is too small for BLAS to start threads.
_BLOCK = 26_000
_UP_TO = np.arange(BLACKJACK + 1)[:, None]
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
        possible = self.lattice.counts.take(hands, axis=1) < np.array(shoe)[:, None] + 1
        self.hands: Ints = hands[possible.all(axis=0)]
        self.possible: Flags = np.zeros(self.lattice.bust + 1, bool)
        """Whether each hand is among ``hands``, and the shoe has the cards for it."""
        self.possible[self.hands] = True
        self._orders = falling(shoe)
        self._one_order = one_order(sum(shoe))
        self._cards = list(map(self._group, self.lattice.patterns, dealer.patterns))
        sizes = np.arange(self.lattice.size[self.hands].max() + 1)
        self._plain = Factor(self._one_order.take(sizes[:, None] + dealer.size), self.lattice.size)

    def chance(self, hands: Ints, draws: Factor | None = None) -> Floats:
        """The weight of a stake that simply comes back, by hand and upcard."""
        return self._weigh(hands, _terms(self.dealer, BLACKJACK, _stake_back), draws)

    def natural(self, hands: Ints, score: Score = returned) -> Floats:
        """The weight of hands that are paid as a natural."""
        return self._weigh(hands, _terms(self.dealer, BLACKJACK, score, natural=True), None)

    def stand(
        self,
        hands: Ints,
        draws: Factor | None = None,
        columns: Ints | None = None,
        score: Score = returned,
    ) -> Floats:
        """The weight of standing, by hand and upcard: every upcard, or those in ``columns``."""
        weights = np.empty((len(hands), len(self.dealer.ups if columns is None else columns)))
        points = np.maximum(self.lattice.points[hands], _STIFF)
        for total in np.bincount(points).nonzero()[0].tolist():
            (part,) = (points == total).nonzero()
            terms = _terms(self.dealer, total, score)
            if columns is not None:
                terms = self.dealer.under(terms, columns)
            weights[part] = self._weigh(hands[part], terms, draws)
        return weights

    def beside(self, hands: Ints, value: int, copies: Sequence[int]) -> Factor:
        """The factor for hands dealt along with more cards of one value, which they don't hold.

        The weight with ``k`` such cards is counted ``copies[k]`` times.
        """
        lattice, dealer, extra = self.lattice, self.dealer, np.arange(len(copies))
        taken = np.arange(MOST_CARDS - len(copies))
        orders = falling(np.subtract(self.shoe[value - 1], taken, dtype=float), len(copies))
        by_count_and_size = (orders * copies) @ self._one_order[extra[:, None] + taken]
        ours, rows = distinct(lattice.counts[value - 1, hands] * len(taken) + lattice.size[hands])
        theirs, columns = distinct(dealer.counts[value - 1] * len(taken) + dealer.size)
        return self._factor(by_count_and_size.take(ours[:, None] + theirs), hands, rows, columns)

    def _factor(self, table: Floats, hands: Ints, rows: Ints, columns: Ints) -> Factor:
        by_hand = np.zeros(self.lattice.bust, np.intp)
        by_hand[hands] = rows
        return Factor(table.take(columns, axis=1, mode="clip"), by_hand)

    def _group(self, patterns: Patterns, theirs: Patterns) -> Factor:
        """The number of orders that one group of values comes in, for a hand and the dealer's."""
        ours = patterns.among(self.hands)
        table = np.ones((ours.counts.shape[1], theirs.counts.shape[1]))
        for orders, held, drawn in zip(
            self._orders[ours.values], ours.counts, theirs.counts, strict=True
        ):
            if most := held[held.argmax()]:
                table *= orders.take(_UP_TO[: most + 1] + drawn).take(held, axis=0)
            else:
                table *= orders.take(drawn)
        return self._factor(table, self.hands, ours.of_hand, theirs.of_hand)

    def _weigh(self, hands: Ints, terms: Terms, draws: Factor | None) -> Floats:
        span, coefficients = terms
        (first, first_rows), *others = [
            (table[:, span], rows[hands]) for table, rows in (draws or self._plain, *self._cards)
        ]
        weights = np.empty((len(hands), coefficients.shape[1]))
        step = _BLOCK // len(coefficients)
        for start in range(0, len(hands), step):
            part = slice(start, start + step)
            block = first[first_rows[part]]
            for table, rows in others:
                block *= table[rows[part]]
            np.matmul(block, coefficients, out=weights[part])
        return weights


def _stake_back(rules: Rules, outcome: Outcome) -> float:
    return 1


@lru_cache(maxsize=256)
def _terms(dealer: Dealer, points: int, score: Score, *, natural: bool = False) -> Terms:
    def worth(total: int, theirs: bool) -> float:
        outcome = dealer.rules.outcome(points, total, natural=natural, dealer_natural=theirs)
        return score(dealer.rules, outcome)

    return dealer.terms(worth)
