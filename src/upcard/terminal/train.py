"""Drills and the mastery map in a terminal."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from upcard.rules import Action
from upcard.strategy.chart import Cell, column_name, table_columns, table_rows
from upcard.terminal.screen import ACTIONS, Choice, Quit, Screen

if TYPE_CHECKING:
    from upcard.coach.drill import Drill, Question
    from upcard.coach.trainer import Trainer

# A mark as well as a colour, so that the map reads without colour.
_MARKS = {
    "new": (".", "dim"),
    "weak": ("X", "bold red"),
    "learning": ("o", "yellow"),
    "mastered": ("#", "green"),
}


def run_drill(drill: Drill, screen: Screen, seconds_a_card: float) -> None:
    """Ask a drill's questions until they run out or the player leaves."""
    last_note = ""
    with suppress(Quit, KeyboardInterrupt):
        while question := drill.question:
            screen.say()
            note = question.note if question.hand or question.note != last_note else ""
            last_note = question.note
            screen.say(
                f"{drill.asked + 1} of {drill.asked + drill.remaining}. {note}".strip(), "dim"
            )
            feedback = drill.answer(_ask(question, screen, seconds_a_card))
            screen.say(feedback.text, "green" if feedback.correct else "red")
    screen.say()
    screen.say(drill.summary, "bold")


def ask_count(screen: Screen, prompt: str, *, optional: bool = False) -> int | None:
    """Ask for a whole number with a sign. If it is ``optional``, Enter gives ``None``."""
    while True:
        answer = screen.ask(prompt + " (Enter to skip)" * optional).replace("−", "-")
        if re.fullmatch(r"[+-]?\d{1,4}", answer):
            return int(answer)
        if optional and not answer:
            return None
        screen.say("Type a whole number, such as 3, 0 or -2, or q to quit.", "red")


def show_mastery(trainer: Trainer, screen: Screen) -> None:
    """Print the chart with a mark for how well each cell is known."""
    cards, columns = trainer.cards(), table_columns(trainer.rules)
    kind = ""
    for row in table_rows(trainer.rules):
        known = [cards.get(Cell(row, up)) for up in columns]
        if any(known):
            if row.kind != kind:  # each block has its own heading, as the first may scroll off
                kind = row.kind
                screen.say(" " * 8 + "".join(f"{column_name(up):>4}" for up in columns), "bold")
            marks = [_MARKS[card.mastery] if card else (" ", "") for card in known]
            screen.say_parts(
                [(f"{row.words:<8}", "bold"), *((f"{m:>4}", style) for m, style in marks)]
            )
    screen.say_parts([(f"{mark} {name}   ", style) for name, (mark, style) in _MARKS.items()])


def _ask(question: Question, screen: Screen, seconds_a_card: float) -> Action | int:
    if question.flash:
        screen.choose(
            f"{len(question.flash)} cards. Ready?", [Choice("go", "g", ("y", "yes"))], "go"
        )
        screen.flash(question.flash, seconds_a_card)
    if question.tray:
        screen.show_tray(*question.tray)
    if question.hand:
        screen.show_hand(question.hand, question.total, question.up)
    if question.actions:
        return Action(screen.choose(question.prompt, [ACTIONS[a] for a in question.actions]))
    return ask_count(screen, question.prompt) or 0
