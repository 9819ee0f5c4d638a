"""Time the exact odds: a whole table against baseline.c, and the hints of real rounds.

    python benchmarks/odds.py [--runs N] [--rounds N]

The table is timed in a new process each run, so nothing is ready beforehand. Eric Farmer's C++
analyzer takes as long for the vegas table as the baseline takes for 3.9 million rounds.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from yardstick import baseline_rounds_per_second

from upcard import Action, OddsError, Rules, Table
from upcard.odds import best_chart, hand_odds, index_plays
from upcard.rules import BUILT_IN_TABLES, VALUES, card_value

ANALYZER_ROUNDS = 3_900_000

# The peak is read from /proc, because a child's getrusage starts from its parent's peak.
EDGE = """
import pathlib, re
from upcard.cli import main
main(["edge", "--json"])
status = pathlib.Path("/proc/self/status")
print(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1] if status.exists() else 0)
"""


def milliseconds(work: Callable[[], object]) -> float:
    """How long one call takes."""
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def time_table(runs: int) -> None:
    """Run ``upcard edge`` and the baseline by turns."""
    ours, theirs, peak = [], [], 0
    for _ in range(runs):
        theirs.append(1000 * ANALYZER_ROUNDS / baseline_rounds_per_second(ANALYZER_ROUNDS))
        result = subprocess.run([sys.executable, "-c", EDGE], check=True, capture_output=True)
        answer, kilobytes = result.stdout.splitlines()
        ours.append(1000 * json.loads(answer)["seconds"])
        peak = max(peak, int(kilobytes))
    ratios = [mine / other for mine, other in zip(ours, theirs, strict=True)]
    print(f"vegas, whole table     {statistics.median(ours):7.1f} ms")
    print(f"baseline, 3.9e6 rounds {statistics.median(theirs):7.1f} ms")
    print(f"ratio                  {statistics.median(ratios):7.2f}", end="")
    print(f"    ({min(ratios):.2f} to {max(ratios):.2f} in {runs} runs)")
    if peak:
        print(f"peak memory            {peak / 1024:7.0f} MB")


def time_hints(rules: Rules, rounds: int) -> list[float]:
    """Play by the chart, and time the exact odds of every decision on the way."""
    table, chart, times = Table(rules, seed=1, bankroll=None), best_chart(rules), []
    for _ in range(rounds):
        table.deal(rules.min_bet if rules.betting else None)
        while (view := table.round) and view.legal_actions:
            hand, up = view.hand.values, view.dealer.up
            if Action.INSURE not in view.legal_actions:
                gone = Counter(map(card_value, table.seen)) - Counter([*hand, up])
                waiting = sum(len(other.cards) == 1 for other in view.hands)
                hint = partial(hand_odds, hands=len(view.hands), waiting=waiting)
                try:
                    times.append(milliseconds(partial(hint, rules, hand, up, gone.elements())))
                except OddsError as error:
                    print(f"no hint: {error}")
            table.act(chart.choose(rules, hand, up, view.legal_actions))
    return times


def time_hardest_hint(rules: Rules) -> None:
    """Time every pair against every upcard: no hand leads to more hands than a pair."""
    times = {
        (value, up): statistics.median(
            milliseconds(partial(hand_odds, rules, (value, value), up)) for _ in range(3)
        )
        for value in VALUES
        for up in VALUES
    }
    value, up = max(times, key=times.__getitem__)
    print(f"hardest hint: {value},{value} against {up} at {rules.name}: {times[value, up]:.1f} ms")


def time_short_shoes(shoes: int) -> None:
    """Time pairs with 10 to 32 cards unseen, when it takes work to tell if the shoe will last."""
    rng, answered = random.Random(1), []
    times: list[float] = []

    def hint(rules: Rules, pair: int, up: int, gone: list[int], waiting: int) -> None:
        with suppress(OddsError):
            hand_odds(rules, (pair, pair), up, gone, hands=1 + waiting, waiting=waiting)
            answered.append(len(times))

    tables = [Rules(decks=1), Rules(), Rules(decks=2, resplit_aces=True, hit_split_aces=True)]
    for _ in range(shoes):
        rules, (pair, up), waiting = rng.choice(tables), rng.choices(VALUES, k=2), rng.randrange(2)
        shoe = Counter(dict(zip(VALUES, rules.full_shoe, strict=True)))
        shoe.subtract([pair] * (2 + waiting) + [up])
        # Low cards left are the hard case, so most of these shoes lean that way.
        blur = rng.choice([3, 6, 100])
        cards = sorted(shoe.elements(), key=partial(rng.gauss, sigma=blur))
        gone = cards[rng.randint(10, 32) :] + [pair] * waiting
        work = partial(hint, rules, pair, up, gone, waiting)
        times.append(statistics.median([milliseconds(work) for _ in range(3)]))
    print(
        f"pairs from {shoes} short shoes, {shoes - len(set(answered))} refused: "
        f"median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms"
    )


def main() -> None:
    """Print every figure."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=9, help="of the whole table")
    parser.add_argument("--rounds", type=int, default=300, help="of hints, at each table")
    parser.add_argument("--shoes", type=int, default=1000, help="that are nearly empty")
    args = parser.parse_args()
    time_table(args.runs)
    print(f"\n{'ms':<14}{'chart':>8}{'indices':>9}{'hints':>7}{'median':>8}{'worst':>7}")
    for rules in map(Rules.load, BUILT_IN_TABLES):
        chart, indices = (milliseconds(partial(work, rules)) for work in (best_chart, index_plays))
        hints = time_hints(rules, args.rounds)
        print(
            f"{rules.name:<14}{chart:8.0f}{indices:9.0f}{len(hints):7}"
            f"{statistics.median(hints):8.2f}{max(hints):7.1f}"
        )
    time_hardest_hint(Rules.load("atlantic-city"))
    time_short_shoes(args.shoes)


if __name__ == "__main__":
    main()
