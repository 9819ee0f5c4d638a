"""Help: this table's rules, how to play better, and the keys."""

from PySide6.QtWidgets import QFrame, QGridLayout

from upcard.desktop.play import Play
from upcard.desktop.screens.base import Screen
from upcard.desktop.widgets import column, frame, label, row, scrolling
from upcard.rules import words

_LEARNING = (
    "Basic strategy is the best play for each total against each dealer card. The Chart tab has "
    "it for this table, and the coach gives hints and notes from it.",
    "A value is what a choice wins or loses on average. A mistake costs the gap between its value "
    "and the best one, however the hand turns out.",
    "The house edge is the share of each bet that the table keeps, on average, against best play.",
    "The coach's Count level adds card counting, and Exact uses every card seen. The Trainer has "
    "drills for the chart and the count, and Progress tells your skill from your luck.",
)


class Help(Screen):
    """Explains the table being played."""

    def __init__(self, play: Play, keys: list[tuple[str, str]]) -> None:
        super().__init__("How to play")
        self._play, self._keys = play, keys
        self._area = scrolling(QFrame(), "Rules and keys")
        self.body.addWidget(self._area)

    def enter(self) -> None:
        """Show the rules as they are now."""
        super().enter()
        rules = self._play.game.rules
        lines = words.sentences(rules) + ["The money is play money."] * rules.betting
        about = [label(line, wrap=True) for line in lines]
        heading = label(words.title(rules), "heading", wrap=True)
        keys = QGridLayout()
        keys.setSpacing(5)
        keys.setColumnStretch(1, 1)
        for line, (key, meaning) in enumerate(self._keys):
            keys.addWidget(label(key, "note"), line, 0)
            keys.addWidget(label(meaning, wrap=True), line, 1)
        learning = [label("Playing better", "heading"), *(label(t, wrap=True) for t in _LEARNING)]
        halves = row(
            column(
                frame(column(heading, *about, spacing=9, margin=16), "box"),
                frame(column(*learning, spacing=9, margin=16), "box"),
                None,
                spacing=10,
            ),
            frame(column(label("Keys", "heading"), keys, None, margin=16), "box"),
            spacing=10,
        )
        halves.setStretch(0, 5)
        halves.setStretch(1, 4)
        self._area.setWidget(frame(column(halves, None)))
        self._area.setAccessibleDescription(" ".join([*lines, *_LEARNING]))
        self._area.setFocus()
