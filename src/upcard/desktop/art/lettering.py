"""Text that is painted. It shrinks to its space, since fonts differ between machines."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath

from upcard.desktop.art.brushwork import Paint, draw, placed


def text_width(text: str, font: QFont) -> float:
    """How wide a line of text is."""
    return QFontMetricsF(font).horizontalAdvance(text)


def write(
    painter: QPainter,
    text: str,
    x: float,
    y: float,
    font: QFont,
    colour: str | QColor,
    room: float = math.inf,
    *,
    anchor: float = 0.5,
) -> None:
    """Write one line no wider than ``room``. It starts at the point if ``anchor`` is 0."""
    metrics = QFontMetricsF(font)
    width = metrics.horizontalAdvance(text)
    with placed(painter, x, y, min(1, room / max(width, 1))):
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(QPointF(-width * anchor, metrics.capHeight() / 2), text)


def wrap(text: str, font: QFont, room: float) -> list[str]:
    """Break text at its spaces into lines that fit."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", font) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def write_arc(
    painter: QPainter, text: str, at: QPointF, radius: float, font: QFont, ink: Paint, room: float
) -> None:
    """Write a line along a smile whose lowest point is ``at``."""
    metrics = QFontMetricsF(font)
    width = metrics.horizontalAdvance(text)
    scale = min(1, room / max(width, 1))
    for i, letter in enumerate(text):
        advance = metrics.horizontalAdvance(letter)
        middle = metrics.horizontalAdvance(text[: i + 1]) - advance / 2
        angle = (middle - width / 2) * scale / radius
        x, y = at.x() + radius * math.sin(angle), at.y() - radius * (1 - math.cos(angle))
        glyph = QPainterPath()
        glyph.setFillRule(Qt.FillRule.WindingFill)
        glyph.addText(-advance / 2, metrics.capHeight() / 2, font, letter)
        with placed(painter, x, y, scale, -math.degrees(angle)):
            draw(painter, glyph, ink)


def arc(at: QPointF, radius: float, length: float) -> QPainterPath:
    """The smile that ``write_arc`` follows."""
    box = QRectF(at.x() - radius, at.y() - 2 * radius, 2 * radius, 2 * radius)
    sweep = math.degrees(length / radius)
    path = QPainterPath()
    path.arcMoveTo(box, 270 - sweep / 2)
    path.arcTo(box, 270 - sweep / 2, sweep)
    return path
