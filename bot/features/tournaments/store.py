"""Tournaments, with their entrants and pairings."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict, astuple, replace
from typing import Any

from bot.features.tournaments.model import (
    CalledOff,
    Decision,
    Entrant,
    Format,
    MatchScore,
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
from bot.store.moving import CommunityMove
from bot.store.places import AT_PLACE, COMMUNITY, parameters, place_from
from engine.modes import Mode
from engine.rules import HouseRule

_PLACE = "c.platform, c.external, coalesce(channel, c.external), topic, c.owner IS NOT NULL"
_AT_PLACE = f"{COMMUNITY}, nullif(:channel, :external), :topic"
# The fields of a `Tournament` that change, and are stored as they are.
_PLAIN = (
    *("stake", "undated_since", "name", "swiss_rounds", "match_days", "code", "zone", "planned_at"),
    *("starts_at", "asked_time", "missed_weeks", "round_ends_at", "held_since", "held_before", "champion"),
)
_FLAGS = ("weekly", "chat_lost", "restored", "by_moderator")


async def load(db: Reader, number: int) -> Tournament | None:
    # One statement, so that the parts are read at the same moment.
    rows = await db.read(
        f"""
        SELECT t.*, json_array({_PLACE}) AS place,
            (SELECT json_group_array(json_array(e.id, player, e.stake, wish, checked_in, team, out, here_at,
                    batch, e.person, e.name, e.language, e.community, use_name, alias, {_PLACE}))
                FROM entrants e LEFT JOIN communities c ON c.id = e.community LEFT JOIN people USING (person)
                WHERE tournament = t.id) AS entrant_rows,
            (SELECT json_group_array(json_array(round, slot, home, away, table_id, replayed, decision,
                    winner, margin, json(score), interruptions))
                FROM pairings WHERE tournament = t.id) AS pairing_rows
        FROM tournaments t JOIN communities c ON c.id = t.community WHERE t.id = ?
        """,
        (number,),
    )
    if not rows:
        return None
    (row,) = rows
    plain: dict[str, Any] = {name: row[name] for name in _PLAIN} | {name: bool(row[name]) for name in _FLAGS}
    return Tournament(
        id=number,
        community=row["community"],
        place=place_from(*json.loads(row["place"])),
        language=row["language"],
        organiser=PersonId.parse(row["organiser"]) if row["organiser"] else None,
        format=Format(row["format"]),
        options=_options(**json.loads(row["options"])),
        ended_at=row["ended_at"],
        status=TournamentStatus(row["status"]),
        called_off=row["called_off"] and CalledOff(row["called_off"]),
        entrants=tuple(map(_entrant, sorted(json.loads(row["entrant_rows"])))),
        pairings=tuple(map(_pairing, sorted(json.loads(row["pairing_rows"])))),
        **plain,
    )


def _options(mode: str, room: str, pace: str, house: list[str], **plain: Any) -> Options:
    rules = frozenset(map(HouseRule, house))
    return Options(mode=Mode(mode), room=Room(room), pace=Pace(pace), house=rules, **plain)


def _entrant(columns: list[Any]) -> Entrant:
    number, player, stake, wish, checked_in, team, out, here_at, batch, *who = columns
    person, name, language, community, use_name, alias, *place = who
    seat = Seat(
        person=PersonId.parse(person) if person else None,
        name=name,
        place=place_from(*place) if community else None,
        language=language,
        community=community or 0,
        choices=Choices(None if use_name is None else bool(use_name), alias or ""),
    )
    return Entrant(
        number, seat, player, stake, wish, bool(checked_in), team, out and Out(out), here_at, batch
    )


def _pairing(columns: list[Any]) -> Pairing:
    number, slot, home, away, table, replayed, decision, winner, margin, score, interruptions = columns
    result = (decision and Decision(decision), winner, margin, score and MatchScore(*score))
    return Pairing(number, slot, home, away, table, bool(replayed), *result, interruptions)


def _columns(t: Tournament) -> dict[str, Any]:
    columns = {name: getattr(t, name) for name in (*_PLAIN, *_FLAGS, "status", "called_off")}
    return columns | {"organiser": t.organiser and str(t.organiser)}


async def insert(tx: Transaction, t: Tournament) -> Tournament:
    """Store a new tournament, and return it with its id."""
    options = json.dumps(asdict(t.options) | {"house": sorted(t.options.house)})
    values = _columns(t) | {"language": t.language, "format": t.format, "options": options}
    (row,) = await tx.read(
        f"INSERT INTO tournaments (community, channel, topic, {', '.join(values)})"
        f" VALUES ({_AT_PLACE}, {', '.join(f':{name}' for name in values)}) RETURNING id",
        parameters(t.place) | values,
    )
    return replace(t, id=row["id"])


async def update(tx: Transaction, before: Tournament, after: Tournament, now: float) -> None:
    """Store a change, writing only what differs. A new entrant has the id 0."""
    if (values := _columns(after)) != _columns(before):
        await tx.write(
            f"UPDATE tournaments SET {', '.join(f'{name} = :{name}' for name in values)},"
            " ended_at = coalesce(ended_at, :ended_at) WHERE id = :id",
            values | {"ended_at": now if after.over else None, "id": after.id},
        )
    for number in {e.id for e in before.entrants} - {e.id for e in after.entrants}:
        await tx.write("DELETE FROM entrants WHERE id = ?", (number,))
    stored = {*before.entrants, *before.pairings}
    for entrant in (entrant for entrant in after.entrants if entrant not in stored):
        await tx.write(
            "INSERT OR REPLACE INTO entrants VALUES (nullif(:id, 0), :tournament, :person, :name,"
            f" {_AT_PLACE}, :language, :player, :stake, :wish, :checked_in, :team, :out, :here_at, :batch)",
            _entrant_row(entrant) | {"tournament": after.id},
        )
    for pairing in (pairing for pairing in after.pairings if pairing not in stored):
        *plain, score, interruptions = astuple(pairing)
        await tx.write(
            "INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (after.id, *plain, score and json.dumps(score), interruptions),
        )


def _entrant_row(entrant: Entrant) -> dict[str, Any]:
    seat, names = (
        entrant.seat,
        ("id", "player", "stake", "wish", "checked_in", "team", "out", "here_at", "batch"),
    )
    who = {"person": seat.person and str(seat.person), "name": seat.name, "language": seat.language}
    return parameters(seat.place) | who | {name: getattr(entrant, name) for name in names}


async def _ids(db: Reader, sql: str, *values: object) -> list[int]:
    return [row[0] for row in await db.read(sql, values)]


async def live_in(db: Reader, community: int) -> list[int]:
    """The live tournaments that a community holds or has an entrant in, newest first."""
    return await _ids(
        db,
        "SELECT id FROM tournaments WHERE ended_at IS NULL"
        " AND (community = ? OR id IN (SELECT tournament FROM entrants WHERE community = ?))"
        " ORDER BY id DESC",
        *(community, community),
    )


async def unfinished(db: Reader) -> list[int]:
    """The tournaments that are not over, or still have a table to close."""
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


async def live_with(db: Reader, person: PersonId) -> list[int]:
    return await _ids(
        db,
        "SELECT id FROM tournaments WHERE ended_at IS NULL"
        " AND (organiser = ? OR id IN (SELECT tournament FROM entrants WHERE person = ?)) ORDER BY id DESC",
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
    """How many live tables of any kind the place's channel shows."""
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


