"""The yardstick of every benchmark: baseline.c, built and timed on the machine at hand."""

import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

SOURCE = Path(__file__).with_name("baseline.c")


@cache
def _build() -> tempfile.TemporaryDirectory[str]:
    # The cache keeps the folder alive, and Python removes it on exit.
    if shutil.which("cc") is None:
        raise SystemExit("The benchmark needs a C compiler named cc, to build baseline.c.")
    folder = tempfile.TemporaryDirectory(prefix="upcard-baseline-")
    command = ["cc", "-O3", "-march=native", "-o", "baseline", str(SOURCE.resolve()), "-lm"]
    subprocess.run(command, cwd=folder.name, check=True)
    return folder


def baseline_rounds_per_second(rounds: int) -> float:
    """Play ``rounds`` rounds with the baseline, and give its rounds per second of CPU time."""
    program = Path(_build().name) / "baseline"
    result = subprocess.run([program, str(int(rounds))], check=True, capture_output=True)
    return float(json.loads(result.stdout)["rounds_per_second"])
