"""The buttons with which a lobby is set up: its options, its computers and its pairs."""

from collections.abc import Callable

from bot.language.words import Refused
from bot.model.names import ROOM_NAMES
from bot.model.rooms import Room
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.screens.lobby_pages import SAVE, LobbyPage, computers_page, games_page, house_page
from bot.store import communities
from bot.store.communities import Community
from bot.store.database import Transaction
from bot.tables import lobby
from bot.tables.dials import turn_dial
from bot.tables.options import Dial, adopting
from bot.tables.tables import Check
from bot.tables.viewing import table_view
from bot.ui.reply import Notice, PageReply, Reply, Toast
from bot.ui.screen import Screen
from engine.players import Level


class LobbyOptions:
    def __init__(self, services: Services) -> None:
        self._db, self._tables = services.db, services.tables
        self._ledger, self._limits = services.ledger, services.limits

    async def _as_host(
        self, request: Request, change: Callable[[Table], Table], check: Check | None = None
    ) -> Table:
        def hosted(table: Table) -> Table:
            lobby.require_host(table, request.who, request.place)
            return change(table)

        return await self._tables.change(request.number(0), hosted, check)

    async def add_computer(self, request: Request) -> Reply:
        await self._as_host(request, lambda table: lobby.add_computer(table, Level.NORMAL))
        return Toast()

    async def press_computer(self, request: Request) -> Reply:
        await self._set_computer(request, 1)
        return Toast()

    async def _set_computer(self, request: Request, at: int) -> Table:
        """The chair is the argument `at`, and the level the next."""
        level = request.choice(at + 1, Level) if request.word(at + 1) else None
        return await self._as_host(request, lambda t: lobby.set_computer(t, request.number(at), level))

    async def change_partners(self, request: Request) -> Reply:
        def change(table: Table) -> Table:
            lobby.require_lobby(table)
            lobby.require_seat(table, request.who)
            return lobby.change_partners(table)

        await self._tables.change(request.number(0), change)
        return Toast()

    async def press_dial(self, request: Request) -> Reply:
        dial, table = request.choice(1, Dial), await self._tables.get(request.number(0))
        lobby.require_host(table, request.who, request.place)
        try:
            await self._turn(request, dial, request.word(2))
        except Refused as locked:
            if dial is not Dial.ROOM or table.options.room is Room.PASSPORT:
                raise
            # The dial comes round at the first locked room, or there would be no way back down.
            await self._turn(request, dial, Room.PASSPORT)
            back = request.w("Back to {room}.", room=request.w(ROOM_NAMES[Room.PASSPORT]))
            return Notice(f"{locked.reason(request.w)} {back}")
        return Toast()

    async def _turn(self, request: Request, dial: Dial, setting: str) -> Table:
        table = await self._tables.get(request.number(0))
        # Not the caller's community: a page of a group's lobby may lie in their private chat.
        host = next((seat for seat in table.taken if seat.person == table.host), None)
        home = await communities.by_id(self._db, (host and host.community) or table.community)
        check = {Dial.ROOM: self._admit_everyone, Dial.PACE: self._require_budget}.get(dial)
        return await self._as_host(request, lambda t: turn_dial(t, dial, setting, home), check)

    async def open_page(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        lobby.require_lobby(table)
        return PageReply(_page(request, table, request.community))

    async def press_on_page(self, request: Request) -> Reply:
        """The arguments: the table, the page, and a dial with its setting or a chair with its level."""
        if request.choice(1, LobbyPage) is LobbyPage.COMPUTERS:
            table = await self._set_computer(request, 2)
        elif request.word(2) == SAVE:
            return await self._save_as_default(request)
        else:
            table = await self._turn(request, request.choice(2, Dial), request.word(3))
        return PageReply(_page(request, table, request.community))

    async def _save_as_default(self, request: Request) -> Reply:
        table = await self._tables.get(request.number(0))
        request.require_moderator()
        if not _is_here(request, table):
            raise Refused(
                "That table is in another chat. A moderator can set its house rules in the settings there."
            )
        async with self._db.transaction() as tx:
            community = adopting(await communities.by_id(tx, request.community.id), table.options)
            await communities.save(tx, community)
        saved = request.w("Saved: new tables here start with these rules.")
        return PageReply(_page(request, table, community), toast=saved)

    async def _admit_everyone(self, tx: Transaction, table: Table) -> None:
        for seat in table.taken:
            if seat.person:
                await self._ledger.admit(
                    tx,
                    table.community,
                    seat.person,
                    table.name_for(seat, table.host or seat.person),
                    table.options.room,
                )

    async def _require_budget(self, tx: Transaction, table: Table) -> None:
        for place in table.places:
            await self._limits.require_budget(tx, table, place)


def _is_here(request: Request, table: Table) -> bool:
    return any(map(request.place.same_community, table.places))


def _page(request: Request, table: Table, community: Community) -> Screen:
    view = table_view(table, request.who)
    match request.choice(1, LobbyPage):
        case LobbyPage.GAMES:
            return games_page(request.w, view)
        case LobbyPage.COMPUTERS:
            return computers_page(request.w, view)
        case LobbyPage.HOUSE:
            unsaved = adopting(community, table.options) != community
            return house_page(request.w, view, may_save=unsaved and _is_here(request, table))
