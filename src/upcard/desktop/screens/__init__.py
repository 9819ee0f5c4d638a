"""The screens that cover the table: tables, past rounds and help, and progress in ``record``."""

from upcard.desktop.screens.base import Screen
from upcard.desktop.screens.editor import Editor
from upcard.desktop.screens.help import Help
from upcard.desktop.screens.picker import Picker
from upcard.desktop.screens.review import Review

__all__ = ["Editor", "Help", "Picker", "Review", "Screen"]
