"""The screens that cover the table: tables, the trainer, progress, past rounds and help."""

from upcard.desktop.screens.base import Screen
from upcard.desktop.screens.editor import Editor
from upcard.desktop.screens.help import Help
from upcard.desktop.screens.picker import Picker
from upcard.desktop.screens.record import Record
from upcard.desktop.screens.review import Review

__all__ = ["Editor", "Help", "Picker", "Record", "Review", "Screen"]
