"""The game that each lesson prepares for, and the hands that each person has reviewed."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.model.options import Options
from bot.model.people import PersonId
from bot.store.database import Reader, Transaction
from engine.players.teaching import SlipKind

HANDS_KEPT = 30  # for each person, the latest played


class ReviewedHand(NamedTuple):
    choices: int
    slips: Sequence[SlipKind]


async def add_lesson(tx: Transaction, table: int, game: Options) -> None:
    await tx.write("INSERT INTO lessons (table_id, game) VALUES (?, ?)", (table, json.dumps(game.words)))


async def game_of_lesson(db: Reader, table: int) -> Options | None:
    rows = await db.read("SELECT game FROM lessons WHERE table_id = ?", (table,))
    return Options.from_words(json.loads(rows[0]["game"])) if rows else None


async def is_reviewed(db: Reader, person: PersonId, table: int, hand: int) -> bool:
    sql = "SELECT 1 FROM reviewed_hands WHERE person = ? AND table_id = ? AND hand = ?"
    return bool(await db.read(sql, (str(person), table, hand)))


async def add_reviewed(tx: Transaction, person: PersonId, table: int, hand: int, found: ReviewedHand) -> None:
    """Store a review's count. It goes by the seat, so nothing is stored of someone forgotten meanwhile."""
    await tx.write(
        "INSERT OR IGNORE INTO reviewed_hands (person, table_id, hand, choices, slips)"
        " SELECT person, table_id, ?, ?, ? FROM seats WHERE table_id = ? AND person = ?",
        (hand, found.choices, json.dumps(found.slips), table, str(person)),
    )
    await tx.write(
        "DELETE FROM reviewed_hands WHERE person = :person AND (table_id, hand) NOT IN (SELECT table_id, hand"
        " FROM reviewed_hands WHERE person = :person ORDER BY table_id DESC, hand DESC LIMIT :kept)",
        {"person": str(person), "kept": HANDS_KEPT},
    )


async def reviewed_by(db: Reader, person: PersonId) -> list[ReviewedHand]:
    """The hands that a person has reviewed, in the order in which they were played."""
    sql = "SELECT choices, slips FROM reviewed_hands WHERE person = ? ORDER BY table_id, hand"
    rows = await db.read(sql, (str(person),))
    return [ReviewedHand(choices, [*map(SlipKind, json.loads(slips))]) for choices, slips in rows]


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM reviewed_hands WHERE person = ?", (str(person),))
