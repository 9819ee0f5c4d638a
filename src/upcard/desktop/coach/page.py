"""The coach's page: its level, and the figures behind a hint or a mistake."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QFrame

from upcard.coach.situation import Level
from upcard.coach.wording import COUNTING, HI_LO_TAGS
from upcard.desktop.coach.tutor import Lesson, Tutor
from upcard.desktop.console import ACTION_NAMES
from upcard.desktop.plots import Bar, Bars, Columns
from upcard.desktop.widgets import Choices, column, frame, label, scrolling

_OFFERS = {
    "ASK FOR A HINT": "Press G during a hand to see the best play, why it is best, and what "
    "every choice is worth.",
    "LEARN FROM MISTAKES": "Play as you like. If there was a better play, a note under the table "
    "says so, and what yours cost.",
    "PRACTISE": "The Chart tab has the best play for every hand. The Trainer drills the hands "
    "that cost you most.",
}
_OFF = "Choose Basic for hints, and a note after each mistake. Your progress is kept either way."
_COUNTER = {
    "GIVE EACH CARD A VALUE": HI_LO_TAGS,
    "KEEP THE COUNT": COUNTING,
    "PLAY BY IT": "Hints (press G) and notes now take the cards that have gone into account.",
}


class CoachPage(QFrame):
    """Shows the hint, or else the last mistake, or else what the coach can do."""

    seen = Signal(bool)
    """The page has come into sight, or gone out of it."""

    def __init__(self, tutor: Tutor) -> None:
        super().__init__()
        self._tutor = tutor
        self._shown: Lesson | None = None
        self.setAccessibleName("Coach")
        names = {level.value: level.capitalize() for level in Level}
        self.levels = Choices("Coach's level", names, tutor.set_level)
        for level in Level:
            self.levels.buttons[level].setToolTip(_sentence(level.words))
            self.levels.buttons[level].setAccessibleDescription(level.words)
        self._meaning = label(role="muted", wrap=True)
        self._off = label(_OFF, wrap=True)
        self._welcome = _introduction("Your coach", _OFFERS)
        self._counting = _introduction("Counting cards", _COUNTER)
        self.about, self.heading = label(role="caption", wrap=True), label(role="heading")
        self.reason, self._worth = label(wrap=True), label(role="caption", wrap=True)
        self.values = Bars("What each action is worth")
        self.dealer = Columns("How the dealer is likely to finish", 76)
        self._dealer = frame(
            column(label("HOW THE DEALER FINISHES", "caption"), self.dealer, spacing=3)
        )
        self._lesson = frame(
            column(
                column(self.about, self.heading, self.reason, spacing=2),
                column(self._worth, self.values, spacing=5),
                self._dealer,
                spacing=15,
            )
        )
        middle = column(self._off, self._welcome, self._counting, self._lesson, None, spacing=0)
        middle.setContentsMargins(0, 6, 0, 0)
        area = self._area = scrolling(frame(middle), "The coach's advice")
        area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.quiz = QCheckBox("Quiz me on the count")
        self.quiz.setAccessibleName(self.quiz.text())
        self.quiz.setToolTip("Hides the count, and asks you for it every few rounds. Key: K")
        self.quiz.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.quiz.clicked.connect(tutor.set_quiz)
        self.setLayout(column(self.levels, self._meaning, area, self.quiz, spacing=5))
        tutor.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:  # noqa: N802 - Qt's name
        """Tell the strip."""
        self.seen.emit(True)

    def hideEvent(self, event: QHideEvent) -> None:  # noqa: N802 - Qt's name
        """Tell the strip."""
        self.seen.emit(False)

    def resizeEvent(self, event: QResizeEvent) -> None:  # noqa: N802 - Qt's name
        """Give the plots some of the room in a tall window."""
        spare = min(max(self.height() / self.values.unit - 500, 0), 220)
        self.values.set_line(21 + spare // 22)
        self.dealer.set_tall(76 + spare // 2.5)

    def _refresh(self) -> None:
        tutor, coach = self._tutor, self._tutor.coach
        lesson, off = tutor.hint or tutor.mistake, coach.level is Level.OFF
        counts = coach.level in (Level.COUNT, Level.EXACT)
        self.levels.show_value(coach.level)
        self._meaning.setText(_sentence(coach.level.words))
        self._off.setVisible(off)
        self._welcome.setVisible(coach.level is Level.BASIC and not lesson)
        self._counting.setVisible(counts and not lesson)
        self._lesson.setVisible(bool(lesson))
        if lesson and lesson is not self._shown:
            self._show_lesson(lesson)
        self.quiz.setChecked(coach.checks_count)
        self.quiz.setVisible(counts or coach.checks_count)

    def _show_lesson(self, lesson: Lesson) -> None:
        self._shown, advice = lesson, lesson.advice
        self._area.verticalScrollBar().setValue(0)
        kind = "Last mistake" if lesson.mistake else "Hint"
        self.about.setText(f"{kind}: {lesson.about}".upper())
        self.heading.setText("Better: " * lesson.mistake + ACTION_NAMES[advice.best])
        self.reason.setText(lesson.text.partition(". ")[2])  # the heading is its first sentence
        self._worth.setText(f"AVERAGE RESULT OF {lesson.bet.upper()}")
        self.values.show_bars(lesson.bars)
        self._dealer.setVisible(advice.dealer is not None)
        if odds := advice.dealer:
            chances = {str(total): chance for total, chance in odds.totals.items()}
            chances |= ({"BJ": odds.blackjack} if odds.blackjack else {}) | {"Bust": odds.bust}
            self.dealer.show_bars(
                [Bar(end, p, f"{p:.0%}", strong=end == "Bust") for end, p in chances.items()]
            )


def _introduction(heading: str, points: dict[str, str]) -> QFrame:
    parts = [
        column(label(title, "caption"), label(text, wrap=True), spacing=3)
        for title, text in points.items()
    ]
    return frame(column(label(heading, "heading"), *parts, spacing=12))


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
