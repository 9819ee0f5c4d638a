"""The trainer's screen: four drills and the mastery map."""

from upcard.desktop.training.screen import Training

__all__ = ["Training"]
