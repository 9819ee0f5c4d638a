"""A whole table's value off the top of a shoe."""

import numpy as np

from upcard.odds.dealer import dealer_for, returned
from upcard.odds.lattice import Flags, Floats, Ints
from upcard.odds.player import (
    SPLIT,
    Player,
    Stakes,
    best_of,
    chart_actions,
    chart_policy,
)
from upcard.odds.shoes import Shoe, falling, one_order
from upcard.odds.showdown import Showdown
from upcard.odds.splits import split_net
from upcard.rules import ACE, BLACKJACK, TEN, VALUES, Rules
from upcard.strategy.chart import Chart, table_columns

PAIRS = np.arange(len(VALUES))
"""Indexing both card axes with this picks the pairs."""


def edge(rules: Rules, chart: Chart | None = None) -> float:
    """The player's expected gain in a round off a full shoe, as a fraction of the first bet.

    Each hand is played at its best, or else by ``chart``. Insurance is never taken.
    """
    return shoe_edge(rules, rules.full_shoe, chart)


def shoe_edge(rules: Rules, shoe: Shoe, chart: Chart | None = None) -> float:
    """The same off any shoe that can't run out."""
    stakes = table_stakes(rules, shoe)
    played = _best_returns(stakes) if chart is None else chart_returns(stakes, chart)
    tied = returned(rules, rules.outcome(BLACKJACK, BLACKJACK, natural=True, dealer_natural=True))
    return float(played.sum() + tied * peeked_ties(rules, shoe) - 1)


def table_stakes(rules: Rules, shoe: Shoe) -> Stakes:
    """Weigh every hand against every upcard."""
    dealer = dealer_for(rules, table_columns(rules))
    return Stakes(Showdown(dealer, shoe, np.flatnonzero(dealer.lattice.size > 1)))


def first_weights(player: Player, splits: Flags | None = None) -> Floats:
    """The weights of the first decision, by action, first card, second card and upcard.

    Only the ``splits`` asked for, by pair and upcard, are worked out; by default all.
    """
    stakes, options = player.stakes, player.options
    starts = stakes.lattice.starts
    weights = player.first_weights()
    wanted = options.first[SPLIT, PAIRS, PAIRS, None] & np.ones(len(stakes.ups), bool)
    if splits is not None:
        wanted &= splits
    for rank, columns in enumerate(map(np.flatnonzero, wanted)):
        weights[SPLIT, rank, rank] = -np.inf
        if len(columns):
            net = split_net(stakes.showdown, player.policy, rank + 1, columns)
            weights[SPLIT, rank, rank, columns] = stakes.chance[starts[rank, rank], columns] + net
    return weights


def chart_returns(stakes: Stakes, chart: Chart) -> Floats:
    """What a chart gets back from a bet of 1 under each upcard, as joint weights."""
    rules = stakes.rules
    chart.check_covers(rules)
    player = Player(stakes, chart_policy(rules, chart, stakes.ups))
    actions = chart_actions(rules, chart, stakes.ups, player.options.first)
    return _taken(first_weights(player, actions[PAIRS, PAIRS] == SPLIT), actions)


def peeked_ties(rules: Rules, shoe: Shoe) -> float:
    """The chance that a peek ends the round with a natural on both sides."""
    if not rules.peeks:
        return 0.0
    orders = falling(shoe)
    return float(4 * orders[ACE - 1, 2] * orders[TEN - 1, 2] * one_order(sum(shoe))[4])


def split_prospects(player: Player) -> Floats:
    """About what a split gains on a pair's best other action, by pair and upcard.

    The guess is twice the value of one hand that starts from one card of the pair. If
    it pairs again it counts as no worse than the first pair, since it may be split too.
    """
    stakes, options = player.stakes, player.options
    weights, chance = player.weights(stakes.lattice.starts), stakes.chance[stakes.lattice.starts]
    alone = np.take_along_axis(weights, player.policy.after_split[None], axis=0)[0]
    others = options.first & (np.arange(len(weights)) != SPLIT)[:, None, None]
    unsplit = np.where(others[..., None], weights, 0).max(axis=0)[PAIRS, PAIRS]
    alone[PAIRS, PAIRS] = np.maximum(alone[PAIRS, PAIRS], unsplit)
    pairs = np.where(chance[PAIRS, PAIRS] > 0, chance[PAIRS, PAIRS], 1)
    prospects: Floats = 2 * alone.sum(axis=1) / chance.sum(axis=1) - 1 - unsplit / pairs
    return prospects


def contenders(player: Player) -> Flags:
    """The splits that could be best off a full shoe. The rest are far behind at every table."""
    return split_prospects(player) > -split_margin(player.stakes.rules)


def split_margin(rules: Rules) -> float:
    """How far behind a split must look to be ruled out: well over what the guess can miss by."""
    return 0.005 + 0.15 / rules.decks


def _best_returns(stakes: Stakes) -> Floats:
    player = Player(stakes)
    full = tuple(stakes.showdown.shoe) == stakes.rules.full_shoe
    weights = first_weights(player, contenders(player) if full else None)
    chance = stakes.chance[stakes.lattice.starts]
    return _taken(weights, best_of(weights, player.options.first, chance))


def _taken(weights: Floats, actions: Ints) -> Floats:
    returns: Floats = np.take_along_axis(weights, actions[None], axis=0).sum(axis=(0, 1, 2))
    return returns
