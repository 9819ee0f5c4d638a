"""Nothing acts twice, and nothing is told before the cards that cause it."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from upcard.desktop.table.frame import _empty_table

LOW_CARDS = "2S 9H 3D 8C 2H 2D 2C 3S"
LEFT = Qt.MouseButton.LeftButton


def cards_held(player):
    return len(player.game.round.hand.cards)


def double_click(player, button):
    """Through the window system, so that the second click finds whatever is there by then."""
    where = button.mapTo(player.window, button.rect().center())
    player.qtbot.mouseDClick(player.window.windowHandle(), LEFT, pos=where)


def test_keys_and_clicks_during_an_animation_are_dropped(sit):
    player = sit("vegas", LOW_CARDS, pace=0.1)
    player.press("Return", "Return", "H", "S", wait=False)
    player.wait()
    assert (cards_held(player), player.game.in_round) == (2, True)
    hit = player.buttons()["Hit"]
    for _ in range(3):
        player.qtbot.mouseClick(hit, LEFT)
    player.wait()
    assert cards_held(player) == 3


def test_with_no_animation_a_hand_is_still_seen_first(sit):
    player = sit("vegas", LOW_CARDS)
    player.press("Return", "H", "H", wait=False)
    player.wait()
    assert cards_held(player) == 2


def test_a_held_key_acts_once(sit):
    player = sit("vegas", LOW_CARDS)
    player.press("Return", "H")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_H, Qt.KeyboardModifier.NoModifier, "h", True)
    QApplication.sendEvent(player.play.table, held)
    assert cards_held(player) == 3


def test_a_held_key_that_qt_takes_for_a_new_press_acts_once(sit):
    player = sit("vegas", LOW_CARDS)
    player.press("Return")
    for moment, cards in ((5000, 2), (5080, 3)):
        for kind, when in ((QEvent.Type.KeyRelease, 5000), (QEvent.Type.KeyPress, moment)):
            event = QKeyEvent(kind, Qt.Key.Key_H, Qt.KeyboardModifier.NoModifier)
            event.setTimestamp(when)
            QApplication.sendEvent(player.play.table, event)
        assert cards_held(player) == cards


def test_the_second_half_of_a_double_click_never_acts(sit):
    player = sit("vegas", LOW_CARDS)
    player.press("Return")
    player.qtbot.mouseDClick(player.buttons()["Hit"], LEFT)  # on a widget, only the second half
    assert cards_held(player) == 2
    double_click(player, player.buttons()["Hit"])
    player.wait()
    assert cards_held(player) == 3


def test_a_double_click_on_a_chip_adds_two(sit):
    player = sit("vegas")
    double_click(player, player.buttons()["Add a $25 chip"])
    assert player.play.bet == 50


def test_the_result_waits_for_the_cards(sit):
    player, seen = sit("vegas", "10S 6H 10D 5C 2H 3D KS", pace=0.05), []
    player.press("Return")
    player.play.event_shown.connect(
        lambda event: seen.append(
            (
                len(event.round.dealer.cards),
                player.bankroll != "$995"
                or "You win" in player.told + player.window.log.toPlainText(),
                "Deal $5" in player.buttons(),
            )
        )
    )
    player.press("S")
    assert {cards for cards, told, _ in seen if told} == {5}
    assert not any(can_deal for _, _, can_deal in seen)
    assert player.bankroll == "$1,005"


def test_a_screen_opens_at_once_and_the_cards_land_first(sit):
    player = sit("vegas", "10S 6H 10D 5C 2H 3D KS")
    player.press("Return")
    player.play.table.pace = 1000
    player.press("S", "V", wait=False)
    assert player.window.current_screen is player.window.review
    assert (player.scene.view.over, player.bankroll, player.play.busy) == (True, "$1,005", False)


def test_resizing_and_changing_speed_in_mid_flight(sit):
    player = sit("vegas", "8S AH 8D 5C 3S 4H", pace=0.15)
    for key in ("Return", "I", "P"):
        player.press(key, wait=False)
        for size in ((1300, 700), (900, 600)):
            player.window.resize(*size)
            player.qtbot.wait(15)
        if key == "P":
            player.play.set_speed("none")
        player.wait()
    assert player.scene.view == player.game.round
    assert len(player.scene.view.hands) == 2


def test_a_dragged_edge_is_drawn_afresh_only_at_its_start_and_end(sit, monkeypatch):
    player, drawn = sit("vegas", LOW_CARDS), []
    monkeypatch.setattr(
        "upcard.desktop.table.felt.paint_felt",
        lambda _, stage, __: drawn.append(stage.pixel_height),
    )
    player.play.table.repaint()
    drawn.clear()
    for height in range(610, 660, 10):
        player.window.resize(900, height)
        player.window.layout().activate()
        player.play.table.repaint()
    last = player.play.table.height()
    player.qtbot.waitUntil(lambda: last in drawn)
    assert drawn == [last - 40, last]
    _empty_table.cache_clear()


def test_enter_still_deals_after_clicks(sit):
    player = sit("vegas", "10S 9H 9D 8C 10H 9S 9C 8D")
    player.click("Add a $25 chip", "Panel", "Deal $25", "Stand")
    player.press("Return")
    assert (player.game.in_round, player.game.round.bet_cents) == (True, 2500)
