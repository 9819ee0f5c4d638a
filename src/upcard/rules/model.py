"""A table's rules, and all that follows from them: totals, legal actions and payouts."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from upcard.errors import InputError
from upcard.files import FilePath, file_label
from upcard.rules.files import built_in_settings, file_settings, find_table
from upcard.rules.keys import KEYS, Setting, read_setting, tidy_keys
from upcard.rules.terms import ACE, BLACKJACK, TEN, VALUES, Action, Outcome, Total

DEALER_STANDS = 17
_DOUBLE_TOTALS = {"9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}
_PAYOUTS = {
    Outcome.WIN: Fraction(1),
    Outcome.PUSH: Fraction(0),
    Outcome.LOSE: Fraction(-1),
    Outcome.BUST: Fraction(-1),
    Outcome.SURRENDER: Fraction(-1, 2),
}


@dataclass(frozen=True, kw_only=True)
class Rules:
    """One table's rules, always valid. Two are equal when they play alike, whatever their names.

    The methods take card values: 1 for an ace, up to 10.
    """

    name: str = field(default="custom", compare=False)
    description: str = field(default="", compare=False)
    decks: int = 6
    reshuffle: str | int = "75%"
    aces: str = "soft"
    dealer_cards: str = "one-up"
    dealer_hits_soft_17: bool = False
    naturals: str = "both"
    ties: str = "push"
    stand_on_21: bool = True
    betting: bool = True
    min_bet: int = 5
    max_bet: int = 500
    blackjack_pays: str = "3:2"
    double: str = "any"
    double_after_split: bool = True
    split_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: str = "none"
    insurance: bool = True

    def __post_init__(self) -> None:
        for key in KEYS:
            object.__setattr__(self, key, read_setting(key, getattr(self, key)))
        if problem := self._contradiction():
            raise InputError(problem)

    @classmethod
    def load(cls, table: FilePath = "vegas", /, **changes: object) -> "Rules":
        """Read a built-in table, a saved one or a TOML file, with any ``changes`` on top."""
        path = find_table(table)
        if path is None:
            return cls.from_settings(built_in_settings(table) | tidy_keys(changes))
        settings = file_settings(path) | tidy_keys(changes)
        try:
            return cls.from_settings(settings)
        except InputError as error:
            raise InputError(f"{file_label(path)}: {error}") from None

    @classmethod
    def from_settings(cls, settings: Mapping[str, object]) -> "Rules":
        """Make rules from keys and values, typed loosely or not. A missing key is the default."""
        return cls(**tidy_keys(settings))  # type: ignore[arg-type]  # checked on construction

    def settings(self) -> dict[str, Setting]:
        """Every key with its value, as a TOML file would hold them."""
        return {key: getattr(self, key) for key in KEYS}

    def replace(self, /, **changes: object) -> "Rules":
        """These rules with some keys changed."""
        return self.from_settings({**self.settings(), **tidy_keys(changes)})

    def differences(self, other: "Rules") -> dict[str, Setting]:
        """The rules that ``other`` sets differently, with its values."""
        return {
            key: value
            for key, value in other.settings().items()
            if KEYS[key].kind != "text" and value != getattr(self, key)
        }

    # The shoe

    @property
    def shoe_size(self) -> int:
        """How many cards a full shoe holds."""
        return 52 * self.decks

    @cached_property
    def full_shoe(self) -> tuple[int, ...]:
        """How many cards of each value a full shoe holds, aces first and tens last."""
        return tuple(self.decks * (16 if value == TEN else 4) for value in VALUES)

    @cached_property
    def cut(self) -> int:
        """Once this many cards have been dealt, the next round starts with a shuffle."""
        if isinstance(self.reshuffle, int):
            return self.shoe_size - self.reshuffle + 1
        if self.reshuffle == "always":
            return 1
        return math.ceil(Fraction(self.reshuffle[:-1]) * self.shoe_size / 100)

    # Totals

    def add(self, total: Total, value: int) -> Total:
        """The total after one more card."""
        points, soft = total.points + value, total.soft
        if value == ACE and self.aces == "eleven":
            points += 10
        elif value == ACE and points + 10 <= BLACKJACK:
            points, soft = points + 10, True
        if soft and points > BLACKJACK:
            points, soft = points - 10, False
        return Total(points, soft)

    def total(self, values: Iterable[int]) -> Total:
        """The total of a hand."""
        total = Total()
        for value in values:
            total = self.add(total, value)
        return total

    def player_natural(self, values: Sequence[int], hands: int = 1) -> bool:
        """Whether the player has a blackjack. After a split (``hands`` > 1) there is none."""
        return self.naturals != "none" and hands == 1 and _ace_and_ten(values)

    def dealer_natural(self, values: Sequence[int]) -> bool:
        """Whether the dealer has a blackjack, as opposed to a plain 21."""
        return self.naturals == "both" and _ace_and_ten(values)

    # The player

    def legal_actions(self, values: Sequence[int], hands: int = 1) -> tuple[Action, ...]:
        """What a hand may do, money aside, while the player holds ``hands`` hands.

        After a split, ``values[0]`` is the card that was split. A bust hand has no action,
        and one that can only stand is not asked.
        """
        total = self.total(values)
        if total.bust:
            return ()
        if self.player_natural(values, hands) or (total.points == BLACKJACK and self.stand_on_21):
            return (Action.STAND,)
        was_split, two_cards = hands > 1, len(values) == 2
        split_ace = was_split and values[0] == ACE
        may_draw = self.hit_split_aces or not split_ace
        actions = [Action.HIT, Action.STAND] if may_draw else [Action.STAND]
        if two_cards:
            if may_draw and self._doubles(total) and (self.double_after_split or not was_split):
                actions.append(Action.DOUBLE)
            has_room = hands < self.split_hands and (self.resplit_aces or not split_ace)
            if values[0] == values[1] and has_room:
                actions.append(Action.SPLIT)
            if self.surrender == "late" and not was_split:
                actions.append(Action.SURRENDER)
        return tuple(actions)

    def offers_insurance(self, up: int) -> bool:
        """Whether insurance is offered under this upcard."""
        return self.insurance and up == ACE

    def insurance_wins(self, dealer: Sequence[int]) -> bool:
        """Whether insurance pays: it is a bet that the dealer's first two cards make 21."""
        return _ace_and_ten(dealer[:2])

    # The dealer

    @property
    def shows_upcard(self) -> bool:
        """Whether the player sees one of the dealer's cards before acting."""
        return self.dealer_cards != "hidden"

    @property
    def has_hole_card(self) -> bool:
        """Whether the dealer's second card is dealt before the player acts."""
        return self.dealer_cards != "no-hole-card"

    @property
    def peeks(self) -> bool:
        """Whether a dealer blackjack ends the round before the player acts."""
        return self.has_hole_card and self.naturals == "both"

    def dealer_hits(self, total: Total) -> bool:
        """Whether the dealer draws to this total."""
        if total.points == DEALER_STANDS:
            return total.soft and self.dealer_hits_soft_17
        return total.points < DEALER_STANDS

    def draws_second_card(self, up: int, *, live: bool, insured: bool, natural: bool) -> bool:
        """With no hole card, whether the dealer takes a second card once the player is done."""
        return live or insured or (natural and up in (ACE, TEN))

    # Settling

    def outcome(
        self, player: int, dealer: int, *, natural: bool = False, dealer_natural: bool = False
    ) -> Outcome:
        """How a hand that wasn't surrendered ends, from the two final totals."""
        tie = Outcome.PUSH if self.ties == "push" else Outcome.LOSE
        if player > BLACKJACK:
            return Outcome.BUST
        if dealer_natural:
            return tie if natural else Outcome.LOSE
        if natural:
            return Outcome.BLACKJACK
        if dealer > BLACKJACK or player > dealer:
            return Outcome.WIN
        return tie if player == dealer else Outcome.LOSE

    def payout(self, outcome: Outcome) -> Fraction:
        """What an outcome wins, as a share of the hand's stake. A loss is negative."""
        if outcome is Outcome.BLACKJACK:
            return Fraction(self.blackjack_pays.replace(":", "/"))
        return _PAYOUTS[outcome]

    def _doubles(self, total: Total) -> bool:
        if self.double == "any":
            return True
        return not total.soft and total.points in _DOUBLE_TOTALS[self.double]

    def _contradiction(self) -> str | None:
        if self.insurance and not self.shows_upcard:
            return (
                'insurance needs a visible dealer card, but dealer_cards is "hidden". '
                "Set insurance = false."
            )
        if self.surrender == "late" and not self.has_hole_card:
            return (
                'Late surrender needs a hole card, but dealer_cards is "no-hole-card". '
                'Set surrender = "none".'
            )
        if self.double != "none" and not self.betting:
            return 'double needs a bet to double, but betting is false. Set double = "none".'
        if self.min_bet > self.max_bet:
            return f"min_bet ({self.min_bet}) is more than max_bet ({self.max_bet})."
        if isinstance(self.reshuffle, int) and self.reshuffle > self.shoe_size:
            return f"reshuffle asks for more cards than the {self.shoe_size} that the shoe holds."
        return None


def _ace_and_ten(values: Sequence[int]) -> bool:
    return len(values) == 2 and ACE in values and TEN in values
