"""How widely one round's result swings."""

from functools import lru_cache
from math import sqrt

import numpy as np

from upcard.odds.charts import best_chart
from upcard.odds.dealer import DealerOdds, dealer_odds
from upcard.odds.edges import PAIRS, edge, peeked_ties, table_stakes
from upcard.odds.lattice import Flags, Floats
from upcard.odds.player import DOUBLE, SPLIT, Player, Policy, Stakes, chart_actions, chart_policy
from upcard.odds.splits import hands_dealt, most_hands, play_out
from upcard.rules import BLACKJACK, VALUES, Outcome, Rules


def _excess(rules: Rules, outcome: Outcome) -> float:
    """A result's square less 1, which makes a bust 0 as the weights need."""
    return float(rules.payout(outcome) ** 2 - 1)


@lru_cache(maxsize=32)
def deviation(rules: Rules) -> float:
    """The standard deviation of one round under the best chart, per first bet.

    The share that comes from splits is approximate.
    """
    chart, stakes = best_chart(rules), table_stakes(rules, rules.full_shoe)
    lattice, starts = stakes.lattice, stakes.lattice.starts
    policy = chart_policy(rules, chart, stakes.ups)
    squares = Player(Stakes(stakes.showdown, _excess), policy)
    chance, stand = stakes.chance[starts], squares.stakes.stand
    actions = chart_actions(rules, chart, stakes.ups, squares.options.first)
    weights = squares.first_weights()
    weights[DOUBLE] = 4 * (chance + stand[lattice.more[:, starts]].sum(axis=0)) - chance
    split = actions[PAIRS, PAIRS] == SPLIT
    weights[SPLIT, PAIRS, PAIRS] = chance[PAIRS, PAIRS] * (_splits(stakes, policy, split) - 1)
    tie = rules.outcome(BLACKJACK, BLACKJACK, natural=True, dealer_natural=True)
    square = 1 + np.take_along_axis(weights, actions[None], axis=0).sum()
    square += _excess(rules, tie) * peeked_ties(rules, rules.full_shoe)
    return sqrt(square - edge(rules, chart) ** 2)


def _splits(stakes: Stakes, policy: Policy, split: Flags) -> Floats:
    """Each split's mean square, taking its hands as alike and tied only by the dealer's total."""
    rules, lattice, squares = stakes.rules, stakes.lattice, np.zeros(split.shape)
    dealt = hands_dealt(stakes.showdown).sum(axis=1)
    for rank, column in np.argwhere(split).tolist():
        # Where a pair is split again, few hands are left as one.
        seconds = np.not_equal(VALUES, rank + 1) | (most_hands(rules, rank + 1) == 2)
        held, opened, ended = play_out(lattice, policy, rank + 1, np.array([column]), seconds)
        chance = (
            stakes.chance[held, column] / stakes.chance[lattice.starts[rank, seconds], column].sum()
        )
        stake = opened[:, 0] @ chance
        by_total = np.bincount(lattice.points[held], ended[:, 0] * chance, BLACKJACK + 2)
        by_total[-1] = stake - by_total.sum()
        endings, payouts = _endings(rules, dealer_odds(rules, stakes.ups[column], [rank + 1] * 2))
        # A stake is 1 or 2, so its square is three times the stake, less 2.
        alone = (3 * stake - 2) * (endings @ payouts**2 @ by_total) / stake
        together = endings @ (payouts @ by_total) ** 2
        hands = dealt[rank, column] / stakes.chance[lattice.starts[rank, rank], column]
        # Ordered pairs of hands: 2, 6 or 12. A fourth hand is about as rare as two third hands.
        fourth = (hands - 2) ** 2 * (rules.split_hands > 3)
        squares[rank, column] = hands * alone + (4 * hands - 6 + 2 * fourth) * together
    return squares


def _endings(rules: Rules, odds: DealerOdds) -> tuple[Floats, Floats]:
    """The chance of each of the dealer's endings, and what it pays each of the player's totals."""
    endings = [
        *((total, False) for total in odds.totals),
        (BLACKJACK + 1, False),
        (BLACKJACK, True),
    ]
    payouts = [
        [
            rules.payout(rules.outcome(own, total, dealer_natural=natural))
            for own in range(BLACKJACK + 2)
        ]
        for total, natural in endings
    ]
    return np.array([*odds.totals.values(), odds.bust, odds.blackjack]), np.array(payouts, float)
