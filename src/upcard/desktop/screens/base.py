"""What every screen has: a heading, a way back, and a line for problems."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from upcard.desktop.widgets import Button, announce, column, frame, label, row


class Screen(QWidget):
    """A page that fills the window. Add its content to ``body``, and buttons to ``header``."""

    closed = Signal()
    """The player wants the table back."""

    def __init__(self, heading: str, *, wide: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(heading)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.heading = label(heading, "title")
        self.back = Button("Back to the table", self.closed.emit)
        self.back.setToolTip("Key: Esc")
        self.header = row(self.heading, None, self.back)
        self.problem = label(role="bad", wrap=True)
        self.problem.hide()
        self.body = column(self.header, self.problem, spacing=10, margin=14)
        outer = row(None, None, spacing=0)
        outer.insertWidget(1, frame(self.body, "" if wide else "sheet"), 10_000)
        self.setLayout(outer)

    def enter(self) -> None:
        """Get ready to be seen. This is called each time the screen is opened."""
        self.complain("")
        self.setFocus()

    def complain(self, message: str) -> None:
        """Show what is wrong; an empty message clears it."""
        if message and message != self.problem.text():
            announce(self, message)
        self.problem.setText(message)
        self.problem.setVisible(bool(message))

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802 - Qt's name
        """Go back on Esc."""
        if event.key() == Qt.Key.Key_Escape:
            self.closed.emit()
        else:
            super().keyPressEvent(event)
