"""Tables, their seats and their hands."""

import json
from typing import Any, NamedTuple

from bot.language.words import LANGUAGES
from bot.model.people import Place
from bot.model.rooms import Room
from bot.model.table import Ending, Options, Pace, Presence, Seat, Table
from bot.store.database import Reader, Row, Transaction
from engine.match import Match
from engine.modes import Mode
from engine.players import Level
from engine.record import replay, to_record

_OF_PLATFORM = "community IN (SELECT id FROM communities WHERE platform = :platform)"


class CorruptTable(Exception):
    """A stored table that makes no sense. The text names the kind of fault, and never a card."""


class Listed(NamedTuple):
    id: int
    channel: str
    topic: str
    pace: str


async def load(db: Reader, table: int) -> Table | None:
    # One statement, so that the three parts are read at the same moment.
    rows = await db.read(
        """
        SELECT t.*, c.platform, c.external, c.owner,
            (SELECT json_group_array(json_array(number, person, name, level, presence, misses, wants_end))
                FROM seats WHERE table_id = t.id) AS seat_rows,
            (SELECT json_group_array(json_array(number, CAST(record AS TEXT)))
                FROM hands WHERE table_id = t.id) AS hand_rows
        FROM tables t JOIN communities c ON c.id = t.community
        WHERE t.id = ? AND t.ending IS NOT 'set_aside'
        """,
        (table,),
    )
    try:
        return _table(rows[0]) if rows else None
    except (ValueError, TypeError, LookupError) as error:
        raise CorruptTable(type(error).__name__) from None


def _table(row: Row) -> Table:
    options = Options(
        Mode(row["mode"]),
        row["players"],
        int(row["hands"]),
        bool(row["tute"]),
        Room(row["room"]),
        Pace(row["pace"]),
    )
    if options.players not in options.mode.player_counts:
        raise ValueError
    seats: list[Seat | None] = [None] * options.players
    for number, person, name, level, presence, misses, wants_end in json.loads(row["seat_rows"]):
        seats[number] = Seat(
            person, name, level and Level(level), Presence(presence), int(misses), bool(wants_end)
        )
    hands = tuple(replay(json.loads(record)) for _, record in sorted(json.loads(row["hand_rows"])))
    if hands and (None in seats or any((h.mode, h.players) != (options.mode, len(seats)) for h in hands)):
        raise ValueError
    match = Match(options.hands, hands) if hands else None
    if match and match.winners is not None and not row["ending"]:
        raise ValueError
    return Table(
        id=row["id"],
        community=row["community"],
        place=Place(row["platform"], row["external"], row["channel"], row["topic"], row["owner"] is not None),
        language=row["language"] if row["language"] in LANGUAGES else "en",
        options=options,
        seats=tuple(seats),
        host=row["host"],
        match=match,
        ending=Ending(row["ending"]) if row["ending"] else None,
        deadline=None if row["ending"] else float(row["deadline"]),
        paused=bool(row["paused"]),
        hinted=bool(row["hinted"]),
        invited=tuple(json.loads(row["invited"])),
        follows=row["follows"],
        stood_in=tuple(map(int, json.loads(row["stood_in"]))),
    )


def _columns(table: Table) -> dict[str, Any]:
    options = table.options
    return {
        "language": table.language,
        "mode": options.mode,
        "players": options.players,
        "hands": options.hands,
        "tute": options.tute,
        "room": options.room,
        "pace": options.pace,
        "host": table.host,
        "ending": table.ending,
        "deadline": table.deadline,
        "paused": table.paused,
        "hinted": table.hinted,
        "invited": json.dumps(table.invited),
        "follows": table.follows,
        "stood_in": json.dumps(table.stood_in),
    }


async def insert(tx: Transaction, table: Table, now: float) -> int:
    """Returns the new table's id."""
    place = table.place
    values = _columns(table) | {
        "community": table.community,
        "channel": place.channel,
        "topic": place.topic,
        "armed_at": now,
    }
    marks = ", ".join(f":{column}" for column in values)
    (row,) = await tx.read(f"INSERT INTO tables ({', '.join(values)}) VALUES ({marks}) RETURNING id", values)
    await _write_seats(tx, row["id"], table)
    await _write_hand(tx, row["id"], table)
    return int(row["id"])


async def update(tx: Transaction, before: Table, after: Table, now: float) -> None:
    """Writes only what differs."""
    old = _columns(before)
    values = {column: value for column, value in _columns(after).items() if value != old[column]}
    if "deadline" in values:
        values["armed_at"] = now
    if "ending" in values:
        values["ended_at"] = now
    if values:
        settings = ", ".join(f"{column} = :{column}" for column in values)
        await tx.write(f"UPDATE tables SET {settings} WHERE id = :id", values | {"id": after.id})
    if after.seats != before.seats:
        await tx.write("DELETE FROM seats WHERE table_id = ?", (after.id,))
        await _write_seats(tx, after.id, after)
    if after.match is not before.match:
        await _write_hand(tx, after.id, after)


