"""The line of spectators who wait for a chair at a table."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.model.people import PersonId, Place
from bot.store.database import Reader, Transaction
from bot.store.places import COMMUNITY, PLACE, parameters, place_from


class Spectator(NamedTuple):
    person: PersonId
    name: str
    place: Place


async def line_at(db: Reader, table: int) -> list[Spectator]:
    rows = await db.read(
        f"SELECT person, name, {PLACE} FROM next_chairs n JOIN communities c ON c.id = community"
        " WHERE table_id = ? ORDER BY n.id",
        (table,),
    )
    return [Spectator(PersonId.parse(person), name, place_from(*place)) for person, name, *place in rows]


async def add(tx: Transaction, table: int, spectator: Spectator) -> None:
    await tx.write(
        f"INSERT INTO next_chairs VALUES (NULL, :table, :person, :name, {COMMUNITY}, :channel, :topic)",
        parameters(spectator.place)
        | {"table": table, "person": str(spectator.person), "name": spectator.name},
    )


async def remove(tx: Transaction, table: int, people: Iterable[PersonId]) -> None:
    sql = "DELETE FROM next_chairs WHERE table_id = ? AND person = ?"
    await tx.write_many(sql, [(table, str(person)) for person in people])


async def carry_over(tx: Transaction, played: int, rematch: int) -> None:
    await tx.write("UPDATE next_chairs SET table_id = ? WHERE table_id = ?", (rematch, played))


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM next_chairs WHERE person = ?", (str(person),))
