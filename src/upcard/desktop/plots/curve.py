"""The player's result, round by round, inside the band that correct play should keep to."""

import math
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from upcard.coach.progress import Point
from upcard.desktop import theme
from upcard.desktop.art.brushwork import disc, draw, rounded
from upcard.desktop.art.lettering import text_width, write
from upcard.desktop.plots.canvas import Canvas
from upcard.money import CENTS, format_money

_BAND = QColor(111, 165, 150, 60)
_DASHES = QPen(QColor(theme.TEXT), 1.2, Qt.PenStyle.DashLine)


def ticks(low: float, high: float, most: int, least_step: int = 1) -> range:
    """Round numbers from ``low`` to ``high``, and not many more than ``most`` of them."""
    rough = max((high - low) / max(most, 1), least_step)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * size for size in (1, 2, 5, 10) if power * size >= rough)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)


class Curve(Canvas):
    """A plot of ``Progress.curve``."""

    def __init__(self, points: Sequence[Point]) -> None:
        super().__init__("Your result over time", 210, grows=True)
        self._points, end = points, points[-1]
        net, low, high, expected = (
            format_money(cents, signed=True)
            for cents in (end.net_cents, end.low_cents, end.high_cents, end.expected_cents)
        )
        self.setAccessibleDescription(
            f"At round {end.rounds:,} you stand at {net}. Correct play expects {expected}, "
            f"and 19 times in 20 is between {low} and {high}."
        )

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        """Draw the axes, the band, the expected line and the player's own."""
        points, font = self._points, theme.font(12)
        low = min(min(point.low_cents, point.net_cents) for point in points) - CENTS
        high = max(max(point.high_cents, point.net_cents) for point in points) + CENTS
        levels = {
            cents: format_money(cents, signed=True)
            for cents in ticks(low, high, int(height / 28), CENTS)
        }
        left = max(text_width(text, font) for text in levels.values()) + 8
        area = QRectF(left, 26, width - left - 16, height - 46)

        def at(rounds: int, cents: int) -> QPointF:
            return QPointF(
                area.left() + area.width() * rounds / max(points[-1].rounds, 1),
                area.top() + area.height() * (high - cents) / (high - low),
            )

        def line(spots: Iterable[QPointF]) -> QPainterPath:
            path = QPainterPath()
            path.addPolygon(QPolygonF(list(spots)))
            return path

        for cents, text in levels.items():
            y = at(0, cents).y()
            colour = QColor(theme.RAISED if cents else "#5d716c")
            painter.fillRect(QRectF(left, y - 0.5, area.width(), 1), colour)
            write(painter, text, left - 7, y, font, theme.MUTED, anchor=1)
        for rounds in ticks(0, points[-1].rounds, int(area.width() / 70)):
            text = f"{rounds:,}" if rounds else "round 0"
            x = min(at(rounds, 0).x(), width - text_width(text, font) / 2)
            write(painter, text, x, height - 7, font, theme.MUTED)
        edge = [at(point.rounds, point.high_cents) for point in points]
        edge += [at(point.rounds, point.low_cents) for point in reversed(points)]
        draw(painter, line(edge), _BAND)
        painter.strokePath(line(at(p.rounds, p.expected_cents) for p in points), _DASHES)
        draw(painter, line(at(p.rounds, p.net_cents) for p in points), None, theme.GOLD, 1.8)
        end = at(points[-1].rounds, points[-1].net_cents)
        disc(painter, end.x(), end.y(), 4, theme.GOLD, theme.PANEL, 1.5)
        _paint_key(painter, left)


def _paint_key(painter: QPainter, x: float) -> None:
    font = theme.font(12)
    for i, text in enumerate(("you", "expected", "19 correct players in 20")):
        sample = QPainterPath(QPointF(x, 9))
        sample.lineTo(x + 20, 9)
        if i == 2:
            draw(painter, rounded(x, 3, 20, 12, 2), _BAND)
        else:
            painter.strokePath(sample, _DASHES if i else QPen(QColor(theme.GOLD), 2))
        write(painter, text, x + 26, 9, font, theme.MUTED, anchor=0)
        x += text_width(text, font) + 44
