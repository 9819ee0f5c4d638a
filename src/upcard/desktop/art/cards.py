"""The deck: faces and the back, drawn on a card 250 by 350 and kept as pixmaps."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from upcard.cards import Card, Rank, Suit
from upcard.desktop.art.brushwork import disc, draw, fade, placed, rounded
from upcard.desktop.art.courts import paint_court
from upcard.desktop.art.marks import paint_index, paint_pip, suit_colour
from upcard.desktop.art.stamps import picture, stamp

CARD_RATIO = 1.4
"""A card's height over its width."""

_WIDTH, _HEIGHT, _MARGIN = 250, 350, 20  # the margin holds the shadow
_GOLD, _WINE = "#e3bd6a", "#8c1428"


def _pairs(*rows: int) -> list[tuple[int, int]]:
    return [(x, y) for y in rows for x in (-37, 37)]


_LAYOUTS = {
    2: [(0, -104), (0, 104)],
    3: [(0, -104), (0, 0), (0, 104)],
    4: _pairs(-104, 104),
    5: [*_pairs(-104, 104), (0, 0)],
    6: _pairs(-104, 0, 104),
    7: [*_pairs(-104, 0, 104), (0, -52)],
    8: [*_pairs(-104, 0, 104), (0, -52), (0, 52)],
    9: [*_pairs(-117, -41, 41, 117), (0, 0)],
    10: [*_pairs(-117, -39, 39, 117), (0, -78), (0, 78)],
}


def paint_card(painter: QPainter, card: Card | None, rect: QRectF, angle: float = 0) -> None:
    """Draw a card to fill ``rect``, turned about its centre. ``None`` is the back.

    Its shadow falls just outside. The picture is kept, so drawing it again is quick.
    """
    cos, sin = abs(math.cos(math.radians(angle))), abs(math.sin(math.radians(angle)))
    across, down = _WIDTH / 2 + _MARGIN, _HEIGHT / 2 + _MARGIN
    across, down = across * cos + down * sin, across * sin + down * cos
    area, middle = (-across, -down, 2 * across, 2 * down), rect.center()
    at = (middle.x(), middle.y())
    stamp(painter, area, _paint_whole, card, angle, at=at, scale=rect.width() / _WIDTH)


def paint_moving_card(painter: QPainter, card: Card | None, width: float, pixels: int) -> None:
    """Draw a card about the origin under any transform, from a picture ``pixels`` wide."""
    area = (
        -_WIDTH / 2 - _MARGIN,
        -_HEIGHT / 2 - _MARGIN,
        _WIDTH + 2 * _MARGIN,
        _HEIGHT + 2 * _MARGIN,
    )
    pixmap = picture(area, pixels / _WIDTH, _paint_whole, (card, 0))
    with placed(painter, scale=width / pixels):
        painter.drawPixmap(QPointF(area[0], area[1]) * (pixels / _WIDTH), pixmap)


def _paint_whole(painter: QPainter, card: Card | None, angle: float) -> None:
    painter.rotate(angle)
    for spread in range(2, 15, 3):
        size = (_WIDTH + 2 * spread, _HEIGHT + 2 * spread)
        shadow = rounded(-size[0] / 2 - 1, 4 - size[1] / 2, *size, 16 + spread)
        draw(painter, shadow, QColor(0, 0, 0, 17))
    paper = fade(-125, -175, 125, 175, "#ffffff", "#fdfbf5", "#f3eee1")
    draw(painter, rounded(-125, -175, _WIDTH, _HEIGHT, 16), paper, "#a9a496", 1.5)
    if card is None:
        _paint_back(painter)
    else:
        _paint_face(painter, card)


def _paint_face(painter: QPainter, card: Card) -> None:
    if card.rank >= Rank.JACK:
        paint_court(painter, card)
    elif card.rank is Rank.ACE:
        _paint_ace(painter, card.suit)
    else:
        size = 47 if card.rank >= Rank.NINE else 54
        for x, y in _LAYOUTS[card.rank]:
            paint_pip(painter, card.suit, x, y, size, angle=180 * (y > 0))
    for angle in (0, 180):
        with placed(painter, angle=angle):
            paint_index(painter, card.rank, -93, -156, suit_colour(card.suit))
            paint_pip(painter, card.suit, -93, -76, 40)


def _paint_ace(painter: QPainter, suit: Suit) -> None:
    disc(painter, 0, 0, 74, None, "#c9a04c", 2)
    disc(painter, 0, 0, 69, None, "#c9a04c", 0.8)
    for turn in range(0, 360, 10):
        with placed(painter, angle=turn):
            if turn % 180:
                disc(painter, 0, -80, 1.6, "#c9a04c")
            else:
                draw(painter, "M0 -76 Q11 -90 0 -112 Q-11 -90 0 -76 Z", "#c9a04c")
                curls = "M0 -78 C10 -98 32 -98 28 -86 M0 -78 C-10 -98 -32 -98 -28 -86"
                draw(painter, curls, None, "#c9a04c", 2)
    lift = {Suit.HEARTS: 5, Suit.DIAMONDS: 0}.get(suit, -4)
    paint_pip(painter, suit, 0, lift, 100)
    if suit is Suit.SPADES:
        for size, ink in ((62, _GOLD), (54, None), (26, _GOLD)):
            paint_pip(painter, suit, 0, lift - 1, size, ink)


def _paint_back(painter: QPainter) -> None:
    field = rounded(-112, -162, 224, 324, 9)
    draw(painter, field, fade(-112, -162, 112, 162, "#a81d35", _WINE, "#6f0e20"))
    inner = rounded(-98, -148, 196, 296, 4)
    with placed(painter):
        painter.setClipPath(inner)
        thread = QColor(240, 205, 140, 120)
        for row in range(-6, 7):
            for column in range(-4, 5):
                disc(painter, column * 28, row * 28, 19.8, None, thread, 1.2)
                disc(painter, column * 28, row * 28, 2, thread)
    draw(painter, rounded(-104, -154, 208, 308, 6), None, _GOLD, 2.4)
    draw(painter, inner, None, _GOLD, 1)
    draw(
        painter,
        "M0 -108 Q26 -46 76 0 Q26 46 0 108 Q-26 46 -76 0 Q-26 -46 0 -108 Z",
        "#5e0b1b",
        _GOLD,
        3,
    )
    disc(painter, 0, 0, 43, _WINE, _GOLD, 2)
    for turn in range(0, 360, 90):
        with placed(painter, angle=turn):
            paint_pip(painter, Suit.SPADES, 0, -20, 32, _GOLD)
    for y in (-66, 66):
        paint_pip(painter, Suit.DIAMONDS, 0, y, 24, _GOLD)
