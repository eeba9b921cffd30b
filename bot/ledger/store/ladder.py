"""How high each player has climbed, and what they have won there today."""

from typing import NamedTuple

from bot.model.people import PersonId
from bot.store.database import Reader, Transaction


class Climber(NamedTuple):
    points: int
    chips: int
    rung: int  # the highest won, from 1
    winnings: int  # today, less the losses


async def climber(db: Reader, community: int, person: PersonId, day: int) -> Climber | None:
    """None for someone who has no standing there."""
    rows = await db.read(
        "SELECT points, chips, coalesce(rung, 0), iif(day = ?, winnings, 0)"
        " FROM players LEFT JOIN ladder ON player = id WHERE person = ? AND community = ?",
        (day, str(person), community),
    )
    return Climber(*rows[0]) if rows else None


async def highest_rung(db: Reader, player: int) -> int:
    rows = await db.read("SELECT rung FROM ladder WHERE player = ?", (player,))
    return int(rows[0][0]) if rows else 0


async def note_win(tx: Transaction, community: int, person: PersonId, rung: int) -> None:
    await tx.write(
        "INSERT INTO ladder (player, rung) SELECT id, ? FROM players WHERE person = ? AND community = ?"
        " ON CONFLICT DO UPDATE SET rung = max(rung, excluded.rung)",
        (rung, str(person), community),
    )


async def winnings(db: Reader, player: int, day: int) -> int:
    rows = await db.read("SELECT winnings FROM ladder WHERE player = ? AND day = ?", (player, day))
    return int(rows[0][0]) if rows else 0


async def note_winnings(tx: Transaction, player: int, day: int, amount: int) -> None:
    await tx.write(
        "INSERT INTO ladder (player, day, winnings) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET day = excluded.day, winnings = excluded.winnings",
        (player, day, amount),
    )
