"""The widget that draws the table and plays beats on it."""

from collections import deque
from collections.abc import Iterable

from PySide6.QtCore import QElapsedTimer, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from upcard.desktop import theme
from upcard.desktop.art import paint_shoe, paint_tray
from upcard.desktop.art.brushwork import SMOOTH, placed
from upcard.desktop.art.lettering import write
from upcard.desktop.art.stamps import stamp
from upcard.desktop.table import felt, motion, signs
from upcard.desktop.table.layout import Stage
from upcard.desktop.table.scene import Beat, Scene
from upcard.events import Shuffled
from upcard.narration import position_lines
from upcard.rules.words import title

_FRAME_MS = 16


class TableView(QWidget):
    """Shows a ``Scene``. Totals, results and news change only once a move has landed."""

    landed = Signal(object)
    """A ``Beat`` is now on show."""
    finished = Signal()
    """The last beat's pause is over."""

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self.pace = 1.0
        """What times are multiplied by; 0 shows everything at once."""
        self._beats: deque[Beat] = deque()
        self._moving = self._rehearsed = False
        self._time = 0.0
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._felt_for: object = None
        self._bare = self._printed = QPixmap()
        self.setAccessibleName("Blackjack table")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._describe()

    @property
    def animating(self) -> bool:
        """Whether any beat is still to be played."""
        return bool(self._beats)

    def play(self, beats: Iterable[Beat]) -> None:
        """Play beats in order, after jumping to the end of any that are still playing."""
        self.skip()
        self._beats.extend(beats)
        self._begin()
        self._timer.start()
        self._tick()

    def skip(self) -> None:
        """Land every remaining beat now, without signalling ``finished``."""
        self._timer.stop()
        while self._beats:
            if self._moving:
                self._land()
            self._beats.popleft()
            self._begin()

    def rehearse(self, beat: Beat) -> None:
        """Make the pictures that a move needs before it starts, so that it doesn't stutter."""
        unseen = QPixmap(1, 1)
        unseen.setDevicePixelRatio(self.devicePixelRatioF())
        for time in (0.25, 0.75):
            with QPainter(unseen) as painter:
                self.paint_frame(painter, beat, time)

    def _begin(self) -> None:
        self._moving, self._rehearsed, self._time = bool(self._beats), False, 0.0
        self._clock.start()

    def _land(self) -> None:
        beat = self._beats[0]
        self.scene, self._moving = beat.scene, False
        self._describe()
        self.update()
        self.landed.emit(beat)

    def _tick(self) -> None:
        while self._beats:
            beat, elapsed = self._beats[0], self._clock.elapsed()
            if self._moving:
                if beat.move * self.pace and not self._rehearsed:
                    self.rehearse(beat)
                    self._clock.start()
                    self._rehearsed, elapsed = True, 0
                if elapsed < beat.move * self.pace:
                    self._time = elapsed / (beat.move * self.pace)
                    self.update()
                    return
                self._land()
            if elapsed < (beat.move + beat.hold) * self.pace:
                return
            self._beats.popleft()
            self._begin()
        self._timer.stop()
        self.finished.emit()

    def _describe(self) -> None:
        view = self.scene.view
        headline, lines = signs.news(self.scene)
        cards = position_lines(view) if view and view.dealer.cards else ["No cards are out."]
        self.setAccessibleDescription(
            " ".join([*cards, headline and f"{headline}.", *lines]).strip()
        )

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802 - Qt's name
        """Draw the frame."""
        with QPainter(self) as painter:
            self.paint_frame(painter, self._beats[0] if self._moving else None, self._time)

    def paint_frame(self, painter: QPainter, beat: Beat | None = None, time: float = 0) -> None:
        """Draw the scene, or the moment ``time`` (0 to 1) on the way from it to a beat."""
        stage, scene = Stage(self.width(), self.height()), self.scene
        headline, lines = signs.news(scene)
        if beat and isinstance(beat.event, Shuffled):
            headline, lines = signs.news(beat.scene)
        elif beat and signs.news(beat.scene) != (headline, lines):
            headline, lines = "", ()
        painter.drawPixmap(0, 0, self._felt(stage, printed=not (headline or lines)))
        _enter(painter, stage)
        hands = _hands(beat.scene if beat else scene)
        self._paint_furniture(painter, stage, max(hands, 1))
        steady = hands == _hands(scene)  # signs would be left behind by hands that are moving
        if scene.view and steady:
            signs.paint_active(painter, stage, (beat and beat.scene.view) or scene.view)
        if beat:
            motion.paint_moving(painter, stage, scene, beat, time)
        else:
            motion.paint_still(painter, stage, scene)
        if steady:
            signs.paint_signs(painter, stage, beat.scene if beat and not hands else scene)
        if headline or lines:
            signs.paint_news(painter, stage, headline, lines)

    def _paint_furniture(self, painter: QPainter, stage: Stage, hands: int) -> None:
        scene, size = self.scene, self.scene.rules.shoe_size
        known = scene.cards_left is not None
        left = size // 2 if scene.cards_left is None else scene.cards_left
        for (x, y), paint, cards, label in (
            (stage.shoe, paint_shoe, left, f"{left} in the shoe"),
            (stage.tray, paint_tray, scene.discards * known, f"{scene.discards} discarded"),
        ):
            with placed(painter, x, y):
                stamp(painter, (-58, -74, 116, 158), paint, cards / size)
            if known:
                write(painter, label, x, y + 84, theme.font(14), QColor(245, 240, 220, 215))
        if scene.shoe_note:
            x, y = stage.shoe
            write(painter, scene.shoe_note, x, y + 102, theme.font(14, bold=True), theme.GOLD, 120)
        if scene.rules.betting:
            for hand in range(hands):
                with placed(painter, *stage.circle(hand, hands)):
                    stamp(painter, (-43, -43, 86, 86), felt.paint_circle)
        else:
            with placed(painter, *stage.circle()):
                stamp(painter, (-200, -20, 400, 40), felt.paint_name, title(scene.rules))

    def _felt(self, stage: Stage, *, printed: bool) -> QPixmap:
        """The empty table, with its printed rules or with that space left for news."""
        rules, ratio = self.scene.rules, self.devicePixelRatioF()
        if self._felt_for != (stage, ratio, rules, rules.name):
            self._felt_for = (stage, ratio, rules, rules.name)
            self._bare = QPixmap(int(self.width() * ratio) + 1, int(self.height() * ratio) + 1)
            self._bare.setDevicePixelRatio(ratio)
            self._bare.fill(QColor(theme.NIGHT))
            with QPainter(self._bare) as painter:
                _enter(painter, stage)
                felt.paint_felt(painter, stage, rules)
            self._printed = self._bare.copy()
            with QPainter(self._printed) as painter:
                _enter(painter, stage)
                painter.translate(*stage.notice)
                felt.paint_rules(painter, rules)
        return self._printed if printed else self._bare


def _enter(painter: QPainter, stage: Stage) -> None:
    painter.setRenderHints(SMOOTH)
    painter.translate(stage.pixel_width / 2, 0)
    painter.scale(stage.scale, stage.scale)


def _hands(scene: Scene) -> int:
    return len(scene.view.hands) if scene.view else 0
