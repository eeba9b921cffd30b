"""How long one person may not challenge another again. Rows hold only digests, and outlast `forget`."""

from bot.model.people import PersonId
from bot.runtime.clock import DAY
from bot.store.avoided import mark_of
from bot.store.database import Reader, Transaction


async def note_sent(tx: Transaction, challenger: PersonId, rival: PersonId, now: float, until: float) -> None:
    row = (mark_of(rival, challenger), mark_of(challenger, challenger), now, until)
    await tx.write("INSERT OR REPLACE INTO duel_pauses VALUES (?, ?, ?, ?)", row)


async def set_end(tx: Transaction, challenger: PersonId, rival: PersonId, until: float) -> None:
    await tx.write("UPDATE duel_pauses SET until = ? WHERE mark = ?", (until, mark_of(rival, challenger)))


async def is_paused(db: Reader, challenger: PersonId, rival: PersonId, now: float) -> bool:
    sql = "SELECT 1 FROM duel_pauses WHERE mark = ? AND until > ?"
    return bool(await db.read(sql, (mark_of(rival, challenger), now)))


async def challenged_today(db: Reader, challenger: PersonId, now: float) -> int:
    """How many people this one has challenged in the last 24 hours."""
    sql = "SELECT count(*) FROM duel_pauses WHERE sender = ? AND sent_at > ?"
    ((count,),) = await db.read(sql, (mark_of(challenger, challenger), now - DAY))
    return int(count)


async def erase_expired(tx: Transaction, now: float) -> None:
    await tx.write("DELETE FROM duel_pauses WHERE until <= ? AND sent_at <= ?", (now, now - DAY))
