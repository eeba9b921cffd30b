"""Tournaments, with their entrants and pairings."""

import json
from collections.abc import Collection
from dataclasses import asdict, astuple, replace
from typing import Any

from bot.features.tournaments.model import (
    CalledOff,
    Decision,
    Entrant,
    Format,
    Out,
    Pairing,
    Tournament,
    TournamentStatus,
)
from bot.model.options import Options, Pace
from bot.model.people import Choices, PersonId, Place
from bot.model.rooms import Room
from bot.model.table import Seat
from bot.store.database import Reader, Transaction
from bot.store.places import COMMUNITY, parameters, place_from
from engine.modes import Mode
from engine.rules import HouseRule

_PLACE = "c.platform, c.external, coalesce(channel, c.external), topic, c.owner IS NOT NULL"
_AT_PLACE = f"{COMMUNITY}, nullif(:channel, :external), :topic"


async def load(db: Reader, number: int) -> Tournament | None:
    # One statement, so that the parts are read at the same moment.
    rows = await db.read(
        f"""
        SELECT t.*, json_array({_PLACE}) AS place,
            (SELECT json_group_array(json_array(e.id, player, e.stake, wish, checked_in, team, out,
                    e.person, name, e.language, e.community, use_name, alias, {_PLACE}))
                FROM entrants e LEFT JOIN communities c ON c.id = e.community LEFT JOIN people USING (person)
                WHERE tournament = t.id) AS entrant_rows,
            (SELECT json_group_array(
                    json_array(round, slot, home, away, table_id, replayed, decision, winner, margin))
                FROM pairings WHERE tournament = t.id) AS pairing_rows
        FROM tournaments t JOIN communities c ON c.id = t.community WHERE t.id = ?
        """,
        (number,),
    )
    if not rows:
        return None
    (row,) = rows
    return Tournament(
        id=number,
        community=row["community"],
        place=place_from(*json.loads(row["place"])),
        language=row["language"],
        organiser=PersonId.parse(row["organiser"]) if row["organiser"] else None,
        format=Format(row["format"]),
        options=_options(**json.loads(row["options"])),
        stake=row["stake"],
        opened_at=row["opened_at"],
        status=TournamentStatus(row["status"]),
        starts_at=row["starts_at"],
        code=row["code"],
        champion=row["champion"],
        called_off=row["called_off"] and CalledOff(row["called_off"]),
        entrants=tuple(map(_entrant, sorted(json.loads(row["entrant_rows"])))),
        pairings=tuple(map(_pairing, sorted(json.loads(row["pairing_rows"])))),
    )


def _options(mode: str, room: str, pace: str, house: list[str], **plain: Any) -> Options:
    rules = frozenset(map(HouseRule, house))
    return Options(mode=Mode(mode), room=Room(room), pace=Pace(pace), house=rules, **plain)


def _entrant(columns: list[Any]) -> Entrant:
    number, player, stake, wish, checked_in, team, out, *who = columns
    person, name, language, community, use_name, alias, *place = who
    seat = Seat(
        person=PersonId.parse(person) if person else None,
        name=name,
        place=place_from(*place) if community else None,
        language=language,
        community=community or 0,
        choices=Choices(None if use_name is None else bool(use_name), alias or ""),
    )
    return Entrant(number, seat, player, stake, wish, bool(checked_in), team, out and Out(out))


def _pairing(columns: list[Any]) -> Pairing:
    number, slot, home, away, table, replayed, decision, winner, margin = columns
    decided = decision and Decision(decision)
    return Pairing(number, slot, home, away, table, bool(replayed), decided, winner, margin)


async def insert(tx: Transaction, t: Tournament) -> Tournament:
    """Returns it with its id."""
    options = json.dumps(asdict(t.options) | {"house": sorted(t.options.house)})
    values = {"organiser": str(t.organiser), "format": t.format, "options": options, "stake": t.stake}
    (row,) = await tx.read(
        "INSERT INTO tournaments"
        " (community, channel, topic, language, organiser, format, options, stake, status, opened_at)"
        f" VALUES ({_AT_PLACE}, :language, :organiser, :format, :options, :stake, :status, :now)"
        " RETURNING id",
        parameters(t.place) | values | {"language": t.language, "status": t.status, "now": t.opened_at},
    )
    return replace(t, id=row["id"])


