"""Things that many tests share."""

import json
import random
import sys
from pathlib import Path

from upcard import Rules

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
COMMAND = [sys.executable, "-m", "upcard"]


def load_cases(name):
    text = (CASES / name).read_text(encoding="utf-8")
    if name.endswith(".jsonl"):
        return [json.loads(line) for line in text.splitlines()]
    return json.loads(text)


def random_rules(rng: random.Random, **fixed) -> Rules:
    """Valid rules that vary every key."""

    def flag():
        return rng.random() < 0.5

    keys = {
        "decks": rng.choice([1, 1, 2, 6, 8]),
        "reshuffle": rng.choice(["always", "50%", "75%", "99%", "100%", 1, 20]),
        "aces": rng.choice(["soft", "soft", "soft", "eleven"]),
        "dealer_cards": rng.choice(["one-up", "one-up", "hidden", "no-hole-card"]),
        "dealer_hits_soft_17": flag(),
        "naturals": rng.choice(["both", "both", "player", "none"]),
        "ties": rng.choice(["push", "push", "dealer"]),
        "stand_on_21": flag(),
        "betting": rng.random() < 0.85,
        "blackjack_pays": rng.choice(["3:2", "7:5", "6:5", "1:1", "2:1"]),
        "double": rng.choice(["any", "any", "9-11", "10-11", "none"]),
        "double_after_split": flag(),
        "split_hands": rng.randint(1, 4),
        "resplit_aces": flag(),
        "hit_split_aces": flag(),
        "surrender": rng.choice(["none", "late"]),
        "insurance": flag(),
    } | fixed
    if keys["dealer_cards"] == "hidden":
        keys["insurance"] = False
    if keys["dealer_cards"] == "no-hole-card":
        keys["surrender"] = "none"
    if not keys["betting"]:
        keys["double"] = "none"
    return Rules(**keys)
