"""Draws the kernel's cards, from sixteen shoes at a time.

No shoe is ever shuffled. Each is ten counts, and a draw takes one of the cards left at random,
which deals every order with the same chance as a perfect shuffle does.
"""

# mypy: ignore-errors
# Compiled code, in types that only Numba knows.

from upcard.simulation.vectors import (
    WIDTH,
    as_shorts,
    below,
    compiled,
    lane_bits,
    load,
    multiply_high,
    shift_down,
    splat,
    store,
)
from upcard.simulation.workspace import LANES, LEFT, OPENED, UNEVEN, UP_TO

DEALT_TOGETHER = 4
"""How many cards ``deal`` draws from each shoe. It divides every shoe's size."""


@compiled
def fill_shoes(registers, full_shoe):
    """Put all the cards back in every shoe."""
    up_to = 0
    for card in range(9):
        up_to += full_shoe[card]
        for lane in range(0, LANES, WIDTH):
            store(registers, UP_TO + card * LANES + lane, splat(up_to))


@compiled
def keep_discards(registers, cards, lane, shoe_size):
    """Leave only the discards in a shoe that has just been filled: take out the round in play."""
    for position in range(registers[OPENED + lane], shoe_size):
        for card in range(cards[position * LANES + lane], 9):
            registers[UP_TO + card * LANES + lane] -= 1


@compiled
def deal(random, registers, cards, position, shoe_size):
    """Draw every shoe's next four cards, from ``position`` on."""
    for row in range(position, position + DEALT_TOGETHER):
        refilled = row >= shoe_size
        if refilled:
            for lane in range(LANES):
                left = max(registers[OPENED + lane] - (row - shoe_size), 1)
                registers[LEFT + lane], registers[UNEVEN + lane] = left, 0x10000 % left
        else:
            store(registers, LEFT, splat(shoe_size - row))
            store(registers, UNEVEN, splat(0x10000 % (shoe_size - row)))
        _pick(random, registers, cards, row * LANES, -1 if refilled else 0)
    for lane in range(0, LANES, WIDTH):
        at = position * LANES + lane
        picks = (
            load(cards, at),
            load(cards, at + LANES),
            load(cards, at + 2 * LANES),
            load(cards, at + 3 * LANES),
        )
        first = second = third = fourth = splat(9)
        for card in range(9):
            up_to = load(registers, UP_TO + card * LANES + lane)
            first, up_to = _take(picks[0], first, up_to)
            second, up_to = _take(picks[1], second, up_to)
            third, up_to = _take(picks[2], third, up_to)
            fourth, up_to = _take(picks[3], fourth, up_to)
            store(registers, UP_TO + card * LANES + lane, up_to)
        store(cards, at, first)
        store(cards, at + LANES, second)
        store(cards, at + 2 * LANES, third)
        store(cards, at + 3 * LANES, fourth)


@compiled
def _take(pick, card, up_to):
    """If the pick is among the ``up_to`` lowest cards, it is a lower card, and they are fewer."""
    among = pick < up_to
    return card + among, up_to + among


@compiled
def _pick(random, registers, picks, start, own_limit):
    """Give each lane a number below its ``LEFT``; or the first lane's, if ``own_limit`` is 0."""
    a, b, c, counter = load(random, 0), load(random, 4), load(random, 8), load(random, 12)
    lane = 0
    while lane < LANES:
        output = a + b + counter  # SFC64, as in NumPy
        a, b, c = b ^ shift_down(b, 11), c + (c << 3), (c << 24 | shift_down(c, 40)) + output
        counter = counter + 1
        # Lemire's method: draw again when a lane falls in the remainder, and no bias is left.
        bits, left = as_shorts(output), load(registers, LEFT + (lane & own_limit))
        if not lane_bits(below(bits * left, load(registers, UNEVEN + (lane & own_limit)))):
            store(picks, start + lane, multiply_high(bits, left))
            lane += WIDTH
    store(random, 0, a)
    store(random, 4, b)
    store(random, 8, c)
    store(random, 12, counter)
