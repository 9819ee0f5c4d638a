"""The picker, the editor, help, past rounds, the side panel and the ways on from a bad file."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from upcard import Rules
from upcard.desktop.app import open_game
from upcard.desktop.plots import Canvas
from upcard.game import Game, GameRequest
from upcard.history.profiles import profile_path
from upcard.rules import BUILT_IN_TABLES, words

MARKUP = "<h1>Tom & <b>Jerry</b></h1> [*] " + "W" * 28


def texts(widget):
    return [label.text() for label in widget.findChildren(QLabel) if label.isVisible()]


def type_into(player, field, text):
    field.selectAll()
    player.qtbot.keyClicks(field, text)


def test_the_first_start_offers_the_tables_house_games_first(sit):
    player = sit(game=GameRequest().open())
    assert player.window.current_screen is player.window.picker
    assert [tile.rules.name for tile in player.window.picker.tiles] == list(BUILT_IN_TABLES)
    player.press("Down", "Right", "Up", "Right", "Return")
    assert (player.window.current_screen, player.game.rules.name) == (None, "classic")
    assert player.window.windowTitle() == "Upcard: Classic"
    player.game.close()
    assert sit(game=GameRequest().open()).window.current_screen is None


def test_a_hand_cannot_be_escaped_by_changing_tables(sit):
    player = sit("vegas", "10S 9H 6D 8C")
    player.press("Return")
    player.click("Tables", "Smart")
    assert "Finish this hand" in player.window.picker.problem.text()
    player.press("S")
    assert (player.game.rules.name, player.game.in_round) == ("vegas", True)
    player.press("Escape", "S")
    assert not player.game.in_round


def test_the_editor_saves_a_table_and_asks_before_replacing_it(sit):
    player = sit()
    editor = player.window.editor
    for decks, buttons in (("2", ["Save and play"]), ("4", ["Save and play", "Replace it"])):
        player.click("Tables", "Make your own table")
        type_into(player, editor.fields["name"], "Kitchen")
        type_into(player, editor.fields["decks"], decks)
        player.click(*buttons)
        assert Rules.load("kitchen") == player.game.rules == Rules.load("vegas", decks=decks)


def test_the_editor_names_a_contradiction_in_its_own_words(sit):
    player = sit()
    player.click("Tables", "Make your own table")
    editor = player.window.editor
    player.qtbot.keyClick(editor.fields["dealer_cards"], Qt.Key.Key_Down)
    assert editor.problem.text() == (
        "“Insurance” needs a visible dealer card, but “Dealer's cards” is “both face down”. "
        "Set “Insurance” to “off”."
    )
    assert not editor.save.isEnabled()
    player.qtbot.keyClick(editor.fields["insurance"], Qt.Key.Key_Space)
    assert editor.rules == Rules.load("vegas", dealer_cards="hidden", insurance=False)


def test_a_name_like_markup_stays_text_and_fits(sit):
    player = sit(game=Game.practice(Rules(name=MARKUP, description=MARKUP * 9)))
    window = player.window
    assert MARKUP in window.log.toPlainText()
    player.click("Tables", "Make your own table", "Save and play", "Tables")
    assert window.picker.tiles[-1].accessibleName() == MARKUP
    player.press("Escape", "F1")
    assert MARKUP in texts(window.help)
    marked = [label for label in window.findChildren(QLabel) if "<h1>" in label.text()]
    assert {label.textFormat() for label in marked} == {Qt.TextFormat.PlainText}
    assert window.minimumSizeHint().width() <= 900


def test_a_broken_table_file_is_named_and_the_rest_are_listed(sit, home):
    (home / "tables").mkdir(parents=True)
    (home / "tables" / "odd.toml").write_text("decks = 99")
    player = sit()
    player.press("T")
    assert "odd.toml" in player.window.picker.problem.text()
    assert len(player.window.picker.tiles) == 8


def test_help_has_this_tables_rules_and_every_key(sit):
    player = sit("european")
    player.press("Question")
    shown = set(texts(player.window.help))
    assert {*words.sentences(player.game.rules), *"HSDPRINGWLKEOF", "Enter", "F3"} <= shown


def test_stepping_through_past_rounds(sit):
    player = sit("vegas", "10S 9H 9D 8C  10H 7S 6C 10D KS")
    review = player.window.review
    player.press("V")
    assert "No round is finished" in review.table.accessibleDescription()
    player.press("Escape", "Return", "S", "Return", "H", "V")
    assert "You bust with 26" in review.table.accessibleDescription()
    player.press("Up", "Home", "Right")
    assert review.caption.text().endswith("The dealer takes the Nine of Hearts.")
    player.press("End")
    assert "Your 19 beats the dealer's 17" in review.table.accessibleDescription()
    player.press("Return")
    assert (player.game.rounds_saved, player.game.in_round) == (2, False)


def test_pages_can_be_added_to_the_panel(sit):
    player, page = sit(), QLabel("A page")
    player.window.panel.add_page("Extra", page)
    player.qtbot.waitUntil(lambda: "Extra" in player.buttons())
    player.click("Extra")
    assert page.isVisible()
    assert page.width() >= 250
    assert page.height() >= 480
    player.click("Panel")
    assert not page.isVisible()


def test_every_control_has_a_name(sit, qtbot):
    window = sit().window
    for screen in (window.picker, window.editor, window.help, window.review, window.training):
        window.open_screen(screen)
    qtbot.wait(5)
    assert window.isActiveWindow()  # no part flashed up as a window of its own
    controls = [*window.findChildren(QAbstractButton), *window.editor.fields.values()]
    controls += window.findChildren(Canvas)
    assert len(controls) > 80
    assert all(control.accessibleName() for control in controls)


def test_results_are_announced(sit, heard):
    sit("classic", "10S 9H 9D 8C").press("Return", "S")
    assert "Your hand, 19: Hit, Stand?" in heard
    assert heard[-1] == "Your 19 beats the dealer's 17. You win $5."


@pytest.mark.parametrize(
    ("choice", "saved"),
    [("Play without saving", False), ("Keep the old file and start afresh", True), ("Quit", None)],
)
def test_ways_on_from_a_damaged_file(qapp, choice, saved):
    path, damaged = profile_path(None), b"not a database" * 100
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(damaged)

    def choose():
        box = QApplication.activeModalWidget()
        {button.text(): button for button in box.buttons()}.get(choice, box.escapeButton()).click()

    QTimer.singleShot(0, choose)
    game = open_game(GameRequest())
    assert (game and game.saved) is saved
    if game:
        game.close()
    assert damaged in [file.read_bytes() for file in path.parent.iterdir() if file.is_file()]
