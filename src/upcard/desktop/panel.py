"""The side panel, which holds pages under tabs, and the round log."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QStackedWidget, QTextEdit, QWidget

from upcard.desktop import theme
from upcard.desktop.play import Play
from upcard.desktop.widgets import Button, column, row
from upcard.errors import SaveError
from upcard.rules import Rules, words

_LOG_LINES = 400


class SidePanel(QFrame):
    """Pages beside the table. A page has at least 250 by 480 pixels."""

    def __init__(self, table: QWidget) -> None:
        super().__init__()
        self._table = table
        self.setProperty("role", "panel")
        self.setAccessibleName("Side panel")
        self._tabs, self._pages = row(spacing=0), QStackedWidget()
        self._buttons: dict[QWidget, Button] = {}
        self.setLayout(column(self._tabs, self._pages, margin=10))

    def add_page(self, title: str, page: QWidget) -> None:
        """Add a page with its tab."""
        tab = Button(title, lambda: self.show_page(page), "tab")
        tab.setCheckable(True)
        tab.setChecked(not self._buttons)
        self._buttons[page] = tab
        self._tabs.addWidget(tab)
        self._pages.addWidget(page)

    def show_page(self, page: QWidget) -> None:
        """Bring a page to the front."""
        for each, tab in self._buttons.items():
            tab.setChecked(each is page)
        self._give_up_focus(self._pages)
        self._pages.setCurrentWidget(page)

    def set_open(self, shown: bool) -> None:
        """Show or hide the panel."""
        if not shown:
            self._give_up_focus(self)
        self.setVisible(shown)

    def _give_up_focus(self, leaving: QWidget) -> None:
        # Qt would hand it to the next button, which the Enter meant for a deal would then press.
        focused = self.window().focusWidget()
        if focused and leaving.isAncestorOf(focused):
            self._table.setFocus()


class RoundLog(QTextEdit):
    """Everything that has happened, in sentences."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self.setReadOnly(True)
        self.setAccessibleName("Round log")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.document().setMaximumBlockCount(_LOG_LINES)
        self._game = play.game
        if not play.game.needs_table:
            self._introduce(play.game.rules)
        play.said.connect(self._add)
        play.round_started.connect(self._start_round)
        play.table_changed.connect(self._introduce)
        self.verticalScrollBar().rangeChanged.connect(self._follow)

    def _introduce(self, rules: Rules) -> None:
        self._add(words.title(rules), theme.GOLD, heading=True)
        self._add(rules.description or f"{words.summary(rules)}.", theme.MUTED)

    def _start_round(self) -> None:
        with suppress(SaveError):  # the round can be told without its number
            number = self._game.rounds_saved + self._game.in_round
            self._add(f"Round {number:,}", theme.GOLD, heading=True)

    def _add(self, text: str, colour: str = theme.TEXT, *, heading: bool = False) -> None:
        block, letters = QTextBlockFormat(), QTextCharFormat()
        block.setTopMargin(14 if heading else 5)
        letters.setForeground(QColor(colour))
        letters.setFontWeight(700 if heading else 400)
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if not self.document().isEmpty():
            cursor.insertBlock(block)
        cursor.insertText(text, letters)
        self._follow()

    def _follow(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
