"""The deck and the layout."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontDatabase, QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QLabel

from upcard.cards import Card, Deck
from upcard.desktop import theme
from upcard.desktop.art import CARD_RATIO, paint_card
from upcard.desktop.art.chips import chips_for
from upcard.desktop.table.layout import Stage, fan


def picture(card, ratio=1):
    image = QImage(120 * ratio, 160 * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill("green")
    with QPainter(image) as painter:
        paint_card(painter, card, QRectF(10, 10, 100, 140))
    return image


def test_every_card_can_be_told_by_its_corner_alone(qapp):
    corners = [picture(card).copy(10, 10, 25, 52) for card in (*Deck(), None)]
    assert not any(a == b for a, b in combinations(corners, 2))


def test_a_dense_screen_gets_its_own_pixels(qapp):
    card = Card.parse("KH")
    large = QImage(240, 320, QImage.Format.Format_RGB32)
    large.fill("green")
    with QPainter(large) as painter:
        paint_card(painter, card, QRectF(20, 20, 200, 280))
    assert bytes(picture(card, 2).constBits()) == bytes(large.constBits())


@pytest.mark.parametrize("hands", [1, 2, 3, 4])
def test_long_hands_keep_to_their_seat_with_every_index_showing(hands):
    room = Stage(628, 480).seat_width(hands) - 26
    for count in range(1, 23):
        places = fan(count, room)
        for i, (x, y, width, _) in enumerate(places):
            assert abs(x) + width / 2 <= room / 2 + 1e-6
            assert abs(y) + width * CARD_RATIO / 2 <= 80
            for later_x, later_y, *_ in places[i + 1 :]:
                assert later_x - x >= 0.26 * width or later_y - y >= 0.5 * width


def test_a_stack_shows_its_amount():
    assert chips_for(18_700) == [100, 25, 25, 25, 5, 5, 1, 1]


@pytest.mark.parametrize("size", [(900, 600), (1366, 700), (2560, 1440)])
def test_the_controls_fit(sit, size):
    player = sit("atlantic-city", "8S 6H 8D KC", max_bet=1_000_000)
    player.window.resize(*size)
    for keys in ("1000", ["Backspace", "Return"]):
        player.press(*keys)
        player.qtbot.wait(5)
        for name, button in player.buttons().items():
            corner = button.mapTo(player.window, button.rect().bottomRight())
            assert player.window.rect().contains(corner), name
            assert button.width() >= button.fontMetrics().horizontalAdvance(button.text()), name
    assert (player.window.width(), player.window.height()) == size


@pytest.fixture
def wide_type(sit, qapp, monkeypatch):
    """DejaVu, which is wider than the usual fonts, and is all that a bare Linux has."""
    if "DejaVu Sans" not in QFontDatabase.families():
        pytest.skip("DejaVu isn't installed")
    usual = qapp.font()
    monkeypatch.setattr(theme, "_SHEET", theme._SHEET.replace(theme._SERIF_NAMES, '"DejaVu Serif"'))
    qapp.setFont(QFont("DejaVu Sans"))
    yield
    qapp.setFont(usual)


def clipped(window):
    """The buttons and one-line labels that have less room than their words need."""
    lines = [label for label in window.findChildren(QLabel) if not label.wordWrap()]
    return [
        each.text()
        for each in (*window.findChildren(QAbstractButton), *lines)
        if each.isVisible() and each.text() and each.width() < each.sizeHint().width()
    ]


def test_no_words_are_clipped_in_the_smallest_window_with_wide_type(sit, wide_type):
    player = sit("atlantic-city", "8S 6H 8D KC")
    assert player.window.top_bar.table_name.text().startswith("Atlantic")
    for keys in (
        "L",
        ["Return"],
        "S",
        ["F3"],
        "T",
        ["Escape", "E"],
        ["Escape", "V"],
        ["Escape", "O"],
    ):
        player.press(*keys)
        player.window.grab()  # which lays everything out
        assert clipped(player.window) == [], keys
    assert player.window.width() == 900
