"""The keys of a table: what each may hold, and how a loosely typed value is read."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from upcard.errors import InputError, quoted
from upcard.money import MAX_DOLLARS

Setting = bool | int | str


@dataclass(frozen=True)
class Key:
    """One key, described well enough for a form to be built from it."""

    label: str
    kind: str
    """``flag``, ``number``, ``choice``, ``text`` or ``reshuffle``."""
    choices: Mapping[str, str] | None = None
    """Each allowed value, with its meaning in words."""
    low: int = 0
    high: int = 0
    """A number's range, or the most characters in a text."""


KEYS: Mapping[str, Key] = {
    "name": Key("Name", "text", high=60),
    "description": Key("Description", "text", high=1000),
    "decks": Key("Decks", "number", low=1, high=8),
    "reshuffle": Key("Reshuffle", "reshuffle"),
    "aces": Key("Aces count", "choice", {"soft": "1 or 11", "eleven": "Always 11"}),
    "dealer_cards": Key(
        "Dealer's cards",
        "choice",
        {"one-up": "One up, one down", "hidden": "Both face down", "no-hole-card": "No hole card"},
    ),
    "dealer_hits_soft_17": Key("Dealer hits soft 17", "flag"),
    "naturals": Key(
        "Blackjack counts for",
        "choice",
        {"both": "Player and dealer", "player": "The player only", "none": "Nobody"},
    ),
    "ties": Key("Ties", "choice", {"push": "Push", "dealer": "Go to the dealer"}),
    "stand_on_21": Key("Stand on 21 without asking", "flag"),
    "betting": Key("Betting", "flag"),
    "min_bet": Key("Smallest bet", "number", low=1, high=MAX_DOLLARS),
    "max_bet": Key("Largest bet", "number", low=1, high=MAX_DOLLARS),
    "blackjack_pays": Key(
        "Blackjack pays",
        "choice",
        {ratio: ratio.replace(":", " to ") for ratio in ("3:2", "7:5", "6:5", "1:1", "2:1")},
    ),
    "double": Key(
        "Double on",
        "choice",
        {"any": "Any two cards", "9-11": "Hard 9 to 11", "10-11": "Hard 10 or 11", "none": "Never"},
    ),
    "double_after_split": Key("Double after a split", "flag"),
    "split_hands": Key("Most hands by splitting", "number", low=1, high=4),
    "resplit_aces": Key("Resplit aces", "flag"),
    "hit_split_aces": Key("Hit split aces", "flag"),
    "surrender": Key("Surrender", "choice", {"none": "Not offered", "late": "Late"}),
    "insurance": Key("Insurance", "flag"),
}

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_DASHES = str.maketrans("_ –—−", "-----")


def tidy_keys(settings: Mapping[str, object], *extra: str) -> dict[str, object]:
    """Spell each key the standard way. Unknown keys are refused, unless named in ``extra``."""
    known = [*KEYS, *extra]
    tidy: dict[str, object] = {}
    for written, value in settings.items():
        key = re.sub(r"[-\s]", "_", written.strip().lower())
        if key not in known:
            hint = suggestion(key, known) or f" The keys are {', '.join(known)}."
            raise InputError(f"Unknown rule {quoted(written)}.{hint}")
        if key in tidy:
            raise InputError(f"{key} is given twice.")
        tidy[key] = value
    return tidy


def suggestion(word: str, known: list[str]) -> str:
    """`` Did you mean ...?`` for the nearest known word, or nothing if none is near."""
    import difflib  # only mistakes pay for the import

    near = difflib.get_close_matches(word[:80], known, n=1, cutoff=0.55)
    return f" Did you mean {quoted(near[0])}?" if near else ""


def read_setting(name: str, value: object) -> Setting:
    """The standard form of a key's value, or an error that names the key."""
    key = KEYS[name]
    word = value.strip().lower() if isinstance(value, str) else ""
    number = _whole_number(value)
    if key.kind == "text":
        return _read_text(name, value, key.high)
    if key.kind == "flag":
        if isinstance(value, bool):
            return value
        if word in _FLAGS:
            return _FLAGS[word]
        expected = "true or false"
    elif key.kind == "number":
        if number is not None and key.low <= number <= key.high:
            return number
        expected = f"a whole number from {key.low} to {key.high:,}"
    elif key.choices:
        word = re.sub(r"\s*([-:])\s*", r"\1", word).translate(_DASHES)
        if word in key.choices:
            return word
        expected = "one of " + ", ".join(f'"{choice}"' for choice in key.choices)
    else:
        if word == "always":
            return word
        if number is not None and number > 0:
            return number
        share = re.fullmatch(r"(\d{1,3}(?:\.\d{1,4})?)\s*%", word)
        if share and 0 < Decimal(share[1]) <= 100:
            return f"{Decimal(share[1]).normalize():f}%"
        expected = '"always", a share up to "100%" such as "75%", or a number of cards'
    raise InputError(f"{name} must be {expected}, not {quoted(value)}.")


def _whole_number(value: object) -> int | None:
    if isinstance(value, str):
        return int(value) if re.fullmatch(r"\s*\d{1,12}\s*", value) else None
    if isinstance(value, float):
        return int(value) if value.is_integer() else None
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        return None
    return int(value.__index__())


def _read_text(name: str, value: object, limit: int) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text in quotes, not {quoted(value)}.")
    if len(value) > limit:
        raise InputError(f"{name} is over the limit of {limit:,} characters.")
    # Control characters would let a table's name drive the terminal that shows it.
    shown = (" " if unicodedata.category(char) in ("Cc", "Cs") else char for char in value)
    return " ".join("".join(shown).split())
