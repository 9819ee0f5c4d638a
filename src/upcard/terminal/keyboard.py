"""Single key presses, with no Enter and no echo."""

import codecs
import os
import re
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# Arrow and function keys arrive as sequences that end in a letter: Left ends in D, Home in H.
_ESCAPE = re.compile(r"\x1b(?:\[\[.|\[[0-?]*[ -/]*[@-~]|O.|.)?", re.DOTALL)
_END_OF_INPUT = ("\x04", "\x1a")

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def single_keys() -> Iterator[None]:
        """Windows reads single keys with no change of mode."""
        yield

    def _read(seconds: float | None) -> bytes | None:
        if seconds is not None and not msvcrt.kbhit():
            time.sleep(seconds)
            return None
        key = msvcrt.getwch()
        if key == "\x03":
            raise KeyboardInterrupt
        if key in "\x00\xe0":  # the first half of a special key
            msvcrt.getwch()
            return None
        return key.encode(errors="replace")

else:
    import select
    import termios
    import tty

    @contextmanager
    def single_keys() -> Iterator[None]:
        """Put the terminal in single-key mode, and put it back however the game ends."""
        descriptor = sys.stdin.fileno()
        before = termios.tcgetattr(descriptor)
        handlers = {
            signal.SIGCONT: lambda *_: tty.setcbreak(descriptor, termios.TCSANOW),  # after Ctrl-Z
            signal.SIGTERM: lambda *_: sys.exit(128 + signal.SIGTERM),
        }
        replaced = {number: signal.signal(number, handler) for number, handler in handlers.items()}
        try:
            tty.setcbreak(descriptor, termios.TCSANOW)
            yield
        finally:
            for number, handler in replaced.items():
                signal.signal(number, handler)
            with suppress(termios.error):  # the terminal may be gone
                termios.tcsetattr(descriptor, termios.TCSADRAIN, before)

    def _read(seconds: float | None) -> bytes | None:
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return None
        try:
            return os.read(sys.stdin.fileno(), 65536) or b"\x04"
        except OSError:
            return b"\x04"


class Keyboard:
    """A queue of key presses. Enter is ``\\n``; special keys are dropped."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self._waiting = ""

    def key(self) -> str:
        """Wait for a key. Raises ``EOFError`` for Ctrl-D."""
        while not self._waiting:
            self._fill(None)
        key, self._waiting = self._waiting[0], self._waiting[1:]
        if key in _END_OF_INPUT:
            raise EOFError
        return key

    def pause(self, seconds: float) -> None:
        """Wait, unless a key is pressed: someone who types ahead is in a hurry."""
        end = time.monotonic() + seconds
        while not self._waiting.strip() and (left := end - time.monotonic()) > 0:
            self._fill(left)

    def forget_enter(self) -> None:
        """Drop an Enter typed out of habit after a key, which would answer the next question."""
        self._fill(0)
        self._waiting = self._waiting.lstrip("\n")

    def _fill(self, seconds: float | None) -> None:
        data = _read(seconds) or b""
        if data.endswith((b"\x1b", b"\x1b[", b"\x1bO")):  # a slow line may cut a sequence in two
            data += _read(0.05) or b""
        text = self._decoder.decode(data).replace("\r\n", "\n").replace("\r", "\n")
        self._waiting += _ESCAPE.sub("", text)
