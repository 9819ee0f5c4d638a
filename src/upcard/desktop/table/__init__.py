"""The picture of the table, and its animation from one scene to the next."""

from upcard.desktop.table.scene import SPEEDS, Beat, Scene, script
from upcard.desktop.table.view import TableView

__all__ = ["SPEEDS", "Beat", "Scene", "TableView", "script"]
