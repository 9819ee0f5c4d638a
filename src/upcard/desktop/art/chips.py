"""Casino chips, singly and in stacks. Each shows its value, so colour is only a help."""

from PySide6.QtGui import QColor, QPainter

from upcard.desktop import theme
from upcard.desktop.art.brushwork import disc, draw, fade, placed
from upcard.desktop.art.lettering import write
from upcard.desktop.art.stamps import stamp
from upcard.money import CENTS

_COLOURS = {
    1: ("#e9e6dc", "#2c5fae"),
    5: ("#c5202f", "#fff8ec"),
    25: ("#1c8a4c", "#fff8ec"),
    100: ("#23252d", "#fff8ec"),
    500: ("#6d3aa6", "#fff8ec"),
    1_000: ("#e6a91f", "#3a2a08"),
    5_000: ("#8a4a24", "#ffe2ad"),
    25_000: ("#1c86a8", "#fff8ec"),
    100_000: ("#c93f84", "#fff8ec"),
    500_000: ("#27357f", "#f0cd73"),
}
DENOMINATIONS = tuple(_COLOURS)
"""Every chip there is, in dollars."""

_TALLEST = 9
_SQUASH = 0.8  # chips on the felt are seen at a slant


def chips_for(cents: int) -> list[int]:
    """The chips that show an amount, largest first. A tall stack is cut short."""
    dollars, chips = max(cents // CENTS, 1), []
    for value in reversed(DENOMINATIONS):
        count, dollars = divmod(dollars, value)
        chips += [value] * min(count, _TALLEST)
    return chips[:_TALLEST]


def paint_chip(painter: QPainter, value: int, x: float, y: float, radius: float) -> None:
    """Draw a chip from above. ``value`` is one of ``DENOMINATIONS``."""
    body, spots = _COLOURS[value]
    with placed(painter, x, y, radius / 50):
        sheen = fade(-40, -40, 40, 40, QColor(body).lighter(122), body, QColor(body).darker(125))
        disc(painter, 0, 0, 50, sheen)
        for turn in range(0, 360, 60):
            with placed(painter, angle=turn):
                draw(painter, "M-10 -48.9 Q0 -51 10 -48.9 L8 -37 Q0 -38.6 -8 -37 Z", spots)
            with placed(painter, angle=turn + 30):
                draw(painter, "M0 -47 L3 -43 0 -39 -3 -43 Z", spots)
        disc(painter, 0, 0, 49.5, None, QColor(0, 0, 0, 110), 1.4)
        disc(painter, 0, 0, 33, fade(0, -33, 0, 33, "#fffdf6", "#e6dfcb"), QColor(0, 0, 0, 90))
        disc(painter, 0, 0, 29.5, None, "#c9a04c", 1.2)
        text = f"{value // 1000}K" if value >= 1000 else str(value)
        write(painter, text, 0, 0, theme.font(32, bold=True), "#1b1d26", 48)


def paint_stack(painter: QPainter, cents: int, x: float, y: float, radius: float) -> None:
    """Draw an amount as a stack whose bottom chip lies on a point."""
    stamp(painter, (-60, -120, 120, 180), _paint_stack, cents, at=(x, y), scale=radius / 50)


def _paint_stack(painter: QPainter, cents: int) -> None:
    painter.scale(1, _SQUASH)
    for spread in (51, 54, 57):
        disc(painter, 0, 10, spread, QColor(0, 0, 0, 34))
    for level, value in enumerate(chips_for(cents)):
        body, spots = _COLOURS[value]
        with placed(painter, (0, 2, -1.5, 1)[level % 4], -level * 10):
            disc(painter, 0, 6, 50, QColor(body).darker(150), QColor(0, 0, 0, 120), 1)
            for turn in range(120 + level % 2 * 25, 250, 56):
                with placed(painter, 0, 6, angle=turn):
                    draw(painter, "M-9 -49 L9 -49 9 -36 -9 -36 Z", QColor(spots).darker(120))
            paint_chip(painter, value, 0, -4, 50)
