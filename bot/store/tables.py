"""Tables, with their seats, displays and hands."""

import json
from collections.abc import Callable, Collection
from typing import Any

from bot.model.kinds import Kind
from bot.model.options import Options, Pace
from bot.model.people import PersonId
from bot.model.progress import Ending
from bot.model.rooms import Room
from bot.model.table import OPEN_CLUB, Seat, Table
from bot.model.views import Display
from bot.runtime.clock import DAY
from bot.store import seats as seat_rows
from bot.store.database import Reader, Row, Transaction
from bot.store.places import AT_PLACE, COMMUNITY, PLACE, parameters, place_from
from engine.match import Match
from engine.modes import Mode
from engine.record import replay, to_record
from engine.rules import HouseRule


class CorruptTable(Exception):
    """A stored table that makes no sense. The text names the kind of fault, and never a card."""


async def load(db: Reader, table: int, kind_named: Callable[[str], Kind] = Kind) -> Table | None:
    # One statement, so that the parts are read at the same moment.
    rows = await db.read(
        f"""
        SELECT t.*,
            (SELECT json_group_array(json_array({seat_rows.COLUMNS}))
                FROM seats s LEFT JOIN communities c ON c.id = s.community WHERE table_id = t.id
            ) AS seat_rows,
            (SELECT json_group_array(json_array(d.rowid, d.language, paused, {PLACE}))
                FROM displays d JOIN communities c ON c.id = d.community WHERE table_id = t.id
            ) AS display_rows,
            (SELECT json_group_array(json_array(number, CAST(record AS TEXT)))
                FROM hands WHERE table_id = t.id) AS hand_rows
        FROM tables t
        WHERE t.id = ? AND t.ending IS NOT 'set_aside'
        """,
        (table,),
    )
    try:
        return _table(rows[0], kind_named(rows[0]["kind"])) if rows else None
    except (ValueError, TypeError, LookupError) as error:
        raise CorruptTable(type(error).__name__) from None


def _table(row: Row, kind: Kind) -> Table:
    options = Options(
        Mode(row["mode"]),
        row["players"],
        int(row["hands"]),
        bool(row["tute"]),
        Room(row["room"]),
        Pace(row["pace"]),
        frozenset(map(HouseRule, json.loads(row["house"]))),
    )
    seats: list[Seat | None] = [None] * options.rules.players
    for number, *columns in json.loads(row["seat_rows"]):
        seats[number] = seat_rows.seat_from(columns)
    displays = tuple(
        Display(place_from(*place), language, bool(paused))
        for _, language, paused, *place in sorted(json.loads(row["display_rows"]))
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
        options=options,
        seats=tuple(seats),
        host=_person(row["host"]),
        displays=displays,
        match=match,
        ending=Ending(row["ending"]) if row["ending"] else None,
        deadline=None if row["ending"] else float(row["deadline"]),
        hinted=bool(row["hinted"]),
        invited=tuple(map(_person, json.loads(row["invited"]))),
        follows=row["follows"],
        stood_in=tuple(map(int, json.loads(row["stood_in"]))),
        kind=kind,
        event=row["event"],
        code=row["code"],
        reminded=int(row["reminded"]),
        removed=tuple(map(PersonId.parse, json.loads(row["removed"]))),
        patience_left=row["patience_left"],
    )


def _person(stored: str | None) -> PersonId | None:
    return PersonId.parse(stored) if stored else None


def _columns(table: Table) -> dict[str, Any]:
    options = table.options
    return {
        "community": table.community,
        "platforms": sorted(table.platforms),
        "waits_on": table.waits_on,
        "mode": options.mode,
        "players": options.players,
        "hands": options.hands,
        "tute": options.tute,
        "room": options.room,
        "pace": options.pace,
        "host": table.host and str(table.host),
        "ending": table.ending,
        "deadline": table.deadline,
        "hinted": table.hinted,
        "invited": [person and str(person) for person in table.invited],
        "follows": table.follows,
        "stood_in": list(table.stood_in),
        "house": sorted(options.house),
        "kind": table.kind.name,
        "event": table.event,
        "code": table.code,
        "reminded": table.reminded,
        "removed": list(map(str, table.removed)),
        "patience_left": table.patience_left,
        "lead": DAY if table.automatic_card else table.reminder_lead,
    }


def _stored(values: dict[str, Any]) -> dict[str, Any]:
    return {column: json.dumps(v) if isinstance(v, list) else v for column, v in values.items()}


async def insert(tx: Transaction, table: Table, now: float) -> int:
    """Store a new table, and return its id."""
    values = _stored(_columns(table)) | {"armed_at": now}
    marks = ", ".join(f":{column}" for column in values)
    (row,) = await tx.read(f"INSERT INTO tables ({', '.join(values)}) VALUES ({marks}) RETURNING id", values)
    await seat_rows.write(tx, row["id"], table.seats)
    await _write_displays(tx, row["id"], (), table.displays)
    await _write_hands(tx, row["id"], table, 1)
    return int(row["id"])


