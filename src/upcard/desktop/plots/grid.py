"""A chart's cells as a grid to click or move about, and the key to their looks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent

from upcard.desktop import theme
from upcard.desktop.art.brushwork import draw, rounded
from upcard.desktop.art.lettering import text_width, write
from upcard.desktop.plots.canvas import CROSS, TICK, Canvas, paint_mark
from upcard.strategy.chart import Cell, Row, column_name
from upcard.strategy.chart_style import INK, row_label

Blocks = Mapping[str, Sequence[Sequence[Row]]]
"""The lines under each heading. A line stands for one row, or for a run of like ones."""

LOWEST_LINE, TALLEST_LINE = 15, 33
_LABEL, _GAP, _WIDEST_CELL = 40, 8, 110
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class Look(NamedTuple):
    """How a cell is drawn. ``sign`` is its letters, or a ``TICK`` or a ``CROSS``."""

    sign: str
    fill: str
    ink: str = INK


def _paint_cell(painter: QPainter, area: QRectF, look: Look) -> None:
    x, y = area.center().x(), area.center().y()
    draw(
        painter,
        rounded(area.x() + 0.5, area.y() + 0.5, area.width() - 1, area.height() - 1, 2),
        look.fill,
    )
    if look.sign in (TICK, CROSS):
        paint_mark(painter, look.sign, x, y, look.ink)
    else:
        write(painter, look.sign, x, y, theme.font(12, bold=True), look.ink, area.width() - 3)


class CellGrid(Canvas):
    """Blocks of cells, one under another or side by side. ``lit`` is the hand being played."""

    picked = Signal(object)
    """The player has moved to this ``Cell``."""

    def __init__(self, name: str, *, across: bool = False) -> None:
        super().__init__(name, grows=True)
        self.looks: Mapping[Cell, Look] = {}
        self.blocks: Blocks = {}
        self.only: str | None = None
        """The one block to show, where there is no room for all."""
        self.lit: Cell | None = None
        self.selected: Cell | None = None
        self._columns: list[int | None] = []
        self._across = across
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_cells(self, blocks: Blocks, looks: Mapping[Cell, Look]) -> None:
        """Show these cells."""
        self.blocks, self.looks = blocks, looks
        self._columns = list(dict.fromkeys(cell.up for cell in looks))
        self.selected = self.selected if self.selected in looks else None
        self.update()

    def block_of(self, cell: Cell) -> str:
        """The heading that a cell is under."""
        return next(n for n, runs in self.blocks.items() if any(cell.row in run for run in runs))

    def area_of(self, cell: Cell) -> QRectF | None:
        """Where a cell is drawn, in units; ``None`` if it is out of sight."""
        for area, run, up in self._places():
            if cell.row in run and up == cell.up:
                return area
        return None

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        """Draw the headings, the cells, and the frames on the lit and the selected one."""
        bold, lit = theme.font(12, bold=True), self.lit
        for name, corner in self._corners():
            x, y, wide, tall = corner.x(), corner.y(), corner.width(), corner.height()
            here = lit if lit and lit in self.looks and self.block_of(lit) == name else None
            write(painter, name, x - 5, y - tall / 2, bold, theme.GOLD, _LABEL - 8, anchor=1)
            for i, up in enumerate(self._columns):
                ink = theme.GOLD if here and here.up == up else theme.MUTED
                text = column_name(up) if up else "any dealer hand"
                write(painter, text, x + (i + 0.5) * wide, y - tall / 2, bold, ink, wide)
            for i, run in enumerate(self.blocks[name]):
                text = row_label(run[0]) + (f"–{row_label(run[-1])}" if len(run) > 1 else "")
                ink = theme.GOLD if here and here.row in run else theme.TEXT
                write(painter, text, x - 5, y + (i + 0.5) * tall, bold, ink, _LABEL - 8, anchor=1)
        for area, run, up in self._places():
            _paint_cell(painter, area, self.looks[Cell(run[0], up)])
        if self.selected and self.selected != lit and (spot := self.area_of(self.selected)):
            ring = rounded(spot.x(), spot.y(), spot.width(), spot.height(), 3)
            draw(painter, ring, None, theme.NIGHT, 5)
            draw(painter, ring, None, "white", 2)
        if lit and (spot := self.area_of(lit)):
            spot = spot.adjusted(-2.5, -2.5, 2.5, 2.5)
            _paint_cell(painter, spot, Look(self.looks[lit].sign, theme.NIGHT, "white"))
            ring = rounded(spot.x(), spot.y(), spot.width(), spot.height(), 4)
            draw(painter, ring, None, theme.NIGHT, 4.5)
            draw(painter, ring, None, theme.GOLD, 2)
        if self.hasFocus():
            draw(painter, rounded(0.5, 0.5, width - 1, height - 1, 5), None, "#5d716c", 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802 - Qt's name
        """Select the cell under the pointer. Of a run, take the row nearest to a real choice."""
        for area, run, up in self._places():
            if area.contains(event.position() / self.unit):
                opens_block = any(runs[0] is run for runs in self.blocks.values())
                row = run[-1] if opens_block else run[0]
                self._pick(Cell(self.lit.row if self.lit and self.lit.row in run else row, up))
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802 - Qt's name
        """Move with the arrows, through every row of every block."""
        if event.key() not in _ARROWS or not self.looks:
            super().keyPressEvent(event)
            return
        if self.selected is None:
            self._pick(
                Cell(self.blocks[self.only or next(iter(self.blocks))][0][0], self._columns[0])
            )
            return
        rows = [row for runs in self.blocks.values() for run in runs for row in run]
        down, across = _ARROWS[event.key()]
        row = rows[(rows.index(self.selected.row) + down) % len(rows)]
        up = self._columns[(self._columns.index(self.selected.up) + across) % len(self._columns)]
        self._pick(Cell(row, up))

    def _pick(self, cell: Cell) -> None:
        self.selected = cell
        self.update()
        self.picked.emit(cell)

    def _corners(self) -> Iterator[tuple[str, QRectF]]:
        """Each block on show, and its first cell."""
        names = [self.only] if self.only and self.only in self.blocks else list(self.blocks)
        if not names:
            return
        width, height = self.width() / self.unit - 4, self.height() / self.unit - 4
        sizes, count = [len(self.blocks[name]) + 1 for name in names], len(self._columns)
        beside = len(names) if self._across else 1
        if self._across or self.only:
            tall = height / max(len(runs) + 1 for runs in self.blocks.values())
        else:
            tall = (height - _GAP * (len(names) - 1)) / sum(sizes)
        tall = min(tall, TALLEST_LINE)
        wide = ((width - _GAP * (beside - 1)) / beside - _LABEL) / count
        wide = min(wide, _WIDEST_CELL if count == 1 else 2 * TALLEST_LINE)
        block = _LABEL + wide * count + _GAP
        x, y = (width + _GAP - block * beside) / 2 + _LABEL, tall
        for name, size in zip(names, sizes, strict=True):
            yield name, QRectF(x, y, wide, tall)
            x, y = (x + block, y) if self._across else (x, y + size * tall + _GAP)

    def _places(self) -> Iterator[tuple[QRectF, Sequence[Row], int | None]]:
        for name, corner in self._corners():
            for line, run in enumerate(self.blocks[name]):
                for i, up in enumerate(self._columns):
                    yield corner.translated(i * corner.width(), line * corner.height()), run, up


class Legend(Canvas):
    """Sample cells with their meanings, in as many lines as they need."""

    def __init__(self) -> None:
        super().__init__("Key")
        self._items: Mapping[str, Look] = {}

    def show_items(self, items: Mapping[str, Look]) -> None:
        """Show each meaning after its look."""
        self._items = items
        told = (
            f"{look.sign}: {text}" if look.sign.isalpha() else text for text, look in items.items()
        )
        self.setAccessibleDescription("; ".join(told))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:  # noqa: N802 - Qt's name
        """Break the lines again."""
        self._fit()

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        """Draw the samples and their meanings."""
        for x, y, text in self._places():
            _paint_cell(painter, QRectF(x, y, 21, 17), self._items[text])
            write(painter, text, x + 25, y + 8.5, theme.font(12), theme.MUTED, anchor=0)

    def _fit(self) -> None:
        self.set_tall(max((y + 18 for _, y, _ in self._places()), default=0))

    def _places(self) -> Iterator[tuple[float, float, str]]:
        x = y = 0.0
        for text in self._items:
            wide = 25 + text_width(text, theme.font(12))
            if x and x + wide > self.width() / self.unit:
                x, y = 0, y + 19
            yield x, y, text
            x += wide + 8
