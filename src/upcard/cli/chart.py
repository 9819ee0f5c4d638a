"""``upcard chart``: a table's basic strategy, on the screen or in a file."""

import argparse

from upcard.cli.options import add_json_option, add_table_options, chosen_rules, print_json
from upcard.files import file_label
from upcard.odds import best_chart
from upcard.strategy.chart import column_name
from upcard.strategy.chart_export import export_chart
from upcard.strategy.chart_files import chart_csv, check_output


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    add_table_options(parser)
    parser.add_argument(
        "--output",
        metavar="FILE",
        help="save as .csv, or as a page to print: .pdf, .png or .svg; - prints the CSV",
    )
    add_json_option(parser)


def run(args: argparse.Namespace) -> None:
    """Show the chart, or save it."""
    rules = chosen_rules(args)
    chart = best_chart(rules)
    if args.output not in (None, "-"):
        check_output(args.output, [args.table])
        export_chart(chart, rules, args.output)
    if args.json:
        rows: dict[str, dict[str, str]] = {}
        for (row, up), play in chart.cells.items():
            rows.setdefault(str(row), {})[column_name(up)] = play
        print_json(rows)
    elif args.output == "-":
        print(chart_csv(chart), end="")
    elif args.output:
        print(f"Saved {file_label(args.output)}.")
    else:
        from upcard.terminal.chart import ChartView
        from upcard.terminal.console import text_console
        from upcard.terminal.odds import print_table_heading

        console = text_console()
        print_table_heading(console, rules)
        console.print()
        console.print(ChartView(chart))
