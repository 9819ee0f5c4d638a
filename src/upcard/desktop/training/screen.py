"""Choosing an exercise, and setting it up."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QStackedLayout

from upcard.desktop.keys import Presses, is_chord
from upcard.desktop.play import Play
from upcard.desktop.screens import Screen
from upcard.desktop.training.drills import DrillView
from upcard.desktop.training.mastery import MasteryMap
from upcard.desktop.widgets import Choices, column, frame, label, waiting
from upcard.errors import UpcardError
from upcard.rules import Rules

if TYPE_CHECKING:
    from upcard.coach.trainer import Trainer
    from upcard.strategy.chart import Chart

_TAGS = "2 to 6 count +1.\n7 to 9 count 0.\nTens and aces count -1."
_EXERCISES = {
    "strategy": (
        "Flash cards",
        "Choose the best play, with the same keys as at the table. Hands that you missed come "
        "first, then those that cost most to get wrong.",
    ),
    "countdown": (
        "Count a deck",
        f"Card counters keep one running total, called Hi-Lo:\n\n{_TAGS}\n\n"
        "A whole deck adds up to 0, so a few cards are held back.",
    ),
    "true-count": (
        "True count",
        "The true count is the running count for each deck still to come. The tray holds the "
        "decks that have gone.",
    ),
    "indices": (
        "Index plays",
        "At a high or a low true count, the best play can differ from the chart. The count at "
        "which it changes is its index. These are worked out for this table.",
    ),
    "map": ("Mastery map", ""),
}
_GROUPS = {"": "All", "hard": "Hard", "soft": "Soft", "pairs": "Pairs", "surrender": "Surrender"}
_SPEEDS = {"0.5": "½", "1": "1", "2": "2", "3": "3", "4": "4"}


class Training(Screen):
    """Opens straight on a question. Every answer is saved as it is given."""

    def __init__(self, play: Play) -> None:
        super().__init__("Trainer")
        self._play, self._presses = play, Presses()
        self._trainer: Trainer | None = None
        names = {kind: name for kind, (name, _) in _EXERCISES.items()}
        self.tabs = Choices("Exercise", names, lambda _: self._start(), "tab")
        self.tabs.setToolTip("Keys: Page Up and Page Down")
        self.groups = Choices("Cards", _GROUPS, lambda _: self._start())
        self.speeds = Choices("Cards a second", _SPEEDS, self._set_speed)
        speed = play.game.setting("countdown_speed", "1")
        self.speeds.show_value(speed if speed in _SPEEDS else "1")
        self._title, self._about = label(role="heading"), label(wrap=True)
        self.outlook = label(role="note", wrap=True)
        self._options = {
            "strategy": frame(column(label("WHICH HANDS (F)", "caption"), self.groups, spacing=4)),
            "countdown": frame(
                column(label("CARDS A SECOND (F)", "caption"), self.speeds, spacing=4)
            ),
        }
        side = column(self._title, self._about, *self._options.values(), self.outlook, spacing=12)
        self.drills, self.map = DrillView(play.game.rules, side), MasteryMap()
        self.drills.cards_a_second = float(self.speeds.value)
        self.drills.again.connect(self._start)
        self.drills.finished.connect(lambda: self._attempt(self._show_outlook))
        self.drills.complained.connect(self.complain)
        pages = QFrame()
        self._pages = QStackedLayout(pages)
        self._pages.addWidget(self.drills)
        self._pages.addWidget(self.map)
        self.body.addWidget(self.tabs)
        self.body.addWidget(pages, 1)

    def enter(self) -> None:
        """Start the chosen exercise afresh, for the table being played."""
        super().enter()
        rules = self.drills.mat.rules = self._play.game.rules
        offered = {
            "soft": rules.aces == "soft",
            "pairs": rules.split_hands > 1,
            "surrender": rules.surrender != "none",
        }
        for group, shown in offered.items():
            self.groups.buttons[group].setVisible(shown)
        if not offered.get(self.groups.value, True):
            self.groups.show_value("")
        self._start()

    def show_first_cards(self) -> None:
        """Have the screen open on the flash cards, all of them."""
        self.tabs.show_value("strategy")
        self.groups.show_value("")

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802 - Qt's name
        """Answer, go on, or change the exercise. A held key acts once."""
        if is_chord(event) or not self._presses.is_new(event):
            return
        key, kind = event.key(), self.tabs.value
        if key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self.tabs.step(1 if key == Qt.Key.Key_PageDown else -1)
        elif key == Qt.Key.Key_F and kind in self._options:
            (self.groups if kind == "strategy" else self.speeds).step(1)
        elif kind == "map" or not self.drills.press(key):
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:  # noqa: N802 - Qt's name
        """Note the release, which helps to tell a held key from a new press."""
        self._presses.released(event)

    def hideEvent(self, event: QHideEvent) -> None:  # noqa: N802 - Qt's name
        """Don't start a drill behind the table."""
        if not event.spontaneous():
            self._play.background.drop("trainer")

    def _start(self) -> None:
        kind, rules = self.tabs.value, self._play.game.rules
        self.setFocus()
        self._pages.setCurrentWidget(self._page)
        self._title.setText(_EXERCISES[kind][0])
        self._about.setText(_EXERCISES[kind][1])
        for each, options in self._options.items():
            options.setVisible(each == kind)
        self.outlook.clear()
        self._page.show_notice("One moment…", "Getting this table's cards ready.")
        self._play.background.run(
            "trainer",
            lambda: _prepare(rules, with_indices=kind == "indices"),
            lambda chart: self._attempt(lambda: self._begin(chart)),
            self._give_up,
        )

    @property
    def _page(self) -> DrillView | MasteryMap:
        return self.map if self.tabs.value == "map" else self.drills

    def _begin(self, chart: Chart) -> None:
        trainer = self._trainer = self._play.game.coach.trainer()
        kind, group = self.tabs.value, self.groups.value
        if kind == "map":
            self.map.show_cards(trainer.cards(), chart)
            self.map.grid.setFocus()
            return
        drill = {
            "strategy": lambda: trainer.strategy_drill([group] if group else []),
            "countdown": trainer.countdown_drill,
            "true-count": trainer.true_count_drill,
            "indices": trainer.index_drill,
        }[kind]()
        if kind == "true-count" and drill.question:
            self.outlook.setText(drill.question.note)
        self.drills.begin(drill)
        self._show_outlook()

    def _show_outlook(self) -> None:
        if self._trainer and self.tabs.value == "strategy":
            self.outlook.setText(self._trainer.outlook())

    def _set_speed(self, speed: str) -> None:
        self.drills.cards_a_second = float(speed)
        try:
            self._play.game.save_setting("countdown_speed", speed)
        except UpcardError as error:
            self.complain(str(error))

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            with waiting(self):  # a long record takes a while to read
                step()
        except UpcardError as error:
            self._give_up(str(error))

    def _give_up(self, why: str) -> None:
        self._page.show_notice("Nothing to practise", why)


def _prepare(rules: Rules, *, with_indices: bool) -> Chart:
    """Do the slow sums that a drill needs, which the odds then remember."""
    from upcard.coach.examples import example_hands
    from upcard.odds import best_chart, cell_values, index_plays

    example_hands(rules)
    cell_values(rules)
    if with_indices:
        index_plays(rules)
    return best_chart(rules)
