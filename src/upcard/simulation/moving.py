"""Makes every lane's move with the card that it has just been dealt."""

# mypy: ignore-errors
# Compiled code, in types that only Numba knows. Unsigned indices spare its test for negative ones.

from numba import int16, uint64

from upcard.simulation.layout import (
    COUNT_ROWS,
    DEALER_MASK,
    HAND_BITS,
    HAND_MASK,
    HAND_SHIFT,
    INSURANCE_BITS,
    INSURANCE_SHIFT,
    NOTES_SHIFT,
)
from upcard.simulation.vectors import (
    WIDTH,
    below,
    compiled,
    lane_bits,
    larger,
    larger_unsigned,
    load,
    look_up,
    lowest_bit,
    splat,
    store,
    where,
)
from upcard.simulation.workspace import (
    DEALER,
    FORK_NOTES,
    HANDS,
    LANES,
    OPENED,
    PLACE,
    RUNNING,
    STATE,
)


@compiled
def find_moves(table, registers, moves, cards, position):
    """Work out the place of each lane's move. Returns the table to look in."""
    highest = splat(0)
    for lane in range(0, LANES, WIDTH):
        state = load(registers, STATE + lane)
        store(registers, PLACE + lane, state * 10 + load(cards, position * LANES + lane))
        highest = larger_unsigned(highest, state)
    if not lane_bits(below(splat(0x10000 // 10 - 1), highest)):
        return table
    # A place doesn't fit 16 bits, so fetch the moves first. Such states are deep in splits.
    for lane in range(LANES):
        moves[lane] = table[registers[STATE + lane] * 10 + cards[uint64(position * LANES + lane)]]
        registers[PLACE + lane] = lane
    return moves


@compiled
def make_moves(table, registers, step):
    """Make each lane's move, the ``step``th of the turn."""
    for lane in range(0, LANES, WIDTH):
        state, notes = look_up(registers, PLACE + lane, table)
        at = RUNNING + step * LANES + lane
        store(registers, at + LANES, _move(registers, lane, state, notes, load(registers, at)))


@compiled
def take_forks(game, registers, cards, position, step):
    """Move on each lane that has come to a fork, by the true count that the player sees."""
    forks, first_fork, tags, rows = game.forks, game.first_fork, game.tags, game.count_rows
    per_row, width, hidden = len(forks) // COUNT_ROWS, rows.shape[1], game.face_down
    hides, first_hidden, last_hidden = len(hidden), 0, 0
    if hides:
        first_hidden, last_hidden = hidden[0], hidden[-1]
    unseen = game.shoe_size - (position + 1) + hides
    refilled = position >= game.shoe_size  # then the discards are unseen again
    counts = RUNNING + (step + 1) * LANES
    for first in range(0, LANES, 64):
        lanes = 0
        for part in range(0, 64, WIDTH):
            forked = below(splat(first_fork - 1), load(registers, STATE + first + part))
            lanes |= lane_bits(forked) << part
        while lanes:
            lane = first + lowest_bit(lanes)
            lanes &= lanes - 1
            opened = registers[uint64(OPENED + lane)]
            running = int16(registers[uint64(counts + lane)]) >> INSURANCE_BITS
            if hides > 0:
                running -= tags[cards[uint64((opened + last_hidden) * LANES + lane)]]
            if hides > 1:
                running -= tags[cards[uint64((opened + first_hidden) * LANES + lane)]]
            row = rows[
                uint64(unseen + opened if refilled else unseen), uint64(running + width // 2)
            ]
            move = forks[uint64(row * per_row + registers[uint64(STATE + lane)] - first_fork)]
            registers[uint64(STATE + lane)] = move
            registers[uint64(FORK_NOTES + lane)] = move >> NOTES_SHIFT
    for lane in range(0, LANES, WIDTH):  # to the other lanes, this is a move that changes nothing
        state, notes = load(registers, STATE + lane), load(registers, FORK_NOTES + lane)
        at = RUNNING + (step + 1) * LANES + lane
        store(registers, at, _move(registers, lane, state, notes, load(registers, at)))
        store(registers, FORK_NOTES + lane, splat(0))


@compiled
def _move(registers, lane, state, notes, running):
    """Go to a state, and keep the notes. Returns the new running count."""
    dealer = larger(load(registers, DEALER + lane), notes & DEALER_MASK)
    store(registers, DEALER + lane, dealer)
    store(registers, STATE + lane, larger_unsigned(state, dealer))
    hands, code = load(registers, HANDS + lane), notes >> HAND_SHIFT & HAND_MASK
    store(registers, HANDS + lane, where(code == 0, hands, hands << HAND_BITS | code))
    return running + (notes >> INSURANCE_SHIFT)
