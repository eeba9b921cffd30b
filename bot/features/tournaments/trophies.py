"""The tournaments that a player has won."""

from typing import NamedTuple

from bot.store.database import Reader, Transaction


class Trophy(NamedTuple):
    tournament: int
    mode: str
    format: str
    entrants: int  # players, or pairs
    won_at: float


async def award(tx: Transaction, player: int, trophy: Trophy) -> None:
    await tx.write("INSERT INTO trophies VALUES (?, ?, ?, ?, ?, ?)", (player, *trophy))


async def of(db: Reader, player: int) -> list[Trophy]:
    """Newest first."""
    sql = f"SELECT {', '.join(Trophy._fields)} FROM trophies WHERE player = ? ORDER BY won_at DESC"
    return [Trophy(*row) for row in await db.read(sql, (player,))]
