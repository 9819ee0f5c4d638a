"""Makes every lane's move with the card that it has just been dealt."""

# mypy: ignore-errors
# Compiled code, in types that only Numba knows. Unsigned indices spare its test for negative ones.

from numba import int64, uint64

from upcard.simulation.layout import (
    COUNT_ROWS,
    DEALER_MASK,
    HAND_BITS,
    HAND_MASK,
    HAND_SHIFT,
    INSURANCE_BITS,
    INSURANCE_SHIFT,
    NOTES_SHIFT,
    TAG_SHIFT,
)
from upcard.simulation.recording import count_row, inverse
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
    FORK_ROW,
    HANDS,
    HIDDEN,
    INVERSE,
    LANES,
    OPENED,
    PLACE,
    RUNNING,
    STATE,
    UNSEEN,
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
    """Make each lane's move, the ``step``th of the turn, in a game with no forks."""
    for lane in range(0, LANES, WIDTH):
        state, notes = look_up(registers, PLACE + lane, table)
        at = RUNNING + step * LANES + lane
        store(registers, at + LANES, _move(registers, lane, state, notes, load(registers, at)))


@compiled
def make_moves_and_count(game, table, registers, forked, position, step):
    """Make each lane's move, and note the true count that the player sees and who needs it."""
    own = _count_unseen(game, registers, position)
    one_out, first_fork, hides = game.openings[1], game.first_fork, game.face_down
    first, first_size, second, second_size = hides[0], hides[1], hides[2], hides[3]
    for lane in range(0, LANES, WIDTH):
        before = load(registers, STATE + lane)
        state, notes = look_up(registers, PLACE + lane, table)
        at = RUNNING + step * LANES + lane
        running = _move(registers, lane, state, notes, load(registers, at))
        store(registers, at + LANES, running)

        face_down = below(before - first, first_size) | below(before - second, second_size)
        hidden = where(below(before, one_out), 0, load(registers, HIDDEN + lane))
        hidden = hidden + (notes >> TAG_SHIFT & face_down)
        store(registers, HIDDEN + lane, hidden)
        row = count_row(
            (running >> INSURANCE_BITS) - hidden,
            load(registers, UNSEEN + (lane & own)),
            load(registers, INVERSE + (lane & own)),
        )
        store(registers, FORK_ROW + lane, row)
        forked[uint64(lane) // uint64(WIDTH)] = lane_bits(below(splat(first_fork - 1), state))


@compiled
def take_forks(game, registers, forked, step):
    """Move on each lane that has come to a fork, by its true count."""
    forks, first_fork = game.forks, game.first_fork
    per_row = len(forks) // COUNT_ROWS
    for first in range(0, LANES, 64):
        lanes = 0
        for part in range(64 // WIDTH):
            lanes |= int64(forked[uint64(first // WIDTH + part)]) << part * WIDTH
        while lanes:
            lane = first + lowest_bit(lanes)
            lanes &= lanes - 1
            fork = registers[uint64(STATE + lane)] - first_fork
            move = forks[uint64(registers[uint64(FORK_ROW + lane)] * per_row + fork)]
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


@compiled
def _count_unseen(game, registers, position):
    """Fill in ``UNSEEN`` and ``INVERSE``. Returns 0 if the first lanes' values hold for all."""
    unseen = game.shoe_size - (position + 1) + game.hidden_cards
    if position < game.shoe_size:
        store(registers, UNSEEN, splat(max(unseen, 1)))
        store(registers, INVERSE, splat(inverse(unseen)))
        return 0
    for lane in range(LANES):  # the discards are unseen again
        left = max(unseen + registers[OPENED + lane], 1)
        registers[UNSEEN + lane], registers[INVERSE + lane] = left, inverse(left)
    return -1
