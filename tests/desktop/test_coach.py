"""Hints, notes, the count and the chart, in step with the picture."""

import threading

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFileDialog, QLineEdit

from upcard import Rules
from upcard.errors import SaveError
from upcard.game import Game, GameRequest
from upcard.odds import best_chart, cell_values
from upcard.rules import card_value
from upcard.strategy.chart import Cell, Row
from upcard.strategy.chart_files import chart_csv

SIXTEEN = "10S 6H 6D 10C 9S  10H 9H 9D 8C"
NOTE = (
    "The play was to stand. The dealer busts 42% of the time and a hit busts you 61%. "
    "Hitting cost $26.79."
)


def strip_says(player):
    assert player.window.strip.isVisible()
    return player.window.strip.message.accessibleDescription()


def open_chart(player):
    player.press("F3")
    player.wait_for_sums()
    return player.window.chart_page


def test_a_hint_has_a_reason_values_in_dollars_and_the_dealers_totals(sit):
    player = sit("vegas", SIXTEEN)
    page = player.window.coach_page
    assert page.isVisible()
    assert "Hint" not in player.buttons()
    player.press("1", "0", "0", "Return")
    player.click("Hint")
    assert (page.heading.text(), page.about.text()) == ("Stand", "HINT: HARD 16 AGAINST 6")
    assert page.reason.text().startswith("The dealer busts 42% of the time")
    assert page.values.accessibleDescription() == (
        "Stand -$15.75 (advised); Hit -$42.54; Double -$85.09"
    )
    assert page.dealer.accessibleDescription().endswith("Bust 42%")
    player.press("S")
    assert not page.values.isVisible()
    assert strip_says(player) == "Good play."


def test_with_no_betting_values_are_in_percent(sit):
    player = sit("explorer", "KH 5S 10C 9D")
    player.press("Return", "G")
    assert [bar.text[-1] for bar in player.window.coach_page.values.bars] == ["%", "%"]


def test_a_note_is_seen_and_heard_with_the_panel_closed(sit, heard):
    player = sit("vegas", SIXTEEN)
    player.press("F2", "1", "0", "0", "Return", "G")
    assert "The play is to stand. The dealer busts 42%" in strip_says(player)
    player.press("H")
    assert strip_says(player) == f"Hard 16 against 6. {NOTE}"
    assert f"Coach: {NOTE}" in heard
    player.click("Why?")
    values = player.window.coach_page.values
    assert values.isVisible()
    assert "Hit -$42.54 (your play)" in values.accessibleDescription()


def test_a_note_outlasts_a_quick_deal_and_then_goes(sit):
    player = sit("vegas", SIXTEEN)
    player.press("Return", "H", "Return")
    assert strip_says(player).startswith("Earlier: Hard 16 against 6. The play was to stand.")
    player.window.tutor.findChild(QTimer).start(1)  # its reading time runs out
    player.qtbot.waitUntil(lambda: "stand" not in strip_says(player))


def test_a_right_hit_that_busts_is_called_bad_luck(sit):
    player = sit("vegas", "10H 7S 6C 10D KS")
    player.press("Return", "H")
    assert strip_says(player).startswith("Good play, bad luck")


def test_the_level_is_remembered_and_off_is_silent(sit):
    player = sit(game=GameRequest(rules=Rules.load("classic")).open())
    player.click("Coach's level: Off")
    player.game.close()
    assert sit(game=GameRequest().open()).window.coach_page.levels.value == "off"
    player = sit("vegas", SIXTEEN)
    player.click("Coach's level: Off")
    player.press("Return", "G", "H")
    assert not player.window.strip.isVisible()
    assert "The play" not in player.window.log.toPlainText()


def test_a_setting_that_cannot_be_saved_is_told_and_not_taken(sit, monkeypatch):
    def refuse(*_):
        raise SaveError("The disk is full.")

    player = sit()
    monkeypatch.setattr("upcard.history.store.Store.save_setting", refuse)
    player.click("Coach's level: Exact")
    player.press("K")
    page = player.window.coach_page
    assert "The disk is full." in player.told
    assert (page.levels.value, page.quiz.isChecked()) == ("basic", False)


def test_the_count_never_runs_ahead_of_the_cards(sit):
    player, counts = sit("vegas", "10S 6H 10D 5C 2H 3D KS", pace=0.03), []
    player.click("Coach's level: Exact")

    def look():
        view = player.scene.view
        if view and not view.over:
            low = sum(2 <= card_value(card) <= 6 for card in view.shown)
            shown = player.window.strip.count.text().split()[1]
            counts.append((int(shown), low - (len(view.shown) - low)))

    player.play.changed.connect(look)
    player.press("Return", "S")
    assert all(shown == true for shown, true in counts)
    assert {shown for shown, _ in counts} == {-1, 0, 1, 2}


