"""The memory in which the kernel plays: one lane for each of the shoes that it deals together."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from upcard.simulation.layout import COUNTS, Game

LANES = 256
ROWS = len(COUNTS) + 16
"""The histogram's rows. Lanes with no round to record use the spare ones, and need no branch."""

# Where each register starts in ``Workspace.registers``. It has one entry for each lane.
STATE = 0 * LANES
DEALER = 1 * LANES
"""The round's highest dealer note."""
HANDS = 2 * LANES
"""The codes of the round's finished hands, the latest lowest."""
OPENED = 3 * LANES
"""How many cards were dealt before the round."""
ROW = 4 * LANES
"""The histogram's row for the true count at which the round began."""
SPARE_ROW = 5 * LANES
PLACE = 6 * LANES
"""Where to look next, in ``Game.moves`` or in a payout table."""
BIN = 7 * LANES
"""Where in the histogram to record the round."""
LEFT = 8 * LANES
"""How many cards there are to draw from."""
UNEVEN = 9 * LANES
"""How many 16-bit numbers are left over when they are shared among those cards."""
FORK_NOTES = 10 * LANES
"""The notes of the move from a fork."""
UP_TO = 11 * LANES
"""Nine registers: how many aces are left, how many aces and twos, and so on."""
RUNNING = 20 * LANES
"""Five registers: the running count, above the insurance note, before a turn and at each card."""
_REGISTERS = 25 * LANES


class Workspace(NamedTuple):
    """What one call of the kernel reads and writes, apart from the game."""

    random: NDArray[np.uint64]
    """Four SFC64 generators: their first words, then their second, and so on."""
    registers: NDArray[np.uint16]
    moves: NDArray[np.uint32]
    """Each lane's move, when the game has too many to look up directly."""
    cards: NDArray[np.uint16]
    """The cards dealt, at ``position * LANES + lane``. Shuffled discards follow a full shoe."""
    histogram: NDArray[np.uint32]
    """How many rounds there were for each row and column."""

    def seed(self, seeds: np.random.SeedSequence) -> None:
        """Start the generators. With so many random words, they need no warming up."""
        self.random[:] = seeds.generate_state(len(self.random), np.uint64)


def new_workspace(game: Game) -> Workspace:
    """A workspace for one thread."""
    return Workspace(
        random=_aligned(16, np.uint64),
        registers=_aligned(_REGISTERS, np.uint16),
        moves=_aligned(LANES, np.uint32),
        # No round takes a whole shoe, so the discards can't run out as well.
        cards=_aligned(2 * game.shoe_size * LANES, np.uint16),
        histogram=_aligned(ROWS * game.columns, np.uint32),
    )


def _aligned(length: int, kind: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = length * np.dtype(kind).itemsize
    memory = np.zeros(size + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + size].view(kind)
