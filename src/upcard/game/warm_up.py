"""Working out a table's chart and index plays in the background, while the player thinks."""

import threading

from upcard.coach.review import expectation
from upcard.rules import Rules


class WarmUp:
    """Fills the odds' caches for one table. Waiting for it beats doing the same work twice."""

    def __init__(self, rules: Rules, *, with_indices: bool) -> None:
        self.charted = threading.Event()
        """Set once a round can be reviewed, which takes less than judging a decision does."""
        self._thread = threading.Thread(
            target=_prepare, args=(rules, with_indices, self.charted), daemon=True
        )
        self._thread.start()

    @property
    def done(self) -> bool:
        """Whether all the work is finished."""
        return not self._thread.is_alive()

    def wait(self) -> None:
        """Wait until it is."""
        self._thread.join()


def _prepare(rules: Rules, with_indices: bool, charted: threading.Event) -> None:
    try:
        expectation(rules)
    finally:
        charted.set()
    if with_indices:
        from upcard.odds import index_plays

        index_plays(rules)
