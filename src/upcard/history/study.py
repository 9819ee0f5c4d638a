"""What the trainer remembers, and what it learns from play at the table."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime

from upcard.history.store import Store
from upcard.rules import Rules


@dataclass(frozen=True)
class CardMemory:
    """One flash card's record. Times are seconds since 1970."""

    streak: int = 0
    asked: int = 0
    missed: int = 0
    asked_at: float = 0.0
    due_at: float = 0.0


@dataclass(frozen=True)
class TableRecord:
    """How one cell has been played at the table, whenever ``advised`` was the right action."""

    cell: str
    advised: str
    played: int
    mistakes: int
    cost: float
    """The mistakes' costs added up, each as a share of its bet."""
    last_mistake_at: float


def card_memories(store: Store, strategy: str) -> dict[str, CardMemory]:
    """Every card of a strategy that has been asked."""
    with store.reading():
        rows = store.rows(
            "SELECT card, streak, asked, missed, asked_at, due_at FROM flash_cards "
            "WHERE strategy = ?",
            [strategy],
        )
        return {row[0]: CardMemory(*map(int, row[1:4]), *map(float, row[4:])) for row in rows}


def save_card(store: Store, strategy: str, card: str, memory: CardMemory) -> None:
    """Replace a card's record."""
    store.insert("flash_cards", strategy=strategy, card=card, **asdict(memory))


def log_answer(store: Store, when: datetime, kind: str, *, correct: bool) -> None:
    """Note one answer in a drill."""
    store.insert("drills", played_at=when.isoformat(timespec="seconds"), kind=kind, correct=correct)


def table_records(store: Store, counts: Callable[[Rules], bool]) -> list[TableRecord]:
    """The player's decisions at every table for which ``counts`` is true."""
    with store.reading():
        rule_sets = [
            rule_set
            for rule_set, settings in store.rows("SELECT id, settings FROM rule_sets")
            if counts(Rules.from_settings(json.loads(settings)))
        ]
        rows = store.rows(
            "SELECT cell, advised, count(*), sum(cost > 0), total(cost), "
            "  coalesce(max(CASE WHEN cost > 0 THEN 0 + strftime('%s', played_at) END), 0) "
            "FROM decisions JOIN rounds ON rounds.id = round_id "
            f"WHERE rule_set_id IN ({', '.join('?' * len(rule_sets))}) GROUP BY cell, advised",
            rule_sets,
        )
    return [TableRecord(*row) for row in rows]
