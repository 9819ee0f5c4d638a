"""Small helpers for drawing: outlines written as text, and saved painter state."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QPainter, QPainterPath, QPen

Paint = str | QColor | QGradient | None
INK = "#1b1d33"
SMOOTH = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


@cache
def outline(text: str) -> QPainterPath:
    """A path from SVG's absolute M, L, Q, C and Z commands. It is shared, so don't change it."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for command, numbers in re.findall(r"([MLQCZ])([^MLQCZ]*)", text):
        values = [float(number) for number in numbers.replace(",", " ").split()]
        points = [QPointF(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if command == "M":
            path.moveTo(points.pop(0))
        if command == "Z":
            path.closeSubpath()
        elif command == "Q":
            for i in range(0, len(points), 2):
                path.quadTo(points[i], points[i + 1])
        elif command == "C":
            for i in range(0, len(points), 3):
                path.cubicTo(points[i], points[i + 1], points[i + 2])
        else:
            for point in points:
                path.lineTo(point)
    return path


def _prepare(painter: QPainter, fill: Paint, line: Paint, width: float) -> None:
    def brush(paint: str | QColor | QGradient) -> QBrush:
        return QBrush(QColor(paint) if isinstance(paint, str) else paint)

    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else brush(fill))
    if line is None:
        painter.setPen(Qt.PenStyle.NoPen)
    else:
        ends = (Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        painter.setPen(QPen(brush(line), width, Qt.PenStyle.SolidLine, *ends))


def draw(
    painter: QPainter,
    shape: str | QPainterPath,
    fill: Paint,
    line: Paint = None,
    width: float = 1.5,
) -> None:
    """Fill a shape and outline it. ``None`` leaves either out."""
    _prepare(painter, fill, line, width)
    painter.drawPath(outline(shape) if isinstance(shape, str) else shape)


def disc(
    painter: QPainter,
    x: float,
    y: float,
    radius: float,
    fill: Paint,
    line: Paint = None,
    width: float = 1.5,
) -> None:
    """Fill a circle and outline it."""
    _prepare(painter, fill, line, width)
    painter.drawEllipse(QPointF(x, y), radius, radius)


def rounded(x: float, y: float, width: float, height: float, radius: float) -> QPainterPath:
    """A rectangle with round corners."""
    path = QPainterPath()
    path.addRoundedRect(x, y, width, height, radius, radius)
    return path


def fade(x1: float, y1: float, x2: float, y2: float, *colours: str | QColor) -> QLinearGradient:
    """A gradient through evenly spaced colours."""
    gradient = QLinearGradient(x1, y1, x2, y2)
    for i, colour in enumerate(colours):
        gradient.setColorAt(i / (len(colours) - 1), QColor(colour))
    return gradient


@contextmanager
def placed(
    painter: QPainter,
    x: float = 0,
    y: float = 0,
    scale: float = 1,
    angle: float = 0,
    *,
    mirror: bool = False,
) -> Iterator[None]:
    """Draw about a new origin, and put the painter back afterwards."""
    painter.save()
    painter.translate(x, y)
    painter.rotate(angle)
    painter.scale(-scale if mirror else scale, scale)
    try:
        yield
    finally:
        painter.restore()
