"""The game in a pipe."""

import json
import os
import subprocess
import sys

import pytest
from support import COMMAND


def play(upcard, table, cards, *answers, options=()):
    typed = "".join(f"{answer}\n" for answer in answers)
    result = upcard("play", "--terminal", "--table", table, "--cards", cards, *options, typed=typed)
    assert (result.status, result.err) == (0, "")
    assert result.out.isascii()
    assert "\x1b" not in result.out
    return result.out


def test_explorer_hides_the_dealer_until_the_player_stands(upcard):
    out = play(upcard, "explorer", "4C 8C 5D 10D 10S 2C 3C 4D 5C", "hit", "stand", "yes", "q")
    before, after = out.split("The dealer turns over")
    assert "Eight of Clubs" not in before
    assert "Ten of Diamonds" not in before
    assert "Your 19 beats the dealer's 18. You win." in after
    assert "Play again?" in after
    assert "Your hand: Two of Clubs, Four of Diamonds (6)." in after
    assert "$" not in out


def test_smart_names_cards_in_full_and_counts_aces_low(upcard):
    out = play(upcard, "smart", "AC QH AD 8D JS 7H", "hit", "hit", "stand", "no")
    assert "Dealer: Queen of Hearts, a face-down card." in out
    assert "(soft 12)" in out
    assert "Ace of Clubs, Ace of Diamonds, Jack of Spades, Seven of Hearts (19)" in out


def test_classic_takes_the_bet_first_and_enter_repeats_it(upcard):
    out = play(upcard, "classic", "A K Q A 10 9 9 10", "0", "40", "", "stand")
    assert out.index("No bet, so no cards: the dealer wins") < out.index("Your hand")
    assert "You win $60" in out
    assert "Push: your $40 is returned" in out
    assert out.endswith("Bankroll: $1,060.\n")


@pytest.mark.parametrize(
    "bet",
    ["nan", "-50", "1e999", "[/bold]", "9" * 5000, "4", "501", "7.50", "hit", "²", "2,5"],
    ids=len,
)
def test_a_bad_bet_gets_a_short_reason_and_the_question_again(upcard, bet):
    lines = play(upcard, "vegas", "A 9 K 9", bet, "10").splitlines()
    asked = [number for number, line in enumerate(lines) if line.startswith("Your bet")]
    assert len(asked) == 3
    assert 10 < len(lines[asked[0] + 1]) < 60
    assert lines[-1].endswith("$1,015.")


@pytest.mark.parametrize("bet", ["$25", " 25 ", "25.00", "25\r", "$ 25", "\ufeff25"])
def test_a_bet_is_read_as_people_type_it(upcard, bet):
    assert "You win $37.50" in play(upcard, "vegas", "A 9 K 9", bet)


def test_only_legal_actions_are_offered_or_taken(upcard):
    out = play(upcard, "vegas", "2 9 3 9 4", "10", "split", "25", "", "HIT", "double", "stand")
    assert out.count("(hit, stand, double, hint, help, or q to quit)") == 4
    assert out.count("(hit, stand, hint, help, or q to quit)") == 2
    assert "'split' doesn't fit" in out
    assert out.endswith("$990.\n")


def test_insurance_says_its_price(upcard):
    out = play(upcard, "vegas", "10 A 9 K", "25", "stand", "insure")
    assert out.count("Insurance for $12.50?") == 2
    assert "Insurance pays $25." in out
    assert "The dealer peeked and has blackjack" in out


def test_a_broke_player_is_offered_a_fresh_bankroll(upcard):
    out = play(upcard, "vegas", "9 K 9 A 9 K 9 A", "500", "500", "yes")
    assert "You have $0, and the smallest bet here is $5." in out
    assert out.endswith("Bankroll: $1,000.\n")


def test_help_and_hints_leave_the_hand_alone(upcard):
    out = play(upcard, "vegas", "10 6 6 10 10", "100", "?", "hint", "hit")
    assert "Split: play two cards of equal value" in out
    assert "Coach: stand. The dealer busts 42% of the time and a hit busts you 61%." in out
    assert "Hitting cost $26.79." in out


def test_a_coach_that_is_off_says_nothing(upcard):
    out = play(upcard, "vegas", "10 6 6 10 10", "100", "hint", "hit", options=["--coach", "off"])
    assert "Coach" not in out


def test_the_table_and_the_coach_can_be_changed_and_are_remembered(upcard):
    upcard("--terminal", typed="tables\n3\ncoach\ncount\n")
    out = upcard("--terminal").out
    assert out.startswith("Upcard: Classic")
    assert "Running count 0" in out
    practice = upcard("--terminal", "--cards", "10 6", typed="?\n").out
    assert practice.startswith("Upcard: Classic")
    assert "2 to 6 count +1" in practice


def test_the_count_is_checked_every_five_rounds(upcard):
    options = ["--coach", "count", "--count-check"]
    out = play(upcard, "vegas", "A 5 K 8 " * 5, *["5"] * 5, "many", "-5", options=options)
    assert out.count("Running count") == 1
    assert "Right. Running count -5" in out


def test_a_practice_game_is_not_saved(upcard, home):
    play(upcard, "vegas", "A 9 K 9", "10")
    assert json.loads(upcard("stats", "--json").out)["rounds"] == 0
    assert not home.exists()


@pytest.mark.parametrize("typed", [b"", b"10\n", b"10", b"\xff\xfe\x00junk\n"])
def test_closed_input_quits_cleanly(typed):
    result = subprocess.run([*COMMAND, "--terminal"], input=typed, capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"Thanks for playing" in result.stdout


@pytest.mark.parametrize("arguments", [["--terminal"], ["deck"], ["stats"], ["--help"]])
def test_a_closed_pipe_leaves_cleanly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [*COMMAND, *arguments], input=b"10\n", stdout=writer, stderr=subprocess.PIPE, timeout=60
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("table", ["vegas", "explorer", "smart"])
def test_nothing_heavy_is_loaded_before_the_first_prompt(table):
    script = f"""
import sys
from upcard.cli import main
from upcard.terminal.screen import Quit, Screen
def ask(*_, **__):
    print(sorted({{"numpy", "PySide6", "numba", "matplotlib"}} & set(sys.modules)), file=sys.stderr)
    raise Quit
Screen.ask = ask
main(["--terminal", "--table", "{table}", "--seed", "1", "--coach", "count"])
"""
    result = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, input=""
    )
    assert result.stderr == "[]\n"
