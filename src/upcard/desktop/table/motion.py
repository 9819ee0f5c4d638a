"""Cards and chips part of the way from one scene to the next."""

import math
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from upcard.desktop.art import CARD_RATIO, paint_card, paint_stack
from upcard.desktop.art.brushwork import draw, placed
from upcard.desktop.art.cards import paint_moving_card
from upcard.desktop.art.stamps import pixels_per_unit
from upcard.desktop.table.layout import (
    CARD_WIDTH,
    CHIP_RADIUS,
    Key,
    Piece,
    Stage,
    after_split,
    pieces,
)
from upcard.desktop.table.scene import Beat, Scene
from upcard.events import Acted, HandSettled, Peeked, Shuffled
from upcard.rules import Action, Outcome

_HOLE: Key = ("card", -1, 1)
_IN_A_PILE = 50  # a card's width in the shoe or the tray


def paint_still(painter: QPainter, still: Iterable[Piece]) -> None:
    """Draw cards and chips at rest."""
    for piece in still:
        _paint_at_rest(painter, piece)


class Move:
    """The way from a scene to a beat's: what lies ``still``, and what travels."""

    def __init__(self, stage: Stage, scene: Scene, beat: Beat) -> None:
        self._stage, self._event = stage, beat.event
        before, after = pieces(scene, stage), pieces(beat.scene, stage)
        if isinstance(beat.event, Acted) and beat.event.action is Action.SPLIT:
            before = after_split(before, beat.event.hand)
        if scene.view and not beat.scene.view:
            # The next bet is a new stack, not the old one coming back from the dealer.
            before = {(f"old {kind}", hand, i): piece for (kind, hand, i), piece in before.items()}
        # A hand is drawn together, so that its cards keep their order.
        stirred = {key[:2] for key, piece in after.items() if before.get(key) != piece}
        if isinstance(beat.event, Peeked):
            stirred.add(_HOLE[:2])
        self.still = [piece for key, piece in after.items() if key[:2] not in stirred]
        self._leaving = [piece for key, piece in before.items() if key not in after]
        self._travelling = [
            (key, before.get(key) or _away(after[key], arriving=True), after[key])
            for key in sorted(after, key=lambda key: key not in before)  # newcomers fly on top
            if key[:2] in stirred
        ]

    def paint(self, painter: QPainter, time: float) -> None:
        """Draw what travels, at a ``time`` from 0 to 1."""
        event = self._event
        with placed(painter):
            # Smoothing a whole table of cards is costly, and can't be seen while they fly off.
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, time > 0.6)
            for piece in self._leaving:
                _paint(painter, piece, _away(piece, arriving=False), time)
        for key, start, end in self._travelling:
            if key == _HOLE and isinstance(event, Peeked):
                (x, y), lift = end.at, math.sin(math.pi * time)
                lifted = replace(end, at=(x + 14 * lift, y - 9 * lift), angle=end.angle + 9 * lift)
                _paint(painter, start, lifted, 1)
            else:
                _paint(painter, start, end, time)
        if isinstance(event, Shuffled):
            _paint_shuffle(painter, self._stage, time)
        elif isinstance(event, HandSettled) and event.round.hand.outcome is Outcome.BLACKJACK:
            _paint_sparkle(painter, self._stage, time)


def _away(piece: Piece, *, arriving: bool) -> Piece:
    at = piece.source if arriving else piece.sink
    if piece.cents:
        return replace(piece, at=at, opacity=piece.opacity * arriving)
    return replace(piece, at=at, card=None, width=_IN_A_PILE, angle=90 if arriving else -90)


def _paint_at_rest(painter: QPainter, piece: Piece) -> None:
    (x, y), width, height = piece.at, piece.width, piece.width * CARD_RATIO
    if not piece.cents:
        area = QRectF(x - width / 2, y - height / 2, width, height)
        paint_card(painter, piece.card, area, piece.angle)
    elif piece.opacity > 0:
        painter.setOpacity(piece.opacity)
        paint_stack(painter, piece.cents, x, y, CHIP_RADIUS)
        painter.setOpacity(1)


def _paint(painter: QPainter, start: Piece, end: Piece, time: float) -> None:
    eased = 1 - (1 - time) ** 3

    def between(a: float, b: float) -> float:
        return a + (b - a) * eased

    x, y = between(start.at[0], end.at[0]), between(start.at[1], end.at[1])
    if end.cents:
        opacity = start.opacity + (end.opacity - start.opacity) * time
        _paint_at_rest(painter, replace(end, at=(x, y), opacity=opacity))
    elif start == end:
        _paint_at_rest(painter, end)
    else:
        pixels = round(CARD_WIDTH * pixels_per_unit(painter))
        turn = math.pi * time if start.card != end.card else 0
        with placed(painter, x, y, 1 + 0.1 * math.sin(turn), between(start.angle, end.angle)):
            painter.scale(max(0.02, abs(math.cos(turn))), 1)
            card = start.card if time < 0.5 else end.card
            paint_moving_card(painter, card, between(start.width, end.width), pixels)


def _paint_shuffle(painter: QPainter, stage: Stage, time: float) -> None:
    """A ribbon of cards flies from the tray to the shoe."""
    (left, top), count = stage.tray, 16
    pixels = round(CARD_WIDTH * pixels_per_unit(painter))
    for i in range(count):
        along = time * 1.8 - 0.8 * i / (count - 1)
        if 0 < along < 1:
            swing = math.sin(math.pi * along)
            x, y = left * math.cos(math.pi * along), top + swing * (14 if i % 2 else 30)
            with placed(painter, x, y, angle=180 * along - 90):
                paint_moving_card(painter, None, _IN_A_PILE + 26 * swing, pixels)


def _paint_sparkle(painter: QPainter, stage: Stage, time: float) -> None:
    """Gold stars burst from a blackjack."""
    (x, y), spread = stage.seat(0, 1), 1 - (1 - time) ** 3
    for i in range(28):
        bearing, reach = (
            i * 2.4,
            70 + (40 + i * 37 % 110) * spread,
        )  # the golden angle scatters them
        at = (x + 1.3 * reach * math.cos(bearing), y + 0.8 * reach * math.sin(bearing))
        with placed(painter, *at, math.sin(math.pi * time) * (0.6 + i % 3 * 0.3), 90 * time):
            star = "M0 -12 Q1 -1 12 0 Q1 1 0 12 Q-1 1 -12 0 Q-1 -1 0 -12 Z"
            draw(painter, star, "#ffe9a8" if i % 2 else "#f1c453")
