"""The buttons with which a lobby is set up: its options, its computers, its pairs and its people."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hashlib import blake2s

from bot.features.play import option_pages
from bot.features.play.option_pages import PARTNERS, REMOVE, SAVE, OptionsPage
from bot.language.words import Refused
from bot.model.names import mode_name
from bot.model.rooms import Room
from bot.model.table import Table
from bot.routing.request import Request
from bot.routing.services import Services
from bot.store import communities
from bot.store.communities import Community
from bot.store.database import Transaction
from bot.tables import lobby
from bot.tables.options import TableOption, adopting, settings_of
from bot.tables.tables import Check
from bot.tables.viewing import table_view
from bot.ui.buttons import unknown_button
from bot.ui.reply import Notice, PageReply, Reply, Toast
from bot.ui.screen import Screen
from engine.players import Level


class LobbyOptions:
    def __init__(self, services: Services) -> None:
        self._db, self._tables = services.db, services.tables
        self._ledger, self._limits = services.ledger, services.limits

    async def add_computer(self, request: Request) -> Reply:
        await self._as_host(request, lobby.add_computer)
        return Toast()

    async def outdated_button(self, request: Request) -> Reply:
        """Answer a button that lobbies no longer have, by showing the lobby as it is now."""
        lobby.require_lobby(await self._tables.get(request.number(0)))
        await self._tables.show(request.number(0))
        return Notice(request.w("That is now under Options."))

    async def open_page(self, request: Request) -> Reply:
        page = request.choice(1, OptionsPage) if request.arguments[1:] else OptionsPage.MAIN
        return PageReply(await self._page(request, page, request.community))

    async def press_on_page(self, request: Request) -> Reply:
        """Make a change, if any, and show a page. The arguments are the table, the page and the change."""
        page, change = request.choice(1, OptionsPage), request.arguments[2:]
        if change == (SAVE,):
            saved = request.w("Saved: new tables here start with these rules.")
            return PageReply(
                await self._page(request, page, await self._save_as_default(request)), toast=saved
            )
        if change == (PARTNERS,):
            await self._change_partners(request)
        elif change and change[0] == REMOVE:
            await self._remove(request, request.word(3))
        elif change and page is OptionsPage.PLAYERS:
            level = request.choice(3, Level) if request.word(3) else None
            await self._as_host(request, lambda table: lobby.set_computer(table, request.number(2), level))
        elif change:
            await self._set(request, request.choice(2, TableOption), request.word(3))
        return PageReply(await self._page(request, page, request.community))

    async def _as_host(
        self, request: Request, change: Callable[[Table], Table], check: Check | None = None
    ) -> Table:
        def hosted(table: Table) -> Table:
            lobby.require_host(table, request.who, request.place)
            return change(table)

        return await self._tables.change(request.number(0), hosted, check)

    async def _change_partners(self, request: Request) -> None:
        def change(table: Table) -> Table:
            lobby.require_lobby(table)
            lobby.require_seat(table, request.who)
            return lobby.change_partners(table)

        await self._tables.change(request.number(0), change)

    async def _remove(self, request: Request, tag: str) -> None:
        def remove(table: Table) -> Table:
            number = next((number for number, known in _tags(table).items() if known == tag), None)
            if number is None:
                raise Refused("That player has already gone.")
            return lobby.remove_guest(table, number)

        await self._as_host(request, remove)

    async def _set(self, request: Request, option: TableOption, setting: str) -> None:
        home = await self._home(await self._tables.get(request.number(0)))
        check = {TableOption.ROOM: self._admit_everyone, TableOption.PACE: self._require_budget}.get(option)
        await self._as_host(request, lambda table: _with_option(table, option, setting, home), check)

    async def _home(self, table: Table) -> Community:
        """The host's community. It may not be the caller's: a group's page can lie in a private chat."""
        host = next((seat for seat in table.taken if seat.person == table.host), None)
        return await communities.by_id(self._db, (host and host.community) or table.community)

    async def _save_as_default(self, request: Request) -> Community:
        table = await self._tables.get(request.number(0))
        request.require_moderator()
        if not _is_here(request, table):
            raise Refused(
                "That table is in another chat. A moderator can set its house rules in the settings there."
            )
        async with self._db.transaction() as tx:
            community = adopting(await communities.by_id(tx, request.community.id), table.options)
            await communities.save(tx, community)
        return community

    async def _admit_everyone(self, tx: Transaction, table: Table) -> None:
        for seat in table.taken:
            if seat.person:
                name = table.name_for(seat, table.host or seat.person)
                await self._ledger.admit(tx, table.community, seat.person, name, table.options.room)

    async def _require_budget(self, tx: Transaction, table: Table) -> None:
        for place in table.places:
            await self._limits.require_budget(tx, table, place)

    async def _other_rooms(self, table: Table) -> list[Room]:
        """The rooms that the table could move to, with everyone who sits there."""
        home, rooms = await self._home(table), []
        async with self._db.transaction(brief=True) as tx:
            for room in Room:
                with suppress(Refused):
                    await self._admit_everyone(tx, _with_option(table, TableOption.ROOM, room, home))
                    rooms.append(room)
        return [room for room in rooms if room is not table.options.room]

    async def _page(self, request: Request, page: OptionsPage, community: Community) -> Screen:
        table, w = await self._tables.get(request.number(0)), request.w
        lobby.require_lobby(table)
        view = table_view(table, request.place if table.seat_of(request.who) is None else request.who)
        match page:
            case OptionsPage.MAIN:
                return option_pages.main_page(w, view, await self._other_rooms(table) if view.is_host else ())
            case OptionsPage.GAMES:
                return option_pages.games_page(w, view)
            case OptionsPage.LENGTH:
                return option_pages.length_page(w, view)
            case OptionsPage.PACE:
                return option_pages.pace_page(w, view)
            case OptionsPage.ROOM:
                if not view.is_host:
                    raise unknown_button()
                stakes = {room: await communities.stake_in(self._db, table.community, room) for room in Room}
                return option_pages.room_page(w, view, await self._other_rooms(table), stakes)
            case OptionsPage.PLAYERS:
                return option_pages.players_page(w, view, _tags(table))
            case OptionsPage.HOUSE:
                unsaved = adopting(community, table.options) != community
                may_save = unsaved and request.caller.moderator and _is_here(request, table)
                return option_pages.house_page(w, view, may_save=may_save)


