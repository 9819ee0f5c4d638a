"""Time the window: the launch, its stalls, and painting a frame at 1080p with four hands out.

    python benchmarks/window.py [--runs N]

It uses the display if there is one, and Qt's offscreen platform if not. Launch is compared with
an empty Qt window, and a frame with copying one full-window picture.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

# The real command, which reports when the table has been painted and the event loop is free.
UPCARD = """
import os
from upcard.cli import main
from upcard.desktop import launch

def start_trial_and_watch(start=launch._start_trial):
    trial = start()
    from PySide6.QtCore import QTimer
    from upcard.desktop.table import TableView

    def paint_and_report(view, event, paint=TableView.paintEvent):
        paint(view, event)
        QTimer.singleShot(0, lambda: (print("ready", flush=True), os._exit(0)))

    TableView.paintEvent = paint_and_report
    return trial

launch._start_trial = start_trial_and_watch
main(["play", "--table", "vegas"])
"""
EMPTY = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel

class Empty(QLabel):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, lambda: (print("ready", flush=True), os._exit(0)))

app = QApplication([])
window = Empty("Empty")
window.resize(1240, 800)
window.show()
app.exec()
"""
FOUR_HANDS = "8S 6H 8D KC 8H 8C 3S QH 2D JC 2C KD 5D 4H 2H 9C"


def seconds_to_ready(program: str) -> float:
    """How long a new Python process takes to report that its window is ready."""
    start = time.perf_counter()
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as child:
        line = child.stdout.readline()
        elapsed = time.perf_counter() - start
    if line.strip() != b"ready":
        raise SystemExit("The window didn't open.")
    return elapsed


def time_launch(runs: int) -> None:
    """Print launch times, from interleaved runs."""
    pairs = [(seconds_to_ready(UPCARD), seconds_to_ready(EMPTY)) for _ in range(runs)]
    upcard, empty = (statistics.median(times) for times in zip(*pairs, strict=True))
    worst = max(pair[0] for pair in pairs)
    print(f"launch to playable  median {upcard:.3f} s, worst {worst:.3f} s (target: under 1 s)")
    print(f"an empty Qt window  median {empty:.3f} s; Upcard takes {upcard / empty:.2f} times that")


def milliseconds(paint: Callable[[float], object], frames: int = 200) -> list[float]:
    """Sorted times of ``paint``, called with moments from 0 to 1."""
    times = []
    for frame in range(frames):
        start = time.perf_counter()
        paint((frame + 0.5) / frames)
        times.append(1000 * (time.perf_counter() - start))
    return sorted(times)


def time_frames() -> None:
    """Print frame times for a table that fills 1920 by 1080 pixels."""
    from PySide6.QtGui import QPainter, QPixmap

    from upcard import Rules
    from upcard.desktop.app import application
    from upcard.desktop.table import Beat, Scene, script
    from upcard.desktop.table.frame import Frame
    from upcard.desktop.table.layout import Stage
    from upcard.events import Dealt
    from upcard.game import Game

    application()
    game = Game.practice(Rules.load("vegas"), seed=1, cards=FOUR_HANDS)
    events = game.deal(25)
    for action in ("split", "split", "split", "double", "double", "hit", "stand", "hit", "stand"):
        events += game.act(action)
    beats = script(Scene(game.rules, cards_left=game.rules.shoe_size), events)
    last_card = max(i for i, beat in enumerate(beats) if isinstance(beat.event, Dealt))
    final = beats[-1].scene
    stage = Stage(1920, 1080)
    screen, other = QPixmap(1920, 1080), QPixmap(1920, 1080)
    screen.fill("black")
    other.fill("green")

    def paint(frame: Frame, moment: float = 0) -> None:
        with QPainter(screen) as painter:
            frame.paint(painter, moment)

    def copy(_: float) -> None:
        with QPainter(screen) as painter:
            painter.drawPixmap(0, 0, other)

    def report(name: str, times: list[float]) -> None:
        median, floor = statistics.median(times), statistics.median(milliseconds(copy))
        print(
            f"{name:20} median {median:.2f} ms, 95% {times[len(times) * 95 // 100]:.2f} ms, "
            f"worst {times[-1]:.1f} ms; {median / floor:.1f} times a plain copy"
        )

    print("frames (target: under 8 ms)")
    first = milliseconds(lambda _: paint(Frame(stage, final)), 1)[0]
    print(f"{'at a new size':20} {first:.0f} ms once, to draw the felt and every card")
    report("a new scene", milliseconds(lambda _: paint(Frame(stage, final))))
    for name, scene, beat in (
        ("a card in flight", beats[last_card - 1].scene, beats[last_card]),
        ("sweeping every card", final, Beat(final.cleared())),
    ):
        start = time.perf_counter()
        frame = Frame(stage, scene, beat)
        frame.rehearse()
        before = 1000 * (time.perf_counter() - start)
        print(f"{name:20} {before:.0f} ms once, to draw new pictures before the move starts")
        report(name, milliseconds(partial(paint, frame)))


def time_smoothness() -> None:
    """Print how long the window stalls while the odds are worked out, and while it is dragged."""
    from upcard import Rules
    from upcard.desktop.app import application
    from upcard.desktop.window import Window
    from upcard.game import Game

    app = application()
    game = Game.practice(Rules.load("vegas"), seed=1, cards=FOUR_HANDS)
    game.coach.set_level("count")  # the level with the most to work out
    window = Window(game)
    window.show()
    app.processEvents()

    def turn(_: float = 0) -> None:
        time.sleep(0.002)
        app.processEvents()

    window.play.deal()
    start, turns = time.perf_counter(), []
    while not game.coach.ready:
        turns += milliseconds(turn, 1)
    took = time.perf_counter() - start
    print(f"the coach's odds     ready after {took:.2f} s; longest stall {max(turns):.0f} ms")
    while window.play.busy:
        turn()
    steps = milliseconds(
        lambda moment: (window.resize(1820 + int(100 * moment), 1080), turn()), frames=50
    )
    print(
        f"dragging an edge     median {statistics.median(steps):.0f} ms a size near 1080p, "
        f"worst {steps[-1]:.0f} ms; {steps[-1] / statistics.median(steps):.1f} times the median"
    )
    window.close()
    game.close()


def main() -> None:
    """Run every part, away from real saved play."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=7, help="launches to time")
    runs = parser.parse_args().runs
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as home:
        os.environ["UPCARD_HOME"] = home
        time_launch(runs)
        time_smoothness()  # before anything else here has worked out the odds
        time_frames()


if __name__ == "__main__":
    main()
