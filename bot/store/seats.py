"""A seat as a row."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from bot.model.people import Choices, PersonId
from bot.model.phrases import Phrase
from bot.model.progress import Presence
from bot.model.table import Seat
from bot.runtime.clock import DAY
from bot.store.database import Transaction
from bot.store.places import COMMUNITY, PLACE, parameters, place_from
from engine.cards import parse_card
from engine.players import Level

# For `seats s`, joined to its community as `c`.
COLUMNS = (
    "number, person, name, s.language, level, presence, misses, wants_end, coalesce(home, s.community),"
    f" choices, stake_agreed, said, said_at, next_card, {PLACE}"
)


def seat_from(columns: list[Any]) -> Seat:
    """Build a seat from the values of `COLUMNS` that follow its number."""
    person, name, language, level, presence, misses, wants_end, community, choices, *rest = columns
    stake_agreed, said, said_at, next_card, *place = rest
    return Seat(
        person=PersonId.parse(person) if person else None,
        name=name,
        place=place_from(*place) if place[0] else None,
        language=language,
        level=level and Level(level),
        presence=Presence(presence),
        misses=int(misses),
        wants_end=bool(wants_end),
        community=community or 0,
        choices=Choices(**json.loads(choices)),
        stake_agreed=stake_agreed,
        said=(Phrase(said), said_at) if said else None,
        next_card=parse_card(next_card) if next_card else None,
    )


async def write(tx: Transaction, table: int, seats: Sequence[Seat | None]) -> None:
    await tx.write_many(
        "INSERT INTO seats VALUES (:table, :number, :person, :name, :level, :presence, :misses, :wants_end,"
        f" {COMMUNITY}, :channel, :topic, :language, :choices, :stake_agreed, :said, :said_at, :next_card,"
        f" (SELECT id FROM communities WHERE id = :home AND id IS NOT {COMMUNITY}))",
        (_row(seat) | {"table": table, "number": number} for number, seat in enumerate(seats) if seat),
    )


async def copy_choices(tx: Transaction, person: PersonId, changed: Mapping[str, Any]) -> list[int]:
    """Copy the choices that a person has changed to each seat of theirs, and return those tables."""
    await tx.write(  # a card may now be due to play itself
        "UPDATE tables SET lead = ?"
        " WHERE ending IS NULL AND id IN (SELECT table_id FROM seats WHERE person = ?)",
        (DAY, str(person)),
    )
    sql = "UPDATE seats SET choices = json_patch(choices, ?) WHERE person = ? RETURNING table_id"
    return [row[0] for row in await tx.read(sql, (json.dumps(changed), str(person)))]


def _row(seat: Seat) -> dict[str, Any]:
    said, said_at = seat.said or (None, None)
    return parameters(seat.place) | {
        "person": seat.person and str(seat.person),
        "name": seat.name,
        "home": seat.community,
        "level": seat.level,
        "presence": seat.presence,
        "misses": seat.misses,
        "wants_end": seat.wants_end,
        "language": seat.language,
        "choices": json.dumps(asdict(seat.choices)),
        "stake_agreed": seat.stake_agreed,
        "said": said,
        "said_at": said_at,
        "next_card": seat.next_card and str(seat.next_card),
    }
