"""Whole pictures of the table. What lies still is drawn once, so a frame of a move is cheap."""

from functools import cached_property, lru_cache

from PySide6.QtGui import QColor, QPainter, QPixmap

from upcard.desktop import theme
from upcard.desktop.art import paint_shoe, paint_tray
from upcard.desktop.art.brushwork import SMOOTH, placed
from upcard.desktop.art.lettering import write
from upcard.desktop.art.stamps import stamp
from upcard.desktop.table import felt, signs
from upcard.desktop.table.layout import Stage, pieces
from upcard.desktop.table.motion import Move, paint_still
from upcard.desktop.table.scene import Beat, Scene
from upcard.events import Shuffled
from upcard.rules import Rules
from upcard.rules.words import title


class Frame:
    """A scene at rest, or on its way to a beat's scene."""

    def __init__(self, stage: Stage, scene: Scene, beat: Beat | None = None) -> None:
        self.stage, self.scene, self.beat = stage, scene, beat
        coming = beat.scene if beat else scene
        self._move = Move(stage, scene, beat) if beat else None
        self._news = signs.news(coming)
        if beat and self._news != signs.news(scene) and not isinstance(beat.event, Shuffled):
            self._news = ("", ())
        hands = _hands(coming)
        # Signs belong to the scene being left, unless the hands are changing places.
        self._signed = None if hands != _hands(scene) else scene if hands else coming
        self._coming = coming

    @cached_property
    def _still(self) -> QPixmap:
        still = QPixmap(self._felt().size())
        still.setDevicePixelRatio(self.stage.ratio)
        with QPainter(still) as painter:
            self._paint_still(painter)
        return still

    def _felt(self) -> QPixmap:
        bare, printed = _empty_table(self.stage, self.scene.rules, self.scene.rules.name)
        return bare if any(self._news) else printed

    def _paint_still(self, painter: QPainter) -> None:
        stage, scene = self.stage, self.scene
        painter.drawPixmap(0, 0, self._felt())
        with placed(painter):
            _enter(painter, stage)
            _paint_furniture(painter, stage, scene, _hands(self._coming))
            if self._signed and self._coming.view:
                signs.paint_active(painter, stage, self._coming.view)
            paint_still(painter, self._move.still if self._move else pieces(scene, stage).values())

    def paint(self, painter: QPainter, time: float = 0) -> None:
        """Draw the moment ``time``, from 0 to 1."""
        if self._move:
            painter.drawPixmap(0, 0, self._still)
        else:
            self._paint_still(painter)  # keeping a scene at rest costs more than it saves
        _enter(painter, self.stage)
        if self._move:
            self._move.paint(painter, time)
        if self._signed:
            signs.paint_signs(painter, self.stage, self._signed)
        if any(self._news):
            signs.paint_news(painter, self.stage, *self._news)

    def rehearse(self) -> None:
        """Make the pictures that the move needs before it starts, so that it doesn't stutter."""
        unseen = QPixmap(1, 1)
        unseen.setDevicePixelRatio(self.stage.ratio)
        for time in (0.25, 0.75):
            with QPainter(unseen) as painter:
                self.paint(painter, time)


@lru_cache(maxsize=1)
def _empty_table(stage: Stage, rules: Rules, name: str) -> tuple[QPixmap, QPixmap]:
    """The felt without its printed rules, and with them. Equal rules differ in cloth by name."""
    bare = QPixmap(
        int(stage.pixel_width * stage.ratio) + 1, int(stage.pixel_height * stage.ratio) + 1
    )
    bare.setDevicePixelRatio(stage.ratio)
    bare.fill(QColor(theme.NIGHT))
    with QPainter(bare) as painter:
        _enter(painter, stage)
        felt.paint_felt(painter, stage, rules)
    printed = bare.copy()
    with QPainter(printed) as painter:
        _enter(painter, stage)
        painter.translate(*stage.notice)
        felt.paint_rules(painter, rules)
    return bare, printed


def _paint_furniture(painter: QPainter, stage: Stage, scene: Scene, hands: int) -> None:
    size, known = scene.rules.shoe_size, scene.cards_left is not None
    left = size // 2 if scene.cards_left is None else scene.cards_left
    for (x, y), paint, cards, label in (
        (stage.shoe, paint_shoe, left, f"{left} in the shoe"),
        (stage.tray, paint_tray, scene.discards, f"{scene.discards} discarded"),
    ):
        stamp(painter, (-58, -74, 116, 158), paint, cards / size, at=(x, y))
        if known:
            note = scene.shoe_note if paint is paint_shoe else ""
            stamp(painter, (-64, -12, 128, 42), _paint_tally, label, note, at=(x, y + 84))
    if scene.rules.betting:
        seats = max(hands, 1)
        for seat in range(seats):
            stamp(painter, (-43, -43, 86, 86), felt.paint_circle, at=stage.circle(seat, seats))
    elif not hands:
        with placed(painter, *stage.circle()):
            felt.paint_name(painter, title(scene.rules))


def _paint_tally(painter: QPainter, label: str, note: str) -> None:
    write(painter, label, 0, 0, theme.font(14), QColor(245, 240, 220, 215), 120)
    write(painter, note, 0, 18, theme.font(14, bold=True), theme.GOLD, 120)


def _enter(painter: QPainter, stage: Stage) -> None:
    painter.setRenderHints(SMOOTH)
    painter.translate(stage.pixel_width / 2, 0)
    painter.scale(stage.scale, stage.scale)


def _hands(scene: Scene) -> int:
    return len(scene.view.hands) if scene.view else 0
