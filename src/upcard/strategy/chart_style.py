"""How a chart looks, the same in the terminal, in the window and on paper."""

from itertools import groupby

from upcard.rules import value_symbol
from upcard.strategy.chart import Cell, Chart, Play, Row

INK = "#14181c"
"""The colour of the letters, readable on every fill."""

FILLS = {
    Play.HIT: "#f4f4f0",
    Play.STAND: "#f5d563",
    Play.DOUBLE_HIT: "#6cc5f0",
    Play.DOUBLE_STAND: "#b4e0f7",
    Play.SPLIT: "#5fc49a",
    Play.SURRENDER_HIT: "#f09a7a",
    Play.SURRENDER_STAND: "#f7c0aa",
    Play.SURRENDER_SPLIT: "#dba5d0",
}
"""Each play's colour. The letters say the same, so nothing rests on colour alone."""

_BLOCKS = {"H": "Hard", "S": "Soft", "P": "Pairs"}


def blocks(chart: Chart) -> dict[str, list[Row]]:
    """The chart's rows under the headings ``Hard``, ``Soft`` and ``Pairs``, if it has any."""
    found: dict[str, list[Row]] = {}
    for row in chart.rows:
        found.setdefault(_BLOCKS[row.kind], []).append(row)
    return found


def merged_blocks(chart: Chart) -> dict[str, list[list[Row]]]:
    """The same, with neighbouring totals that only ever hit, or only stand, on one line."""
    columns = chart.columns

    def line(row: Row) -> Row | Play:
        plays = {chart.cells[Cell(row, up)] for up in columns}
        plain = plays in ({Play.HIT}, {Play.STAND}) and row.kind != "P"
        return plays.pop() if plain and len(columns) > 1 else row

    return {
        name: [list(run) for _, run in groupby(rows, line)] for name, rows in blocks(chart).items()
    }


def row_label(row: Row) -> str:
    """A row's name within its block: ``16`` or ``8,8``."""
    return ",".join([value_symbol(row.number)] * 2) if row.kind == "P" else str(row.number)


def plays_used(chart: Chart) -> list[Play]:
    """The plays that the chart's key has to explain."""
    used = set(chart.cells.values())
    return [play for play in FILLS if play in used]
