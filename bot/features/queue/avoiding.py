"""The buttons that refuse a player for the queue, and that take it back."""

from bot.features.queue.avoid_screens import LISTED, Met, avoided_page, met_page
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import avoided
from bot.tables import lobby
from bot.ui.buttons import unknown_button
from bot.ui.reply import PageReply, Reply

MOST_AVOIDED = 100
_LAST_TABLES = 12


class Avoiding:
    def __init__(self, services: Services) -> None:
        self._db, self._tables = services.db, services.tables

    async def avoid(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        own = lobby.require_seat(table, request.who)
        if table.match is None or request.number(1) not in set(range(len(table.seats))) - {own}:
            raise unknown_button()
        other = table.taken[request.number(1)]
        if other.person is None:
            raise Refused("There is no player in that chair now.")
        name, neighbour = table.name_for(other, request.who), other.community == table.taken[own].community
        async with self._db.transaction() as tx:
            if len(await avoided.marks_by(tx, request.who)) >= MOST_AVOIDED:
                raise Refused("You already avoid {n} players, the limit. Undo one first.", n=MOST_AVOIDED)
            await avoided.add(tx, request.who, other.person, name, neighbour=neighbour)
        return await self._list(request, 0)

    async def page(self, request: Request) -> Reply:
        match request.word(0):
            case "met":
                return await self._met(request)
            case "list":
                return await self._list(request, request.number(1))
            case "undo":
                async with self._db.transaction() as tx:
                    await avoided.remove(tx, request.who, request.number(1))
                return await self._list(request, 0)
        raise unknown_button()

    async def _list(self, request: Request, page: int) -> Reply:
        listed = await avoided.listed_by(self._db, request.who)
        return PageReply(avoided_page(request.w, listed, page), private=True)

    async def _met(self, request: Request) -> Reply:
        who, met = request.who, dict[PersonId, Met]()
        marks = await avoided.marks_by(self._db, who)
        for number in await avoided.last_tables(self._db, who, _LAST_TABLES):
            if len(met) >= LISTED or (table := await self._tables.find(number)) is None:
                continue
            for chair, seat in enumerate(table.taken):
                if seat.person and seat.person != who and avoided.mark_of(who, seat.person) not in marks:
                    met.setdefault(seat.person, Met(number, chair, table.name_for(seat, who)))
        return PageReply(met_page(request.w, list(met.values())[:LISTED], len(marks)), private=True)