async def kinds_in_play(db: Reader, person: PersonId, besides: int) -> set[str]:
    """The kinds of the tables, other than slow ones, at which a person is playing now."""
    rows = await db.read(
        "SELECT kind FROM seats CROSS JOIN tables ON id = table_id"
        " WHERE person = ? AND presence = 'here' AND ending IS NULL AND pace != 'slow' AND id != ?",
        (str(person), besides),
    )
    return {row[0] for row in rows}


async def is_refused(db: Reader, place: Place, subjects: Mapping[str, range]) -> bool:
    """Whether a chat is refusing a bulletin of one of these kinds, with a subject in that kind's range."""
    sql = f"SELECT kind, subject FROM bulletins WHERE {AT_PLACE} AND shown < version AND refusals > 0"
    return any(subject in subjects.get(kind, ()) for kind, subject in await db.read(sql, parameters(place)))


async def erase_ended_before(tx: Transaction, moment: float, bulletins: Collection[str]) -> None:
    """Erase old tournaments with their bulletins of these kinds, whose messages stay."""
    erased = await _ids(tx, "DELETE FROM tournaments WHERE ended_at <= ? RETURNING id", moment)
    rows = ((kind, number) for kind in bulletins for number in erased)
    await tx.write_many("DELETE FROM bulletins WHERE kind = ? AND subject = ?", rows)


async def move(tx: Transaction, move: CommunityMove) -> None:
    for table in ("tournaments", "entrants"):
        await move.rows(tx, table, has_channel=True)
    await move.rows(tx, "tournament_pairs")
    for table in ("entrants", "trophies"):
        await move.player_rows(tx, table)
