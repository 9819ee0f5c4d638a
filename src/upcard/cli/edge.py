"""``upcard edge``: a table's exact value, under best play or under a chart."""

import argparse
import time

from upcard.cli.options import add_json_option, add_table_options, chosen_rules, print_json
from upcard.odds import WrongCell, best_chart, edge, wrong_cells
from upcard.strategy.chart import column_name
from upcard.strategy.chart_files import read_chart


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    add_table_options(parser)
    parser.add_argument(
        "--strategy",
        action="append",
        metavar="FILE",
        help="play by this chart, and list its wrong cells; repeat for a chart in several files",
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    """Print the edge, and for a chart its costliest wrong cells."""
    rules = chosen_rules(args)
    chart = read_chart(args.strategy, rules) if args.strategy else None
    start = time.perf_counter()
    ev = edge(rules, chart)
    edges, details, wrong = {"best play": ev}, {}, []
    if chart:
        basic, best = edge(rules, best_chart(rules)), edge(rules)
        wrong = wrong_cells(rules, chart)
        edges = {"this chart": ev, "best chart": basic, "best play": best}
        details = {"best_chart_ev": basic, "best_ev": best, "wrong_cells": [*map(_cell, wrong)]}
    seconds = time.perf_counter() - start
    if args.json:
        print_json({"ev": ev, "seconds": seconds} | details)
        return
    from upcard.terminal.console import text_console
    from upcard.terminal.odds import print_edges, print_table_heading, print_wrong_cells

    console = text_console()
    print_table_heading(console, rules)
    print_edges(console, rules, edges)
    if chart:
        print_wrong_cells(console, wrong)
    console.print(f"\nWorked out exactly in {seconds:.2f} s.")


def _cell(wrong: WrongCell) -> dict[str, object]:
    row, up = wrong.cell
    place = {"hand": str(row), "up": column_name(up)}
    return {**place, "play": wrong.play, "best": wrong.best, "cost": wrong.cost}
