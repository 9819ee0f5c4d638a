"""How soon the terminal game asks its first question, and how saved play scales.

Run it with ``python benchmarks/game.py``. Each time is the median of several runs, taken in turn
with the time that it is compared to.
"""

import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing

import pexpect

from upcard import Rules
from upcard.game import GameRequest
from upcard.history.profiles import profile_path

PLAYED, ROUNDS, RUNS = 1000, 100_000, 11
UPCARD = [sys.executable, "-m", "upcard"]


def fill(profile: str) -> None:
    """Play some rounds, with a mistake now and then, and copy them until there are ROUNDS."""
    rng = random.Random(1)
    with closing(GameRequest(profile, Rules.load("vegas"), seed=1).open()) as game:
        for _ in range(PLAYED):
            if game.broke:
                game.take_fresh_bankroll()
            game.deal(5)
            while game.in_round:
                slips = rng.random() < 0.1
                game.act(rng.choice(game.round.legal_actions) if slips else game.coach.hint().best)
    with closing(sqlite3.connect(profile_path(profile))) as db, db:
        (shoes,) = db.execute("SELECT count(*) FROM shoes").fetchone()
        for copy in range(1, ROUNDS // PLAYED):
            for table, key, count in (
                ("shoes", "id", shoes),
                ("rounds", "id", PLAYED),
                ("reviews", "round_id", PLAYED),
                ("decisions", "round_id", PLAYED),
            ):
                rows = db.execute(f"SELECT * FROM {table} WHERE {key} <= ?", [count]).fetchall()
                marks = ", ".join("?" * len(rows[0]))
                moved = [(row[0] + copy * count, *row[1:]) for row in rows]
                db.executemany(f"INSERT INTO {table} VALUES ({marks})", moved)


def first_prompt(*options: str) -> float:
    """Seconds from starting the game on a terminal to its first question."""
    environment = os.environ | {"TERM": "xterm-256color"}
    start = time.perf_counter()
    child = pexpect.spawn(UPCARD[0], [*UPCARD[1:], "--terminal", *options], env=environment)
    child.expect("quit")
    seconds = time.perf_counter() - start
    child.send("q")
    child.expect(pexpect.EOF)
    return seconds


def whole_run(*command: str) -> float:
    """Seconds that a command takes from start to end."""
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    """Print each time, and its ratio to starting Python with nothing to do."""
    cases: dict[str, Callable[[], float]] = {
        "python doing nothing": lambda: whole_run(sys.executable, "-c", ""),
        "first prompt, no rounds saved": lambda: first_prompt("--profile", "new"),
        "first prompt, explorer": lambda: first_prompt("--profile", "e", "--table", "explorer"),
        f"first prompt, {ROUNDS:,} rounds saved": lambda: first_prompt("--profile", "old"),
        "stats, no rounds saved": lambda: whole_run(*UPCARD, "stats", "--profile", "new"),
        f"stats, {ROUNDS:,} rounds saved": lambda: whole_run(*UPCARD, "stats", "--profile", "old"),
    }
    with tempfile.TemporaryDirectory() as home:
        os.environ["UPCARD_HOME"] = home
        fill("old")
        runs = [[measure() for measure in cases.values()] for _ in range(RUNS)]
        size = profile_path("old").stat().st_size
    medians = [statistics.median(times) for times in zip(*runs, strict=True)]
    for name, seconds in zip(cases, medians, strict=True):
        print(f"{name:<38}{seconds:6.3f} s {seconds / medians[0]:6.1f} x")
    print(f"the file of {ROUNDS:,} rounds takes {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