def _with_option(table: Table, option: TableOption, setting: str, community: Community) -> Table:
    """The table with one option changed. `community` gives a newly chosen game its defaults."""
    options = settings_of(table.options, option, table.people, community).get(setting)
    if options is None and option in (TableOption.TUTE, TableOption.HOUSE):
        raise Refused("{mode} has no such rule.", mode=lambda w: mode_name(w, table.options.mode))
    if options is None:
        raise Refused("That option doesn't fit the people at this table.")
    if options == table.options:
        return table
    if options.room.terms.stake > table.options.room.terms.stake and len(table.attending) > 1:
        raise Refused("The stake can't go up once others have joined.")
    seats = list(table.seats) + [None] * (options.players - len(table.seats))
    while len(seats) > options.players:
        spare = [n for n, seat in enumerate(seats) if seat is None or seat.level]
        del seats[max(spare, key=lambda n: (seats[n] is None, n))]
    table = lobby.with_usual_levels(table, replace(table, options=options, seats=tuple(seats), invited=()))
    if any(seat.level for seat in table.taken):
        lobby.require_passport(table)
    return table


def _tags(table: Table) -> dict[int, str]:
    """A tag for each person but the host, by chair. It is too short to tell anyone's id."""
    return {
        number: blake2s(f"{table.id}:{seat.person}".encode(), digest_size=2).hexdigest()
        for number, seat in enumerate(table.seats)
        if seat and seat.person and seat.person != table.host
    }


def _is_here(request: Request, table: Table) -> bool:
    return any(map(request.place.same_community, table.places))
