import pytest

try:
    from PySide6 import QtTest, QtWidgets  # noqa: F401 - only to see whether they load
except ImportError as error:
    NO_QT = f"Qt can't be imported here ({error})"
else:
    NO_QT = ""


class NeedsQt(pytest.Module):
    def collect(self):
        pytest.skip(NO_QT)


def pytest_pycollect_makemodule(module_path, parent):
    if NO_QT and module_path.name != "test_launch.py":
        return NeedsQt.from_parent(parent, path=module_path)
    return None


@pytest.fixture
def needs_qt():
    if NO_QT:
        pytest.skip(NO_QT)


class Player:
    """Someone at the window, with a mouse and a keyboard."""

    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.play, self.game, self.console = window.play, window.play.game, window.console

    @property
    def scene(self):
        return self.play.table.scene

    @property
    def told(self):
        """What a screen reader finds on the table."""
        return self.play.table.accessibleDescription()

    @property
    def bankroll(self):
        return self.window.top_bar.bankroll.text()

    def wait(self):
        self.qtbot.waitUntil(
            lambda: not (self.play.busy or self.play.table.animating), timeout=30_000
        )

    def wait_for_sums(self):
        self.qtbot.waitUntil(lambda: self.play.background.idle, timeout=30_000)

    def press(self, *keys, wait=True):
        from PySide6.QtCore import Qt

        for key in keys:
            self.qtbot.keyClick(self.window.focusWidget() or self.window, Qt.Key[f"Key_{key}"])
            if wait:
                self.wait()

    def buttons(self):
        """The buttons that can be clicked now, by accessible name."""
        every = self.window.findChildren(QtWidgets.QPushButton)
        return {b.accessibleName(): b for b in every if b.isVisible() and b.isEnabled()}

    def words(self):
        """Everything in sight that a screen reader could find."""
        found = []
        for widget in self.window.findChildren(QtWidgets.QWidget):
            if widget.isVisible():
                text = widget.text() if isinstance(widget, QtWidgets.QLabel) else ""
                found += [text, widget.accessibleName(), widget.accessibleDescription()]
        return [text for text in found if text]

    def click_cell(self, grid, cell):
        from PySide6.QtCore import Qt

        where = (grid.area_of(cell).center() * grid.unit).toPoint()
        self.qtbot.mouseClick(grid, Qt.MouseButton.LeftButton, pos=where)

    def click(self, *names, wait=True):
        from PySide6.QtCore import Qt

        for name in names:
            self.qtbot.mouseClick(self.buttons()[name], Qt.MouseButton.LeftButton)
            if wait:
                self.wait()


@pytest.fixture
def heard(monkeypatch):
    """What a screen reader is asked to say."""
    said, accessible = [], "upcard.desktop.widgets.QAccessible"
    monkeypatch.setattr(f"{accessible}.isActive", lambda: True)
    monkeypatch.setattr(f"{accessible}.updateAccessibility", lambda e: said.append(e.message()))
    return said


@pytest.fixture
def sit(qtbot, monkeypatch):
    """Opens a window, at the smallest size, on a table with stacked cards or on a given game."""
    from upcard import Rules
    from upcard.desktop.app import application
    from upcard.desktop.window import SMALLEST, Window
    from upcard.game import Game

    monkeypatch.setattr("upcard.desktop.play.LOOK_MS", 1)
    application()
    games = []

    def open_window(table="vegas", cards="", *, game=None, pace=0, warm=True, **changes):
        games.append(game or Game.practice(Rules.load(table, **changes), seed=1, cards=cards))
        window = Window(games[-1])
        qtbot.addWidget(window)
        window.play.table.pace = pace
        window.resize(*SMALLEST)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        if warm:
            games[-1].coach.warm_up()
            games[-1].coach.close()  # which waits for it
        return Player(qtbot, window)

    yield open_window
    for game in games:
        game.close()
