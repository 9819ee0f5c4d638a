"""A table, its saved play and its coach together: all that a front end talks to."""

from upcard.game.game import Game
from upcard.game.request import GameRequest
from upcard.history.profiles import CannotOpenError
from upcard.history.rounds import PastRound

__all__ = ["CannotOpenError", "Game", "GameRequest", "PastRound"]
