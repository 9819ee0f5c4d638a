"""Choosing a table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from upcard.cards import Card
from upcard.desktop import theme
from upcard.desktop.art import CARD_RATIO, paint_card
from upcard.desktop.art.brushwork import SMOOTH, draw, fade, rounded
from upcard.desktop.art.lettering import text_width, write
from upcard.desktop.play import Play
from upcard.desktop.screens.base import Screen
from upcard.desktop.screens.edges import WORKING, edge_words, find_edges
from upcard.desktop.table.felt import cloth_colour
from upcard.desktop.widgets import Button, column, frame, label, scrolling
from upcard.errors import UpcardError
from upcard.rules import BUILT_IN_TABLES, HOUSE_GAMES, Rules, words
from upcard.rules.catalog import all_tables

_COLUMNS = 3
_EMBLEMS = {
    "explorer": (None, None),
    "smart": ("AH", "QH"),
    "classic": ("AS", "KS"),
    "vegas": ("AD", "JS"),
    "atlantic-city": ("10C", "KD"),
    "double-deck": ("QC", "QD"),
    "single-deck": ("AC", "JH"),
    "european": ("9D", "QS"),
}


class _Banner(QFrame):
    """A strip of the table's felt, with its name and two cards."""

    def __init__(self, rules: Rules, *, current: bool) -> None:
        super().__init__()
        self._rules, self._current = rules, current
        self.setProperty("role", "banner")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802 - Qt's name
        rules, scale = self._rules, self.height() / 66
        width, cloth = self.width() / scale, cloth_colour(rules)
        stakes = f"Bets {words.limits(rules)}" if rules.betting else "No betting"
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            painter.scale(scale, scale)
            draw(
                painter, rounded(0, 0, width, 80, 8), fade(0, 0, width, 0, cloth.darker(190), cloth)
            )
            for i, face in enumerate(_EMBLEMS.get(rules.name, ("7S", "JD"))):
                rect = QRectF(width - 92 + i * 27, 9 + i * 2, 54, 54 * CARD_RATIO)
                paint_card(painter, Card.parse(face) if face else None, rect, i * 16 - 7)
            name = words.title(rules)
            for text, y, font, ink in (
                (
                    name if len(name) < 26 else f"{name[:24]}…",
                    24,
                    theme.font(21, bold=True, serif=True),
                    theme.GOLD,
                ),
                (stakes + " · You are here" * self._current, 48, theme.font(12), theme.TEXT),
            ):
                room = min(width - 114, text_width(text, font))
                write(painter, text, 12 + room / 2, y, font, ink, room)


class Tile(Button):
    """One table. ``edge`` is the line for its house edge."""

    arrow_pressed = Signal(int)

    def __init__(self, rules: Rules, chosen: Callable[[Rules], object], *, current: bool) -> None:
        super().__init__("", lambda: chosen(rules), "tile")
        self.rules = rules
        self.edge = label(WORKING, "note", wrap=True)
        summary = f"{words.summary(rules)}."
        summary = summary[0].upper() + summary[1:]
        about = [label(rules.description, wrap=True)] if rules.description else []
        text = column(
            *about, label(summary, "muted", wrap=True), None, self.edge, spacing=6, margin=10
        )
        self._content = column(_Banner(rules, current=current), text, spacing=0, margin=2)
        self.setLayout(self._content)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(words.title(rules))
        self._about = f"{rules.description} {summary}".strip()
        self.setAccessibleDescription(self._about)

    def set_edge(self, text: str) -> None:
        """Show a line about the house edge."""
        self.edge.setText(text)
        self.setAccessibleDescription(f"{self._about} {text}")

    def sizeHint(self) -> QSize:  # noqa: N802 - Qt's name
        """Be as large as the contents."""
        return self._content.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802 - Qt's name
        """Leave the arrows to the picker, which knows the grid."""
        if event.key() in _ARROWS:
            self.arrow_pressed.emit(event.key())
        else:
            super().keyPressEvent(event)


_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class Picker(Screen):
    """Every table in plain words, the house games first. One click sits down."""

    edit_wanted = Signal()
    """The player wants to make a table."""

    def __init__(self, play: Play) -> None:
        super().__init__("Choose a table")
        self._play = play
        self.tiles: list[Tile] = []
        self._rows: list[list[Tile]] = []
        self.make = Button("Make your own table", self.edit_wanted.emit)
        self.header.insertWidget(2, self.make)
        self._area = scrolling(QFrame(), "Tables")
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.body.addWidget(self._area)

    def enter(self) -> None:
        """List the tables as they are now, with the player's own in focus."""
        super().enter()
        game = self._play.game
        tables, problems = all_tables()
        here = None if game.needs_table else game.rules.settings()
        self.heading.setText("Welcome to Upcard" if game.needs_table else "Choose a table")
        self.back.set_label(
            f"Start at {words.title(game.rules)}" if game.needs_table else "Back to the table"
        )
        self.tiles = [
            Tile(rules, self._choose, current=rules.settings() == here) for rules in tables
        ]
        self._lay_out()
        focus = next((tile for tile in self.tiles if tile.rules.settings() == here), self.tiles[0])
        focus.setFocus()
        self._area.ensureWidgetVisible(focus)
        if game.in_round:
            problems.insert(0, "Finish this hand before you change tables.")
        self.complain(" ".join(problems[:3]))
        for place, tile in enumerate(self.tiles):
            show = partial(self._show_edge, tile.rules)
            find_edges(self._play, f"tile {place}", [tile.rules], show)

    def _show_edge(self, rules: Rules, edges: list[float] | str) -> None:
        for tile in self.tiles:
            if tile.rules is rules:
                tile.set_edge(edges if isinstance(edges, str) else edge_words(rules, edges[0]))

    def _lay_out(self) -> None:
        house, built_in = len(HOUSE_GAMES), len(BUILT_IN_TABLES)
        grid, self._rows = QGridLayout(), []
        grid.setSpacing(10)
        grid.setContentsMargins(0, 0, 6, 0)
        for caption, tiles in (
            ("HOUSE GAMES: HIT OR STAND, WITH ONE DECK", self.tiles[:house]),
            ("CASINO TABLES", self.tiles[house:built_in]),
            ("YOUR TABLES", self.tiles[built_in:]),
        ):
            if tiles:
                grid.addWidget(label(caption, "caption"), grid.rowCount(), 0, 1, _COLUMNS)
            for start in range(0, len(tiles), _COLUMNS):
                self._rows.append(tiles[start : start + _COLUMNS])
                line = grid.rowCount()
                for i, tile in enumerate(self._rows[-1]):
                    grid.addWidget(tile, line, i)
                    grid.setColumnStretch(i, 1)
                    tile.arrow_pressed.connect(self._move)
        grid.setRowStretch(grid.rowCount(), 1)
        sheet = frame(grid)
        self._area.setWidget(sheet)
        sheet.show()  # now, so that a tile can be scrolled to

    def _move(self, key: int) -> None:
        down, across = _ARROWS[key]
        for line, tiles in enumerate(self._rows):
            for i, tile in enumerate(tiles):
                if tile is self.focusWidget():
                    target = self._rows[max(0, min(line + down, len(self._rows) - 1))]
                    chosen = target[max(0, min(i + across, len(target) - 1))]
                    chosen.setFocus()
                    self._area.ensureWidgetVisible(chosen, 0, 30)
                    return

    def _choose(self, rules: Rules) -> None:
        try:
            self._play.change_table(rules)
        except UpcardError as error:
            self.complain(str(error))
        else:
            self.closed.emit()