async def update(tx: Transaction, before: Table, after: Table, now: float) -> None:
    """Store a table's change, writing only what differs."""
    old = _columns(before)
    values = _stored({column: value for column, value in _columns(after).items() if value != old[column]})
    if "deadline" in values:
        values["armed_at"] = now
    if "ending" in values:
        values["ended_at"] = now
    if values:
        settings = ", ".join(f"{column} = :{column}" for column in values)
        await tx.write(f"UPDATE tables SET {settings} WHERE id = :id", values | {"id": after.id})
    if after.seats != before.seats:
        await tx.write("DELETE FROM seats WHERE table_id = ?", (after.id,))
        await seat_rows.write(tx, after.id, after.seats)
    if after.displays != before.displays:
        await _write_displays(tx, after.id, before.displays, after.displays)
    if after.match is not before.match:
        await _write_hands(tx, after.id, after, before.hand_number)


async def _write_displays(
    tx: Transaction, table: int, before: tuple[Display, ...], after: tuple[Display, ...]
) -> None:
    """Store a table's displays. One that stays keeps its row, which holds where its messages are."""
    for place in {display.place for display in before} - {display.place for display in after}:
        sql = f"DELETE FROM displays WHERE table_id = :table AND {AT_PLACE}"
        await tx.write(sql, parameters(place) | {"table": table})
    for display in after:
        await tx.write(
            "INSERT INTO displays (table_id, community, channel, topic, language, paused)"
            f" VALUES (:table, {COMMUNITY}, :channel, :topic, :language, :paused)"
            " ON CONFLICT DO UPDATE SET paused = :paused",
            parameters(display.place)
            | {"table": table, "language": display.language, "paused": display.paused},
        )


async def _write_hands(tx: Transaction, table_id: int, table: Table, first: int) -> None:
    """Write the hands from the one numbered `first`."""
    for number, hand in enumerate(table.match.hands[first - 1 :] if table.match else (), first):
        record = json.dumps(to_record(hand), separators=(",", ":"))
        await tx.write("INSERT OR REPLACE INTO hands VALUES (?, ?, ?)", (table_id, number, record))


async def set_aside(tx: Transaction, table: int, now: float) -> None:
    """Close a table that can't be read. Its rows stay, for whoever wants to look into it."""
    sql = "UPDATE tables SET ending = 'set_aside', ended_at = ?, cleared = 1 WHERE id = ?"
    await tx.write(sql, (now, table))


async def is_set_aside(db: Reader, table: int) -> bool:
    return bool(await db.read("SELECT 1 FROM tables WHERE id = ? AND ending = 'set_aside'", (table,)))


async def give_back_downtime(tx: Transaction, platform: str, alive_at: float, now: float) -> dict[int, float]:
    """Move each deadline on by the time since the bot was last known to run. Returns when each is due."""
    rows = await tx.read(
        "UPDATE tables SET deadline = deadline + :now - max(:alive, armed_at),"
        " armed_at = armed_at + :now - max(:alive, armed_at)"
        " WHERE ending IS NULL AND waits_on = :platform RETURNING id,"
        " CAST(coalesce(deadline, 0) - lead AS REAL)",
        {"platform": platform, "alive": alive_at, "now": now},
    )
    return {row[0]: row[1] for row in rows}


async def waiting_elsewhere(db: Reader, platform: str, running: Collection[str]) -> list[int]:
    """The tables on this platform that wait for a player on one that is not running."""
    rows = await db.read(
        "SELECT id, waits_on FROM tables WHERE NOT cleared AND ending IS NULL"
        " AND waits_on NOT IN ('', :platform) AND instr(platforms, json_quote(:platform))",
        {"platform": platform},
    )
    return [number for number, waits_on in rows if waits_on not in running]


async def stake_played_for(db: Reader, table: int) -> int:
    """Each player's stake in a match that has been settled."""
    rows = await db.read("SELECT stake FROM matches WHERE table_id = ?", (table,))
    return int(rows[0][0]) if rows else 0


async def by_code(db: Reader, code: str) -> int | None:
    rows = await db.read("SELECT id FROM tables WHERE code = ?", (code,))
    return rows[0]["id"] if rows else None


async def last_in_open_club(db: Reader, person: PersonId, most: int) -> list[int]:
    rows = await db.read(
        "SELECT id FROM seats s CROSS JOIN tables t ON id = table_id"
        " WHERE person = ? AND t.community = ? AND ending IS NOT NULL ORDER BY id DESC LIMIT ?",
        (str(person), OPEN_CLUB, most),
    )
    return [row["id"] for row in rows]


async def erase_person(tx: Transaction, person: PersonId) -> None:
    who = {"person": str(person), "quoted": json.dumps(str(person))}
    await tx.write(
        "UPDATE seats SET person = NULL, name = '', choices = '{}', community = NULL, channel = NULL,"
        " topic = NULL, home = NULL, said = NULL, next_card = NULL"
        " WHERE person = :person",
        who,
    )
    await tx.write("DELETE FROM windows WHERE person = :person", who)
    await tx.write("UPDATE tables SET host = NULL WHERE host = :person", who)
    await tx.write("UPDATE tables SET invited = '[]' WHERE instr(invited, :quoted)", who)
    await tx.write(
        "UPDATE tables SET removed ="
        " (SELECT json_group_array(value) FROM json_each(removed) WHERE value != :person)"
        " WHERE instr(removed, :quoted)",
        who,
    )


async def erase_ended_before(tx: Transaction, moment: float) -> int:
    return len(await tx.read("DELETE FROM tables WHERE ended_at < ? RETURNING id", (moment,)))
