"""Every decision that a chart covers, how often it comes up, and the cell it falls in."""

from typing import NamedTuple

import numpy as np

from upcard.odds.edges import PAIRS
from upcard.odds.lattice import Floats, Ints, lattice_for
from upcard.odds.player import ACTIONS, HIT, SPLIT, Player, options_for
from upcard.odds.splits import hands_dealt
from upcard.rules import VALUES, Action, Rules
from upcard.strategy.chart import Cell, Chart, Play, Row, cell_for, table_columns, table_rows

PLAYS = (
    Play.STAND,
    Play.HIT,
    Play.DOUBLE_HIT,
    Play.DOUBLE_STAND,
    Play.SPLIT,
    Play.SURRENDER_HIT,
    Play.SURRENDER_STAND,
    Play.SURRENDER_SPLIT,
)
"""Of two plays that are worth the same, the earlier is chosen."""

# A cell that the chart never leads to still needs a play, for a player who strays.
_STRAY = 1e-7


class Kind(NamedTuple):
    """Hands that a chart can't tell apart."""

    row: Row
    legal: tuple[Action, ...]


class Decisions:
    """A list of hands that face a choice.

    First come the 100 deals, then the 100 split hands, then the pairs again with nothing but
    hit, stand and split open to them, and then every hand with only hit and stand.
    """

    def __init__(self, rules: Rules) -> None:
        self.rows, self.ups = table_rows(rules), table_columns(rules)
        self.lattice = lattice = lattice_for(rules)
        options = options_for(rules)
        self._drawn = np.flatnonzero(lattice.size > 1)
        starts, pairs = lattice.starts.ravel(), lattice.starts[PAIRS, PAIRS]
        self.hands: Ints = np.concatenate([starts, starts, pairs, self._drawn])

        def kind(cards: tuple[int, int], allowed: list[bool], actions: set[Action]) -> Kind | None:
            legal = tuple(a for a, ok in zip(ACTIONS, allowed, strict=True) if ok and a in actions)
            return Kind(cell_for(rules, cards, None, legal).row, legal) if len(legal) > 1 else None

        found = [
            kind((a, b), legal[:, a - 1, b - 1].tolist(), set(ACTIONS))
            for legal in (options.first, options.after_split)
            for a in VALUES
            for b in VALUES
        ]
        plain = {Action.HIT, Action.STAND, Action.SPLIT}
        found += [kind((v, v), options.first[:, v - 1, v - 1].tolist(), plain) for v in VALUES]
        by_total = [
            Kind(Row.of_total(total), ACTIONS[: 1 + may_hit])
            for total in lattice.totals
            for may_hit in (0, 1)
        ]
        found += [by_total[k] for k in (2 * lattice.total_of + options.may_hit[:-1])[self._drawn]]
        numbers = {each: n for n, each in enumerate(dict.fromkeys(filter(None, found)))}
        self.kinds = list(numbers)
        kind_of = np.array([numbers[each] if each else len(numbers) for each in found])
        self._order = np.argsort(kind_of, kind="stable")
        self._bounds = np.searchsorted(kind_of[self._order], np.arange(len(numbers) + 1))
        self._row_of: Ints = np.array([self.rows.index(each.row) for each in self.kinds])
        self._actions = np.array(
            [[ACTIONS.index(play.action(each.legal)) for each in self.kinds] for play in PLAYS]
        )

    def weights(self, player: Player, splits: Floats) -> Floats:
        """Each action's weight, by hand and upcard, given the weight of splitting each pair."""
        weights = player.weights(self.hands)
        for rank, pair in enumerate(self.lattice.starts[PAIRS, PAIRS]):
            # A split that wasn't worked out loses more than any other action can.
            floor = -player.stakes.chance[pair]
            weights[SPLIT, self.hands == pair] = np.maximum(splits[rank], floor)
        return weights

    def visits(self, player: Player, first: Ints) -> Floats:
        """How many times each hand's weight counts, when the deals are played as ``first`` says."""
        lattice, stakes, policy = self.lattice, player.stakes, player.policy
        chance = stakes.chance[lattice.starts]
        dealt = hands_dealt(stakes.showdown) * (first[PAIRS, PAIRS] == SPLIT)[:, None]
        split = np.divide(dealt, chance, out=np.zeros_like(dealt), where=chance > 0)
        sent = lattice.table(len(self.ups))
        np.add.at(sent, lattice.starts, (first == HIT) + split * (policy.after_split == HIT))
        sent[lattice.bust] = 0
        later = lattice.arrivals(sent, policy.hits)[self._drawn]
        # Each hand beyond a split's first two comes from one more decision to split.
        pairs = chance[PAIRS, PAIRS]
        hands = np.divide(dealt.sum(axis=1), pairs, out=np.zeros_like(pairs), where=pairs > 0)
        split = split.reshape(-1, len(self.ups))
        return np.concatenate([np.ones_like(split), split, np.maximum(hands - 2, 0), later])

    def strays(self) -> Floats:
        """A trace of a visit to every hand, in step with the orders its cards can come in."""
        sent = self.lattice.table(1)
        sent[0] = 1
        orders = self.lattice.arrivals(sent, np.ones(sent.shape, bool))[self._drawn]
        deals = np.zeros((2 * len(VALUES) ** 2, 1))
        return _STRAY * np.concatenate([deals, np.ones((len(VALUES), 1)), orders])

    def by_kind(self, weights: Floats) -> Floats:
        """Add up the hands of each kind, along the last axis but one."""
        ordered = weights.take(self._order[: self._bounds[-1]], axis=-2)
        return np.add.reduceat(ordered, self._bounds[:-1], axis=-2)

    def scores(self, weights: Floats) -> Floats:
        """What each of ``PLAYS`` is worth, by row and upcard, from weights times visits."""
        taken = self.by_kind(weights)[self._actions, np.arange(len(self.kinds))]
        scores = np.zeros((len(self.rows), len(PLAYS), len(self.ups)))
        np.add.at(scores, self._row_of, taken.swapaxes(0, 1))
        # Where a play's first choice is never open, it is only its fallback under another name.
        offered = np.zeros(scores.shape[:2], bool)
        choices = np.array([ACTIONS.index(play.actions[0]) for play in PLAYS])
        np.logical_or.at(offered, self._row_of, choices == self._actions.T)
        scores[~offered] = -np.inf
        return scores.swapaxes(0, 1)

    def chart(self, plays: Ints) -> Chart:
        """The chart with these of ``PLAYS``, by row and upcard."""
        return Chart(
            {
                Cell(row, up): PLAYS[play]
                for row, line in zip(self.rows, plays.tolist(), strict=True)
                for up, play in zip(self.ups, line, strict=True)
            }
        )
