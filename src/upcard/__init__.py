"""Upcard: blackjack with exact odds, a coach and a simulator. docs/api.md is the guide."""

from importlib import import_module
from typing import TYPE_CHECKING

from upcard.cards import Card, Deck
from upcard.errors import IllegalMoveError, InputError, OddsError, SaveError, UpcardError
from upcard.rules import Action, Outcome, Rules
from upcard.table import Table

if TYPE_CHECKING:
    from upcard.coach.advice import advise
    from upcard.simulation import simulate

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
    "advise",
    "simulate",
]

# These need NumPy, so they are imported on first use.
_LATE = {"advise": "upcard.coach.advice", "simulate": "upcard.simulation"}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module 'upcard' has no attribute {name!r}")
        return getattr(import_module(_LATE[name]), name)
