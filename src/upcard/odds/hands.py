"""The value of each action for one hand."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from upcard.errors import OddsError, quoted
from upcard.odds.dealer import DealerOdds, dealer_for, passes_peek, require_no_natural
from upcard.odds.player import ACTIONS, SPLIT, STAND, TIE, Player, Policy, Stakes
from upcard.odds.run_out import Cards, Position, SplitPlay
from upcard.odds.shoes import card_values, upcard_values, without
from upcard.odds.showdown import Showdown
from upcard.odds.splits import split_net
from upcard.rules import VALUES, Action, Rules


@dataclass(frozen=True)
class HandOdds:
    """One hand's odds, given no natural where the dealer peeks."""

    ev: Mapping[Action, float]
    """Each legal action's value for this hand, as a fraction of the first bet."""
    best: Action
    dealer: DealerOdds
    """How the dealer's hand ends if the player takes no more cards."""
    bust_on_hit: float
    """The chance that one more card busts the hand."""


def hand_odds(
    rules: Rules,
    hand: Iterable[int],
    up: int | None,
    removed: Iterable[int] = (),
    *,
    hands: int = 1,
    waiting: int = 0,
) -> HandOdds:
    """The exact value of each legal action. ``removed`` has all other cards gone from the shoe.

    In the middle of a split the player holds ``hands`` hands, of which ``waiting`` have one card
    so far. Their cards are in ``removed``, and ``hand`` starts with the card that was split.
    """
    cards, shown = card_values(hand), upcard_values(rules, up)
    _check_hand(rules, cards, hands, waiting)
    gone = card_values(removed)
    unseen = without(rules.full_shoe, cards + shown + gone)
    legal = rules.legal_actions(cards, hands)

    position = Position(rules, unseen, shown, cards, hands, waiting)
    position.require_enough()
    require_no_natural(rules, unseen, up)
    dealer = dealer_for(rules, shown or (None,))
    reached = dealer.lattice.holding(cards[:1] if Action.SPLIT in legal else cards)
    player = Player(Stakes(Showdown(dealer, without(rules.full_shoe, gone), reached)))
    number = dealer.lattice.find(cards)
    weights, chance = player.weights(number)[:, 0], player.stakes.chance[number, 0]
    if rules.player_natural(cards, hands):
        weights[STAND] = player.stakes.natural[0]
    if Action.SPLIT in legal:
        position.require_enough(_split_play(rules, player.policy))
        net = split_net(player.stakes.showdown, player.policy, cards[0], np.arange(1), hands)
        weights[SPLIT] = chance + net[0]
    ev = {action: float(weights[ACTIONS.index(action)] / chance - 1) for action in legal}
    best = next(a for a in ACTIONS if a in ev and ev[a] >= max(ev.values()) - TIE)
    return HandOdds(ev, best, dealer.odds(unseen), _bust_on_hit(rules, cards, unseen, up))


def _check_hand(rules: Rules, cards: Cards, hands: int, waiting: int) -> None:
    if len(cards) < 2:
        raise OddsError("A hand has at least two cards.")
    if (total := rules.total(cards)).bust:
        raise OddsError(f"The hand is bust with {total.points}, so there is nothing to decide.")
    if not isinstance(hands, int) or not 1 <= hands <= rules.split_hands:
        most = "one hand" if rules.split_hands == 1 else f"1 to {rules.split_hands} hands"
        raise OddsError(f"A player at this table holds {most}, not {quoted(hands)}.")
    if not isinstance(waiting, int) or not 0 <= waiting < hands:
        raise OddsError(f"From 0 to {hands - 1} other hands can be waiting, not {quoted(waiting)}.")


def _split_play(rules: Rules, policy: Policy) -> SplitPlay:
    """The split hands, played as they are valued."""

    def first(cards: Cards, held: int) -> tuple[Action, ...]:
        if Action.SPLIT in rules.legal_actions(cards, held):
            return (Action.SPLIT,)
        return (ACTIONS[policy.after_split[cards[0] - 1, cards[1] - 1, 0]],)

    return SplitPlay(first, policy.hits[:, 0])


def _bust_on_hit(rules: Rules, cards: Cards, unseen: Sequence[int], up: int | None) -> float:
    # A peek that found nothing says a little about the next card too.
    total, busts, whole = rules.total(cards), 0.0, 0.0
    for value, count in zip(VALUES, unseen, strict=True):
        rest = [*unseen[: value - 1], count - 1, *unseen[value:]]
        weight = count * passes_peek(rules, rest, up)
        whole += weight
        busts += weight * rules.add(total, value).bust
    return busts / whole
