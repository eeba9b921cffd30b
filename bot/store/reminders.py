"""Who has asked for reminders, and the private chat where they get them."""

from typing import NamedTuple

from bot.model.people import PersonId, Place
from bot.store.database import Reader, Transaction
from bot.store.places import COMMUNITY, PLACE, parameters, place_from

TURNED_ON = "reminders_on"  # the kind of bulletin that confirms it


class Reminders(NamedTuple):
    place: Place
    language: str
    refused: bool  # so they are off, and the person has yet to be told


async def find(db: Reader, person: PersonId) -> Reminders | None:
    rows = await db.read(
        f"SELECT r.language, refused, {PLACE} FROM reminders r JOIN communities c ON c.id = community"
        " WHERE person = ?",
        (str(person),),
    )
    return Reminders(place_from(*rows[0][2:]), rows[0][0], bool(rows[0][1])) if rows else None


async def turn_on(tx: Transaction, person: PersonId, place: Place, language: str) -> None:
    await tx.write(
        f"INSERT OR REPLACE INTO reminders VALUES (:person, {COMMUNITY}, :channel, :topic, :language, 0)",
        parameters(place) | {"person": str(person), "language": language},
    )


async def note_refused(tx: Transaction, person: PersonId) -> None:
    await tx.write("UPDATE reminders SET refused = 1 WHERE person = ?", (str(person),))


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM reminders WHERE person = ?", (str(person),))
