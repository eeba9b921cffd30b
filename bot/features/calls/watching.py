"""Asking to be told when a table opens in a server or group."""

from bot.features.calls import store as watchers
from bot.features.calls.openings import refresh_calls, watch_page
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store.database import Transaction
from bot.ui.buttons import unknown_button
from bot.ui.reply import Notice, PageReply, Reply


class Watching:
    def __init__(self, services: Services) -> None:
        self._db, self._bulletins = services.db, services.bulletins

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        for table in await watchers.erase(tx, person):
            await refresh_calls(tx, self._bulletins, table)

    async def press(self, request: Request) -> Reply:
        what, who = request.word(0), request.who
        if what not in ("page", "yes", "no", "stop"):
            raise unknown_button()
        # A group's private page may have come to the person's own chat, so its buttons name the group.
        community = request.community.id if what == "stop" else request.number(1)
        async with self._db.transaction() as tx:
            if what == "yes":
                if community != request.community.id and not await watchers.has_been_in(tx, community, who):
                    raise Refused("Play in that group first. Then I can tell you of its tables.")
                await watchers.add(tx, community, who, request.caller.person.name)
            elif what != "page":
                await watchers.remove(tx, community, who)
        if what == "stop":
            return Notice(request.w("🔕 I will not tell you of new tables here."))
        watching = await watchers.watches(self._db, community, who)
        return PageReply(watch_page(request.w, community, watching=watching), private=True)
