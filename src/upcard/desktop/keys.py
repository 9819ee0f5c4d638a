"""What the keys do at the table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from upcard.desktop.console import ACTION_KEYS, ACTION_NAMES
from upcard.desktop.play import Play
from upcard.desktop.widgets import ENTER_KEYS

_CHORDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)


@dataclass(frozen=True)
class _Binding:
    run: Callable[[], object]
    repeats: bool


def is_chord(event: QKeyEvent) -> bool:
    """Whether Ctrl, Alt or Meta is down, so that the key is meant for something else."""
    return bool(event.modifiers() & _CHORDS)


class Presses:
    """Tells a new press of a key from one that is being held."""

    def __init__(self) -> None:
        self._release = (0, 0)

    def is_new(self, event: QKeyEvent) -> bool:
        """Whether the key has just gone down."""
        # X11 repeats a held key as a release and a press at one instant. Qt misses some of those.
        when = event.timestamp()
        return not (event.isAutoRepeat() or (when > 0 and (event.key(), when) == self._release))

    def released(self, event: QKeyEvent) -> None:
        """Note that a key came up."""
        self._release = (event.key(), event.timestamp())


class Keys:
    """The table's keys. One that is held down acts once, unless it only adjusts the bet."""

    def __init__(self, play: Play) -> None:
        self.listing: list[tuple[str, str]] = []
        """Each key's name and meaning, for the help screen."""
        self._bindings: dict[int, _Binding] = {}
        self._play = play
        self._presses = Presses()
        key = Qt.Key
        self.bind("Enter", "Deal, at the last bet or else the minimum", self._enter, *ENTER_KEYS)
        for action, letter in ACTION_KEYS.items():
            self.bind(letter, ACTION_NAMES[action], partial(play.act, action))
        for digit in range(10):
            self._bindings[key.Key_0 + digit] = _Binding(partial(play.type_digit, digit), True)
        self._bindings[key.Key_Backspace] = _Binding(partial(play.type_digit, None), True)
        for code, step in ((key.Key_Up, 1), (key.Key_Down, -1)):
            self._bindings[code] = _Binding(partial(play.step_bet, step), True)
        self.listing += [
            ("0 to 9", "Type a bet; Backspace corrects it"),
            ("Up, Down", "Raise or lower the bet"),
        ]
        self.bind("C", "Clear the bet", partial(play.place_bet, 0), key.Key_C, key.Key_Delete)
        self.bind("B", "Repeat the last bet", lambda: play.place_bet(play.game.suggested_bet))

    def bind(self, name: str, meaning: str, run: Callable[[], object], *codes: Qt.Key) -> None:
        """Give a key a job, and list it in the help. A letter or ``F3`` needs no ``codes``."""
        self.listing.append((name, meaning))
        for code in codes or (Qt.Key[f"Key_{name}"],):
            self._bindings[code] = _Binding(run, False)

    def handle(self, event: QKeyEvent) -> bool:
        """Do what a key press asks, and say whether the key has a job."""
        binding = self._bindings.get(event.key())
        if binding is None or is_chord(event):
            return False
        if binding.repeats or self._presses.is_new(event):
            binding.run()
        return True

    def released(self, event: QKeyEvent) -> None:
        """Note that a key came up."""
        self._presses.released(event)

    def _enter(self) -> None:
        if self._play.game.broke:
            self._play.take_fresh_bankroll()
        else:
            self._play.deal()
