"""Asking a drill's questions: the mat, the score, and the controls that answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPainter
from PySide6.QtWidgets import QFrame, QLayout, QSizePolicy, QStackedLayout

from upcard.coach.drill import Drill, Question
from upcard.desktop import theme
from upcard.desktop.art.brushwork import disc
from upcard.desktop.console import ACTION_KEYS, action_button, table_actions
from upcard.desktop.plots import CROSS, TICK, Canvas, paint_mark
from upcard.desktop.training.mat import Mat
from upcard.desktop.widgets import (
    ENTER_KEYS,
    Button,
    CountField,
    announce,
    column,
    frame,
    label,
    row,
)
from upcard.errors import UpcardError
from upcard.rules import Action, Rules

_TALLY_STEP = 20


class _Tally(Canvas):
    """A tick or a cross for each answer, and a ring for each question to come."""

    def __init__(self) -> None:
        super().__init__("Answers so far", 2 * _TALLY_STEP + 4)
        self._marks: list[bool | None] = []

    def show_marks(self, answers: list[bool], remaining: int) -> None:
        self._marks = [*answers, *[None] * remaining]
        self.update()

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        across = max(int(width / _TALLY_STEP), 1)
        start = max(0, sum(mark is not None for mark in self._marks) // across - 1) * across
        for i, mark in enumerate(self._marks[start : start + 2 * across]):
            x, y = (i % across + 0.5) * _TALLY_STEP, (i // across + 0.5) * _TALLY_STEP + 2
            if mark is None:
                disc(painter, x, y, 7, None, theme.LINE)
            else:
                disc(painter, x, y, 8.5, "#23874f" if mark else "#b93540")
                paint_mark(painter, TICK if mark else CROSS, x, y, "white", 0.85)


class DrillView(QFrame):
    """Runs any ``Drill``. ``side`` is shown beside the mat, above the score."""

    finished = Signal()
    """The last question has been answered."""
    again = Signal()
    """The drill is over, and the player wants another."""
    complained = Signal(str)
    """An answer could not be saved; an empty message takes that back."""

    def __init__(self, rules: Rules, side: QLayout) -> None:
        super().__init__()
        self.drill: Drill | None = None
        self.cards_a_second = 1.0
        self._asking: Question | None = None
        self._turned = 0
        self._answers: list[bool] = []
        self._tally = _Tally()
        self._next: Callable[[], object] = self._ask
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._turn_card)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("Drill")
        self.mat = Mat(rules)
        self.place, self.score = label(role="heading"), label(role="muted", wrap=True)
        self.buttons = {a: action_button(a, partial(self.answer, a)) for a in ACTION_KEYS}
        self.field = CountField("Your answer", self.answer)
        check = Button("Check", self.field.submit, "primary", key="Enter")
        self.go = Button("", lambda: self._next(), "primary", key="Enter")
        for button in (check, self.go):
            button.setProperty("wide", True)
        self._actions = frame(row(None, *self.buttons.values(), None))
        self._typing = frame(
            row(None, label("Type the count"), self.field, check, None, spacing=12)
        )
        self._going = frame(row(None, self.go, None))
        controls = QFrame()
        self._controls = QStackedLayout(controls)
        for page in (self._going, self._actions, self._typing):
            self._controls.addWidget(page)
        controls.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box = frame(
            column(side, None, self.place, self._tally, self.score, spacing=2, margin=14), "box"
        )
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        halves = row(column(self.mat, controls, spacing=10), box, spacing=12)
        halves.setStretch(0, 68)
        halves.setStretch(1, 32)
        self.setLayout(halves)

    def begin(self, drill: Drill) -> None:
        """Ask a drill's first question."""
        self.drill, self._answers = drill, []
        self._tally.setVisible(drill.remaining > 1)
        self._tally.show_marks([], drill.remaining)
        self._ask()

    def show_notice(self, headline: str, text: str = "") -> None:
        """Put any drill away, and show why there is none."""
        self.drill = None
        self.place.clear()
        self.score.clear()
        self._tally.hide()
        self.mat.show_notice(headline, text)
        self._offer("", self._ask)

    def press(self, key: int) -> bool:
        """Do what a key asks, and say whether it has a job here."""
        letters = {Qt.Key[f"Key_{letter}"]: action for action, letter in ACTION_KEYS.items()}
        if key in (*ENTER_KEYS, Qt.Key.Key_Space):
            if self.go.isVisible():
                self.go.click()
            elif self.field.isVisible():
                self.field.submit()
        elif key in letters:
            self.answer(letters[Qt.Key(key)])
        else:
            return False
        return True

    def answer(self, answer: Action | int) -> None:
        """Mark an answer to the question on show, if it is one."""
        question, drill = self._asking, self.drill
        if not (question and drill) or (
            isinstance(answer, Action) and answer not in question.actions
        ):
            return
        try:
            feedback = drill.answer(answer)
        except UpcardError as error:
            self.complained.emit(str(error))
            return
        self.complained.emit("")
        self.mat.show_feedback(question, feedback)
        self._answers.append(feedback.correct)
        self._tally.show_marks(self._answers, drill.remaining)
        self.score.setText(drill.summary)
        self._offer("Next" if drill.question else "Finish", self._ask)
        if question.flash:  # a drill of one long question needs no summing up
            self._offer("Again", self.again.emit, tell=False)
        if not drill.question:
            self.finished.emit()

    def hideEvent(self, event: QHideEvent) -> None:  # noqa: N802 - Qt's name
        """Stop a countdown that nobody is watching."""
        if self._timer.isActive():
            self._ask()

    def _ask(self) -> None:
        drill = self.drill
        if drill is None:
            return
        question = drill.question
        self.score.setText(drill.summary if drill.asked else " ")
        if question is None:
            self.place.setText("Done")
            perfect = drill.right == drill.asked
            self.mat.show_notice("Perfect" if perfect else "Drill finished", drill.summary)
            self._offer("Again", self.again.emit)
        elif question.flash:
            self.place.clear()
            self._turned = 0
            self.mat.show_deck(question, 0)
            self._offer("Start", self._start_deck)
        else:
            self.place.setText(f"Question {drill.asked + 1} of {drill.asked + drill.remaining}")
            self._pose(question)

    def _start_deck(self) -> None:
        self._offer("Stop", self.again.emit, tell=False)
        self._timer.start()
        self._turn_card()

    def _turn_card(self) -> None:
        question = self.drill.question if self.drill else None
        assert question
        if self._turned == len(question.flash):
            self._pose(question)
            return
        self._turned += 1
        self._timer.setInterval(round(1000 / self.cards_a_second))
        self.mat.show_deck(question, self._turned)
        announce(self, self.mat.accessibleDescription())

    def _pose(self, question: Question) -> None:
        self._timer.stop()
        self._asking = question
        self.mat.show_question(question)
        insurance = Action.INSURE in question.actions
        shown = question.actions if insurance else table_actions(self.mat.rules)
        self._show_controls(self._actions if question.actions else self._typing)
        for action, button in self.buttons.items():
            button.setVisible(action in shown)
            button.setEnabled(action in question.actions)
        if not question.actions:
            self.field.clear()
            self.field.setFocus()
        announce(self, self.mat.accessibleDescription())

    def _offer(self, text: str, run: Callable[[], object], *, tell: bool = True) -> None:
        """Take no answer until the player has pressed the one button."""
        self._timer.stop()
        self._asking, self._next = None, run
        self._show_controls(self._going)
        self.go.set_label(text or "Next")
        self.go.setVisible(bool(text))
        if tell and self.isVisible():
            announce(self, self.mat.accessibleDescription())

    def _show_controls(self, page: QFrame) -> None:
        if self.isVisible():
            self.setFocus()  # or Qt would hand it to whichever control comes next
        self._controls.setCurrentWidget(page)
