"""What a round can win, and the tables from which the kernel reads it."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from upcard.rules import BLACKJACK, INSURANCE_PAYS, INSURANCE_STAKE, Outcome, Rules, Total
from upcard.simulation import layout

_DEALER_TOTALS = range(BLACKJACK + 2)


class Results:
    """Every amount that a round could win, in equal steps: the columns of a histogram."""

    def __init__(self, rules: Rules) -> None:
        amounts = [INSURANCE_STAKE, *map(rules.payout, Outcome)]
        self.steps = math.lcm(*(amount.denominator for amount in amounts))
        """How many columns make one bet."""
        most = 2 * rules.split_hands + INSURANCE_STAKE * INSURANCE_PAYS  # all doubled, and insured
        self.zero = int(most * self.steps)
        """The column of a round that wins nothing."""
        self.amounts = np.arange(-self.zero, self.zero + 1) / self.steps
        """What each column wins, in bets."""

    def __len__(self) -> int:
        return len(self.amounts)

    def column(self, amount: Fraction) -> int:
        """The column of a round that wins this many bets."""
        return self.zero + int(amount * self.steps)


class End(NamedTuple):
    """How a round ends: with the dealer's total, or with a payout that is already known."""

    dealer: int = 0
    natural: bool = False
    paid: Fraction = Fraction(0)


class Payouts:
    """Numbers the ends of a round and the kinds of finished hand, and prices them."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.results = Results(rules)
        self._hands: dict[tuple[int, int], int] = {}
        # Totals that fare alike against everything the dealer can stand on share a code.
        finals = [points for points in _DEALER_TOTALS if not rules.dealer_hits(Total(points))]
        examples: dict[tuple[Outcome, ...], int] = {}
        self._alike = [
            examples.setdefault(tuple(rules.outcome(points, final) for final in finals), points)
            for points in _DEALER_TOTALS
        ]
        # A known payout is numbered higher, so that it overrides the hole card's note.
        ends = [*map(End, finals), End(BLACKJACK, natural=True)]
        ends += dict.fromkeys(End(paid=rules.payout(outcome)) for outcome in Outcome)
        self._ends = {end: state for state, end in enumerate(ends, layout.FIRST_END)}
        assert max(self._ends.values()) < layout.START

    def end(self, end: End) -> int:
        """The state that ends a round this way."""
        return self._ends[end]

    def hand(self, points: int, stake: int) -> int:
        """The code of a finished hand with ``stake`` bets on it. No code is 0."""
        kind = self._alike[min(points, BLACKJACK + 1)], stake
        code = self._hands.setdefault(kind, len(self._hands) + 1)
        assert code < 1 << layout.HAND_BITS
        return code

    def tables(self) -> tuple[NDArray[np.uint32], NDArray[np.int8]]:
        """``Game.last_hands`` and ``Game.first_hands``: by two hands' codes, then by ending."""
        rules, results = self._rules, self.results
        endings = 1 << layout.ENDING_BITS
        one_hand = np.zeros((1 << layout.HAND_BITS, endings), np.int64)
        rest = np.zeros(endings, np.int64)
        insurance = {
            0: Fraction(0),
            layout.INSURANCE_LOST << layout.DEALER_BITS: -INSURANCE_STAKE,
            layout.INSURANCE_WON << layout.DEALER_BITS: INSURANCE_STAKE * INSURANCE_PAYS,
        }
        for end, state in self._ends.items():
            for notes, amount in insurance.items():
                rest[state | notes] = results.column(end.paid + amount)
            for (points, stake), code in self._hands.items():
                outcome = rules.outcome(points, end.dealer, dealer_natural=end.natural)
                won = int(stake * rules.payout(outcome) * results.steps)
                one_hand[code, [state | notes for notes in insurance]] = won
        two_hands = one_hand[:, None] + one_hand[None, :]
        return (two_hands + rest).astype(np.uint32).ravel(), two_hands.astype(np.int8).ravel()
