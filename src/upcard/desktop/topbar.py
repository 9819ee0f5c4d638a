"""The strip above the table: where the player sits, the bankroll, and the way to each screen."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from upcard.desktop.play import Play
from upcard.desktop.widgets import Button, label, row
from upcard.money import format_money
from upcard.rules.words import title


class TopBar(QFrame):
    """Shows only what the table has shown, so the bankroll never gives a result away."""

    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self.setProperty("role", "bar")
        self.bankroll = label(role="money")
        self.table_name = label(role="heading")
        self.table_name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._caption = label(role="caption")
        self._row = row(self.table_name, self._caption, self.bankroll, spacing=6, margin=6)
        self._row.setStretch(0, 1)
        self._row.insertSpacing(0, 8)
        self._row.addSpacing(8)
        self.setLayout(self._row)
        play.changed.connect(self._refresh)

    def add_button(self, text: str, key: str, pressed: Callable[[], object]) -> Button:
        """Add a button at the right-hand end."""
        button = Button(text, pressed, "quiet", once=False)
        button.setToolTip(f"Key: {key}")
        button.setAccessibleDescription(f"Key: {key}")
        self._row.addWidget(button)
        return button

    def resizeEvent(self, event: QResizeEvent) -> None:  # noqa: N802 - Qt's name
        """Fit the table's name to the new width."""
        self._refresh()

    def _refresh(self) -> None:
        scene, saved = self._play.table.scene, self._play.game.saved
        betting, money = scene.rules.betting, format_money(scene.bankroll_cents)
        self.bankroll.setText(money)
        self.bankroll.setAccessibleName(f"Bankroll: {money}")
        self.bankroll.setVisible(betting)
        name, metrics = title(scene.rules), self.table_name.fontMetrics()
        warning = ["NOT SAVED"] * (not saved)
        # In a narrow window, the table's name matters more than the bankroll's caption.
        for captions in (warning + ["BANKROLL"] * betting, warning):
            self._caption.setText("  ·  ".join(captions))
            self._row.activate()
            room = self.table_name.width() - 2
            if metrics.horizontalAdvance(name) < room:
                break
        self.table_name.setText(metrics.elidedText(name, Qt.TextElideMode.ElideRight, room))
        self.table_name.setAccessibleName(f"Table: {name}")
