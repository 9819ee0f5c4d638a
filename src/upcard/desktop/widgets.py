"""The window's own buttons and labels. Text given to them is never read as markup."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QRectF, QRegularExpression, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegularExpressionValidator,
)
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from upcard.desktop import theme
from upcard.desktop.art import paint_chip
from upcard.desktop.art.brushwork import SMOOTH, disc
from upcard.money import CENTS, format_money

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
Part = QWidget | QLayout | None
"""Something to lay out; ``None`` is a stretch."""


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """Plain text. Roles: title, heading, caption, muted, money, figure, note, good and bad."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    if wrap:
        policy = made.sizePolicy()
        policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)  # a long word mustn't widen the page
        made.setSizePolicy(policy)
    return made


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    """Parts side by side."""
    return _fill(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    """Parts one above another."""
    return _fill(QVBoxLayout(), parts, spacing, margin)


def frame(layout: QLayout, role: str = "") -> QFrame:
    """A widget around a layout. Roles: box, bar and panel."""
    made = QFrame()
    made.setProperty("role", role)
    made.setLayout(layout)
    return made


def scrolling(content: QWidget, name: str) -> QScrollArea:
    """An area in which ``content`` scrolls up and down."""
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setAccessibleName(name)
    area.setWidget(content)
    return area


def zoom_layouts(root: QWidget, zoom: float) -> None:
    """Scale the margins and gaps inside a widget, which a style sheet can't reach."""
    for layout in root.findChildren(QLayout):
        if layout.property("unzoomed") is None:
            layout.setProperty("unzoomed", [layout.contentsMargins(), layout.spacing()])
        margins, spacing = layout.property("unzoomed")
        layout.setContentsMargins(margins * zoom)
        if spacing > 0:
            layout.setSpacing(round(spacing * zoom))


def announce(source: QWidget, message: str) -> None:
    """Have a screen reader say something, if one is listening."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, message))


@contextmanager
def waiting(widget: QWidget) -> Iterator[None]:
    """Paint a widget as it stands, and show the wait cursor, for work that holds up the window."""
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        widget.window().repaint()
        yield
    finally:
        QApplication.restoreOverrideCursor()


def _fill(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class Button(QPushButton):
    """A button that a click doesn't focus, so Enter still deals afterwards.

    Roles: primary, quiet, small, tab, choice, or an action. ``key`` is printed under the text.
    A double click counts once. Without ``once`` it counts twice, if both halves fell here.
    """

    def __init__(
        self,
        text: str,
        pressed: Callable[[], object],
        role: str = "",
        *,
        key: str = "",
        once: bool = True,
    ) -> None:
        super().__init__()
        self._key, self._once = key, once
        self._pressed_at = -math.inf
        self.set_label(text)
        self.setProperty("role", role)
        self.setProperty("keyed", bool(key))
        self.setAccessibleDescription(key and f"Key: {key}")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: pressed())

    def set_label(self, text: str) -> None:
        """Set the text and the accessible name."""
        self.setText(text.replace("&", "&&"))
        self.setAccessibleName(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:  # noqa: N802 - Qt's name
        """Note when the button was last pressed."""
        self._pressed_at = event.timestamp()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:  # noqa: N802 - Qt's name
        """Ignore a second click that was meant for whatever lay here a moment ago."""
        follows_own = event.timestamp() - self._pressed_at <= QApplication.doubleClickInterval()
        if follows_own and not self._once:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802 - Qt's name
        """Let Enter press the button, as Space does."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802 - Qt's name
        """Draw the button, and its key."""
        super().paintEvent(event)
        if self._key:
            size = round(self.font().pixelSize() * 0.7)
            with QPainter(self) as painter:
                painter.setFont(theme.font(size, bold=True))
                painter.setPen(self.palette().buttonText().color())
                painter.setOpacity(0.8)
                area = QRectF(0, self.height() - size * 2.1, self.width(), size * 1.6)
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self._key)


class Choices(QFrame):
    """A row of buttons, of which one is chosen. ``options`` gives each value's text."""

    def __init__(
        self,
        name: str,
        options: Mapping[str, str],
        chosen: Callable[[str], object],
        role: str = "choice",
    ) -> None:
        super().__init__()
        self.value = next(iter(options))
        self._chosen = chosen
        self.buttons = {
            value: Button(text, partial(self.choose, value), role)
            for value, text in options.items()
        }
        for value, button in self.buttons.items():
            button.setCheckable(True)
            button.setAccessibleName(f"{name}: {options[value]}")
        self.setAccessibleName(name)
        self.setLayout(row(*self.buttons.values(), spacing=0 if role == "tab" else 3))
        self.show_value(self.value)

    def show_value(self, value: str) -> None:
        """Mark a value as the chosen one, and tell nobody."""
        self.value = value
        for each, button in self.buttons.items():
            button.setChecked(each == value)

    def choose(self, value: str) -> None:
        """Choose a value, as a click does."""
        self.show_value(value)
        self._chosen(value)

    def step(self, steps: int) -> None:
        """Choose a later or an earlier value, going round at the ends."""
        values = [value for value, button in self.buttons.items() if not button.isHidden()]
        self.choose(values[(values.index(self.value) + steps) % len(values)])


class CountField(QLineEdit):
    """A place to type a count, such as ``-2``. Enter hands a whole number to ``entered``."""

    def __init__(self, name: str, entered: Callable[[int], object]) -> None:
        super().__init__()
        self._entered = entered
        self.setProperty("role", "number")
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        pattern = QRegularExpression("[-+−]?[0-9]{1,3}")
        self.setValidator(QRegularExpressionValidator(pattern, self))

    def submit(self) -> None:
        """Hand over the number, if there is one yet."""
        if self.hasAcceptableInput():
            self._entered(int(self.text().replace("−", "-")))
        else:
            self.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802 - Qt's name
        """Keep Enter from going on to deal."""
        if event.key() not in ENTER_KEYS:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.submit()


class ChipButton(Button):
    """A chip to click."""

    def __init__(self, dollars: int, pressed: Callable[[int], object]) -> None:
        super().__init__("", lambda: pressed(dollars), "chip", once=False)
        self.dollars = dollars
        self.setAccessibleName(f"Add a {format_money(dollars * CENTS)} chip")

    def sizeHint(self) -> QSize:  # noqa: N802 - Qt's name
        """Take the size that the style sheet gives."""
        return self.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:  # noqa: N802 - Qt's name
        """Draw the chip, lifted under the pointer."""
        x, y, radius = self.width() / 2, self.height() / 2, self.width() * 0.455
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            disc(painter, x, y + radius * 0.1, radius, QColor(0, 0, 0, 150))
            if self.isEnabled() and self.underMouse() and not self.isDown():
                y -= radius * 0.12
            paint_chip(painter, self.dollars, x, y, radius)
            if not self.isEnabled():
                disc(painter, x, y, radius + 0.5, QColor(16, 24, 22, 185))
            if self.hasFocus():
                disc(painter, x, y, radius + 1, None, "white", 2)
