"""A painted widget that grows with the window's controls."""

import math

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from upcard.desktop.art.brushwork import SMOOTH, draw, placed

TICK = "M-4.5 0.5 L-1.5 3.8 4.5 -3.8"
CROSS = "M-3.5 -3.5 L3.5 3.5 M-3.5 3.5 L3.5 -3.5"
_TYPE_SIZE = 14  # the style sheet's, before it is zoomed


def paint_mark(
    painter: QPainter, mark: str, x: float, y: float, colour: str, scale: float = 1
) -> None:
    """Draw a ``TICK`` or a ``CROSS``, which not every font has."""
    with placed(painter, x, y, scale):
        draw(painter, mark, None, colour, 2)


class Canvas(QWidget):
    """Paints in units that are one pixel in a small window. ``tall`` is its least height."""

    def __init__(self, name: str, tall: float = 0, *, grows: bool = False) -> None:
        super().__init__()
        self._tall = tall
        self.setAccessibleName(name)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Expanding, policy.Expanding if grows else policy.Fixed)

    @property
    def unit(self) -> float:
        """Pixels to the unit."""
        return max(self.font().pixelSize(), _TYPE_SIZE) / _TYPE_SIZE

    def set_tall(self, tall: float) -> None:
        """Ask for another height, and paint again."""
        self._tall = tall
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:  # noqa: N802 - Qt's name
        """Take any width."""
        return QSize(0, math.ceil(self._tall * self.unit))

    def minimumSizeHint(self) -> QSize:  # noqa: N802 - Qt's name
        """Never be squashed."""
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802 - Qt's name
        """Scale the painter, and hand it to ``paint``."""
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(self.unit, self.unit)
            self.paint(painter, self.width() / self.unit, self.height() / self.unit)

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        """Draw the picture."""
        raise NotImplementedError
