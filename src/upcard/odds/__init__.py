"""Exact odds for any table and any shoe. docs/odds.md gives the method and its limits.

Cards are values: 1 for an ace, up to 10. Every function may be called from any thread.
"""

from upcard.odds.charts import CellValues, best_chart, cell_values
from upcard.odds.dealer import DealerOdds, InsuranceOdds, dealer_odds, insurance_odds
from upcard.odds.edges import edge
from upcard.odds.hands import HandOdds, hand_odds

__all__ = [
    "CellValues",
    "DealerOdds",
    "HandOdds",
    "InsuranceOdds",
    "best_chart",
    "cell_values",
    "dealer_odds",
    "edge",
    "hand_odds",
    "insurance_odds",
]
