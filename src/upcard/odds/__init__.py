"""Exact odds for any table and any shoe. docs/odds.md gives the method and its limits.

Cards are values: 1 for an ace, up to 10. Every function may be called from any thread.
"""

from upcard.odds.charts import CellValues, WrongCell, best_chart, cell_values, wrong_cells
from upcard.odds.comparison import Comparison, compare
from upcard.odds.dealer import DealerOdds, InsuranceOdds, dealer_odds, insurance_odds
from upcard.odds.edges import edge
from upcard.odds.hands import HandOdds, hand_odds
from upcard.odds.indices import index_plays
from upcard.odds.spread import deviation

__all__ = [
    "CellValues",
    "Comparison",
    "DealerOdds",
    "HandOdds",
    "InsuranceOdds",
    "WrongCell",
    "best_chart",
    "cell_values",
    "compare",
    "dealer_odds",
    "deviation",
    "edge",
    "hand_odds",
    "index_plays",
    "insurance_odds",
    "wrong_cells",
]
