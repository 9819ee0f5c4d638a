"""Upcard: blackjack with exact odds, a coach and a simulator. docs/api.md is the guide."""

from upcard.cards import Card, Deck
from upcard.errors import IllegalMoveError, InputError, OddsError, SaveError, UpcardError
from upcard.rules import Action, Outcome, Rules
from upcard.table import Table

__version__ = "1.0.0"

__all__ = [
    "Action",
    "Card",
    "Deck",
    "IllegalMoveError",
    "InputError",
    "OddsError",
    "Outcome",
    "Rules",
    "SaveError",
    "Table",
    "UpcardError",
]
