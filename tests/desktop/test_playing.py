"""Whole rounds, with real clicks and keys."""

import random
from itertools import combinations

import pytest

from upcard import Rules
from upcard.desktop.console import ACTION_KEYS
from upcard.desktop.table.layout import CHIP_RADIUS, Stage, pieces
from upcard.desktop.table.signs import hand_sign, names_in_full, news
from upcard.errors import SaveError
from upcard.game import GameRequest
from upcard.rules import BUILT_IN_TABLES, Action

FOUR_EIGHTS = "8S 6H 8D KC 8H 8C 3S QH 2D 7C AS KD JH 2C"


def test_explorer_shows_two_backs_and_no_chips(sit):
    player = sit("explorer", "4C 8C 5D 10D 10S")
    assert not any("chip" in name for name in player.buttons())
    player.click("Deal")
    assert player.scene.view.dealer.cards == (None, None)
    assert not any(piece.cents for piece in pieces(player.scene, Stage(900, 600)).values())
    assert not player.window.top_bar.bankroll.isVisible()
    player.click("Hit", "Stand")
    assert "You win. Your 19 beats the dealer's 18" in player.told
    player.click("Play again")
    assert player.scene.cards_left == 48


def test_smart_from_the_keyboard(sit):
    player = sit("smart", "AS 10C AH 9D JD 7C  KH AD 5S QD")
    player.press("Return", "H", "H", "S")
    assert "You and the dealer both have 19" in player.told
    player.press("Enter")
    assert "The dealer peeked and has blackjack" in player.told
    assert (player.scene.cards_left, player.scene.discards) == (42, 6)


def test_smart_names_its_cards_on_the_felt_but_not_the_hole_card(sit):
    player, shown = sit("smart", "QH 9C 5S KD"), []
    player.play.event_shown.connect(lambda _: shown.append(names_in_full(player.scene)))
    player.press("Return")
    assert set(shown) == {
        (),
        (
            "Dealer: Nine of Clubs, a face-down card.",
            "Your hand: Queen of Hearts, Five of Spades (15).",
        ),
    }


def test_classic_bet_is_built_from_chips_then_locked(sit):
    player = sit("classic", "10S 9H 9D 8C")
    player.click("Add a $25 chip", "Add a $5 chip", "Deal $30")
    assert player.bankroll == "$970"
    assert not {"Clear", "Add a $5 chip"} & player.buttons().keys()
    player.press("9", "C", "Up", "B", "Return")
    assert (player.play.placed_bet, player.game.round.bet_cents) == (None, 3000)
    player.click("Stand")
    assert player.bankroll == "$1,030"
    player.click("Add a $100 chip", "Repeat the bet of $30")
    assert "Deal $30" in player.buttons()


def test_classic_with_no_bet_goes_to_the_dealer(sit):
    player = sit("classic")
    player.click("Clear", "Deal, no bet")
    assert "No bet, so no cards: the dealer wins" in player.told
    assert (player.bankroll, player.scene.cards_left) == ("$1,000", 52)
    assert "Deal $5" in player.buttons()


def test_a_four_way_split_with_doubles(sit):
    player = sit("vegas", FOUR_EIGHTS)
    player.press("1", "0", "Return", "P")
    player.click("Split", "Split", "Double")
    assert player.scene.view.active == 1
    assert "Split" not in player.buttons()
    player.press("D", "S", "H")
    assert [hand_sign(player.game.rules, hand)[0] for hand in player.scene.view.hands] == [
        "21 · Win  +$20",
        "17 · Lose  -$20",
        "Soft 19 · Win  +$10",
        "28, bust  -$10",
    ]
    assert "Hand 2: The dealer's 18 beats your 17" in player.told
    assert player.bankroll == "$1,000"


@pytest.mark.parametrize(("key", "bankroll"), [("I", "$1,000"), ("N", "$990")])
def test_insurance(sit, key, bankroll):
    player = sit("vegas", "10S AH 9D KC")
    player.press("1", "0", "Return", "H", "S")
    assert {"Insure", "No insurance"} <= player.buttons().keys()
    assert "Hit" not in player.buttons()
    player.press(key)
    assert player.bankroll == bankroll


