"""Where a table's messages are, so that they can be found again after a restart."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.model.choosing import Choosing
from bot.model.people import PersonId, Place
from bot.store.database import Database, Reader
from bot.store.places import AT_PLACE, PLACE, parameters, place_from

_CHOOSING = TypeAdapter[tuple[int, Choosing] | None](tuple[int, Choosing] | None)


class PublicAddress(NamedTuple):
    message: str | None = None
    message_hand: int = 1  # the hand that the message shows
    messages: int = 0  # how many have been posted
    nudge: str | None = None
    nudge_turn: int | None = None


class HandAddress(NamedTuple):
    locale: str
    address: str
    choosing: tuple[int, Choosing] | None = None  # a step, and the half-made move shown at it


@dataclass(slots=True)
class Addresses:
    cleared: bool  # the table's end has been shown, and nothing more will be
    public: dict[Place, PublicAddress] = field(default_factory=dict)
    hands: dict[PersonId, HandAddress] = field(default_factory=dict)


async def load(db: Reader, table: int) -> Addresses:
    rows = await db.read(
        f"SELECT cleared, {PLACE}, {', '.join(PublicAddress._fields)} FROM tables t"
        " LEFT JOIN displays d ON table_id = t.id LEFT JOIN communities c ON c.id = d.community"
        " WHERE t.id = ?",
        (table,),
    )
    windows = await db.read(
        "SELECT person, language, address, choosing FROM windows WHERE table_id = ?", (table,)
    )
    return Addresses(
        cleared=not rows or bool(rows[0]["cleared"]),
        public={place_from(*row[1:6]): PublicAddress(*row[6:]) for row in rows if row["platform"]},
        hands={
            PersonId.parse(person): HandAddress(locale, address, _CHOOSING.validate_json(choosing))
            for person, locale, address, choosing in windows
        },
    )


async def save(db: Database, table: int, addresses: Addresses) -> None:
    settings = ", ".join(f"{column} = :{column}" for column in PublicAddress._fields)
    async with db.transaction(brief=True) as tx:
        await tx.write("UPDATE tables SET cleared = ? WHERE id = ?", (addresses.cleared, table))
        for place, address in addresses.public.items():
            values = address._asdict() | parameters(place) | {"table": table}
            await tx.write(f"UPDATE displays SET {settings} WHERE table_id = :table AND {AT_PLACE}", values)
        await tx.write("DELETE FROM windows WHERE table_id = ?", (table,))
        for person, hand in addresses.hands.items():
            # Through the seats, so that someone who has just been forgotten is not written back.
            await tx.write(
                "INSERT INTO windows (table_id, person, language, address, choosing)"
                " SELECT table_id, person, ?, ?, ? FROM seats WHERE table_id = ? AND person = ?",
                (hand.locale, hand.address, _CHOOSING.dump_json(hand.choosing).decode(), table, str(person)),
            )


async def database_id(db: Database, *, if_new: str) -> str:
    """A random name for this database, which is stored on first use."""
    if (known := await db.note("database_id")) is not None:
        return known
    async with db.transaction(brief=True) as tx:
        await tx.write("INSERT OR IGNORE INTO notes VALUES ('database_id', ?)", (if_new,))
    return await db.note("database_id") or if_new


async def on_show(db: Reader, platform: str) -> list[int]:
    """The tables whose messages may need drawing, the most urgent first."""
    rows = await db.read(
        "SELECT id FROM tables WHERE NOT cleared AND instr(platforms, json_quote(?))"
        " ORDER BY pace = 'slow', armed_at DESC",
        (platform,),
    )
    return [row["id"] for row in rows]