async def _write_seats(tx: Transaction, table_id: int, table: Table) -> None:
    await tx.write_many(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (
            (table_id, number, s.person, s.name, s.level, s.presence, s.misses, s.wants_end)
            for number, s in enumerate(table.seats)
            if s is not None
        ),
    )


async def _write_hand(tx: Transaction, table_id: int, table: Table) -> None:
    if table.match:
        record = json.dumps(to_record(table.match.hand), separators=(",", ":"))
        await tx.write("INSERT OR REPLACE INTO hands VALUES (?, ?, ?)", (table_id, table.hand_number, record))


async def set_aside(tx: Transaction, table: int, now: float) -> None:
    """The rows stay as they are, for whoever wants to look into it."""
    sql = "UPDATE tables SET ending = 'set_aside', ended_at = ?, cleared = 1 WHERE id = ?"
    await tx.write(sql, (now, table))


async def is_set_aside(db: Reader, table: int) -> bool:
    return bool(await db.read("SELECT 1 FROM tables WHERE id = ? AND ending = 'set_aside'", (table,)))


async def live_in(db: Reader, community: int) -> list[Listed]:
    sql = "SELECT id, channel, topic, pace FROM tables WHERE community = ? AND ending IS NULL ORDER BY id"
    return [Listed(*row) for row in await db.read(sql, (community,))]


async def live_with(db: Reader, platform: str, person: str) -> list[int]:
    """The live tables where a person has a seat, even one that they have left. Newest first."""
    rows = await db.read(
        "SELECT t.id FROM seats s CROSS JOIN tables t ON t.id = s.table_id"
        " CROSS JOIN communities c ON c.id = t.community"
        " WHERE s.person = ? AND t.ending IS NULL AND c.platform = ? ORDER BY t.id DESC",
        (person, platform),
    )
    return [row["id"] for row in rows]


async def other_seat(db: Reader, table: Table, person: str) -> int | None:
    """Another live table in the same channel where this person sits."""
    rows = await db.read(
        "SELECT t.id FROM tables t CROSS JOIN seats s ON s.table_id = t.id"
        " WHERE t.community = ? AND t.ending IS NULL AND t.channel = ? AND t.topic = ? AND t.id != ?"
        " AND s.person = ? AND s.presence != 'left'",
        (table.community, table.place.channel, table.place.topic, table.id, person),
    )
    return rows[0]["id"] if rows else None


async def names_at(db: Reader, table: int) -> dict[str, str]:
    rows = await db.read("SELECT person, name FROM seats WHERE table_id = ? AND person IS NOT NULL", (table,))
    return {row["person"]: row["name"] for row in rows}


async def newest_rematch(db: Reader, table: int) -> int | None:
    (row,) = await db.read("SELECT max(id) FROM tables WHERE follows = ?", (table,))
    return None if row[0] is None else int(row[0])


async def count_live(db: Reader) -> dict[str, int]:
    rows = await db.read(
        "SELECT platform, count(*) FROM tables t JOIN communities c ON c.id = t.community"
        " WHERE NOT cleared AND ending IS NULL GROUP BY platform"
    )
    return {row[0]: row[1] for row in rows}


async def give_back_downtime(tx: Transaction, platform: str, alive_at: float, now: float) -> dict[int, float]:
    """Move each deadline on by the time since the bot was last known to run. Returns the deadlines."""
    rows = await tx.read(
        "UPDATE tables SET deadline = deadline + max(0, :now - max(:alive, armed_at)),"
        " armed_at = armed_at + max(0, :now - max(:alive, armed_at))"
        f" WHERE ending IS NULL AND {_OF_PLATFORM} RETURNING id, CAST(coalesce(deadline, 0) AS REAL)",
        {"platform": platform, "alive": alive_at, "now": now},
    )
    return {row[0]: row[1] for row in rows}


async def erase_person(tx: Transaction, platform: str, person: str) -> None:
    who = {"platform": platform, "person": person, "quoted": json.dumps(person)}
    theirs = f"person = :person AND table_id IN (SELECT id FROM tables WHERE {_OF_PLATFORM})"
    await tx.write(f"UPDATE seats SET person = NULL, name = '' WHERE {theirs}", who)
    await tx.write(f"DELETE FROM windows WHERE {theirs}", who)
    await tx.write(f"UPDATE tables SET host = NULL WHERE host = :person AND {_OF_PLATFORM}", who)
    await tx.write(f"UPDATE tables SET invited = '[]' WHERE instr(invited, :quoted) AND {_OF_PLATFORM}", who)


async def erase_ended_before(tx: Transaction, moment: float) -> int:
    return len(await tx.read("DELETE FROM tables WHERE ended_at < ? RETURNING id", (moment,)))
