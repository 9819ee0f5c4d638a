"""Plays a compiled game on hundreds of shoes in step. It knows no rule of blackjack.

Every shoe takes a card at the same time, and makes one move with it. A *turn* is as many cards as
the first deal has, so at most one round ends in it, and the next is then still in its first deal.
Rounds therefore need recording only once a turn.
"""

# mypy: ignore-errors
# Compiled code, in types that only Numba knows.

import hashlib
from pathlib import Path

import numba

from upcard.simulation.dealing import DEALT_TOGETHER, deal, fill_shoes, keep_discards
from upcard.simulation.layout import COUNT_ROWS, INSURANCE_BITS, INSURANCE_MASK, LOWEST_COUNT, START
from upcard.simulation.moving import find_moves, make_moves, take_forks
from upcard.simulation.recording import end_turn, record
from upcard.simulation.vectors import compiled
from upcard.simulation.workspace import (
    DEALER,
    HANDS,
    LANES,
    OPENED,
    ROW,
    ROWS,
    RUNNING,
    SPARE_ROW,
    STATE,
)

_SOURCES = ("dealing", "layout", "moving", "recording", "vectors", "workspace")


def build(*, cache):
    """``play_shoes(game, workspace, shoes)``, which Numba compiles or loads at its first call."""
    # Numba's cache watches only this file, but it is also keyed by what a function closes over.
    sources = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in _SOURCES)
    version = hashlib.sha256(sources).hexdigest(), COUNT_ROWS

    def play_shoes(game, space, shoes):
        """Play this many shoes to the cut card, and add their rounds to the histogram."""
        _ = version
        random, registers, moves, cards, histogram = space
        size, turn = game.shoe_size, len(game.openings) - 1
        for played in range(0, shoes, LANES):
            _start(game, registers, shoes - played)
            position, playing = 0, True
            while playing:
                if position == size:
                    _refill(game, registers, cards)
                steps = min(turn, size - position) if position < size else turn
                for step in range(steps):
                    if position % DEALT_TOGETHER == 0:
                        deal(random, registers, cards, position, size)
                    table = find_moves(game.moves, registers, moves, cards, position)
                    make_moves(table, registers, step)
                    if len(game.forks):
                        take_forks(game, registers, cards, position, step)
                    position += 1
                playing = end_turn(game, registers, position, steps)
                record(game.last_hands, registers, histogram)

    return numba.njit(play_shoes, cache=cache, nogil=True, error_model="numpy", _nrt=False)


@compiled
def _start(game, registers, shoes):
    fill_shoes(registers, game.full_shoe)
    for lane in range(LANES):
        registers[STATE + lane] = START if lane < shoes else game.idle
        registers[DEALER + lane] = registers[HANDS + lane] = 0
        registers[OPENED + lane] = registers[RUNNING + lane] = 0
        registers[ROW + lane] = -LOWEST_COUNT
        registers[SPARE_ROW + lane] = COUNT_ROWS + lane % (ROWS - COUNT_ROWS)


@compiled
def _refill(game, registers, cards):
    """Go on with the discards. The count starts again, from the cards on the table."""
    fill_shoes(registers, game.full_shoe)
    for lane in range(LANES):
        if registers[STATE + lane] != game.idle:
            keep_discards(registers, cards, lane, game.shoe_size)
            running = 0
            for position in range(registers[OPENED + lane], game.shoe_size):
                running += game.tags[cards[position * LANES + lane]]
            insurance = registers[RUNNING + lane] & INSURANCE_MASK
            registers[RUNNING + lane] = running << INSURANCE_BITS | insurance
