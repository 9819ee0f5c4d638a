"""The rules of blackjack, written once for play, exact odds and simulation."""

from upcard.rules.files import BUILT_IN_TABLES, HOUSE_GAMES
from upcard.rules.model import Rules
from upcard.rules.terms import (
    ACE,
    BLACKJACK,
    INSURANCE_PAYS,
    INSURANCE_STAKE,
    TEN,
    VALUES,
    Action,
    Outcome,
    Total,
    card_value,
    rank_value,
    value_symbol,
)

__all__ = [
    "ACE",
    "BLACKJACK",
    "BUILT_IN_TABLES",
    "HOUSE_GAMES",
    "INSURANCE_PAYS",
    "INSURANCE_STAKE",
    "TEN",
    "VALUES",
    "Action",
    "Outcome",
    "Rules",
    "Total",
    "card_value",
    "rank_value",
    "value_symbol",
]
