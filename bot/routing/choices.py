"""Changing a person's own choices, which several features offer."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.delivery.surface import Fault
from bot.language.words import Words
from bot.ledger.store import players
from bot.model.people import Choices, PersonId, Place
from bot.model.table import OPEN_CLUB
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import communities, live, people, reminders, seats
from bot.store.database import Database


async def change_choices(services: Services, person: PersonId, name: str, **changes: Any) -> Choices:
    """Store a change, and show it at once wherever the person plays."""
    await services.seats.choices(person)
    async with services.db.transaction() as tx:
        if changes.get("use_name"):
            await services.gate.require_own_name(tx, person)
        choices = replace(await people.choices_of(tx, person), **changes)
        await people.save(tx, person, choices)
        if "use_name" in changes and (player := await players.find(tx, OPEN_CLUB, person)):
            await players.rename(tx, player.id, name if choices.use_name else choices.alias)
        await services.features.choices_changed(tx, person)
        theirs = await seats.copy_choices(tx, person, changes | {"alias": choices.alias})
    services.tables.reread(theirs)
    for table in await live.naming(services.db, person):
        await services.tables.show(table)
    return choices


async def hide_barred_names(services: Services) -> None:
    """Put barred people back under their aliases. A bar is set by another process, so it is looked for."""
    for person in await people.barred_and_named(services.db):
        await change_choices(services, person, "", use_name=False)


async def private_chat_of(services: Services, request: Request) -> Place | None:
    """The caller's own chat with the bot, or None if the bot can't write there yet."""
    surface, place = (
        services.surfaces.get(request.who.platform),
        request.place if request.place.private else None,
    )
    if place is None and surface:
        with suppress(Fault):
            place = await surface.private_place(request.who)
    if place:
        await communities.enter(services.db, place, request.who)
    return place


async def news_of_reminders(db: Database, w: Words, person: PersonId) -> str:
    """A one-time notice that reminders are off because the private chat refused one; else ""."""
    wanted = await reminders.find(db, person)
    if wanted is None or not wanted.refused:
        return ""
    async with db.transaction() as tx:
        await reminders.erase(tx, person)
    return w("🔕 I could not write to you in private, so your reminders are off.")
