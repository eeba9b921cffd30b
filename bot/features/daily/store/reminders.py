"""Who has asked to be reminded of the daily deal."""

from typing import NamedTuple

from bot.model.people import PersonId, Place
from bot.store.database import Reader, Transaction
from bot.store.places import COMMUNITY, PLACE, parameters, place_from


class Reminder(NamedTuple):
    person: PersonId
    place: Place  # their private chat
    language: str
    due_at: float
    unanswered: int  # reminders since they last played


async def find(db: Reader, person: PersonId) -> Reminder | None:
    rows = await db.read(
        f"SELECT {PLACE}, r.language, due_at, unanswered FROM daily_reminders r"
        " JOIN communities c ON c.id = community WHERE person = ?",
        (str(person),),
    )
    return Reminder(person, place_from(*rows[0][:5]), *rows[0][5:]) if rows else None


async def due(db: Reader, now: float) -> list[PersonId]:
    rows = await db.read("SELECT person FROM daily_reminders WHERE due_at <= ? ORDER BY due_at", (now,))
    return [PersonId.parse(person) for (person,) in rows]


async def next_due(db: Reader) -> float | None:
    ((at,),) = await db.read("SELECT min(due_at) FROM daily_reminders")
    return None if at is None else float(at)


async def save(tx: Transaction, reminder: Reminder) -> None:
    await tx.write(
        "INSERT OR REPLACE INTO daily_reminders"
        f" VALUES (:person, {COMMUNITY}, :channel, :topic, :language, :due_at, :unanswered)",
        reminder._asdict() | parameters(reminder.place) | {"person": str(reminder.person)},
    )


async def note_answered(tx: Transaction, person: PersonId) -> None:
    await tx.write(
        "UPDATE daily_reminders SET unanswered = 0 WHERE person = ? AND unanswered", (str(person),)
    )


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM daily_reminders WHERE person = ?", (str(person),))
