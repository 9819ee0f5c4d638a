"""A total-based strategy chart, and the one way to look a hand up in it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from upcard.errors import InputError
from upcard.rules import ACE, BLACKJACK, TEN, Action, Rules, Total, value_symbol

_ACE_LAST = (*range(2, TEN + 1), ACE)


class Play(StrEnum):
    """What a cell says. A second letter is what to do when the first isn't allowed."""

    HIT = "H"
    STAND = "S"
    SPLIT = "P"
    DOUBLE_HIT = "Dh"
    DOUBLE_STAND = "Ds"
    SURRENDER_HIT = "Rh"
    SURRENDER_STAND = "Rs"
    SURRENDER_SPLIT = "Rp"

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions, in order of preference."""
        return _ACTIONS[self]

    @property
    def words(self) -> str:
        """The play spelled out, such as ``double, else hit``."""
        return ", else ".join(self.actions)

    def action(self, legal: Collection[Action]) -> Action:
        """The first of the actions that is legal, or else stand."""
        return next((a for a in self.actions if a in legal), Action.STAND)


_LETTERS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "P": Action.SPLIT,
    "D": Action.DOUBLE,
    "R": Action.SURRENDER,
}
_ACTIONS = {play: tuple(_LETTERS[letter] for letter in play.upper()) for play in Play}


class Row(NamedTuple):
    """A row: ``H`` (hard) or ``S`` (soft) with a total, or ``P`` with the paired value."""

    kind: str
    number: int

    @classmethod
    def of_total(cls, total: Total) -> "Row":
        """The hard or soft row for a total."""
        return cls("S" if total.soft else "H", total.points)

    @property
    def words(self) -> str:
        """The row spelled out: ``hard 16``, ``soft 18`` or ``8-8``."""
        if self.kind == "P":
            return "-".join([value_symbol(self.number)] * 2)
        return f"{'soft' if self.kind == 'S' else 'hard'} {self.number}"

    def __str__(self) -> str:
        return self.kind + (value_symbol(self.number) if self.kind == "P" else str(self.number))


class Cell(NamedTuple):
    """A row and the dealer's upcard: 1 for an ace, ``None`` when both cards are hidden."""

    row: Row
    up: int | None

    @property
    def words(self) -> str:
        """The cell spelled out, such as ``hard 16 against 10``."""
        return self.row.words + (f" against {value_symbol(self.up)}" if self.up else "")

    @property
    def heading(self) -> str:
        """The same with a capital, to start a line."""
        return self.words[0].upper() + self.words[1:]

    def __str__(self) -> str:
        return f"{self.row} v {column_name(self.up)}"


def column_name(up: int | None) -> str:
    """A column's heading: ``2`` to ``10``, ``A`` or ``any``."""
    return value_symbol(up) if up else "any"


def table_columns(rules: Rules) -> tuple[int | None, ...]:
    """The upcards that a table's chart has, in printed order."""
    return _ACE_LAST if rules.shows_upcard else (None,)


def table_rows(rules: Rules) -> tuple[Row, ...]:
    """The rows that a table can have, in printed order."""
    rows = [Row("H", points) for points in range(4, BLACKJACK + 1)]
    if rules.aces == "soft":
        rows += [Row("S", points) for points in range(12, BLACKJACK + 1)]
    rows += [Row("P", v) for v in _ACE_LAST if Action.SPLIT in rules.legal_actions((v, v))]
    return tuple(rows)


def cell_for(
    rules: Rules, values: Sequence[int], up: int | None, legal: Collection[Action]
) -> Cell:
    """Where a hand is looked up. A pair that can't be split is looked up by its total."""
    row = Row("P", values[0]) if Action.SPLIT in legal else Row.of_total(rules.total(values))
    return Cell(row, up)


@dataclass(frozen=True)
class Chart:
    """A play for every cell of a table. Treat ``cells`` as read-only."""

    cells: Mapping[Cell, Play]

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows, in the order given."""
        return tuple(dict.fromkeys(cell.row for cell in self.cells))

    @property
    def columns(self) -> tuple[int | None, ...]:
        """The upcards, in the order given."""
        return tuple(dict.fromkeys(cell.up for cell in self.cells))

    def check_covers(self, rules: Rules) -> None:
        """Raise ``InputError`` unless there is a play for every cell that this table needs."""
        for cell in (Cell(row, up) for row in table_rows(rules) for up in table_columns(rules)):
            if cell not in self.cells:
                raise InputError(f"The chart has no play for {cell.words}, which this table needs.")

    def action(self, cell: Cell, legal: Collection[Action]) -> Action:
        """The first of the cell's actions that is legal, or else stand."""
        return self.cells[cell].action(legal)

    def choose(
        self, rules: Rules, values: Sequence[int], up: int | None, legal: Collection[Action]
    ) -> Action:
        """What the chart does with a hand. A chart never takes insurance."""
        if Action.DECLINE in legal:
            return Action.DECLINE
        return self.action(cell_for(rules, values, up, legal), legal)

    def __hash__(self) -> int:
        return hash(frozenset(self.cells.items()))
