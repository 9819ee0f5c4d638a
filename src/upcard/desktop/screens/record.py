"""The player's progress: how well they play, where the money went, and whether it was fair."""

from datetime import date

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout

from upcard.cards import Card
from upcard.coach.progress import DRILL_NAMES, HONESTY, Progress
from upcard.desktop.art import CARD_RATIO, paint_card
from upcard.desktop.play import Play
from upcard.desktop.plots import Bar, Bars, Canvas, Columns, Gauge
from upcard.desktop.plots.curve import Curve
from upcard.desktop.screens.base import Screen
from upcard.desktop.widgets import Button, Part, column, frame, label, row, scrolling, waiting
from upcard.errors import UpcardError
from upcard.money import format_money

_MOST_DAYS = 30
_MANY_ROUNDS = 15_000  # with fewer, a notice would only flicker
_TO_COME = {
    "Luck or skill?": "Your result, split into what the table was expected to take, what your "
    "mistakes cost, and luck.",
    "Are you improving?": "How many of your decisions were right each day, and the habits that "
    "cost you most.",
    "Is it rigged?": "Your blackjacks and the dealer's busts, against the range that fair cards "
    "give.",
}


class _Cards(Canvas):
    """A blackjack, to fill an empty page."""

    def paint(self, painter: QPainter, width: float, height: float) -> None:
        for i, face in enumerate(("AS", "QH")):
            area = QRectF(width / 2 - 67 + 44 * i, 8, 90, 90 * CARD_RATIO)
            paint_card(painter, Card.parse(face), area, 16 * i - 8)


class Record(Screen):
    """Shows every part of the record that has something in it."""

    drill_wanted = Signal()
    """The player wants to practise their costliest habits."""

    def __init__(self, play: Play) -> None:
        super().__init__("Your progress")
        self._play = play
        self._area = scrolling(QFrame(), "Your progress")
        self.body.addWidget(self._area)

    def enter(self) -> None:
        """Add up the record as it is now."""
        super().enter()
        try:
            progress = self._add_up()
        except UpcardError as error:
            self._area.setWidget(QFrame())
            self.complain(str(error))
            return
        parts: list[Part] = [_figures(progress)] if progress.rounds else self._nothing_yet()
        if progress.wagered_cents:
            curve = _box("Your result over time", Curve(progress.curve))
            parts.append(_beside(curve, _money(progress), shares=(3, 2)))
        if progress.rounds and progress.days:
            parts.append(_beside(_accuracy(progress), self._habits(progress), shares=(2, 3)))
        if progress.fairness:
            parts.append(_fairness(progress))
        if progress.drills:
            scores = [
                _figure(
                    DRILL_NAMES.get(kind, kind),
                    f"{right / asked:.0%}",
                    f"{right:,} of {asked:,} right",
                )
                for kind, (asked, right) in progress.drills.items()
            ]
            parts.append(_beside(*scores))
        sheet = column(*parts, label(HONESTY, "muted", wrap=True), None, spacing=10)
        sheet.setContentsMargins(0, 0, 6, 0)
        self._area.setWidget(frame(sheet))
        self._area.setAccessibleDescription(_summary(progress))
        self._area.setFocus()

    def _add_up(self) -> Progress:
        game = self._play.game
        if game.rounds_saved < _MANY_ROUNDS:
            return game.coach.progress()
        notice = label(f"Adding up {game.rounds_saved:,} rounds…", "heading")
        notice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._area.setWidget(notice)
        with waiting(self):
            return game.coach.progress()

    def _nothing_yet(self) -> list[Part]:
        heading = label("No rounds yet", "title")
        text = label("Play a few, and this page will answer three questions.")
        for each in (heading, text):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        play = Button("Play a round", self.closed.emit, "primary")
        boxes = [_box(title, label(words, wrap=True), None) for title, words in _TO_COME.items()]
        cards = _Cards("An ace and a queen", 144)
        invitation = column(cards, heading, text, row(None, play, None), spacing=12, margin=24)
        return [frame(invitation, "box"), _beside(*boxes)]

    def _habits(self, progress: Progress) -> QFrame:
        if not progress.habits:
            clean = label("None so far: you have made no mistakes.", "good", wrap=True)
            return _box("Costliest habits", clean, None)
        lines = QGridLayout()
        lines.setSpacing(7)
        lines.setColumnStretch(2, 1)
        for i, habit in enumerate(progress.habits):
            right = Qt.AlignmentFlag.AlignRight
            lines.addWidget(label(habit.cost_words, "note"), i, 0, right)
            lines.addWidget(label(f"{habit.times:,}×", "muted"), i, 1, right)
            lines.addWidget(label(habit.words, wrap=True), i, 2)
        drill = Button("Practise in the trainer", self.drill_wanted.emit, "small")
        return _box("Costliest habits", lines, None, row(None, drill))


