"""The queue's tickets."""

from dataclasses import replace

from bot.features.queue.model import Line, Ticket, TicketStage
from bot.model.options import Pace
from bot.model.people import PersonId
from bot.store.database import Reader, Row, Transaction
from bot.store.places import AT_PLACE, PLACE, parameters, place_from
from engine.modes import Mode

_SELECT = (
    f"SELECT {PLACE}, t.id, person, name, community, t.language, t.mode, t.pace, rating, stage, since,"
    " seen_at, stage_at, offered, told_of_other FROM tickets t JOIN communities c ON c.id = community"
)
_LIVE = "stage IN ('waiting', 'asked')"  # to the letter as in the index


async def live_in(db: Reader, line: Line) -> list[Ticket]:
    """A line's live tickets, the oldest first."""
    rows = await db.read(f"{_SELECT} WHERE t.mode = ? AND t.pace = ? AND {_LIVE} ORDER BY t.id", line)
    return [_ticket(row) for row in rows]


async def lines_in_use(db: Reader) -> list[Line]:
    rows = await db.read(f"SELECT DISTINCT mode, pace FROM tickets WHERE {_LIVE}")
    return [Line(Mode(mode), Pace(pace)) for mode, pace in rows]


async def ended(db: Reader) -> list[Ticket]:
    return [_ticket(row) for row in await db.read(f"{_SELECT} WHERE NOT {_LIVE}")]


async def of_person(db: Reader, person: PersonId) -> Ticket | None:
    return next(map(_ticket, await db.read(f"{_SELECT} WHERE person = ?", (str(person),))), None)


async def add(tx: Transaction, ticket: Ticket) -> Ticket:
    (row,) = await tx.read(
        "INSERT INTO tickets"
        " (person, name, community, channel, topic, language, mode, pace, rating, stage, since, seen_at,"
        " stage_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        (
            *(str(ticket.person), ticket.name, ticket.community, ticket.place.channel, ticket.place.topic),
            *(ticket.language, *ticket.line, ticket.rating, ticket.stage),
            *(ticket.since, ticket.seen_at, ticket.stage_at),
        ),
    )
    return replace(ticket, id=row["id"])


async def save(tx: Transaction, ticket: Ticket) -> None:
    await tx.write(
        "UPDATE tickets SET stage = ?, seen_at = ?, stage_at = ?, offered = ?, told_of_other = ?"
        " WHERE id = ?",
        (ticket.stage, ticket.seen_at, ticket.stage_at, ticket.offered, ticket.told_of_other, ticket.id),
    )


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM tickets WHERE person = ?", (str(person),))


async def call_unsent(db: Reader, kind: str, ticket: Ticket) -> bool:
    """Whether this call is stored, and no chat has taken it yet."""
    sql = "SELECT max(shown) = 0 FROM bulletins WHERE kind = ? AND subject = ?"
    return bool((await db.read(sql, (kind, ticket.id)))[0][0])


async def call_refused(db: Reader, kind: str, ticket: Ticket) -> bool:
    """Whether the ticket's own chat refused this call at the last try."""
    sql = f"SELECT 1 FROM bulletins WHERE kind = :kind AND subject = :ticket AND refusals AND {AT_PLACE}"
    return bool(await db.read(sql, parameters(ticket.place) | {"kind": kind, "ticket": ticket.id}))


async def bot_is_in(db: Reader, community: int) -> bool:
    return bool(await db.read("SELECT 1 FROM communities WHERE id = ? AND left_at IS NULL", (community,)))


async def fast_table_of(db: Reader, person: PersonId, *, besides: int) -> int | None:
    """The person's lobby or match with people, in any chat, that needs them within minutes."""
    rows = await db.read(
        "SELECT id FROM seats CROSS JOIN tables ON id = table_id"
        " WHERE person = ? AND presence != 'left' AND ending IS NULL AND pace != 'slow' AND id != ?"
        " AND (NOT EXISTS (SELECT 1 FROM hands h WHERE h.table_id = id)"
        " OR (SELECT count(*) FROM seats s WHERE s.table_id = id AND s.level IS NULL) > 1)",
        (str(person), besides),
    )
    return int(rows[0]["id"]) if rows else None


def _ticket(row: Row) -> Ticket:
    return Ticket(
        id=row["id"],
        person=PersonId.parse(row["person"]),
        name=row["name"],
        place=place_from(*row[:5]),
        community=row["community"],
        language=row["language"],
        line=Line(Mode(row["mode"]), Pace(row["pace"])),
        rating=row["rating"],
        since=row["since"],
        seen_at=row["seen_at"],
        stage_at=row["stage_at"],
        stage=TicketStage(row["stage"]),
        offered=bool(row["offered"]),
        told_of_other=bool(row["told_of_other"]),
    )
