"""What stands on the table: the shoe, the discard tray and the dealer's rack."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from upcard.desktop.art.brushwork import draw, fade, placed, rounded
from upcard.desktop.art.cards import paint_card

_BRASS = "#c9a04c"
_GLASS = QColor(215, 235, 240, 120)


def _shadow(painter: QPainter, x: float, y: float, width: float, height: float) -> None:
    for spread in (1, 3, 5, 8):
        area = (x - spread, y - spread + 5, width + 2 * spread, height + 2 * spread)
        draw(painter, rounded(*area, 8 + spread), QColor(0, 0, 0, 26))


def paint_edges(painter: QPainter, x: float, bottom: float, width: float, height: float) -> None:
    """Draw a block of cards seen edge on."""
    paper = fade(x, 0, x + width, 0, "#cfc8b6", "#fbf7ec", "#d9d2c0")
    draw(painter, rounded(x, bottom - height, width, height, 1.5), paper)
    for step in range(1, int(height / 2.2) + 1):
        painter.fillRect(QRectF(x, bottom - step * 2.2, width, 0.6), QColor(90, 60, 50, 110))


def paint_shoe(painter: QPainter, share: float) -> None:
    """Draw the shoe about the origin, 92 by 132, holding this share of its cards."""
    _shadow(painter, -46, -66, 92, 132)
    wood = fade(-46, 0, 46, 0, "#2a140b", "#5e3219", "#47230f", "#24110a")
    draw(painter, rounded(-46, -66, 92, 132, 8), wood, _BRASS, 1.2)
    draw(painter, rounded(-38, -59, 76, 118, 4), "#120a07")
    depth = 68 * share
    draw(painter, rounded(-34, 10 - depth - 1, 68, 9, 2).translated(0, 1), "#3a3f45")
    if share > 0:
        paint_edges(painter, -35, 18, 70, max(depth, 1.5))
        paint_card(painter, None, QRectF(-23, 5, 46, 64.4), 90)
    mouth = "M-42 16 L42 16 42 62 22 62 C22 30 -22 30 -22 62 L-42 62 Z"
    draw(painter, mouth, fade(0, 16, 0, 62, "#33363d", "#101114"), _BRASS, 1)


def paint_tray(painter: QPainter, share: float) -> None:
    """Draw the discard tray about the origin, 92 by 132, holding this share of the shoe."""
    _shadow(painter, -44, 4, 88, 62)
    draw(painter, rounded(-44, 4, 88, 62, 6), fade(0, 4, 0, 66, "#0d1413", "#222c2b"), _BRASS, 1.2)
    draw(painter, rounded(-44, -64, 88, 70, 5), QColor(200, 230, 235, 20), _GLASS, 1)
    if share > 0:
        height = max(66 * share, 1.5)
        paint_edges(painter, -36, 60, 72, height + 3)
        paint_card(painter, None, QRectF(-26, -4 - height, 52, 72.8), 90)
    for mirror in (False, True):
        with placed(painter, mirror=mirror):
            wall = "M-44 -62 L-39 -62 -39 -6 -30 -2 -30 64 -44 64 Z"
            draw(painter, wall, QColor(215, 235, 240, 44), _GLASS, 0.8)


def paint_rack(painter: QPainter) -> None:
    """Draw the dealer's chip rack, hanging from the origin."""
    _shadow(painter, -132, -20, 264, 44)
    draw(painter, rounded(-132, -20, 264, 46, 6), "#15110e", _BRASS, 1.2)
    colours = (
        "#6d3aa6",
        "#23252d",
        "#1c8a4c",
        "#c5202f",
        "#c5202f",
        "#1c8a4c",
        "#23252d",
        "#d8d4c8",
    )
    for column, colour in enumerate(colours):
        x, body = column * 32 - 126, QColor(colour)
        roll = fade(x, 0, x + 28, 0, body.darker(190), body.lighter(135), body, body.darker(210))
        for row in range(7):
            y = 17.5 - row * 4
            draw(painter, rounded(x, y, 28, 3.5, 1), roll)
            spot = QRectF(x + 3 + (row * 7 + column * 5) % 17, y, 5, 3.5)
            painter.fillRect(spot, QColor(255, 250, 235, 170))
