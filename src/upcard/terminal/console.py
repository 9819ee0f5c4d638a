"""A Rich console that prints text as it is."""

import os

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """Leave a closed pipe to the command, which ends quietly. Rich would exit with an error."""
        self.quiet = True
        raise BrokenPipeError


def text_console() -> Console:
    """A console with no markup, so users' text stays text, and no styles under ``NO_COLOR``."""
    return _Console(
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        markup=False,
        highlight=False,
        emoji=False,
    )
