"""`me` and `privacy`: a person's own choices."""

from dataclasses import replace
from typing import Any

from bot.delivery.surface import Fault
from bot.features.account.pages import me_page, privacy_page, reminders_refused
from bot.features.calls.calls import Calls
from bot.features.queue.avoid_screens import with_whom_row
from bot.language.text import lines
from bot.language.words import Refused
from bot.ledger.store import players
from bot.model.people import Choices, PersonId, Place
from bot.model.table import OPEN_CLUB
from bot.routing.request import Handlers, Request
from bot.routing.services import Services
from bot.store import communities, live, people, reminders, seats
from bot.store.database import Database, Transaction
from bot.ui.buttons import Verb, unknown_button
from bot.ui.reply import PageReply, Reply, Toast
from bot.ui.screen import Screen


class OwnChoices(Handlers):
    def __init__(self, services: Services) -> None:
        self._services, self._db = services, services.db
        self._calls = Calls(services.db, services.tables, services.bulletins)
        self.commands = {"me": self._me, "privacy": self._privacy}
        self.buttons = {Verb.NAME: self._name, Verb.CHOICES: self._choose}

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        await reminders.erase(tx, person)

    async def _privacy(self, request: Request) -> Reply:
        return PageReply(privacy_page(request.w, self._services.config.contact))

    async def _me(self, request: Request) -> Reply:
        choices = await self._services.seats.choices(request.who)
        note = reminders_refused(request.w) if await take_refusal(self._db, request.who) else ""
        wanted = await reminders.find(self._db, request.who) is not None
        page = me_page(request.w, request.caller.person.name, choices, reminders=wanted, note=note)
        group = None if request.place.private else request.community.id
        return PageReply(with_whom_row(request.w, page, group), private=True)

    async def _name(self, request: Request) -> Reply:
        name = request.caller.person.name
        choices = await change_choices(self._services, request.who, name, use_name=yes_or_no(request, 0))
        shown = name if choices.use_name else choices.alias
        return Toast(request.w("People in other chats see you as {name}.", name=shown))

    async def _choose(self, request: Request) -> Reply:
        what = request.word(0)
        if what == "stop":
            await self._stop_reminders(request)
            return PageReply(Screen(lines(request.w("🔕 Reminders are off."))), private=True)
        yes = yes_or_no(request, 1)
        changes = {
            "name": {"use_name": yes},
            "pictures": {"words_only": not yes},
            "forced": {"plays_forced": yes},
        }
        if what == "reminders":
            await (self._start_reminders if yes else self._stop_reminders)(request)
        elif what in changes:
            await change_choices(self._services, request.who, request.caller.person.name, **changes[what])
        else:
            raise unknown_button()
        return await self._me(request)

    async def _start_reminders(self, request: Request) -> None:
        wanted = await reminders.find(self._db, request.who)
        if wanted and not wanted.refused:
            return
        place = request.place if request.place.private else await self._private_place(request.who)
        await communities.enter(self._db, place, request.who)
        async with self._db.transaction() as tx:
            await self._calls.turn_on(tx, request.who, place, request.w.language)

    async def _stop_reminders(self, request: Request) -> None:
        async with self._db.transaction() as tx:
            await reminders.erase(tx, request.who)

    async def _private_place(self, person: PersonId) -> Place:
        surface = self._services.surfaces.get(person.platform)
        try:
            place = await surface.private_place(person) if surface else None
        except Fault:
            place = None
        if place is None:
            raise Refused("I can't write to you in private yet. Open a private chat with me, then try again.")
        return place


def yes_or_no(request: Request, index: int) -> bool:
    if request.word(index) not in ("yes", "no"):
        raise unknown_button()
    return request.word(index) == "yes"


async def change_choices(services: Services, person: PersonId, name: str, **changes: Any) -> Choices:
    """A change reaches their tables, their tournaments and their row in the open club at once."""
    await services.seats.choices(person)
    async with services.db.transaction() as tx:
        choices = replace(await people.choices_of(tx, person), **changes)
        await people.save(tx, person, choices)
        if player := await players.find(tx, OPEN_CLUB, person):
            await players.rename(tx, player.id, name if choices.use_name else choices.alias)
        for listener in services.on_choices:
            await listener(tx, person)
        theirs = await seats.copy_choices(tx, person, choices)
    services.tables.reread(theirs)
    for table in await live.naming(services.db, person):
        await services.tables.show(table)
    return choices


async def take_refusal(db: Database, person: PersonId) -> bool:
    """True once, after a refusal has turned their reminders off."""
    wanted = await reminders.find(db, person)
    if wanted is None or not wanted.refused:
        return False
    async with db.transaction() as tx:
        await reminders.erase(tx, person)
    return True
