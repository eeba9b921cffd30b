"""The wins of each seat over a match and the rematches before it."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Reader, Transaction


class Series(NamedTuple):
    matches: int
    wins: tuple[int, ...]  # by seat


async def after(db: Reader, table: int) -> Series | None:
    """The series as it stood after a table; None until that table has a result."""
    rows = await db.read("SELECT matches, wins FROM series WHERE table_id = ? ORDER BY seat", (table,))
    return Series(rows[0]["matches"], tuple(row["wins"] for row in rows)) if rows else None


async def by_occupant(db: Reader, table: int) -> tuple[int, dict[str, int]]:
    """The matches so far, and the wins by each person's id or computer's name."""
    rows = await db.read(
        "SELECT matches, coalesce(person, name), wins FROM series"
        " JOIN seats ON seats.table_id = series.table_id AND number = seat WHERE series.table_id = ?",
        (table,),
    )
    return (rows[0][0] if rows else 0), {occupant: wins for _, occupant, wins in rows}


async def save(tx: Transaction, table: int, matches: int, wins: Sequence[int]) -> None:
    rows = ((table, seat, matches, count) for seat, count in enumerate(wins))
    await tx.write_many("INSERT OR REPLACE INTO series VALUES (?, ?, ?, ?)", rows)
