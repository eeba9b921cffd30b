"""Each day's deal, and how the field scored."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from bot.fixed_deals.opponent import AnswerTable
from bot.fixed_deals.playing import read_deal, written_deal
from bot.store.database import Reader, Row, Transaction
from engine.players import Level
from engine.state import Deal

ANSWERS = AnswerTable("daily_answers", "day", "daily_deals")


class DayDeal(NamedTuple):
    day: int
    deal: Deal
    seed: str
    computers: Mapping[Level, int]  # each level's margin; empty until they have played
    closed: bool


def _day_deal(row: Row) -> DayDeal:
    computers = {Level(level): margin for level, margin in json.loads(row["computers"] or "{}").items()}
    return DayDeal(row["day"], read_deal(row["record"]), row["seed"], computers, bool(row["closed"]))


async def find(db: Reader, day: int) -> DayDeal | None:
    rows = await db.read("SELECT * FROM daily_deals WHERE day = ?", (day,))
    return _day_deal(rows[0]) if rows else None


async def still_open(db: Reader) -> list[DayDeal]:
    return [
        _day_deal(row) for row in await db.read("SELECT * FROM daily_deals WHERE NOT closed ORDER BY day")
    ]


async def add(tx: Transaction, day: int, deal: Deal, seed: str) -> None:
    sql = "INSERT INTO daily_deals (day, record, seed) VALUES (?, ?, ?)"
    await tx.write(sql, (day, written_deal(deal), seed))


async def withdraw(tx: Transaction, day: int) -> bool:
    """Delete a deal that nobody has begun. Returns whether it did."""
    sql = (
        "DELETE FROM daily_deals WHERE day = :day AND NOT EXISTS (SELECT 1 FROM daily_tries WHERE day = :day)"
        " RETURNING day"
    )
    return bool(await tx.read(sql, {"day": day}))


async def note_computers(tx: Transaction, day: int, margins: Mapping[Level, int]) -> None:
    await tx.write("UPDATE daily_deals SET computers = ? WHERE day = ?", (json.dumps(margins), day))


async def margins(db: Reader, day: int) -> dict[int, int]:
    """How many people have finished with each margin."""
    rows = await db.read("SELECT margin, tries FROM daily_margins WHERE day = ?", (day,))
    return {row[0]: row[1] for row in rows}


async def mark_exposed(tx: Transaction, day: int) -> None:
    await tx.write("UPDATE daily_deals SET exposed = 1 WHERE day = ?", (day,))


async def close(tx: Transaction, day: int, month: int, shares: Mapping[int, int]) -> None:
    """Add the day to its month's totals. `shares` is by margin."""
    await tx.write(
        "WITH shares (margin, share) AS MATERIALIZED"
        " (SELECT CAST(key AS INTEGER), value FROM json_each(:shares))"
        " INSERT INTO daily_months SELECT :month, player, share, 1"
        " FROM daily_tries CROSS JOIN shares USING (margin) WHERE day = :day AND ranked"
        " ON CONFLICT DO UPDATE SET total = total + excluded.total, days = days + 1",
        {"day": day, "month": month, "shares": json.dumps(shares)},
    )
    await tx.write("UPDATE daily_deals SET closed = 1 WHERE day = ?", (day,))
    await tx.write("DELETE FROM daily_spent WHERE day = ?", (day,))
    await tx.write("DELETE FROM daily_answers WHERE day < ?", (day,))


async def erase_before(tx: Transaction, day: int) -> None:
    await tx.write("DELETE FROM daily_tries WHERE day < ?", (day,))
    await tx.write("DELETE FROM daily_deals WHERE day < ? AND closed", (day,))
