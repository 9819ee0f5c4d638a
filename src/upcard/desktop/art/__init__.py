"""Every picture in the window, drawn from paths so that it is sharp at any size."""

from upcard.desktop.art.cards import CARD_RATIO, paint_card
from upcard.desktop.art.chips import paint_chip, paint_stack
from upcard.desktop.art.furniture import paint_shoe, paint_tray
from upcard.desktop.art.marks import paint_pip

__all__ = [
    "CARD_RATIO",
    "paint_card",
    "paint_chip",
    "paint_pip",
    "paint_shoe",
    "paint_stack",
    "paint_tray",
]
