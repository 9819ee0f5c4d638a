"""A Rich console that prints text as it is."""

import os

from rich.console import Console


def text_console() -> Console:
    """A console with no markup, so users' text stays text, and no styles under ``NO_COLOR``."""
    return Console(
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        markup=False,
        highlight=False,
        emoji=False,
    )
