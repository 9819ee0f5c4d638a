"""A table's best total-based chart, what its cells are worth, and what a wrong cell costs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from types import MappingProxyType
from typing import NamedTuple

from upcard.odds.decisions import Decisions
from upcard.odds.edges import PAIRS, chart_returns, contenders, first_weights, table_stakes
from upcard.odds.lattice import Floats
from upcard.odds.player import ACTIONS, SPLIT, Player, best_of, chart_actions, chart_policy
from upcard.rules import Action, Rules
from upcard.strategy.chart import Cell, Chart, Play, Row

_MOST_PASSES = 20
_NOTHING = 1e-12

Kinds = dict[int, tuple[Action, ...]]
"""Kinds of hand by number, with their legal actions."""


@dataclass(frozen=True)
class CellValues:
    """One cell of the best chart, off a full shoe."""

    ev: Mapping[Action, float]
    """Each action's value, averaged over the hands that reach the cell and may take it."""
    frequency: float
    """How many decisions a round are made in this cell."""


class WrongCell(NamedTuple):
    """A cell where a chart differs from the best one."""

    cell: Cell
    play: Play
    best: Play
    cost: float
    """What this play alone takes from the best chart's value, as a fraction of the first bet."""


class Solution(NamedTuple):
    """The best chart, and how often it leads to each decision."""

    chart: Chart
    decisions: Decisions
    visits: Floats


def best_chart(rules: Rules) -> Chart:
    """The table's basic strategy: the best play for each total and pair, off a full shoe."""
    return solve(rules).chart


@lru_cache(maxsize=32)
def solve(rules: Rules) -> Solution:
    """Start from best play, and choose each cell for the hands that reach it until none changes."""
    stakes, decisions = table_stakes(rules, rules.full_shoe), Decisions(rules)
    player, strays, chart = Player(stakes), decisions.strays(), Chart({})
    weights = first_weights(player, contenders(player))
    first = best_of(weights, player.options.first, stakes.chance[stakes.lattice.starts])
    settled = False
    for _ in range(_MOST_PASSES):
        visits = decisions.visits(player, first)
        worth = decisions.weights(player, weights[SPLIT, PAIRS, PAIRS]) * (visits + strays)
        previous, chart = chart, decisions.chart(decisions.scores(worth).argmax(axis=0))
        if chart != previous:
            player, settled = Player(stakes, chart_policy(rules, chart, stakes.ups)), False
            first = chart_actions(rules, chart, stakes.ups, player.options.first)
        elif settled:
            break
        else:
            # Splits are slow, so they are valued again only once the rest has stopped moving.
            weights, settled = first_weights(player, contenders(player)), True
    return Solution(Chart(MappingProxyType(chart.cells)), decisions, visits)


@lru_cache(maxsize=32)
def cell_values(rules: Rules) -> Mapping[Cell, CellValues]:
    """The values in every cell of the best chart, with later choices made by that chart."""
    chart, decisions, visits = solve(rules)
    stakes = table_stakes(rules, rules.full_shoe)
    player = Player(stakes, chart_policy(rules, chart, stakes.ups))
    weights = decisions.weights(player, first_weights(player)[SPLIT, PAIRS, PAIRS])
    chance, counted = stakes.chance[decisions.hands], visits + decisions.strays()
    worth, whole = decisions.by_kind(weights * counted), decisions.by_kind(chance * counted)
    frequency = decisions.by_kind(chance * visits)

    def average(kinds: Kinds, column: int) -> dict[Action, float]:
        ev = {}
        for action in Action:
            if among := [number for number, legal in kinds.items() if action in legal]:
                weight = worth[ACTIONS.index(action), among, column].sum()
                ev[action] = float(weight / whole[among, column].sum() - 1)
        return ev

    by_row: dict[Row, Kinds] = {row: {} for row in decisions.rows}
    for number, kind in enumerate(decisions.kinds):
        by_row[kind.row][number] = kind.legal
    values = {}
    for cell, play in chart.cells.items():
        column, chosen = decisions.ups.index(cell.up), play.actions[0]
        kinds = {n: legal for n, legal in by_row[cell.row].items() if whole[n, column] > 0}
        ev = average(_open_to(kinds, chosen), column)
        if ev[best := max(ev, key=ev.__getitem__)] > ev[chosen]:
            # A double can look best only because the hands that may take it are better hands.
            ev = average(_open_to(_open_to(kinds, chosen), best), column)
        asked = [number for number, legal in kinds.items() if len(legal) > 1]
        values[cell] = CellValues(MappingProxyType(ev), float(frequency[asked, column].sum()))
    return MappingProxyType(values)


def _open_to(kinds: Kinds, action: Action) -> Kinds:
    return {number: legal for number, legal in kinds.items() if action in legal}


def wrong_cells(rules: Rules, chart: Chart) -> list[WrongCell]:
    """The cells of a chart that cost something, the costliest first."""
    best, stakes = best_chart(rules), table_stakes(rules, rules.full_shoe)
    returns = chart_returns(stakes, best)
    differing = [cell for cell, play in best.cells.items() if chart.cells.get(cell, play) != play]
    found = []
    # Upcards don't affect each other, so one pass prices a cell in every column.
    for cells in zip_longest(*([cell for cell in differing if cell.up == up] for up in stakes.ups)):
        changes = {cell: chart.cells[cell] for cell in cells if cell}
        costs = returns - chart_returns(stakes, Chart({**best.cells, **changes}))
        for cell, cost in zip(cells, costs.tolist(), strict=True):
            if cell and cost > _NOTHING:
                found.append(WrongCell(cell, chart.cells[cell], best.cells[cell], cost))
    return sorted(found, key=lambda wrong: -wrong.cost)
