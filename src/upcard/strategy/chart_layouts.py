"""Finding the cells in a chart's text: grids under a row of upcards, or one cell a line."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from upcard.errors import InputError, quoted
from upcard.strategy.chart import Cell, Row, column_name
from upcard.strategy.chart_words import (
    SURRENDERS,
    Answer,
    Code,
    read_block,
    read_code,
    read_rows,
    read_upcard,
    tidy,
)

_SEPARATORS = (",", ";", "\t", "|", " ")
_NOTHING = ("", "-", "na", "n/a", "nan", "none", "null")
_CODES = "The plays are H, S, P, Dh, Ds, Rh, Rs and Rp."
_LEGEND = re.compile(
    r"(?:\b([a-z]{1,2}) ?[=:]|^\W*([a-z]{1,2})\b)\W{0,9}"
    r"(hit|stand|double|split|surrender)\W*?(?:$|,)",
    re.IGNORECASE,
)

Line = tuple[int, list[str]]


class Entry(NamedTuple):
    """One cell as a file gives it."""

    cell: Cell
    code: Code
    line: int
    block: str | None


class _ListColumns(NamedTuple):
    hand: list[int]
    pair: list[int]
    up: int
    play: int


def read_entries(text: str, name: str) -> list[Entry]:
    """Every cell in a file's text. Its ``name`` may say which kind of hands it has."""
    _check_legend(text)
    for separator in _SEPARATORS:
        lines = _split(text, separator)
        if any(_upcards(cells) for _, cells in lines):
            return list(_grid(lines, read_block(name), aligned=separator != " "))
        for place, (_, cells) in enumerate(lines):
            # Under spaces, a title's words could pass for the names of columns.
            if (separator != " " or len(cells) <= 5) and (columns := _list_columns(cells)):
                return list(_list(lines[place + 1 :], columns, read_block(name)))
    raise InputError(
        "found no header row. A chart needs the dealer's upcards across the top, "
        "as in hand,2,3,4,5,6,7,8,9,10,A."
    )


def _check_legend(text: str) -> None:
    """Refuse a chart that gives a code another meaning, as in ``S = Split``."""
    for number, line in enumerate(text.split("\n"), 1):
        for match in _LEGEND.finditer(line):
            short, word = match[1] or match[2], match[3]
            code, meaning = read_code(short), read_code(word)
            if isinstance(code, str) and isinstance(meaning, str) and meaning not in code:
                raise InputError(
                    f"line {number}: the legend says that {quoted(short)} is {word.lower()}, "
                    f"which is not its usual meaning. {_CODES}"
                )


