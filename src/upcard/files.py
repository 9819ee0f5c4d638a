"""Text files as people save them: any usual encoding, any line ending, within a size limit."""

import codecs
import io
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from upcard.errors import InputError, quoted

FilePath = str | os.PathLike[str]

# UTF-32's marks begin with UTF-16's, so they are tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def file_label(path: FilePath) -> str:
    """A path as messages show it."""
    return quoted(os.fspath(path), limit=200)


def open_binary(path: FilePath) -> BinaryIO:
    """Open a file to read, or say why it can't be."""
    try:
        return Path(path).expanduser().open("rb")
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Can't read {file_label(path)}: {reason}.") from None


def read_text(path: FilePath, max_bytes: int) -> str:
    """Read a whole file of at most ``max_bytes``, with ``\\n`` for every line ending."""
    with open_binary(path) as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise InputError(f"{file_label(path)} is over the limit of {max_bytes // 1024:,} KiB.")
    try:
        text = data.decode(_encoding(data))
    except UnicodeError:
        text = data.decode("cp1252", errors="replace")  # what older Windows programs save
    if "\0" in text.rstrip("\0"):
        raise InputError(f"{file_label(path)} is not a text file.")
    return text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\n", "\n").replace("\r", "\n")


def read_lines(stream: BinaryIO, max_length: int) -> Iterator[tuple[int, str]]:
    """Yield each line that isn't blank, with its number, as soon as it arrives."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    text = io.TextIOWrapper(buffered, _encoding(buffered.peek(4)), errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(max_length + 1), ""), start=1):
        if len(line.rstrip("\n")) > max_length:
            raise InputError(f"line {number}: over the limit of {max_length:,} characters a line.")
        # Files joined end to end have a byte-order mark on later lines too.
        if line := line.strip().strip("\ufeff\x1a"):
            yield number, line


def _encoding(start: bytes) -> str:
    for mark, name in _MARKS:
        if start.startswith(mark):
            return name
    # UTF-16 with no mark: every other byte of plain letters is zero.
    pattern = [byte == 0 for byte in start[:4]]
    if pattern == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if pattern == [True, False, True, False] else "utf-8-sig"
