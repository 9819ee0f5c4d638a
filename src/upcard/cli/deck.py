"""``upcard deck``: the 52 cards by name."""

import argparse
import random

from upcard.cards import Deck
from upcard.cli.options import add_json_option, add_seed_option, print_json


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    parser.add_argument("--shuffle", action="store_true", help="shuffle the deck first")
    add_seed_option(parser)
    add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    """Print the deck from the top down."""
    deck = Deck()
    if args.shuffle:
        deck.shuffle(None if args.seed is None else random.Random(args.seed))
    names = [card.name for card in deck]
    if args.json:
        print_json(names)
    else:
        print("\n".join(names))
