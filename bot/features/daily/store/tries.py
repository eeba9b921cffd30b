"""Who plays the daily deal, and each one's single try a day."""

from hashlib import blake2s
from typing import NamedTuple

from bot.features.daily.store import deals
from bot.features.daily.store.deals import DayDeal
from bot.model.people import Person, PersonId
from bot.store.database import Reader, Transaction


class Try(NamedTuple):
    day: int
    player: int
    table: int
    actions: str  # so far, with spaces between
    ranked: bool
    margin: int | None  # None until it is finished


class Regular(NamedTuple):
    """Someone who has asked for the daily deal."""

    id: int
    streak: int
    last_day: int

    def streak_to(self, day: int) -> int:
        """Their streak, if that is the last day that they finished; else 0."""
        return self.streak if self.last_day == day else 0


async def regular(db: Reader, person: PersonId) -> Regular | None:
    rows = await db.read("SELECT id, streak, last_day FROM daily_players WHERE person = ?", (str(person),))
    return Regular(*rows[0]) if rows else None


async def name_in(db: Reader, community: int, person: PersonId) -> str | None:
    """The name under which a community's boards list the person, if they do."""
    rows = await db.read(
        "SELECT name FROM daily_players JOIN daily_members ON player = id WHERE person = ? AND community = ?",
        (str(person), community),
    )
    return rows[0][0] if rows else None


async def enlist(tx: Transaction, community: int, person: Person) -> None:
    await tx.write("INSERT OR IGNORE INTO daily_players (person) VALUES (?)", (str(person.id),))
    await tx.write(
        "INSERT OR REPLACE INTO daily_members SELECT ?, id, ? FROM daily_players WHERE person = ?",
        (community, person.name, str(person.id)),
    )


async def since(db: Reader, person: PersonId, day: int) -> dict[int, Try]:
    """The person's tries from that day on, by day."""
    rows = await db.read(
        "SELECT t.* FROM daily_players JOIN daily_tries t ON player = id WHERE person = ? AND day >= ?",
        (str(person), day),
    )
    return {row["day"]: Try(*row) for row in rows}


async def at_table(db: Reader, table: int) -> Try | None:
    rows = await db.read("SELECT * FROM daily_tries WHERE table_id = ?", (table,))
    return Try(*rows[0]) if rows else None


async def any_since(db: Reader, day: int) -> bool:
    return bool(await db.read("SELECT 1 FROM daily_tries WHERE day >= ? LIMIT 1", (day,)))


async def counts(db: Reader, table: int) -> bool:
    """Whether the try at a table would be ranked if it were finished now."""
    sql = (
        "SELECT 1 FROM daily_tries JOIN daily_deals USING (day) WHERE table_id = ? AND ranked AND NOT closed"
    )
    return bool(await db.read(sql, (table,)))


async def last_finished(db: Reader, player: int, count: int) -> list[tuple[Try, float]]:
    """The newest finished tries whose tables are still kept, each with when it ended."""
    rows = await db.read(
        "SELECT t.*, ended_at FROM daily_tries t CROSS JOIN tables ON id = table_id"
        " WHERE player = ? AND margin IS NOT NULL ORDER BY day DESC LIMIT ?",
        (player, count),
    )
    return [(Try(*row[:-1]), row[-1]) for row in rows]


async def days_played(db: Reader, player: int) -> int:
    ((days,),) = await db.read(
        "SELECT (SELECT coalesce(sum(days), 0) FROM daily_months WHERE player = :player) + count(*)"
        " FROM daily_tries CROSS JOIN daily_deals USING (day)"
        " WHERE player = :player AND margin IS NOT NULL AND ranked AND NOT closed",
        {"player": player},
    )
    return int(days)


async def seat(tx: Transaction, dealt: DayDeal, person: PersonId, table: int) -> None:
    """Begin the try, or move it to a new table. It is ranked unless they may have seen the deal before."""
    await tx.write(
        "INSERT INTO daily_tries SELECT day, id, :table, '',"
        " NOT exposed AND NOT EXISTS (SELECT 1 FROM daily_spent WHERE day = :day AND mark = :mark), NULL"
        " FROM daily_players, daily_deals WHERE person = :person AND day = :day"
        " ON CONFLICT (day, player) DO UPDATE SET table_id = :table",
        {"day": dealt.day, "table": table, "person": str(person), "mark": _mark(dealt, person)},
    )
    if not dealt.closed:
        await _note_seen(tx, dealt, person)


async def unrank_unfinished(tx: Transaction) -> None:
    await tx.write("UPDATE daily_tries SET ranked = 0 WHERE margin IS NULL")


async def note_actions(tx: Transaction, table: int, actions: str) -> None:
    await tx.write("UPDATE daily_tries SET actions = ? WHERE table_id = ?", (actions, table))


async def finish(tx: Transaction, table: int, margin: int) -> None:
    """Store a try's margin. Until its day closes it adds to the streak and, if ranked, joins the field."""
    still_open = "EXISTS (SELECT 1 FROM daily_deals d WHERE d.day = daily_tries.day AND NOT closed)"
    rows = await tx.read(
        f"UPDATE daily_tries SET margin = ?, actions = '', ranked = ranked AND {still_open}"
        f" WHERE table_id = ? AND margin IS NULL RETURNING day, player, ranked, {still_open}",
        (margin, table),
    )
    for day, player, ranked, in_time in rows:
        if ranked:
            await tx.write(
                "INSERT INTO daily_margins VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET tries = tries + 1",
                (day, margin),
            )
        if in_time:
            await tx.write(
                "UPDATE daily_players SET streak = iif(last_day = :day - 1, streak + 1, 1), last_day = :day"
                " WHERE id = :player AND last_day < :day",
                {"day": day, "player": player},
            )


async def erase(tx: Transaction, person: PersonId) -> None:
    for dealt in await deals.still_open(tx):
        if dealt.day in await since(tx, person, dealt.day):
            await _note_seen(tx, dealt, person)
    await tx.write("DELETE FROM daily_players WHERE person = ?", (str(person),))


async def _note_seen(tx: Transaction, dealt: DayDeal, person: PersonId) -> None:
    """Keep a digest that outlives `forget` and a restore, so that neither gives a second ranked try."""
    await tx.write("INSERT OR IGNORE INTO daily_spent VALUES (?, ?)", (dealt.day, _mark(dealt, person)))


def _mark(dealt: DayDeal, person: PersonId) -> bytes:
    return blake2s(f"{dealt.seed} {person}".encode(), digest_size=16).digest()
