"""``upcard odds``: the exact value of each action for a hand."""

import argparse
from functools import partial

from upcard.cards import Rank, parse_cards, parse_face, parse_ranks, split_cards
from upcard.cli.options import (
    add_json_option,
    add_table_options,
    chosen_rules,
    count_of,
    print_json,
)
from upcard.errors import InputError
from upcard.odds import HandOdds, InsuranceOdds, hand_odds, insurance_odds
from upcard.rules import Rules, rank_value, value_symbol


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    add_cards = partial(parser.add_argument, nargs="+", action="extend", metavar="CARDS")
    add_cards("--hand", required=True, help='your cards, such as "10 6"')
    parser.add_argument("--up", metavar="CARD", help="the dealer's upcard, if the table shows one")
    add_cards("--removed", default=[], help="other cards gone from the shoe")
    parser.add_argument(
        "--hands",
        type=count_of,
        default=1,
        metavar="N",
        help="after a split, how many hands you hold; put the card that was split first in "
        "--hand, and the other hands' cards in --removed",
    )
    add_table_options(parser)
    add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    """Print the value of every legal action, with the dealer's chances."""
    rules = chosen_rules(args)
    hand, up, removed = _cards(rules, args)
    odds = hand_odds(rules, hand, up, removed, hands=args.hands)
    if removed.count(hand[0]) < args.hands - 1:
        raise InputError(
            f"Each split hand has one of the {value_symbol(hand[0])}s that were split. "
            "Put the other hands' cards in --removed."
        )
    offered = up is not None and rules.offers_insurance(up) and (len(hand), args.hands) == (2, 1)
    insurance = insurance_odds(rules, hand + removed) if offered else None
    if args.json:
        print_json(_to_json(odds, insurance))
        return
    from upcard.terminal.console import text_console
    from upcard.terminal.odds import print_hand, print_insurance, print_table_heading

    console = text_console()
    print_table_heading(console, rules)
    if removed:
        console.print(f"Other cards gone: {len(removed)} of {rules.shoe_size}.")
    print_hand(console, rules, hand, up, odds)
    if insurance:
        print_insurance(console, insurance)


def _cards(rules: Rules, args: argparse.Namespace) -> tuple[list[int], int | None, list[int]]:
    texts = " ".join(args.hand), args.up or "", " ".join(args.removed)
    hand, shown, removed = ([rank_value(rank) for rank in parse_ranks(text)] for text in texts)
    if not rules.shows_upcard and shown:
        raise InputError("Both dealer cards are hidden at this table, so leave out --up.")
    if rules.shows_upcard and len(shown) != 1:
        raise InputError("Give the dealer's one upcard with --up, as in --up 10.")
    # A bare 10 stands for any card of that value. Every other card has to be in the shoe.
    named = [word for word in split_cards(" ".join(texts)) if parse_face(word) != (Rank.TEN, None)]
    parse_cards(named, rules.decks)
    return hand, shown[0] if shown else None, removed


def _to_json(odds: HandOdds, insurance: InsuranceOdds | None) -> dict[str, object]:
    dealer = {str(total): chance for total, chance in odds.dealer.totals.items()}
    result: dict[str, object] = {
        "ev": dict(odds.ev),
        "best": odds.best,
        "dealer": dealer | {"blackjack": odds.dealer.blackjack, "bust": odds.dealer.bust},
        "bust_on_hit": odds.bust_on_hit,
    }
    if insurance:
        result["insurance"] = {"chance": insurance.chance, "ev": insurance.ev}
    return result