def _summary(progress: Progress) -> str:
    if not progress.rounds:
        return "No rounds yet."
    right = "" if progress.accuracy is None else f" Accuracy: {progress.accuracy:.1%}."
    result = f" Result: {_signed(progress.net_cents)}." * bool(progress.wagered_cents)
    return f"Rounds: {progress.rounds:,}.{right}{result}"


def _figures(progress: Progress) -> QBoxLayout:
    results = f"{progress.won:,} won, {progress.pushed:,} pushed, {progress.lost:,} lost"
    boxes = [_figure("Rounds", f"{progress.rounds:,}", results)]
    if progress.accuracy is not None:
        decisions = f"of {progress.decisions:,} decision{'s' * (progress.decisions != 1)}"
        boxes.append(_figure("Played right", f"{progress.accuracy:.1%}", decisions))
    if progress.wagered_cents:
        gifts = f"after {format_money(progress.top_up_cents)} in fresh bankrolls"
        boxes += [
            _figure(
                "Result",
                _signed(progress.net_cents),
                f"on {format_money(progress.wagered_cents)} bet",
            ),
            _figure(
                "Bankroll",
                format_money(progress.bankroll_cents),
                gifts if progress.top_up_cents else "in play money",
            ),
        ]
    return _beside(*boxes)


def _money(progress: Progress) -> QFrame:
    parts = {
        "Expected": progress.expected_cents,
        "Mistakes": progress.mistakes_cents,
        "Luck": progress.luck_cents,
        "In all": progress.net_cents,
    }
    bars = Bars("Where the money went", 26)
    bars.show_bars(
        [Bar(name, cents, _signed(cents), strong=name == "In all") for name, cents in parts.items()]
    )
    words = f"Expected is what the tables give correct play, on average. {progress.luck_words}"
    return _box("Where the money went", bars, label(words, "muted", wrap=True), None)


def _accuracy(progress: Progress) -> QFrame:
    columns, bars = Columns("Accuracy by day", 150, 1, grows=True), []
    for day in progress.days[-_MOST_DAYS:]:
        when = date.fromisoformat(day.date)
        share = f"{min(day.accuracy, 0.99) if day.mistakes else 1:.0%}"  # 100% means no mistake
        bars.append(
            Bar(f"{when.day} {when:%b}", day.accuracy, share, strong=day is progress.days[-1])
        )
    columns.show_bars(bars)
    return _box("Accuracy by day", columns)


def _fairness(progress: Progress) -> QFrame:
    checks = [
        column(
            label(check.name.upper(), "caption"),
            Gauge(check.name, check.happened, check.low, check.high),
            label(check.verdict, wrap=True),
            None,
            spacing=4,
        )
        for check in progress.fairness
    ]
    return _box("Is it rigged?", _beside(*checks, spacing=28))


def _signed(cents: int) -> str:
    return format_money(cents, signed=True)


def _figure(name: str, figure: str, detail: str) -> QFrame:
    words = (
        label(name.upper(), "caption"),
        label(figure, "figure"),
        label(detail, "muted", wrap=True),
    )
    return frame(column(*words, None, spacing=1, margin=12), "box")


def _box(heading: str, *parts: Part) -> QFrame:
    return frame(column(label(heading, "heading"), *parts, margin=14), "box")


def _beside(*parts: Part, shares: tuple[int, ...] = (), spacing: int = 10) -> QBoxLayout:
    """Parts side by side, of equal widths unless ``shares`` says otherwise."""
    line = row(*parts, spacing=spacing)
    for i, share in enumerate(shares or [1] * len(parts)):
        line.setStretch(i, share)
    return line
