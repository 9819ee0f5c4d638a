"""Strategy flash cards: one for each cell of the chart, spaced over days, costliest first."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from upcard.coach.examples import example_hands
from upcard.coach.situation import INSURANCE
from upcard.history.store import Store
from upcard.history.study import CardMemory, TableRecord, card_memories, save_card, table_records
from upcard.odds import best_chart, cell_values, insurance_odds
from upcard.rules import ACE, Action, Rules
from upcard.strategy.chart import Cell, Row

DAYS_BETWEEN = (0, 1, 3, 7, 16, 35, 90)
"""How long a card rests, by its streak of right answers."""
MASTERED_STREAK = 3
MASTERED_AT_THE_TABLE = 10
"""This many decisions at the table, with no mistake, also master a cell."""

INSURANCE_CELL = Cell(Row("I", 0), ACE)
"""Stands for the insurance question, which is a card too but has no place on the chart."""

_NOT_STRATEGY = ("reshuffle", "betting", "min_bet", "max_bet", "blackjack_pays", "insurance")
_NEAR_SURRENDER = 0.08
# With no answers to go on, a close call is assumed to be missed half the time, and a clear one
# (standing on 20) hardly ever. That guess weighs as much as two answers.
_CLEAR_MARGIN, _GUESS_WEIGHT = 0.15, 2


class Mastery(StrEnum):
    """How well a cell is known."""

    NEW = "new"
    WEAK = "weak"
    LEARNING = "learning"
    MASTERED = "mastered"


@dataclass(frozen=True)
class FlashCard:
    """A cell, what it is worth knowing, and how the player has done with it."""

    cell: Cell
    frequency: float
    """How often the cell comes up, a round."""
    margin: float
    """What the second-best action gives up, as a share of the bet."""
    near_surrender: bool
    memory: CardMemory
    at_table: tuple[TableRecord, ...]

    @property
    def name(self) -> str:
        """What the saved play calls it."""
        return INSURANCE if self.cell == INSURANCE_CELL else str(self.cell)

    @property
    def answers(self) -> int:
        """How often it has been answered, in drills and at the table."""
        return self.memory.asked + sum(record.played for record in self.at_table)

    @property
    def misses(self) -> int:
        """How many of those answers were wrong."""
        return self.memory.missed + sum(record.mistakes for record in self.at_table)

    @property
    def missed_at_table(self) -> bool:
        """Whether there has been a mistake at the table since the card was last asked."""
        return any(record.last_mistake_at > self.memory.asked_at for record in self.at_table)

    @property
    def priority(self) -> float:
        """How often it comes up × what an error costs × how often the player makes one."""
        mistakes = sum(record.mistakes for record in self.at_table)
        cost = sum(record.cost for record in self.at_table) / mistakes if mistakes else self.margin
        guess = math.exp(-self.margin / _CLEAR_MARGIN) / 2
        miss_rate = (self.misses + _GUESS_WEIGHT * guess) / (self.answers + _GUESS_WEIGHT)
        return self.frequency * cost * miss_rate

    @property
    def mastery(self) -> Mastery:
        """Where the card stands."""
        if not self.answers:
            return Mastery.NEW
        if self.missed_at_table or (self.memory.asked and not self.memory.streak):
            return Mastery.WEAK
        flawless = not self.misses and self.answers >= MASTERED_AT_THE_TABLE
        mastered = flawless or self.memory.streak >= MASTERED_STREAK
        return Mastery.MASTERED if mastered else Mastery.LEARNING

    def is_due(self, now: datetime) -> bool:
        """Whether it is time to ask. A card that has never been asked is always due."""
        return self.missed_at_table or self.memory.due_at <= now.timestamp()

    def belongs_to(self, group: str) -> bool:
        """Whether it is one of the ``hard``, ``soft``, ``pairs`` or ``surrender`` cards."""
        if group == "surrender":
            return self.near_surrender
        return self.cell.row.kind == group[0].upper()


def strategy_name(rules: Rules) -> str:
    """Names the rules that shape a chart. Tables that differ only in stakes share their cards."""
    changes = Rules().differences(rules)
    return json.dumps({k: v for k, v in changes.items() if k not in _NOT_STRATEGY}, sort_keys=True)


def load_cards(store: Store, rules: Rules) -> list[FlashCard]:
    """Every card of a table's chart, with the player's record."""
    name, chart = strategy_name(rules), best_chart(rules)
    memories = card_memories(store, name)
    records = defaultdict(list)
    for record in table_records(store, lambda other: strategy_name(other) == name):
        records[record.cell].append(record)
    cards = []
    for cell, values in cell_values(rules).items():
        if cell.row not in example_hands(rules):
            continue
        best, second = sorted(values.ev.values(), reverse=True)[:2]
        surrender = values.ev.get(Action.SURRENDER, -math.inf)
        # Missing a play that only the count calls for says nothing about knowing the chart.
        by_chart = [r for r in records[str(cell)] if r.advised in chart.cells[cell].actions]
        memory = memories.get(str(cell), CardMemory())
        near = surrender > best - _NEAR_SURRENDER
        cards.append(
            FlashCard(cell, values.frequency, best - second, near, memory, tuple(by_chart))
        )
    declined = tuple(r for r in records[INSURANCE] if r.advised == Action.DECLINE)
    if rules.insurance and any(record.mistakes for record in declined):
        frequency, margin = rules.full_shoe[ACE - 1] / rules.shoe_size, -insurance_odds(rules).ev
        memory = memories.get(INSURANCE, CardMemory())
        cards.append(FlashCard(INSURANCE_CELL, frequency, margin, False, memory, declined))
    return cards


def in_order(cards: list[FlashCard], now: datetime) -> list[FlashCard]:
    """Mistakes made at the table, then cards that are due, then new ones, then the soonest due."""

    def place(card: FlashCard) -> tuple[int, float]:
        if card.missed_at_table:
            return 0, -card.priority
        if card.is_due(now):
            return (1 if card.memory.asked else 2), -card.priority
        return 3, card.memory.due_at

    return sorted(cards, key=place)


def remember(store: Store, rules: Rules, card: FlashCard, now: datetime, *, correct: bool) -> None:
    """Save an answer, and set the day on which the card comes back."""
    name = strategy_name(rules)
    old = card_memories(store, name).get(card.name, CardMemory())
    relapsed = card.missed_at_table and old == card.memory
    if not correct:
        streak = 0
    elif relapsed:
        streak = 1
    elif not old.asked:
        streak = 2  # known at first sight
    else:
        streak = old.streak + (old.due_at <= now.timestamp())  # asking early proves nothing new
    due_at = old.due_at
    if streak != old.streak or relapsed or not streak:
        midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
        due_at = (
            midnight + timedelta(DAYS_BETWEEN[min(streak, len(DAYS_BETWEEN) - 1)])
        ).timestamp()
    memory = CardMemory(streak, old.asked + 1, old.missed + (not correct), now.timestamp(), due_at)
    save_card(store, name, card.name, memory)
