"""Why a hand ended as it did, in words."""

from upcard.rules.model import Rules
from upcard.rules.terms import BLACKJACK, Outcome

NO_BET = "No bet, so no cards: the dealer wins"


def settlement_reason(
    rules: Rules, outcome: Outcome, player: int, dealer: int, *, natural: bool, dealer_natural: bool
) -> str:
    """One sentence with no full stop, such as ``Your 19 beats the dealer's 18``."""
    if outcome is Outcome.SURRENDER:
        return "You surrendered, and give up half the bet"
    if outcome is Outcome.BUST:
        return f"You bust with {player}"
    if outcome is Outcome.BLACKJACK:
        if dealer == BLACKJACK:
            return "Your blackjack wins outright, even against the dealer's 21"
        return "You have blackjack" + (f", which pays {rules.blackjack_pays}" * rules.betting)
    if outcome is Outcome.WIN:
        if dealer > BLACKJACK:
            return f"The dealer busts with {dealer}"
        return f"Your {player} beats the dealer's {dealer}"
    if dealer_natural and not natural:
        return f"The dealer {'peeked and has' if rules.peeks else 'drew to a'} blackjack"
    if player == dealer:
        both = f"You and the dealer both have {'blackjack' if natural else player}"
        return both if outcome is Outcome.PUSH else f"{both}, and ties go to the dealer"
    return f"The dealer's {dealer} beats your {player}"
