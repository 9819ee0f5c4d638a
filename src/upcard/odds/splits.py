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


def split_nets(showdown: Showdown, policy: Policy, wanted: Flags, held: int = 1) -> Floats:
    """The weight of a split's net winnings, by the pair's value and upcard, where ``wanted``."""
    lattice, nets = showdown.lattice, np.zeros(wanted.shape)
    ranks, columns = np.nonzero(wanted)
    if not len(ranks):
        return nets
    possible = np.zeros(lattice.bust + 1, bool)
    possible[showdown.hands] = True
    paired = np.arange(len(VALUES)) == ranks[:, None]
    for kind, seconds in enumerate((~paired, paired)):
        opened, ended = play_out(lattice, policy, ranks, columns, seconds)
        for rank in set(ranks.tolist()):
            copies = _copies(most_hands(showdown.rules, rank + 1, held))[kind]
            part = slice(*np.searchsorted(ranks, (rank, rank + 1)))
            ups = columns[part]
            starts = lattice.starts[rank, possible[lattice.starts[rank]]]
            widths = ((ended[:, part] > 0) * showdown.dealer.widths[ups]).max(axis=1)
            (ends,) = np.nonzero(widths * possible)
            if len(ends):
                widths = np.where(widths[ends] > 700, 2000, 700)
                stand = showdown.stand(ends, showdown.beside(ends, rank + 1, copies), widths)
                nets[rank, ups] += (ended[ends, part] * stand[:, ups]).sum(axis=0)
            if len(starts):
                chance = showdown.chance(starts, showdown.beside(starts, rank + 1, copies))
                nets[rank, ups] -= (opened[starts, part] * chance[:, ups]).sum(axis=0)
    return nets


def hands_dealt(showdown: Showdown) -> Floats:
    """If a pair is split, the weight of the hands that it ends up as, at two cards each.

    The axes are the pair's value, the hand's second card and the upcard.
    """
    lattice = showdown.lattice
    dealt = np.zeros((len(VALUES), len(VALUES), len(showdown.dealer.ups)))
    for rank, starts in enumerate(lattice.starts):
        if (most := most_hands(showdown.rules, rank + 1)) == 1:
            continue
        paired = np.arange(len(VALUES)) == rank
        for copies, seconds in zip(_copies(most), (~paired, paired), strict=True):
            seconds = seconds & np.isin(starts, showdown.hands)
            if len(hands := starts[seconds]):
                beside = showdown.beside(hands, rank + 1, copies)
                dealt[rank, seconds] = showdown.chance(hands, beside)
    return dealt


def play_out(
    lattice: Lattice, policy: Policy, ranks: Ints, columns: Ints, seconds: Flags
) -> tuple[Floats, Floats]:
    """Play one split hand for each rank and upcard column, from the ``seconds`` it may be dealt.

    Gives the stake on each two-card hand, and the stakes on each hand that stands, summed over
    the orders that reach it.
    """
    opened, ended, sent = (lattice.table(len(ranks)) for _ in range(3))
    split, second = np.nonzero(seconds)
    starts = lattice.starts[ranks[split], second]
    actions = policy.after_split[ranks[split], second, columns[split]]
    hit, doubled = actions == HIT, actions == DOUBLE
    opened[starts, split] = 1 + doubled
    sent[starts[hit], split[hit]] = 1
    sent[lattice.bust] = 0
    hits = policy.hits[:, columns]
    ended = lattice.arrivals(sent, hits)
    ended *= ~hits
    ended[starts, split] += ~(hit | doubled)
    np.add.at(ended, (lattice.more[:, starts[doubled]], split[doubled]), 2)
    return opened, ended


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
