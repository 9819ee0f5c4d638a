"""The many ways people write a chart's rows, columns and plays."""

import re
import unicodedata
from enum import Enum

from upcard.errors import InputError, quoted
from upcard.rules import ACE, BLACKJACK, TEN
from upcard.strategy.chart import Row

SURRENDERS = "R"
"""The kind of block that says only when to surrender. The others are ``H``, ``S`` and ``P``."""

_CARDS = {str(n): n for n in range(1, TEN + 1)} | {"11": ACE, "a": ACE, "ace": ACE, "aces": ACE}
_CARDS |= dict.fromkeys(("t", "j", "q", "k", "ten", "tens", "jack", "queen", "king"), TEN)
_CARD = "(10|[2-9atjqk]|ace)"
_KINDS = {"hard": "H", "soft": "S", "surrender": SURRENDERS}
_KINDS |= dict.fromkeys(("pair", "pairs", "split", "splits", "splitting"), "P")
_FILLERS = re.compile(
    r"(total|hand|player|dealer|upcard|card|chart|table|value|s)s?|your|basic|strategy|late|up|vs?"
)
_LOWEST = {"H": 4, "S": 12}
_ACTIONS = {
    "h": ("h", "hit"),
    "s": ("s", "st", "std", "stand", "stay", "stick"),
    "d": ("d", "dd", "db", "dbl", "double", "doubledown"),
    "p": ("p", "sp", "spl", "split"),
    "r": ("r", "u", "su", "sr", "sur", "surr", "surrender"),
}


class Answer(Enum):
    """What a block of pairs or of surrenders may say in place of a play."""

    YES = "y"
    NO = "n"
    IF_DOUBLE_AFTER_SPLIT = "yn"


Code = str | Answer
"""A play as written: an answer, or one or two of the letters ``hsdpr``."""

_CODES: dict[str, Code] = {
    first + second: one + two
    for one, twos in (("d", "hs"), ("r", "hsp"), ("p", "hsd"))
    for two in twos
    for first in _ACTIONS[one]
    for second in _ACTIONS[two]
}
_CODES |= {word: letter for letter, words in _ACTIONS.items() for word in words}
_CODES |= {answer.value: answer for answer in Answer} | {"yes": Answer.YES, "no": Answer.NO}


def tidy(text: str) -> str:
    """A cell without its look-alike characters, invisible marks and stray quotes."""
    text = re.sub("[\u200b-\u200f\u2060\ufeff]", "", unicodedata.normalize("NFKC", text))
    text = re.sub("[\u2010-\u2015\u2212]", "-", " ".join(text.split()))
    return re.sub(r"^(\d+)[.]0+$", r"\1", text.strip("\"'`*“”‘’ "))


def read_code(text: str) -> Code | None:
    """The play in a cell, such as ``Dh``, ``D/H`` or ``double, else hit``."""
    words = re.split(r"[\s,/_()-]+", text.lower())
    return _CODES.get("".join(w for w in words if w not in ("else", "or", "otherwise")))


def total_row(row: Row) -> Row:
    """The row of a pair's total."""
    if row.kind != "P":
        return row
    return Row("S", 12) if row.number == ACE else Row("H", 2 * row.number)


def with_fallback(code: str, row: Row) -> str:
    """Finish a bare ``d`` or ``r``: else hit, but else stand where the hand is too high to hit."""
    if code not in ("d", "r"):
        return code
    kind, points = total_row(row)
    return code + ("s" if points >= (18 if kind == "S" else 17) else "h")


def read_upcard(text: str) -> int | None:
    """The upcard in a heading, with 0 for ``any``."""
    word = re.sub(r"^(dealer|upcard|up|vs|v|d)[\s._]*", "", text.lower())
    if word == "any":
        return 0
    values = {_CARDS.get(part) for part in re.split(r"\s*[/-]\s*", word)}
    return values.pop() if len(values) == 1 else None


def read_block(text: str) -> str | None:
    """The kind of block that a heading such as ``Soft totals`` opens.

    A title that only mentions one, such as ``Dealer hits soft 17``, opens none.
    """
    words = [word for word in re.findall(r"[^\W_]+", text.lower()) if not _FILLERS.fullmatch(word)]
    kinds = {_KINDS.get(word) for word in words}
    return kinds.pop() if len(kinds) == 1 else None


def read_rows(label: str, block: str | None) -> list[Row]:
    """The rows that a label stands for, such as ``H16``, ``A,7``, ``88`` or ``17+``, if any."""
    text = re.sub(r"\s*([-,+/<>=≤≥])\s*", r"\1", label.lower().replace("_", " "))
    if len(text) > 40:
        return []
    if named := re.fullmatch(r"(hard|soft|pairs? of|pairs?|[hsp])[\s:,-]*(.+)", text):
        block, text = named[1][0].upper(), named[2]
    if row := _row(text, block):
        return [row]
    if up := re.fullmatch(r"(?:>=|≥)(.+)|(.+?)(?:\+| (?:or|and|&) (?:more|up|over|higher))", text):
        row = _row(up[1] or up[2], block)
        return _span(row, row and Row(row.kind, BLACKJACK))
    if down := re.fullmatch(r"(?:<=|≤)(.+)|(.+?)(?:-| (?:or|and|&) (?:less|under|lower))", text):
        row = _row(down[1] or down[2], block)
        return _span(row and Row(row.kind, _LOWEST.get(row.kind, 2)), row)
    if ends := re.fullmatch(r"(.+?)(?:-| to )(.+)", text):
        first = _row(ends[1], block)
        return _span(first, first and _row(ends[2].removeprefix(first.kind.lower()), first.kind))
    return []


def _span(first: Row | None, last: Row | None) -> list[Row]:
    if not first or not last or first.kind != last.kind:
        return []
    highest = min(last.number, TEN if first.kind == "P" else BLACKJACK)
    return [Row(first.kind, number) for number in range(first.number, highest + 1)]


def _row(text: str, block: str | None) -> Row | None:
    if "," in text:  # only beside another card is 1 or 11 surely an ace
        text = re.sub(r"\b11?\b", "a", text)
    if two := re.fullmatch(f"{_CARD}[-,+/ ]?{_CARD}", text):
        low, high = sorted(_CARDS[card] for card in two.groups())
        if low == high and not (low == ACE and block == "S"):
            return Row("P", low)
        if low == ACE:
            return Row("S", 11 + high)
    if block == "P":
        if value := _CARDS.get(text) or _CARDS.get(text.removesuffix("s").removesuffix("'")):
            return Row("P", value)
        if text in ("12", "14", "16", "18", "20"):
            raise InputError(
                f"the pair {quoted(text)} is named by its total, which is ambiguous: 4 could be "
                "2,2 or 4,4. Name pairs by their card, as in P8 or 8,8."
            )
        return None
    kind = "S" if block == "S" else "H"
    if re.fullmatch("[0-9]{1,2}", text) and int(text) <= BLACKJACK:
        # Programs often list hard totals that no two cards make. They are read, and never used.
        return Row(kind, int(text)) if kind == "H" or int(text) >= 11 else None
    return None
