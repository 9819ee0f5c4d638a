import random
from collections import Counter
from itertools import permutations

import pytest

from upcard import Card, Deck, InputError, Rules, Table
from upcard.cards import Rank, Suit, parse_cards, parse_ranks


def test_a_new_deck_is_in_order(upcard):
    lines = upcard("deck").out.splitlines()
    assert (len(set(lines)), lines[0], lines[-1]) == (52, "Ace of Hearts", "King of Spades")
    assert lines[11] == "Queen of Hearts"


def test_a_seed_repeats_a_shuffle_and_no_seed_does_not(upcard):
    first, second = (upcard("deck", "--shuffle", "--seed", 0).out for _ in range(2))
    assert first == second != upcard("deck").out
    assert sorted(first.splitlines()) == sorted(upcard("deck").out.splitlines())
    assert upcard("deck", "--shuffle").out != upcard("deck", "--shuffle").out


def test_drawing_goes_from_the_top_until_the_deck_is_empty():
    deck = Deck()
    assert list(Deck()) == [deck.draw() for _ in range(52)]
    with pytest.raises(IndexError, match="empty"):
        deck.draw()


@pytest.mark.parametrize("text", ["10H", "10h", "TH", "th", "10♥", "t♡", " 10♥\ufe0f "])
def test_a_card_is_read_however_it_is_written(text):
    assert Card.parse(text) == Card(Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize("text", ["", "H", "1H", "11S", "AX", "10", "A S", "\x1b[2J"])
def test_a_bad_card_is_refused(text):
    with pytest.raises(InputError) as error:
        Card.parse(text)
    assert str(error.value).isprintable()


def test_lists_take_commas_and_missing_suits():
    assert parse_ranks("a, 10 kd,T") == [Rank.ACE, Rank.TEN, Rank.KING, Rank.TEN]
    assert list(map(str, parse_cards("A A AH A"))) == ["AD", "AC", "AH", "AS"]


@pytest.mark.parametrize("text", ["AS AS", "A A A A A", "A A A A AS"])
def test_a_deck_has_only_so_many_of_a_card(text):
    with pytest.raises(InputError, match="Too many copies of A"):
        parse_cards(text)


def test_every_card_is_equally_likely_in_every_place():
    shuffles, rng, counts = 5200, random.Random(1), Counter()
    for _ in range(shuffles):
        deck = Deck()
        deck.shuffle(rng)
        counts.update(enumerate(map(id, deck)))
    expected = shuffles / 52
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    # The mean is 52 * 51 and the deviation about 74. Swapping with any card scores over 6,000.
    assert len(counts) == 52 * 52
    assert abs(chi_square - 52 * 51) < 4 * 74


def test_every_order_of_four_cards_is_equally_likely():
    rng, counts = random.Random(2), Counter()
    for _ in range(4800):
        deck = Deck()
        deck.shuffle(rng)
        counts["".join(card.suit.value for card in deck if card.rank is Rank.ACE)] += 1
    assert set(counts) == set(map("".join, permutations("HDCS")))
    assert sum((count - 200) ** 2 / 200 for count in counts.values()) < 49.7  # 23 df, p = 0.001


def test_unseeded_shuffles_ask_the_operating_system(monkeypatch):
    asked = []
    real = random.SystemRandom.getrandbits
    monkeypatch.setattr(
        random.SystemRandom, "getrandbits", lambda self, n: asked.append(n) or real(self, n)
    )
    Table(Rules.load("explorer")).deal()
    assert len(asked) >= 51
