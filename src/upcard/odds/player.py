"""What each action is worth to an unsplit hand, under best play or under a chart."""

from collections.abc import Collection
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from upcard.odds.dealer import Ups, returned
from upcard.odds.lattice import Flags, Floats, Ints, lattice_for
from upcard.odds.showdown import Score, Showdown
from upcard.rules import ACE, BLACKJACK, TEN, VALUES, Action, Outcome, Rules
from upcard.strategy.chart import Cell, Chart, Row, cell_for

ACTIONS = (Action.STAND, Action.HIT, Action.DOUBLE, Action.SPLIT, Action.SURRENDER)
"""The first axis of an array of actions. Of two that are worth the same, the earlier is taken."""
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(ACTIONS))
TIE = 1e-12
"""Values closer than this share of the bet differ only by rounding."""


class Options:
    """What the rules allow. The two-card arrays go by action, first card and second card."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        hits_21 = Action.HIT in rules.legal_actions((7, 7, 7))
        self.may_hit: Flags = np.append((lattice_for(rules).points < BLACKJACK) | hits_21, False)
        """For each hand of three cards or more."""
        self.natural: Flags = np.array(
            [[rules.player_natural((a, b)) for b in VALUES] for a in VALUES]
        )

    @cached_property
    def first(self) -> Flags:
        """For the two cards dealt."""
        return self._legal(1)

    @cached_property
    def after_split(self) -> Flags:
        """For a split hand that can't be split again."""
        return self._legal(max(self._rules.split_hands, 2))

    def _legal(self, hands: int) -> Flags:
        legal = np.zeros((len(ACTIONS), len(VALUES), len(VALUES)), bool)
        for low, high in combinations_with_replacement(VALUES, 2):
            allowed = self._rules.legal_actions((high, low), hands)
            legal[:, high - 1, low - 1] = [action in allowed for action in ACTIONS]
            # The order of the cards matters only to a split ace.
            if low == ACE:
                allowed = self._rules.legal_actions((low, high), hands)
            legal[:, low - 1, high - 1] = [action in allowed for action in ACTIONS]
        return legal


class Policy(NamedTuple):
    """How hands are played. The last axis of each array is the upcard."""

    hits: Flags
    """Whether each hand of three cards or more takes another."""
    after_split: Ints
    """A split hand's first action, by the card split and its second card."""


class Stakes:
    """The weights that no choice changes, by hand and upcard."""

    def __init__(self, showdown: Showdown, score: Score = returned) -> None:
        self.showdown, self.score = showdown, score
        self.rules, self.lattice = showdown.rules, showdown.lattice
        self.ups = showdown.dealer.ups
        self.chance, self.stand = (self.lattice.table(len(self.ups)) for _ in range(2))
        self.chance[showdown.hands] = showdown.chance(showdown.hands)
        self.stand[showdown.hands] = showdown.stand(showdown.hands, score=score)

    @cached_property
    def natural(self) -> Floats:
        """The weight of an ace and a ten that are paid as a natural, by upcard."""
        hand = self.showdown.hands[self.showdown.hands == self.lattice.find((ACE, TEN))]
        weights: Floats = self.showdown.natural(hand, self.score).sum(axis=0)
        return weights


class Player:
    """The weight of each action, with later choices made by ``policy``, or else at their best."""

    def __init__(self, stakes: Stakes, policy: Policy | None = None) -> None:
        self.stakes = stakes
        self.options = options_for(stakes.rules)
        self.hit, self.hits = self._draw(None if policy is None else policy.hits)
        self._policy = policy

    def weights(self, hands: Ints | int) -> Floats:
        """Every action's weight, legal or not, by action, hand and upcard. A split's is left 0."""
        stakes = self.stakes
        chance = stakes.chance[hands]
        one_card = stakes.stand[stakes.lattice.more[:, hands]].sum(axis=0)
        surrender = chance * stakes.score(stakes.rules, Outcome.SURRENDER)
        rows = (stakes.stand[hands], self.hit[hands], 2 * one_card - chance, 0 * chance, surrender)
        return np.stack(rows)

    def first_weights(self) -> Floats:
        """The same for the deal, by action, first card, second card and upcard."""
        weights = self.weights(self.stakes.lattice.starts)
        weights[STAND, self.options.natural] = self.stakes.natural
        return weights

    @cached_property
    def policy(self) -> Policy:
        """The choices made. At best, a split hand copies the unsplit hand with the same cards."""
        if self._policy is not None:
            return self._policy
        starts = self.stakes.lattice.starts
        actions = best_of(
            self.weights(starts), self.options.after_split, self.stakes.chance[starts]
        )
        actions[self.options.natural] = STAND
        return Policy(self.hits, actions)

    def _draw(self, given: Flags | None) -> tuple[Floats, Flags]:
        stakes, lattice = self.stakes, self.stakes.lattice
        hit, played = np.zeros_like(stakes.stand), stakes.stand.copy()
        hits = np.zeros(hit.shape, bool) if given is None else given
        bar = stakes.stand + TIE * stakes.chance
        bar[~self.options.may_hit] = np.inf
        lowest = stakes.showdown.hands.min()
        for level in reversed(lattice.levels):
            if level.stop <= lowest:
                break
            np.add.reduce(played.take(lattice.more[:, level], axis=0), out=hit[level])
            if given is None:
                np.greater(hit[level], bar[level], out=hits[level])
            np.copyto(played[level], hit[level], where=hits[level])
        return hit, hits


def best_of(weights: Floats, legal: Flags, chance: Floats) -> Ints:
    """The best legal action, by hand and upcard."""
    allowed = np.where(legal[..., None], weights, -np.inf)
    best: Ints = (allowed >= allowed.max(axis=0) - TIE * chance).argmax(axis=0)
    return best


@lru_cache(maxsize=32)
def options_for(rules: Rules) -> Options:
    """What a table's rules allow, kept for the next question."""
    return Options(rules)


def chart_policy(rules: Rules, chart: Chart, ups: Ups) -> Policy:
    """The choices that ``Chart.choose`` makes after the first one."""
    lattice, options = lattice_for(rules), options_for(rules)
    cells = [[Cell(Row.of_total(total), up) for up in ups] for total in lattice.totals]
    draws = np.array(
        [
            [cell in chart.cells and chart.action(cell, ACTIONS[:2]) is Action.HIT for cell in row]
            for row in cells
        ]
    )
    hits = draws[np.append(lattice.total_of, 0)] & options.may_hit[:, None]
    return Policy(hits, chart_actions(rules, chart, ups, options.after_split))


def chart_actions(rules: Rules, chart: Chart, ups: Ups, legal: Flags) -> Ints:
    """What a chart does with two cards, by first card, second card and upcard."""
    known: dict[tuple[Row, Collection[Action]], list[int]] = {}
    actions = np.full((len(VALUES), len(VALUES), len(ups)), STAND)
    for first, second in np.argwhere(legal.sum(axis=0) > 1).tolist():
        allowed = tuple(a for a, ok in zip(ACTIONS, legal[:, first, second], strict=True) if ok)
        row = cell_for(rules, (first + 1, second + 1), None, allowed).row
        if (row, allowed) not in known:
            known[row, allowed] = [ACTIONS.index(chart.action(Cell(row, u), allowed)) for u in ups]
        actions[first, second] = known[row, allowed]
    return actions
