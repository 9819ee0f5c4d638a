"""Ends a turn: records the rounds that are over, and takes the count for those that follow."""

# mypy: ignore-errors
# Compiled code, in types that only Numba knows.

from numba import uint64

from upcard.simulation.layout import (
    COUNT_ROWS,
    DEALER_BITS,
    ENDING_BITS,
    FIRST_END,
    INSURANCE_BITS,
    INSURANCE_MASK,
    LOWEST_COUNT,
)
from upcard.simulation.vectors import (
    WIDTH,
    below,
    compiled,
    lane_bits,
    larger,
    load,
    look_up,
    multiply_high,
    smaller,
    splat,
    store,
    where,
)
from upcard.simulation.workspace import (
    BIN,
    DEALER,
    HANDS,
    LANES,
    OPENED,
    PLACE,
    ROW,
    RUNNING,
    SPARE_ROW,
    STATE,
)

_FAR = 500
"""A running count that is off the histogram in any shoe, and still fits 16 bits times 52."""


@compiled
def end_turn(game, registers, dealt, steps):
    """Close the rounds that ended in the last ``steps`` cards. Returns whether a shoe plays on."""
    openings, idle, size, columns = game.openings, game.idle, game.shoe_size, game.columns
    one_out, two_out, three_out = openings[1] - 1, openings[2] - 1, openings[3] - 1
    # In a state below this, the last round ended at the cut card or after it.
    past_cut = openings[min(dealt - game.cut + 1, len(openings) - 1)] if dealt >= game.cut else 0
    left = size - dealt
    inverses = _inverse(left), _inverse(left + 1), _inverse(left + 2), _inverse(left + 3)
    playing = splat(0)
    for lane in range(0, LANES, WIDTH):
        state, dealer = load(registers, STATE + lane), load(registers, DEALER + lane)
        hands, row = load(registers, HANDS + lane), load(registers, ROW + lane)
        at = RUNNING + steps * LANES + lane
        running = load(registers, at)
        over = below(state - FIRST_END, idle - FIRST_END) & (splat(0) < dealer)

        # The next round may have up to three cards already, which its count must leave out.
        out = splat(one_out) < state, splat(two_out) < state, splat(three_out) < state
        runnings = (
            running,
            load(registers, at - LANES),
            load(registers, at - 2 * LANES),
            load(registers, at - 3 * LANES),
        )
        opened = splat(dealt) + out[0] + out[1] + out[2]
        next_row = _count_row(
            _by_cards_out(out, runnings) >> INSURANCE_BITS,
            larger(splat(size) - opened, 1),
            _by_cards_out(out, inverses),
        )

        ending = (running & INSURANCE_MASK) << DEALER_BITS | dealer
        store(registers, PLACE + lane, (hands & 0xFF) << ENDING_BITS | ending)
        store(registers, BIN + lane, where(over, row, load(registers, SPARE_ROW + lane)) * columns)
        if lane_bits(over & below(splat(0xFF), hands)):
            _add_first_hands(game.first_hands, registers, lane)

        state = where(over & below(state, past_cut), idle, state)
        playing = playing | state ^ idle
        store(registers, STATE + lane, state)
        store(registers, DEALER + lane, where(over, 0, dealer))
        store(registers, HANDS + lane, where(over, 0, hands))
        store(registers, RUNNING + lane, where(over, running & ~INSURANCE_MASK, running))
        store(registers, ROW + lane, where(over, next_row, row))
        store(registers, OPENED + lane, where(over, opened, load(registers, OPENED + lane)))
    return lane_bits(playing == 0) != (1 << WIDTH) - 1


@compiled
def record(last_hands, registers, histogram):
    """Add the rounds that ``end_turn`` closed to the histogram."""
    for lane in range(0, LANES, WIDTH):
        column, _ = look_up(registers, PLACE + lane, last_hands)
        store(registers, BIN + lane, load(registers, BIN + lane) + column)
    for first in range(0, LANES, WIDTH):
        for lane in range(WIDTH):
            histogram[registers[uint64(BIN + first + lane)]] += 1


@compiled
def _add_first_hands(first_hands, registers, first):
    """Allow for a third and a fourth hand, which few rounds have."""
    for lane in range(first, first + WIDTH):
        hands, dealer = registers[uint64(HANDS + lane)], registers[uint64(DEALER + lane)]
        registers[uint64(BIN + lane)] += first_hands[uint64(hands >> 8 << ENDING_BITS | dealer)]


@compiled
def _by_cards_out(out, choices):
    return where(
        out[2], choices[3], where(out[1], choices[2], where(out[0], choices[1], choices[0]))
    )


@compiled
def _inverse(unseen):
    """One over the unseen cards, in 16 bits, for ``_count_row``."""
    return 0xFFFF // max(unseen, 1)


@compiled
def _count_row(running, unseen, reciprocal):
    """The row of the true count. Multiplying by the reciprocal leaves it at most 1 short."""
    lowest = unseen * LOWEST_COUNT
    dividend = larger(larger(smaller(running, _FAR), -_FAR) * 52, lowest) - lowest
    row = multiply_high(dividend, reciprocal)
    return smaller(row - (unseen - 1 < dividend - row * unseen), COUNT_ROWS - 1)