def test_an_insured_hand_has_its_reason_on_a_line_of_its_own(sit):
    player = sit("atlantic-city", "10S AH 6D 9C")
    player.press("1", "0", "Return", "I", "R")
    assert news(player.scene) == (
        "In all: -$10",
        (
            "You surrendered, and give up half the bet.",
            "The dealer wins: you lose $5. Insurance loses $5.",
        ),
    )


def test_four_winning_doubles_keep_their_chips_apart(sit):
    player = sit("vegas", "8S 6H 8D 10C 8H 8C 3S 10D 2H 9S 3D 5C 2C KH 9D")
    player.press("Return", *"PPPDDDD")
    chips = [(k[1], p.at[0]) for k, p in pieces(player.scene, Stage(628, 480)).items() if p.cents]
    assert len(chips) == 12
    gaps = [abs(x - other) for (i, x), (j, other) in combinations(chips, 2) if i != j]
    assert min(gaps) > 2 * CHIP_RADIUS


def test_surrender(sit):
    player = sit("atlantic-city", "10S 9H 6D KC")
    player.press("Return", "R")
    assert player.bankroll == "$997.50"


@pytest.mark.parametrize("table", BUILT_IN_TABLES)
def test_the_picture_agrees_with_the_game_at_every_table(sit, table):
    player, rng = sit(table, reshuffle=45 if table == "smart" else "10%"), random.Random(table)
    game = player.game
    for _ in range(25):
        legal = game.round.legal_actions if game.in_round else ()
        player.press(ACTION_KEYS[rng.choice(legal)] if legal else "Return")
        scene = player.scene
        assert (scene.view, scene.bankroll_cents) == (game.round, game.bankroll_cents)
        assert (scene.cards_left, scene.discards) == (game.cards_left, game.discards)


def test_chips_stop_at_the_limit_but_a_typed_bet_is_refused(sit):
    player = sit("vegas")
    player.click("Add a $500 chip", "Add a $5 chip")
    assert player.play.bet == 500
    player.press("7", "5", "0", "Return")
    assert "from $5 to $500" in player.told
    assert player.game.round is None
    player.press("Backspace")
    assert player.play.bet == 75


def test_going_broke(sit):
    player = sit("vegas", "10S 10H 6D 10C", max_bet=1000)
    player.press("1", "0", "0", "0", "Return", "S")
    assert player.bankroll == "$0"
    player.click("Take a fresh $1,000")
    assert player.bankroll == "$1,000"
    assert "Deal $1,000" in player.buttons()


def test_reopening_in_mid_hand_finishes_it_before_the_new_table(sit):
    first = sit(game=GameRequest(rules=Rules.load("explorer"), seed=3).open())
    first.press("Return", "A", "F2")
    hand = first.game.round
    first.game.close()
    player = sit(game=GameRequest(rules=Rules.load("vegas")).open())
    assert (player.scene.view, player.play.speed) == (hand, "fast")
    assert player.window.panel.isHidden()
    assert "unfinished" in player.told
    tables = []
    player.play.table_changed.connect(tables.append)
    player.press("S")
    assert player.scene.view.over
    player.press("Up")
    assert [rules.name for rules in tables] == [player.scene.rules.name] == ["vegas"]


def test_a_full_disk_is_reported_and_the_hand_goes_on(sit, monkeypatch):
    def fail(action):
        raise SaveError("The disk is full.")

    player = sit("vegas", "10S 9H 9D 8C")
    player.press("Return")
    with monkeypatch.context() as patch:
        patch.setattr(player.game, "act", fail)
        player.press("S")
    assert "The disk is full." in player.told
    player.press("S")
    assert "You win $5" in player.told


def test_signals_for_side_panel_pages(sit):
    player, heard = sit("vegas", "5S 9H 9D 8C 5H"), []
    player.play.asked.connect(lambda view: heard.append(("asked", view.hand.total.points)))
    player.play.acted.connect(lambda action, view: heard.append((action, view.hand.total.points)))
    player.play.round_shown.connect(lambda view: heard.append(("over", view.net_cents)))
    player.press("Return", "H", "S")
    assert heard == [
        ("asked", 14),
        (Action.HIT, 14),
        ("asked", 19),
        (Action.STAND, 19),
        ("over", 500),
    ]
