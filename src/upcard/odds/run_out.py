"""Whether a shoe could be empty before the round is over. No exact answer exists then.

The hole card is taken last here, which changes no card's chances.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import cache
from operator import mul
from typing import NamedTuple

from upcard.errors import OddsError
from upcard.odds.lattice import hard_points
from upcard.rules import BLACKJACK, TEN, VALUES, Action, Rules, Total
from upcard.rules.model import DEALER_STANDS

Cards = tuple[int, ...]
Choices = Callable[[Cards, int], Collection[Action]]
"""What a hand might do, given its cards and how many hands the player holds."""

_EMPTY = 1
"""The set that has only the empty shoe."""


class Position(NamedTuple):
    """A round in progress. With no ``hand``, only the dealer has still to draw."""

    rules: Rules
    unseen: Cards
    """How many there are of each value."""
    dealer: Cards
    hand: Cards = ()
    hands: int = 1
    waiting: int = 0

    def has_plenty(self) -> bool:
        """Whether the unseen cards are worth more than every hand together could take."""
        rules, hand, points = self.rules, self.hand, hard_points(self.rules)
        hands = bool(hand) + self.waiting
        if hand and (self.waiting or hand == hand[:1] * 2):
            hands += min(rules.split_hands - self.hands, self.unseen[hand[0] - 1] + 1)
        most = hands * (BLACKJACK + max(TEN, points[0])) + DEALER_STANDS - 1
        taken = sum(points[value - 1] for value in hand + self.dealer)
        return sum(map(mul, self.unseen, points)) + taken > most

    def could_run_out(self, choices: Choices | None = None, *, by_total: bool = True) -> bool:
        """Whether some order of the unseen cards leaves someone without a card.

        ``by_total`` says that a longer hand's ``choices`` depend only on its total.
        """
        if self.has_plenty():
            return False
        return _Search(self, choices or self.rules.legal_actions, by_total).runs_out()

    def refusal(self) -> OddsError:
        """The error for a shoe that could run out."""
        count = sum(self.unseen)
        return OddsError(
            f"With {count} {'card' if count == 1 else 'cards'} unseen, the shoe could run out "
            "before the round is over, so there are no exact odds."
        )


class _Search:
    """Follows every way the round can go at once.

    A set of shoes is an integer with a bit for each part of the unseen cards that could be left.
    Drawing a card from all of them is then one mask and one shift.
    """

    def __init__(self, position: Position, choices: Choices, by_total: bool) -> None:
        self.position, self.rules = position, position.rules
        self._choices, self._by_total = cache(choices), by_total
        self._longer = cache(self._add)
        self._alike: dict[Total, Cards] = {}
        self._points = hard_points(self.rules)
        self._shoes = 1
        self._values: list[tuple[int, int, int]] = []
        for value, count in zip(VALUES, position.unseen, strict=True):
            if count:
                step, self._shoes = self._shoes, self._shoes * (count + 1)
                self._values = [(v, s, _repeat(has, step, count + 1)) for v, s, has in self._values]
                self._values.append((value, step, (1 << self._shoes) - (1 << step)))

    def runs_out(self) -> bool:
        """Play the hands in turn, then the dealer."""
        _, _, dealer, hand, hands, waiting = self.position
        full = 1 << (self._shoes - 1)
        if not hand:
            return self._dealer_runs_out(full)
        # Keyed by the hands finished, the hands held, and whether a finished one is live.
        done = hands - waiting - 1
        turns = defaultdict(int, {(done, hands, done > 0): full})
        ends = {False: 0, True: 0}
        while turns:
            done, held, live = turn = min(turns)
            shoes = turns.pop(turn)
            if done == held:
                ends[live] |= shoes
                continue
            for action, left in self._play(hand, held, shoes):
                if action is Action.HIT:
                    return True
                if action is Action.SPLIT:
                    turns[done, held + 1, live] |= left
                else:
                    turns[done + 1, held, live or action is Action.STAND] |= left
            hand = hand[:1]
        # With every hand bust the dealer draws nothing, but may have been dealt two cards.
        too_few = _EMPTY if dealer else sum((1 << step for _, step, _ in self._values), _EMPTY)
        if self.rules.has_hole_card and ends[False] & too_few:
            return True
        return self._dealer_runs_out(ends[True])

    def _play(self, start: Cards, held: int, shoes: int) -> Iterator[tuple[Action | None, int]]:
        """How one hand ends, and the shoes it leaves: a stand, a split, or ``None`` for a bust.

        A hit is a card that isn't there.
        """
        levels: list[dict[Cards, int]] = [defaultdict(int) for _ in range(BLACKJACK + 1)]
        levels[0][start] = shoes
        for level in levels:
            for cards, before in level.items():
                actions = self._choices(cards, held) if len(cards) > 1 else (Action.HIT,)
                yield from ((a, before) for a in (Action.STAND, Action.SPLIT) if a in actions)
                if Action.HIT not in actions and Action.DOUBLE not in actions:
                    continue
                if before & _EMPTY:
                    yield Action.HIT, before
                for value, left in self._draw(before):
                    longer, hard = self._longer(cards, value)
                    if hard > BLACKJACK:
                        yield None, left
                    elif Action.HIT in actions:
                        levels[hard][longer] |= left
                    else:
                        yield Action.STAND, left

    def _add(self, cards: Cards, value: int) -> tuple[Cards, int]:
        longer = (cards[0], *sorted((*cards[1:], value)))
        if self._by_total and len(longer) > 2:
            longer = self._alike.setdefault(self.rules.total(longer), longer)
        return longer, sum(self._points[each - 1] for each in longer)

    def _dealer_runs_out(self, shoes: int) -> bool:
        totals = {self.rules.total(self.position.dealer): shoes}
        while totals:
            total = min(totals, key=lambda each: each.points - TEN * each.soft)
            before = totals.pop(total)
            if before & _EMPTY:
                return True
            for value, left in self._draw(before):
                if self.rules.dealer_hits(longer := self.rules.add(total, value)):
                    totals[longer] = totals.get(longer, 0) | left
        return False

    def _draw(self, shoes: int) -> Iterator[tuple[int, int]]:
        for value, step, has_one in self._values:
            if left := (shoes & has_one) >> step:
                yield value, left


def _repeat(bits: int, width: int, times: int) -> int:
    return sum(bits << (width * copy) for copy in range(times))