async def update(tx: Transaction, before: Tournament, after: Tournament, now: float) -> None:
    """Writes only what differs. A new entrant has the id 0."""
    if replace(after, entrants=before.entrants, pairings=before.pairings) != before:
        await tx.write(
            "UPDATE tournaments SET organiser = ?, status = ?, starts_at = ?, code = ?, champion = ?,"
            " called_off = ?, ended_at = coalesce(ended_at, ?) WHERE id = ?",
            (
                *(after.organiser and str(after.organiser), after.status, after.starts_at, after.code),
                *(after.champion, after.called_off, now if after.over else None, after.id),
            ),
        )
    for number in {e.id for e in before.entrants} - {e.id for e in after.entrants}:
        await tx.write("DELETE FROM entrants WHERE id = ?", (number,))
    stored = {*before.entrants, *before.pairings}
    for entrant in (entrant for entrant in after.entrants if entrant not in stored):
        await tx.write(
            "INSERT OR REPLACE INTO entrants VALUES (nullif(:id, 0), :tournament, :person, :name,"
            f" {_AT_PLACE}, :language, :player, :stake, :wish, :checked_in, :team, :out)",
            _entrant_row(entrant) | {"tournament": after.id},
        )
    for pairing in (pairing for pairing in after.pairings if pairing not in stored):
        sql = "INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
        await tx.write(sql, (after.id, *astuple(pairing)))


def _entrant_row(entrant: Entrant) -> dict[str, Any]:
    seat = entrant.seat
    own = {name: getattr(entrant, name) for name in ("id", "player", "stake", "wish", "checked_in", "team")}
    who = {"person": seat.person and str(seat.person), "name": seat.name, "language": seat.language}
    return parameters(seat.place) | own | who | {"out": entrant.out}


async def _ids(db: Reader, sql: str, *values: object) -> list[int]:
    return [row[0] for row in await db.read(sql, values)]


async def live_in(db: Reader, community: int) -> list[int]:
    """Those held there, or with an entrant from there. Newest first."""
    return await _ids(
        db,
        "SELECT id FROM tournaments WHERE ended_at IS NULL"
        " AND (community = ? OR id IN (SELECT tournament FROM entrants WHERE community = ?))"
        " ORDER BY id DESC",
        *(community, community),
    )


async def unfinished(db: Reader) -> list[int]:
    """Those that are not over, or still have a table to close."""
    return await _ids(
        db,
        "SELECT id FROM tournaments WHERE ended_at IS NULL"
        " UNION SELECT event FROM tables WHERE NOT cleared AND ending IS NULL AND kind = 'tournament'",
    )


async def with_person(db: Reader, person: PersonId) -> list[int]:
    return await _ids(
        db,
        "SELECT tournament FROM entrants WHERE person = ?"
        " UNION SELECT id FROM tournaments WHERE organiser = ?",
        *(str(person), str(person)),
    )


async def with_code(db: Reader, code: str) -> int | None:
    return next(iter(await _ids(db, "SELECT id FROM tournaments WHERE code = ?", code)), None)


async def with_table(db: Reader, table: int) -> int | None:
    return next(iter(await _ids(db, "SELECT tournament FROM pairings WHERE table_id = ?", table)), None)


async def with_entrant(db: Reader, entrant: int) -> int | None:
    return next(iter(await _ids(db, "SELECT tournament FROM entrants WHERE id = ?", entrant)), None)


async def live_tables(db: Reader, tournament: int) -> list[int]:
    sql = "SELECT id FROM pairings JOIN tables ON id = table_id WHERE tournament = ? AND ending IS NULL"
    return await _ids(db, sql, tournament)


async def tables_showing(db: Reader, place: Place) -> int:
    """Of any kind, in the place's channel."""
    (row,) = await db.read(
        "SELECT count(*) FROM displays d JOIN tables ON id = table_id"
        f" WHERE ending IS NULL AND d.community = {COMMUNITY} AND channel = :channel",
        parameters(place),
    )
    return int(row[0])


async def keep_out(tx: Transaction, tournament: int, person: PersonId) -> None:
    await tx.write("INSERT OR IGNORE INTO kept_out_of_tournaments VALUES (?, ?)", (str(person), tournament))


async def is_kept_out(db: Reader, tournament: int, person: PersonId) -> bool:
    sql = "SELECT 1 FROM kept_out_of_tournaments WHERE person = ? AND tournament = ?"
    return bool(await db.read(sql, (str(person), tournament)))


async def erase_kept_out(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM kept_out_of_tournaments WHERE person = ?", (str(person),))


async def at_stake(db: Reader, player: int) -> int:
    """What a player has in the pots of tournaments that are not over."""
    (row,) = await db.read(
        "SELECT coalesce(sum(e.stake), 0) FROM entrants e JOIN tournaments t ON t.id = tournament"
        " WHERE player = ? AND ended_at IS NULL",
        (player,),
    )
    return int(row[0])


async def erase_ended_before(tx: Transaction, moment: float, bulletins: Collection[str]) -> None:
    """With their bulletins of these kinds, whose messages stay."""
    erased = await _ids(tx, "DELETE FROM tournaments WHERE ended_at <= ? RETURNING id", moment)
    rows = ((kind, number) for kind in bulletins for number in erased)
    await tx.write_many("DELETE FROM bulletins WHERE kind = ? AND subject = ?", rows)
