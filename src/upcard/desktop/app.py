"""The Qt application: opening the game, offering ways on when that fails, and closing cleanly."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QMessageBox

from upcard.cards import Card
from upcard.desktop import theme
from upcard.desktop.art import paint_card
from upcard.desktop.window import Window
from upcard.errors import SaveError
from upcard.game import CannotOpenError, Game, GameRequest


def application() -> QApplication:
    """The one application object, in Upcard's style."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = QApplication(["upcard"])
    app.setApplicationName("Upcard")
    app.setStyle("Fusion")
    app.setPalette(theme.palette())
    font = app.font()
    font.setFamilies(theme.font(14).families())
    app.setFont(font)
    app.setWindowIcon(_icon())
    return app


def run(request: GameRequest) -> None:
    """Play until the window is closed."""
    app = application()
    with _closing_on_signals(app):
        game = open_game(request)
        if game is None:
            return
        try:
            window = Window(game)
            window.show()
            window.activateWindow()
            app.exec()
        finally:
            game.close()


def open_game(request: GameRequest) -> Game | None:
    """Open the game, asking what to do for as long as that fails. ``None`` means quit."""
    way: Callable[[], Game] | None = request.open
    while way:
        try:
            return way()
        except SaveError as error:
            way = _ask_way_on(request, error)
    return None


def _ask_way_on(request: GameRequest, error: SaveError) -> Callable[[], Game] | None:
    box = QMessageBox(QMessageBox.Icon.Warning, "Upcard", "")
    box.setStyleSheet(theme.style_sheet())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(str(error))
    ways = {"Try again": request.open, "Play without saving": request.open_unsaved}
    if isinstance(error, CannotOpenError) and error.can_start_afresh:
        ways["Keep the old file and start afresh"] = request.start_afresh
    buttons = [box.addButton(text, QMessageBox.ButtonRole.AcceptRole) for text in ways]
    box.setDefaultButton(buttons[1])
    box.setEscapeButton(box.addButton("Quit", QMessageBox.ButtonRole.RejectRole))
    box.exec()
    chosen = box.clickedButton()
    return next(
        (way for button, way in zip(buttons, ways.values(), strict=True) if button is chosen), None
    )


@contextmanager
def _closing_on_signals(app: QApplication) -> Iterator[None]:
    """Close the window on Ctrl-C or a polite kill, rather than raise inside Qt."""
    stopping: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM)
    before = [
        signal.signal(number, lambda caught, _: stopping.append(caught)) for number in numbers
    ]
    # Python handles a signal only while it is running, so the timer also gives it the chance.
    timer = QTimer(interval=150)
    timer.timeout.connect(lambda: app.closeAllWindows() if stopping else None)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)


def _icon() -> QIcon:
    pixmap = QPixmap(128, 128)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_card(painter, Card.parse("AS"), QRectF(24, 8, 80, 112), 8)
    return QIcon(pixmap)
