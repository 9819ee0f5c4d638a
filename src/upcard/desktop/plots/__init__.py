"""Figures as pictures, painted in the window's theme. Each also describes itself in words."""

from upcard.desktop.plots.bars import Bar, Bars, Columns, Gauge
from upcard.desktop.plots.canvas import CROSS, TICK, Canvas, paint_mark
from upcard.desktop.plots.grid import CellGrid, Legend, Look

__all__ = [
    "CROSS",
    "TICK",
    "Bar",
    "Bars",
    "Canvas",
    "CellGrid",
    "Columns",
    "Gauge",
    "Legend",
    "Look",
    "paint_mark",
]
