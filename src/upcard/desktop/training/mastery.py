"""The mastery map: the chart, with how well each cell is known."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from upcard.desktop import theme
from upcard.desktop.plots import CROSS, TICK, CellGrid, Legend, Look
from upcard.desktop.widgets import announce, column, frame, label
from upcard.strategy.chart import Cell, Chart
from upcard.strategy.chart_style import blocks

if TYPE_CHECKING:
    from upcard.coach.flash_cards import FlashCard

_LOOKS = {
    "new": Look("·", theme.RAISED, theme.MUTED),
    "weak": Look(CROSS, "#b93540", "white"),
    "learning": Look("o", theme.GOLD),
    "mastered": Look(TICK, "#23874f", "white"),
}


class MasteryMap(QFrame):
    """A mark and a colour for each cell. A click or the arrows show a cell's record."""

    def __init__(self) -> None:
        super().__init__()
        self._cards: Mapping[Cell, FlashCard] = {}
        self._chart = Chart({})
        self.grid, self.legend = CellGrid("Mastery map", across=True), Legend()
        self.grid.picked.connect(self._picked)
        self.heading, self.record = label(role="heading", wrap=True), label(wrap=True)
        about = frame(column(self.heading, self.record, spacing=2, margin=10), "box")
        self.setLayout(column(self.grid, self.legend, about))

    def show_notice(self, headline: str, text: str = "") -> None:
        """Show why there is no map."""
        self.grid.show_cells({}, {})
        self.legend.show_items({})
        self._tell(headline, text)

    def show_cards(self, cards: Mapping[Cell, FlashCard], chart: Chart) -> None:
        """Show the player's cards for a chart."""
        self._cards = cards
        self._chart = Chart({cell: play for cell, play in chart.cells.items() if cell in cards})
        lines = {name: [[row] for row in rows] for name, rows in blocks(self._chart).items()}
        self.grid.selected = None
        self.grid.show_cells(
            lines, {cell: _LOOKS[cards[cell].mastery] for cell in self._chart.cells}
        )
        counts = Counter(str(card.mastery) for card in cards.values())
        self.legend.show_items({f"{name}: {counts[name]}    ": _LOOKS[name] for name in _LOOKS})
        self._tell(
            f"{counts['mastered']} of {len(cards)} mastered",
            "Flash cards and play at the table both fill this in. "
            "Click a cell, or use the arrows, to see its record.",
        )

    def _picked(self, cell: Cell) -> None:
        card = self._cards[cell]
        parts = [f"{card.mastery.capitalize()}."]
        if card.answers:
            parts.append(f"Right {card.answers - card.misses} of {card.answers}.")
        if card.missed_at_table:
            parts.append("You missed it at the table, so it is among your next cards.")
        elif card.memory.asked:
            due = datetime.fromtimestamp(card.memory.due_at)
            parts.append(f"It is due from {due.day} {due:%B}.")
        if card.frequency > 0:
            parts.append(f"It comes up once in {1 / card.frequency:,.0f} rounds.")
        self._tell(f"{cell.heading}: {self._chart.cells[cell].words}", " ".join(parts))
        announce(self, self.grid.accessibleDescription())

    def _tell(self, heading: str, record: str) -> None:
        self.heading.setText(heading)
        self.record.setText(record)
        self.grid.setAccessibleDescription(f"{heading}. {record}")
