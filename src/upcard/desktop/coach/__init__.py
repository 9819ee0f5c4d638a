"""The coach at the table: its strip under the felt, and its two pages in the side panel."""

from upcard.desktop.coach.chart import ChartPage
from upcard.desktop.coach.page import CoachPage
from upcard.desktop.coach.strip import CoachStrip
from upcard.desktop.coach.tutor import Tutor

__all__ = ["ChartPage", "CoachPage", "CoachStrip", "Tutor"]
