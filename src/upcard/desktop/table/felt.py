"""The parts of the table that never move: the cloth, the rail and the printed rules."""

import random
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QPen, QRadialGradient

from upcard.desktop import theme
from upcard.desktop.art.brushwork import disc, draw, fade, placed
from upcard.desktop.art.furniture import paint_rack
from upcard.desktop.art.lettering import arc, write, write_arc
from upcard.desktop.art.stamps import pixels_per_unit
from upcard.desktop.table.layout import Stage
from upcard.rules import INSURANCE_PAYS, Rules, words

_CLOTHS = {"explorer": "#1b6791", "smart": "#13777a", "european": "#80263a"}
_GREEN = "#17794c"
_CREAM = QColor(245, 240, 220, 215)


def cloth_colour(rules: Rules) -> QColor:
    """The colour of a table's felt."""
    return QColor(_CLOTHS.get(rules.name, _GREEN))


def paint_felt(painter: QPainter, stage: Stage, rules: Rules) -> None:
    """Draw the floor, the cloth, the rail and the dealer's rack."""
    half = stage.pixel_width / stage.scale / 2 + 2
    painter.fillRect(QRectF(-half, 0, 2 * half, stage.height + 2), QColor("#0a0d0d"))
    edge = _edge(stage)
    paint_cloth(painter, edge, rules, QRadialGradient(0, stage.height * 0.45, stage.width * 0.68))
    _paint_rail(painter, stage, edge)
    painter.fillRect(QRectF(-half, 0, 2 * half, 16), fade(0, 0, 0, 16, "#99000000", "#00000000"))
    if rules.betting:
        paint_rack(painter)


def paint_cloth(
    painter: QPainter, shape: QPainterPath, rules: Rules, light: QRadialGradient
) -> None:
    """Fill a shape with a table's cloth, lit from the middle of ``light``."""
    for stop, darkness in ((0, 92), (0.5, 122), (1, 250)):
        light.setColorAt(stop, cloth_colour(rules).darker(darkness))
    draw(painter, shape, light)
    nap = QBrush(_nap())
    nap.setTransform(nap.transform().scale(*[1 / pixels_per_unit(painter)] * 2))
    painter.fillPath(shape, nap)


def paint_circle(painter: QPainter) -> None:
    """Draw a betting circle about the origin."""
    disc(painter, 0, 0, 40, QColor(0, 0, 0, 30), QColor(233, 196, 111, 220), 2.2)
    disc(painter, 0, 0, 35.5, None, QColor(233, 196, 111, 110), 0.9)


def paint_rules(painter: QPainter, rules: Rules) -> None:
    """Print the table's own rules in arcs about the origin."""
    payout, dealer = words.payout_rule(rules), words.dealer_rule(rules)
    rest = [phrase for phrase in words.phrases(rules) if phrase not in (payout, dealer)]
    if rules.insurance:
        band = f"insurance pays {INSURANCE_PAYS} to 1"
    else:
        band = rest.pop(min(1, len(rest) - 1))
    if rules.betting:
        rest.append(f"bets {words.limits(rules)}")
    heading = theme.font(27, bold=True, serif=True, spacing=2.5)
    title = payout.replace(":", " to ").upper()
    write_arc(painter, title, QPointF(0, -30), 800, heading, theme.GOLD, 500)
    dealer = dealer.capitalize()
    write_arc(
        painter, dealer, QPointF(0, -3), 827, theme.font(17, serif=True, spacing=1), _CREAM, 500
    )
    ribbon = arc(QPointF(0, 26), 856, 600)
    painter.strokePath(ribbon, QPen(QColor(0, 0, 0, 38), 26, c=Qt.PenCapStyle.FlatCap))
    for offset in (-13, 13):
        line = arc(QPointF(0, 26 + offset), 856 + offset, 600 * (856 + offset) / 856)
        draw(
            painter,
            line,
            None,
            fade(-300, 0, 300, 0, "#20e9c46f", *[theme.GOLD] * 3, "#20e9c46f"),
            1.4,
        )
    small = theme.font(15, bold=True, serif=True, spacing=3)
    write_arc(painter, band.upper(), QPointF(0, 26), 856, small, theme.GOLD, 520)
    others = "  ·  ".join(rest)
    write_arc(painter, others, QPointF(0, 54), 884, theme.font(14, spacing=0.4), _CREAM, 650)


def paint_name(painter: QPainter, name: str) -> None:
    """Print the table's name about the origin, where a table with no bets has no circle."""
    font = theme.font(22, bold=True, serif=True, spacing=6)
    write(painter, name.upper(), 0, 0, font, QColor(233, 196, 111, 130), 380)


def _edge(stage: Stage) -> QPainterPath:
    # In a narrow window the sides of the rail give way, to leave room for four hands.
    side = stage.width / 2 + 16 - min(56, (stage.width - 820) * 0.45)
    bottom, bend = stage.height - 24, stage.height * 0.3
    path = QPainterPath(QPointF(-side, -60))
    path.lineTo(-side, bend)
    path.cubicTo(-side, bottom - 20, -side * 0.88, bottom, 0, bottom)
    path.cubicTo(side * 0.88, bottom, side, bottom - 20, side, bend)
    path.lineTo(side, -60)
    return path


def _paint_rail(painter: QPainter, stage: Stage, edge: QPainterPath) -> None:
    with placed(painter):
        painter.setClipPath(edge)
        for shade in range(46, 8, -5):
            draw(painter, edge, None, QColor(0, 0, 0, 11), shade)
    grain = fade(-stage.width / 2, 0, stage.width / 2, 60, *["#4a2410", "#8b5125"] * 4, "#4a2410")
    bands: list[tuple[float, float, str | QColor | None]] = [(24, 34, "#140d0b")]
    # Narrower and lighter strokes, one on another, round off the padded leather.
    bands += [
        (23 - i * 0.5, 29 - i * 4, QColor(38 + i * 6, 25 + i * 4, 21 + i * 3)) for i in range(7)
    ]
    bands += [(4, 9, None), (0, 1.6, "#d9b565"), (8.5, 1, "#9c7a35")]
    across, down = edge.boundingRect().width() / 2, stage.height - 24
    for outward, width, colour in bands:
        with placed(painter):
            painter.scale(1 + outward / across, 1 + outward / down)
            draw(painter, edge, None, grain if colour is None else colour, width)


@cache
def _nap() -> QImage:
    """Faint specks of light and shade, which make a flat colour read as cloth."""
    size = 128
    noise = random.Random(0).randbytes(size * size)
    image = QImage(noise, size, size, QImage.Format.Format_Indexed8)
    specks = [
        QColor(255, 255, 255, i // 44) if i % 2 else QColor(0, 0, 0, i // 20) for i in range(256)
    ]
    image.setColorTable([speck.rgba() for speck in specks])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
