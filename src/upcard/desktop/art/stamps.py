"""Drawings kept as pixmaps at the screen's own resolution, so that a frame is mostly copying."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPixmap

from upcard.desktop.art.brushwork import SMOOTH

Area = tuple[float, float, float, float]
"""Left, top, width and height."""


def pixels_per_unit(painter: QPainter) -> float:
    """How many of the screen's own pixels one unit covers."""
    transform = painter.deviceTransform()
    return math.hypot(transform.m21(), transform.m22())


def stamp(
    painter: QPainter,
    area: Area,
    paint: Callable[..., None],
    *details: Hashable,
    at: tuple[float, float] = (0, 0),
    scale: float = 1,
) -> None:
    """Draw what ``paint(painter, *details)`` draws inside ``area``, scaled about the point ``at``.

    The painter must be upright.
    """
    device, world = painter.deviceTransform(), painter.worldTransform()
    pixels = device.m22()
    pixmap = picture(area, round(pixels * scale, 4), paint, details)
    left = round(device.dx() + pixels * (at[0] + area[0] * scale))
    top = round(device.dy() + pixels * (at[1] + area[1] * scale))
    painter.setWorldTransform(device.inverted()[0] * world)  # pixel for pixel, so nothing blurs
    painter.drawPixmap(left, top, pixmap)
    painter.setWorldTransform(world)


@lru_cache(maxsize=128)
def picture(
    area: Area, scale: float, paint: Callable[..., None], details: tuple[Hashable, ...]
) -> QPixmap:
    """The pixmap behind a stamp, at ``scale`` pixels to the unit."""
    left, top, width, height = area
    pixmap = QPixmap(max(1, math.ceil(width * scale)), max(1, math.ceil(height * scale)))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(SMOOTH)
        painter.scale(scale, scale)
        painter.translate(-left, -top)
        paint(painter, *details)
    return pixmap