def test_the_count_check_hides_the_count_and_marks_the_answer(sit, monkeypatch):
    monkeypatch.setattr("upcard.game.coaching.ROUNDS_BETWEEN_CHECKS", 1)
    player = sit("vegas", "10S 9H KD 8C  10H 9S KC 8D")
    player.click("Coach's level: Exact")
    player.press("K", "Return", "S")
    assert strip_says(player) == "Count check: what is the running count?"
    assert "-2" not in " ".join(player.words())
    player.press("Return")  # out of habit: it neither deals nor throws the question away
    player.press("Minus", "2", "Return")
    assert strip_says(player).startswith("Right. Running count -2")
    assert (player.game.in_round, player.play.bet) == (False, 5)
    player.press("Return", "S", "Escape")
    assert strip_says(player).startswith("Running count -4")
    assert player.game.coach.progress().drills == {"check": (1, 1)}


@pytest.mark.parametrize("quizzed", [False, True])
def test_an_index_play_names_the_count_only_to_a_player_who_may_see_it(sit, quizzed):
    player = sit("classic", "2S 10H 3D 8C 5H 6D 2C")
    player.press("L", *["K"] * quizzed, "Return", "H", "H", "G")
    hint = player.window.tutor.hint.text
    player.press("H")
    for text in (hint, player.window.tutor.mistake.text):
        assert "play is right from" in text
        assert ("true count is +3" in text) is not quizzed


def test_a_move_made_before_the_odds_are_ready_waits_without_freezing(sit, monkeypatch):
    charted, indexed = threading.Event(), threading.Event()

    def slowly(rules, with_indices, done):
        charted.wait(20)
        done.set()
        indexed.wait(20)

    monkeypatch.setattr("upcard.game.warm_up._prepare", slowly)
    player = sit("classic", "2S 9H 3D 8C 2H 2D", warm=False)
    player.press("Return", "Return", wait=False)
    player.qtbot.wait(40)
    assert not player.game.in_round
    charted.set()
    player.wait()
    player.press("G", "H", "H", wait=False)
    player.qtbot.wait(40)
    assert len(player.game.round.hand.cards) == 2
    indexed.set()
    player.wait()
    player.wait_for_sums()
    assert len(player.game.round.hand.cards) == 3
    assert player.window.tutor.hint is None  # it was asked about the hand before the hit


def test_the_chart_lights_the_hand_and_follows_it(sit):
    player = sit("vegas", "8S 6H 8D 10C 3S 4H")
    page = open_chart(player)
    assert {cell: look.sign for cell, look in page.grid.looks.items()} == dict(
        best_chart(player.game.rules).cells
    )
    player.press("Return")
    assert (str(page.grid.lit), page.parts.value) == ("P8 v 6", "Pairs")
    player.press("P")
    assert (page.heading.text(), page.parts.value) == (
        "Hard 11 against 6: double, else hit",
        "Hard",
    )
    player.press("S", "S")
    assert page.grid.lit is None


def test_a_click_or_the_arrows_show_a_cells_values(sit):
    player, cell = sit("vegas"), Cell(Row("H", 16), 10)
    page = open_chart(player)
    player.click_cell(page.grid, cell)
    values = cell_values(player.game.rules)[cell].ev
    assert [bar.value for bar in page.values.bars] == sorted(values.values(), reverse=True)
    player.press("Left", "Down", "Down")
    assert page.heading.text() == "Hard 18 against 9: stand"
    player.press("W", "Return")  # the focus must not have fallen on the coach's Off button
    assert (player.game.rounds_saved + player.game.in_round, player.game.coach.level) == (
        1,
        "basic",
    )


@pytest.mark.parametrize("table", ["explorer", "atlantic-city"])
def test_every_cell_can_be_read_in_the_smallest_window(sit, table):
    player = sit("classic")
    page = open_chart(player)
    player.play.change_table(Rules.load(table))
    player.wait_for_sums()
    for cell in best_chart(player.game.rules).cells:
        page.parts.choose(page.grid.block_of(cell))
        area = page.grid.area_of(cell)
        assert area.height() >= 16
        assert area.width() >= 19
        assert page.grid.rect().contains(area.toRect())


@pytest.mark.parametrize(("name", "start"), [("mine.csv", None), ("mine", b"%PDF")])
def test_saving_the_chart(sit, tmp_path, name, start):
    player = sit("classic")
    page = open_chart(player)
    player.click("Save the chart")
    field = page.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    field.setText(str(tmp_path / name))
    player.qtbot.keyClick(field, Qt.Key.Key_Return)
    player.window.close()  # at once, and the file is still written
    if start:
        assert (tmp_path / "mine.pdf").read_bytes().startswith(start)
    else:
        assert (tmp_path / name).read_text() == chart_csv(best_chart(player.game.rules))
    assert not [thread for thread in threading.enumerate() if "upcard" in thread.name]


def test_a_chart_that_cannot_be_saved_says_why(sit, tmp_path):
    player = sit(game=Game.practice(Rules.load("classic")))
    open_chart(player).save_as(str(tmp_path / "chart.doc"))
    player.wait_for_sums()
    assert "must end in .csv, .pdf, .png or .svg" in player.told
