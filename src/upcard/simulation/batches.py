"""Plays batches of whole shoes, in an order and with cards that only the seed decides."""

import itertools
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache

import numpy as np

from upcard.errors import UpcardError
from upcard.rules import Rules
from upcard.simulation.layout import COUNTS, Game
from upcard.simulation.tally import Scorer, Tally
from upcard.simulation.workspace import LANES, Workspace, new_workspace

Batches = Generator[Tally, None, None]
Kernel = Callable[[Game, Workspace, int], None]

_BATCHES = 256
"""How many batches a run aims for, which knows its own standard error to within 5%."""
_MOST_ROUNDS = 1 << 21
_CARDS_A_ROUND = 5.4


def shoes_a_batch(rules: Rules, rounds: int, most_rounds: int = _MOST_ROUNDS) -> int:
    """How many shoes make a batch in a run of this length."""
    rounds_a_shoe = max(rules.cut / _CARDS_A_ROUND + 0.5, 1)
    shoes = max(int(min(rounds / _BATCHES, most_rounds) / rounds_a_shoe), 1)
    return shoes - shoes % LANES or shoes


def load_kernel(game: Game) -> Kernel:
    """The kernel, from Numba's cache on disk or newly compiled."""
    space = new_workspace(game)
    # A cache that is damaged, or has nowhere to live, should only cost time.
    for damaged in (False, True):
        with suppress(Exception):
            kernel = _kernel(use_cache=True)
            if damaged:
                kernel.recompile()  # type: ignore[attr-defined]  # empties the cache
            kernel(game, space, 0)
            return kernel
    kernel = _kernel(use_cache=False)
    kernel(game, space, 0)
    return kernel


@cache
def _kernel(*, use_cache: bool) -> Kernel:
    try:
        import numba
    except ImportError as error:
        cause = "" if error.name == "numba" else f", which failed to load ({str(error)[:200]})"
        raise UpcardError(
            f'Simulating needs Numba{cause}. In Upcard\'s folder, run: pip install ".[sim]"'
        ) from None
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        raise UpcardError("Simulating needs Numba's compiler, but NUMBA_DISABLE_JIT is set.")
    from upcard.simulation import kernel

    return kernel.build(cache=use_cache)  # type: ignore[no-any-return,no-untyped-call]


def kernel_batches(
    kernel: Kernel, game: Game, score: Scorer, shoes: int, seed: int, threads: int
) -> Batches:
    """Batch after batch, without end. Close the generator to stop its threads."""
    own = threading.local()

    def play(number: int) -> Tally:
        if not hasattr(own, "space"):
            own.space = new_workspace(game)
        space = own.space
        space.seed(np.random.SeedSequence(seed, spawn_key=(number,)))
        space.histogram.fill(0)
        kernel(game, space, shoes)
        return score(space.histogram.reshape(-1, game.columns)[: len(COUNTS)].astype(np.int64))

    if threads == 1 or shoes < LANES:  # small batches are over before a thread could start
        yield from map(play, itertools.count())
    pool = ThreadPoolExecutor(threads)
    try:
        ahead = 2 * threads
        waiting = deque(pool.submit(play, number) for number in range(ahead))
        for number in itertools.count(ahead):
            yield waiting.popleft().result()
            waiting.append(pool.submit(play, number))
    finally:
        pool.shutdown(cancel_futures=True)
