"""Bars across, columns up, and a count set against its range."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from upcard.desktop import theme
from upcard.desktop.art.brushwork import disc, draw, fade, rounded
from upcard.desktop.art.lettering import text_width, write
from upcard.desktop.plots.canvas import CROSS, TICK, Canvas, paint_mark

_MEANINGS = {TICK: " (advised)", CROSS: " (your play)"}
_NARROWEST_COLUMN = 46


@dataclass(frozen=True)
class Bar:
    """One figure. ``text`` is how it is written; ``mark`` may be a ``TICK`` or a ``CROSS``."""

    name: str
    value: float
    text: str
    mark: str = ""
    strong: bool = False


class _Figures(Canvas):
    bars: Sequence[Bar] = ()

    def show_bars(self, bars: Sequence[Bar]) -> None:
        """Show these figures."""
        self.bars = bars
        told = (f"{bar.name} {bar.text}{_MEANINGS.get(bar.mark, '')}" for bar in bars)
        self.setAccessibleDescription("; ".join(told))
        self.update()


class Bars(_Figures):
    """A line for each figure: gains go right from the zero line, and losses left."""

    def __init__(self, name: str, line: float = 21) -> None:
        super().__init__(name)
        self._line = line

    def show_bars(self, bars: Sequence[Bar]) -> None:
        """Show these figures."""
        super().show_bars(bars)
        self.set_tall(self._line * len(bars))

    def set_line(self, line: float) -> None:
        """Change the height of each line."""
        self._line = line
        self.show_bars(self.bars)

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        """Draw the names, the bars and the figures."""
        if not self.bars:
            return
        bold, line = theme.font(13, bold=True), self._line
        indent = 19 if any(bar.mark for bar in self.bars) else 5
        left = indent + max(text_width(bar.name, bold) for bar in self.bars) + 8
        right = width - max(text_width(bar.text, bold) for bar in self.bars) - 13
        low, high = (pick(0, *(bar.value for bar in self.bars)) for pick in (min, max))
        scale = max(right - left, 0) / ((high - low) or 1)
        zero = left - low * scale
        for i, bar in enumerate(self.bars):
            y, font = (i + 0.5) * line, bold if bar.strong else theme.font(13)
            ink = theme.GOLD if bar.strong else theme.TEXT
            if bar.strong:
                draw(painter, rounded(0, y - line / 2, width, line, 5), QColor(233, 196, 111, 30))
            if bar.mark:
                paint_mark(painter, bar.mark, 10, y, theme.BAD if bar.mark == CROSS else ink, 0.9)
            write(painter, bar.name, indent, y, font, ink, anchor=0)
            write(painter, bar.text, width - 5, y, font, ink, anchor=1)
            length, thick = abs(bar.value) * scale, line * 0.5
            shape = rounded(zero - length * (bar.value < 0), y - thick / 2, length, thick, 2)
            draw(painter, shape, "#5fc98c" if bar.value > 0 else "#e0766e")
        painter.fillRect(QRectF(zero - 0.5, 1, 1, height - 2), QColor(theme.MUTED))


class Columns(_Figures):
    """A column for each figure, or for the last few if there is no room. ``top`` is full height."""

    def __init__(self, name: str, tall: float, top: float = 0, *, grows: bool = False) -> None:
        super().__init__(name, tall, grows=grows)
        self._top = top

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        """Draw each column, with its figure above and its name below."""
        bars = self.bars[-max(7, int(width / _NARROWEST_COLUMN)) :]
        if not bars:
            return
        top, floor = self._top or max(bar.value for bar in bars) or 1, height - 18
        step = min(width / len(bars), 72)
        for i, bar in enumerate(bars):
            x, rise = (i + 0.5) * step, max(1, (floor - 17) * bar.value / top)
            shades = ("#f1d083", "#b98a2c") if bar.strong else ("#6fa596", "#41695f")
            shape = rounded(x - step * 0.33, floor - rise, step * 0.66, rise, 2)
            draw(painter, shape, fade(0, floor - rise, 0, floor, *shades))
            ink = theme.GOLD if bar.strong else theme.TEXT
            write(painter, bar.text, x, floor - rise - 8, theme.font(12, bold=True), ink, step - 2)
            write(painter, bar.name, x, floor + 10, theme.font(12), theme.MUTED, step - 4)
        painter.fillRect(QRectF(0, floor, width, 1), QColor(theme.LINE))


class Gauge(Canvas):
    """A count as a pin on a line, against the stretch in which it usually falls."""

    def __init__(self, name: str, count: int, low: int, high: int) -> None:
        super().__init__(name, 58)
        self._count, self._low, self._high = count, low, high
        self.setAccessibleDescription(f"{count:,}, where the fair range is {low:,} to {high:,}")

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        """Draw the line, the range and the pin."""
        count, low, high = self._count, self._low, self._high
        spare = max((high - low) * 0.45, 1)
        first, last = max(min(low, count) - spare, 0), max(high, count) + spare

        def x(value: float) -> float:
            return 10 + (width - 20) * (value - first) / (last - first)

        def caption(text: str, at: float, y: float, ink: str, *, bold: bool = False) -> None:
            font = theme.font(13 if bold else 12, bold=bold)
            half = text_width(text, font) / 2
            write(painter, text, min(max(at, half), width - half), y, font, ink)

        draw(painter, rounded(0, 27, width, 6, 3), theme.LINE)
        draw(
            painter, rounded(x(low) - 8, 22, x(high) - x(low) + 16, 16, 8), "#2b6a4c", "#5fc98c", 1
        )
        span = f"{low:,} to {high:,}" if low != high else f"{low:,}"
        caption(f"fair range: {span}", x((low + high) / 2), 49, theme.MUTED)
        disc(painter, x(count), 30, 7, theme.GOLD, theme.NIGHT, 2)
        caption(f"{count:,}", x(count), 10, theme.GOLD, bold=True)
