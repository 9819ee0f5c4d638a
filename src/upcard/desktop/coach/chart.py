"""The chart page: the table's best plays, with the hand being played lit."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QFrame

from upcard.coach.wording import value_text
from upcard.desktop import theme
from upcard.desktop.coach.tutor import value_bars
from upcard.desktop.play import Play
from upcard.desktop.plots import Bars, CellGrid, Legend, Look
from upcard.desktop.plots.grid import LOWEST_LINE
from upcard.desktop.widgets import Button, Choices, announce, column, frame, label, row
from upcard.rules import Action, Rules, words
from upcard.strategy.chart import Cell, Chart, cell_for
from upcard.strategy.chart_style import FILLS, merged_blocks, plays_used

if TYPE_CHECKING:
    from upcard.odds import CellValues

_FORMATS = {
    "PDF to print (*.pdf)": "pdf",
    "PNG picture (*.png)": "png",
    "SVG drawing (*.svg)": "svg",
    "CSV for a spreadsheet (*.csv)": "csv",
}
_LINE = 19  # of a value's bar
_AROUND_THE_GRID = 110  # the room that the words, the key and the button need


class ChartPage(QFrame):
    """Shows one block of the chart at a time, or all of them if the window is tall enough."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self._rules: Rules | None = None
        self._chart = Chart({})
        self._values: Mapping[Cell, CellValues] = {}
        self._most_actions = 0
        self.setAccessibleName("Chart")
        names = {name: name for name in ("Hard", "Soft", "Pairs")}
        self.parts = Choices("Hands", names, self._show_block)
        self.parts.buttons["Hard"].setToolTip("Hands with no ace that counts as 11")
        self.parts.buttons["Soft"].setToolTip("Hands with an ace that counts as 11")
        self.grid, self._legend = CellGrid("Strategy chart"), Legend()
        self.grid.picked.connect(self._picked)
        self.heading, self.about = label(role="note", wrap=True), label(role="muted", wrap=True)
        self.values = Bars("What each action is worth", _LINE)
        self._details = frame(column(self.heading, self.about, self.values, None, spacing=2))
        self.save = Button("Save…", self._ask_where, "small")
        self.save.setAccessibleName("Save the chart")
        self.save.setToolTip("As PDF, PNG, SVG or CSV")
        self.status = label(role="muted", wrap=True)
        footer = row(self.status, self.save)
        footer.setStretch(0, 1)
        page = column(self.parts, self.grid, self._legend, self._details, footer, spacing=5)
        page.setStretch(1, 1)
        self.setLayout(page)
        play.asked.connect(self._follow_hand)
        play.round_shown.connect(self._follow_hand)
        play.table_changed.connect(self._load)

    def showEvent(self, event: QShowEvent) -> None:  # noqa: N802 - Qt's name
        """Work out the chart only once it is wanted."""
        self._load()

    def resizeEvent(self, event: QResizeEvent) -> None:  # noqa: N802 - Qt's name
        """Show as much of the chart as fits."""
        self._arrange()

    def save_as(self, path: str) -> None:
        """Write the chart to a file, in the format that its name ends in."""
        chart, rules = self._chart, self._rules
        assert rules

        def work() -> str:
            from upcard.strategy.chart_export import export_chart

            export_chart(chart, rules, path)
            return f"Saved {Path(path).name}."

        self._say("Saving…")
        self._play.background.run(f"save {path}", work, self._say, self._not_saved, vital=True)

    def _load(self) -> None:
        rules = self._play.table.scene.rules
        if not self.isVisible() or (self._rules and rules.settings() == self._rules.settings()):
            return

        def work() -> tuple[Chart, Mapping[Cell, CellValues]]:
            from upcard.odds import best_chart, cell_values  # NumPy is slow to load

            return best_chart(rules), cell_values(rules)

        self._rules = rules
        self._show_chart((Chart({}), {}))
        self._play.background.run("chart", work, self._show_chart, self.about.setText)

    def _show_chart(self, found: tuple[Chart, Mapping[Cell, CellValues]]) -> None:
        self._chart, self._values = chart, values = found
        self._most_actions = max((len(each.ev) for each in values.values()), default=0)
        looks = {cell: Look(play, FILLS[play]) for cell, play in chart.cells.items()}
        self.grid.show_cells(merged_blocks(chart), looks)
        self._legend.show_items(_key(chart))
        for name, button in self.parts.buttons.items():
            button.setVisible(name in self.grid.blocks)
        self.parts.show_value("Hard")
        self.save.setEnabled(bool(looks))
        self.status.setText("This table's basic strategy.")
        self.grid.lit = self.grid.selected = None
        self._follow_hand()

    def _follow_hand(self) -> None:
        scene, cell = self._play.table.scene, None
        view = scene.view
        if view and view.legal_actions and Action.INSURE not in view.legal_actions:
            cell = cell_for(scene.rules, view.hand.values, view.dealer.up, view.legal_actions)
        self.grid.lit = cell if cell in self._values else None
        self._select(self.grid.lit or self.grid.selected)

    def _picked(self, cell: Cell) -> None:
        self._select(cell)
        announce(self, self.grid.accessibleDescription())

    def _show_block(self, name: str) -> None:
        lit = self.grid.lit
        self._select(lit if lit and self.grid.block_of(lit) == name else None)

    def _select(self, cell: Cell | None) -> None:
        self.grid.selected = cell
        bars = []
        if cell:
            play = self._chart.cells[cell]
            self.parts.show_value(self.grid.block_of(cell))
            self.heading.setText(f"{cell.heading}: {play.words}")
            whose = "your hand" if cell == self.grid.lit else "this hand"
            self.about.setText(f"What {whose} makes on average:")
            values = self._values[cell].ev
            bars = value_bars(values, lambda ev: value_text(ev, None), play.action(values))
        elif self._values:
            top = ", the dealer's card along the top" * (len(self._chart.columns) > 1)
            soft = " A soft hand counts an ace as 11." * ("Soft" in self.grid.blocks)
            self.heading.setText("Click a cell to see its values")
            self.about.setText(f"Your hand is down the side{top}.{soft}")
        else:
            self.heading.setText("Working out this table's chart…")
            self.about.clear()
        self.values.show_bars(bars)
        told = f"{self.heading.text()}. {self.about.text()} {self.values.accessibleDescription()}"
        self.grid.setAccessibleDescription(told.strip())
        self._arrange()

    def _arrange(self) -> None:
        grid = self.grid
        # The details keep one height, so that the grid never moves under the pointer.
        details = 38 + _LINE * max(self._most_actions, 2)
        self._details.setFixedHeight(round(details * grid.unit))
        lines = sum(len(runs) + 1 for runs in grid.blocks.values())
        room = self.height() / grid.unit - details - _AROUND_THE_GRID
        whole = len(grid.blocks) < 2 or lines * LOWEST_LINE <= room
        self.parts.setVisible(not whole)
        grid.only = None if whole else self.parts.value
        grid.update()

    def _ask_where(self) -> None:
        assert self._rules
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        start = folder if Path(folder).is_dir() else str(Path.home())
        dialog = QFileDialog(self, "Save the chart", start)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilters(list(_FORMATS))
        dialog.setDefaultSuffix("pdf")
        name = re.findall(r"\w+", f"{words.title(self._rules)} chart".lower())
        dialog.selectFile(f"{'-'.join(name)}.pdf")
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_FORMATS[chosen]))
        dialog.fileSelected.connect(self.save_as)
        dialog.open()

    def _say(self, message: str) -> None:
        self.status.setText(message)
        announce(self, message)

    def _not_saved(self, why: str) -> None:
        self.status.setText("Not saved.")
        self._play.notify(why)


def _key(chart: Chart) -> dict[str, Look]:
    """The meaning of each capital, and of each small letter that follows one."""
    plays, key = plays_used(chart), {}
    for play in reversed(plays):
        key[str(play.actions[0])] = Look(play[0], FILLS[play])
    small = {f"else {p.actions[1]}": Look(p[1], theme.RAISED, theme.TEXT) for p in plays if p[1:]}
    return dict(reversed(key.items())) | small
