"""War, the children's card game, built on ``upcard.cards`` alone.

Run it with ``python examples/war.py [SEED]``.
"""

import random
import sys
from collections import deque

from upcard.cards import Card, Deck, Rank

MOST_BATTLES = 500  # some deals go round in circles


def strength(card: Card) -> int:
    """Aces are high in War."""
    return Rank.KING + 1 if card.rank is Rank.ACE else card.rank


def battle(north: deque[Card], south: deque[Card]) -> str:
    """Turn up a card each. The higher takes both; a tie stakes three more each and goes again."""
    stake: list[Card] = []
    while north and south:
        first, second = north.popleft(), south.popleft()
        stake += [first, second]
        if strength(first) != strength(second):
            name, winner = (
                ("North", north) if strength(first) > strength(second) else ("South", south)
            )
            winner.extend(stake)
            return f"{first.name} against {second.name}: {name} takes {len(stake)} cards."
        for pile in (north, south):
            stake += [pile.popleft() for _ in range(min(3, len(pile) - 1))]
    (north or south).extend(stake)
    return "A player runs out of cards in the middle of a war."


def main() -> None:
    """Deal half the deck each, and play until one side has it all."""
    deck = Deck()
    deck.shuffle(random.Random(sys.argv[1]) if len(sys.argv) > 1 else None)
    north, south = (deque(deck.draw() for _ in range(26)) for _ in range(2))
    for _ in range(MOST_BATTLES):
        if north and south:
            print(battle(north, south))
    print(f"North ends with {len(north)} cards and South with {len(south)}.")


if __name__ == "__main__":
    main()
