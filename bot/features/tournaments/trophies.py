"""The tournaments that a player has won."""

from typing import NamedTuple

from bot.language.words import Words
from bot.ledger.profiles import ProfilePart, ProfileQuery
from bot.store.database import Reader, Transaction


class Trophy(NamedTuple):
    tournament: int
    mode: str
    format: str
    entrants: int  # players, or pairs
    won_at: float


async def award(tx: Transaction, player: int, trophy: Trophy) -> None:
    await tx.write("INSERT INTO trophies VALUES (?, ?, ?, ?, ?, ?)", (player, *trophy))


async def take_back(tx: Transaction, tournament: int) -> None:
    await tx.write("DELETE FROM trophies WHERE tournament = ?", (tournament,))


async def on_profile(db: Reader, w: Words, query: ProfileQuery) -> ProfilePart:
    sql = "SELECT count(*) FROM trophies WHERE player = ?"
    won = sum([(await db.read(sql, (player.id,)))[0][0] for player in query.players])
    return ProfilePart(note=w.plural("🏆 {n} tournament won", "🏆 {n} tournaments won", won) if won else "")
