"""The exact value of a split, with a pair split again whenever the rules allow it.

A hand that is played by its own cards alone doesn't change the value of another. So the hands
meet only in their second cards, which settle how many hands there are, and a split's value is
that of one hand, summed over how many more cards of the pair's value are out.
"""

from functools import cache
from math import comb

import numpy as np

from upcard.odds.lattice import Flags, Floats, Ints, Lattice
from upcard.odds.player import DOUBLE, HIT, Policy
from upcard.odds.showdown import Showdown
from upcard.rules import VALUES, Action, Rules


def most_hands(rules: Rules, value: int, held: int = 1) -> int:
    """How many hands one pair can become, when the player holds ``held`` hands."""
    hands = held
    while Action.SPLIT in rules.legal_actions((value, value), hands):
        hands += 1
    return hands - held + 1


def split_net(
    showdown: Showdown, policy: Policy, value: int, columns: Ints, held: int = 1
) -> Floats:
    """The weight of the net winnings from splitting a pair, under the upcards in ``columns``."""
    most, net = most_hands(showdown.rules, value, held), np.zeros(len(columns))
    every, is_high = np.ones(len(columns)), showdown.dealer.is_high[columns]
    for copies, seconds in _second_cards(value, most):
        hands, opened, ended = play_out(showdown.lattice, policy, value, columns, seconds)
        possible = showdown.possible[hands]
        starts, ends, under_low = (
            (stakes > 0) & possible
            for stakes in (opened @ every, ended @ every, ended @ (every * ~is_high))
        )
        if not starts.any():
            continue
        beside = showdown.beside(hands[starts | ends], value, copies)
        net -= (opened[starts] * showdown.chance(hands[starts], beside)[:, columns]).sum(axis=0)
        # The many hands that arise only under a high upcard meet few of the dealer's.
        for part, among in ((under_low, every > 0), (ends & ~under_low, is_high)):
            if part.any():
                stand = showdown.stand(hands[part], beside, columns[among])
                net[among] += (ended[part][:, among] * stand).sum(axis=0)
    return net


def hands_dealt(showdown: Showdown) -> Floats:
    """If a pair is split, the weight of the hands that it ends up as, at two cards each.

    The axes are the pair's value, the hand's second card and the upcard.
    """
    dealt = np.zeros((len(VALUES), len(VALUES), len(showdown.dealer.ups)))
    for value, starts in zip(VALUES, showdown.lattice.starts, strict=True):
        for copies, seconds in _second_cards(value, most_hands(showdown.rules, value)):
            seconds &= showdown.possible[starts]
            if seconds.any():
                beside = showdown.beside(starts[seconds], value, copies)
                dealt[value - 1, seconds] = showdown.chance(starts[seconds], beside)
    return dealt


def play_out(
    lattice: Lattice, policy: Policy, value: int, columns: Ints, seconds: Flags
) -> tuple[Ints, Floats, Floats]:
    """Play one split hand under each of some upcards, from the ``seconds`` it may be dealt.

    Gives the hands that hold the split card, the stake put on each at two cards, and the stakes
    that stand on each, summed over the orders that reach it.
    """
    # Numbering a hand by its other cards keeps the arrays short.
    hands = lattice.holding([value])
    shape = (len(hands) + 1, len(columns))
    opened, sent = np.zeros(shape), np.zeros(shape)
    starts = lattice.singles[seconds]
    actions = policy.after_split[value - 1, seconds][:, columns]
    hit, doubled = actions == HIT, actions == DOUBLE
    opened[starts], sent[starts] = 1 + doubled, hit
    hits = policy.hits.take(hands, axis=0)[:, columns]
    ended = lattice.arrivals(sent, hits)
    ended[:-1] *= ~hits
    ended[starts] += ~(hit | doubled)
    np.add.at(ended, np.minimum(lattice.more[:, starts], len(hands)), 2.0 * doubled)
    return hands, opened[:-1], ended[:-1]


def _second_cards(value: int, most: int) -> list[tuple[tuple[int, ...], Flags]]:
    """The second cards that count alike, each kind with its list from ``_copies``."""
    if most == 1:
        return []
    unpaired, paired = _copies(most)
    pairs = np.equal(VALUES, value)
    if unpaired == paired:
        return [(paired, np.ones_like(pairs))]
    return [(unpaired, ~pairs), (paired, pairs)]


@cache
def _copies(most: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """How often a hand counts with ``k`` other cards of the pair's value out, for each ``k``.

    The first list is for a hand whose second card is another value, the second for a pair that
    can't be split again. A card of another value is any card, less one of the pair's value.
    """
    unpaired, paired = [0] * (2 * most - 2), [0] * (2 * most - 2)

    def count(copies: list[int], times: int, pairs: int, others: int) -> None:
        for k in range(others + 1):
            copies[1 + pairs + k] += times * (-1) ** k * comb(others, k)

    def deal(pairs: int, others: int) -> None:
        hands = 2 + pairs
        if others < hands < most:
            deal(pairs + 1, others)
            deal(pairs, others + 1)
            return
        count(unpaired, others, pairs, others - 1)
        if others < hands:
            for copies in (unpaired, paired):
                count(copies, hands - others, pairs, others)

    deal(0, 0)
    return tuple(unpaired), tuple(paired)