def _split(text: str, separator: str) -> list[Line]:
    if separator == " ":
        text = re.sub(r"[^\S\n]+", " ", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        lines = [(reader.line_num, [tidy(cell) for cell in cells]) for cells in reader]
    except csv.Error:
        return []
    return [(number, cells) for number, cells in lines if any(cells)]


def _upcards(cells: list[str]) -> dict[int, int]:
    """The upcard at each place, if this is a grid's header."""
    found = {place: up for place, cell in enumerate(cells) if (up := read_upcard(cell)) is not None}
    if list(found.values()) == [0] and sum(map(bool, cells)) <= 2:
        return found
    return found if len(set(found.values())) >= 5 else {}


def _grid(lines: list[Line], block: str | None, *, aligned: bool) -> Iterator[Entry]:
    header: list[str] = []
    ups: dict[int, int] = {}
    for number, cells in lines:
        if found := _upcards(cells):
            header, ups = cells, found
            if odd := {"12", "13", "14"}.intersection(cells):
                raise InputError(
                    f"line {number}: with a column {min(odd)}, 11 could be a jack or an ace. "
                    "Name the columns 2 to 10 and A."
                )
            block = read_block(" ".join(cells[: min(ups)])) or block
        elif named := read_block(" ".join(cells)):
            block = named
        elif ups and not cells[0].startswith("#"):
            first, after = min(ups) if aligned else 0, max(ups) + 1
            if min(ups) == 0 and any(header[after:]) and cells[after:] and read_code(cells[0]):
                cells = [cells[after], *cells[:after]]  # the rows are named on the right
            # A first column of its own may name the block once, for the rows below it too.
            block = next(filter(None, map(read_block, cells[: max(first - 1, 0)])), block)
            try:
                rows, start = _label(cells, first, block, len(ups))
                if block == SURRENDERS:
                    is_whole = len(cells) - start >= len(ups)
                    _check_surrenders(cells, rows, aligned=aligned or is_whole)
                plays = _under(header, ups, cells[start:], rows[0]) if rows else []
                for row in rows:
                    for up, text in plays:
                        yield _entry(Cell(row, up or None), text, number, block)
            except InputError as error:
                raise InputError(f"line {number}: {error}") from None


def _check_surrenders(cells: list[str], rows: list[Row], *, aligned: bool) -> None:
    """A block of surrenders may have blank cells, so no later check would see them go astray."""
    if not rows and re.match(r"(hard |h)?1\d\b.*\b(vs?|against)\b", " ".join(cells).lower()):
        raise InputError("a surrender is given in words. Put it in the chart's cells, as Rh or Rs.")
    if rows and not aligned:
        raise InputError(
            f"row {rows[0]} has blank cells, and spaces don't show which. Fill them with - or N."
        )


def _label(cells: list[str], first: int, block: str | None, columns: int) -> tuple[list[Row], int]:
    """A line's rows and where its plays start. A note or a legend has no rows."""
    first = max(first, 1)
    # An unquoted "A,7", or "Hard 16" between spaces, spills into the cells after it.
    for end in range(first + 2, first - 1, -1):
        spilled = cells[first:end]
        if len(spilled) == end - first and all(cell and not read_code(cell) for cell in spilled):
            for start in dict.fromkeys((0, first - 1)):
                if rows := read_rows(" ".join(filter(None, cells[start:end])), block):
                    return rows, end
    label = " ".join(filter(None, cells[:first]))
    plays = sum(read_code(cell) is not None for cell in cells[first:])
    # A legend has a short code and then its meaning, as in "H, hit".
    is_legend = read_code(label) and len(label) <= 2 < len("".join(cells[first : first + 1]))
    if 2 * plays > columns and not is_legend:
        raise _unknown_row(label)
    return [], first


def _under(
    header: list[str], ups: dict[int, int], cells: list[str], row: Row
) -> list[tuple[int, str]]:
    """Each upcard with the text under it."""
    first = min(ups)
    for place, cell in enumerate(cells, first):
        if place > max(ups) and not any(header[place : place + 1]) and read_code(cell):
            last = column_name(ups[max(ups)] or None)
            raise InputError(f"row {row} has a play too many, after column {last}.")
    return [(up, "".join(cells[place - first : place - first + 1])) for place, up in ups.items()]


def _list_columns(cells: list[str]) -> _ListColumns | None:
    """The columns' places, if this is the header of a file with one cell a line."""

    def named(pattern: str) -> list[int]:
        return [place for place, cell in enumerate(cells) if re.search(pattern, cell.lower())]

    ups = named(r"dealer|^up([\s_]?card)?$")
    plays = named("action|^play$|move|decision")
    pair = named(r"pair[\s_]?(rank|card|value)")
    hand = [p for p in named("hand|player|total|type|kind|group|^row$") if p not in ups + plays]
    if len(ups) != 1 or len(plays) != 1 or not hand or ups == plays:
        return None
    return _ListColumns([place for place in hand if place not in pair], pair, ups[0], plays[0])


def _list(lines: list[Line], columns: _ListColumns, block: str | None) -> Iterator[Entry]:
    for number, cells in lines:
        padded = dict(enumerate(cells))
        up_text, play = (padded.get(place, "") for place in (columns.up, columns.play))
        up = read_upcard(up_text)
        if cells[0].startswith("#") or (up is None and read_code(play) is None):
            continue
        hand, pair = (
            [text for place in places if (text := padded.get(place, "")).lower() not in _NOTHING]
            for places in (columns.hand, columns.pair)
        )
        hand.sort(key=lambda text: not (read_block(text) or text.upper() in ("H", "S", "P")))
        label = " ".join(["pair", *pair] if pair else hand)
        try:
            rows = read_rows(label, block)
            if not rows:
                raise _unknown_row(label)
            if up is None:
                raise InputError(f"row {rows[0]}: {quoted(up_text)} is not a dealer's upcard.")
            yield from (_entry(Cell(row, up or None), play, number, block) for row in rows)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None


def _entry(cell: Cell, text: str, line: int, block: str | None) -> Entry:
    code = read_code(text)
    if block == SURRENDERS and text.lower() in _NOTHING:
        code = Answer.NO
    if code is None:
        problem = f"{quoted(text)} is not a play. {_CODES}" if text else "the play is missing."
        raise InputError(f"{place_of(cell)}: {problem}")
    return Entry(cell, code, line, block)


def place_of(cell: Cell) -> str:
    """A cell as messages name it."""
    return f"row {cell.row}, column {column_name(cell.up)}"


def _unknown_row(label: str) -> InputError:
    problem = f"{quoted(label)} is not a hand" if label else "the row has no name"
    return InputError(f"{problem}. Name rows like H16, S18 and P8.")
