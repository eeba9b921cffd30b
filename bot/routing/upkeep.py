"""What follows when places and people come and go, and what is erased with time."""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from bot.delivery.sender import Sender
from bot.delivery.surface import Fault, Moved, NoPermission
from bot.language.words import Words
from bot.model.people import Caller, PersonId, Place
from bot.model.progress import Ending
from bot.model.table import Table
from bot.model.terms import KEPT_DAYS
from bot.routing.feature import Features
from bot.runtime.clock import DAY, Clock
from bot.store import communities, live, moving
from bot.store import tables as stored
from bot.store.database import Database, StoreUnavailable
from bot.tables import play
from bot.tables.lost_chats import LostChats
from bot.tables.tables import NoSuchTable, Tables
from bot.tables.viewing import outline_of
from bot.tables.waiting import awaited

log = logging.getLogger(__name__)

_RETOUCHED = 20  # of a forgotten person's last results in other chats


class Upkeep:
    def __init__(
        self,
        db: Database,
        tables: Tables,
        lost_chats: LostChats,
        sender: Sender,
        clock: Clock,
        features: Features,
    ) -> None:
        self._db, self._tables, self._sender, self._clock = db, tables, sender, clock
        self._features, self._lost_chats = features, lost_chats

    async def live_tables(self, platform: str, community: str) -> list[Table]:
        found = await communities.find(self._db, platform, community)
        return await self._tables.live_in(found.id) if found else []

    async def place_works(self, table: int, place: Place) -> None:
        await self._change(table, lambda t: play.pause(t, place, paused=False))

    async def place_failed(self, table: int, place: Place, fault: Fault) -> None:
        def pause(before: Table) -> Table:
            if (paused := play.pause(before, place, paused=True)) != before:
                log.warning("table %d: paused, because the bot may not write in its place", table)
            return paused

        if isinstance(fault, Moved):
            await self.community_moved(place.platform, place.community, fault.community)
            if moved := await self._tables.find(table):  # it may have ended, and still owe its result
                self._sender.chat_moved(outline_of(moved), place.platform)
        elif isinstance(fault, NoPermission):
            await self._change(table, pause)
        else:
            await self._lose_chat(table, place)

    async def first_showing(self, number: int, caller: Caller, w: Words) -> str | None:
        refused = await self._sender.first_post_refused(number, caller.place)
        if refused:
            await self._change(number, lambda t: play.take_out(t, [caller.place], Ending.PLACE_GONE))
        table = await self._tables.find(number)
        # A chat that is gone for good has already been taken out.
        if not (refused or (table and table.seat_of(caller.person.id) is None)):
            return None
        if table and not table.ending:
            return w(
                "I can't post in this chat, so you have no seat. Join from a private chat with me instead."
            )
        return w(
            "I can't post in this chat, so the table was not opened. A moderator must let me write here;"
            " in a private thread, mentioning me adds me."
        )

    async def place_deleted(self, platform: str, community: str, channel: str, topic: str | None) -> None:
        await self._lose_chats(
            platform, community, lambda p: p.channel == channel and topic in (None, p.topic)
        )

    async def permissions_changed(
        self, platform: str, community: str, suspect: Callable[[Place], bool]
    ) -> None:
        for table, place in await self._chats(platform, community):
            # Left to its next send, a table would pause only once a turn had been lost.
            paused = any(display.paused for display in table.displays if display.place == place)
            if paused or (awaited(table) and suspect(place)):
                self._sender.recheck(table.id, place)

    async def community_left(self, platform: str, community: str) -> None:
        await self._lose_chats(platform, community, lambda place: True)
        if found := await communities.find(self._db, platform, community):
            async with self._db.transaction() as tx:
                await communities.mark_left(tx, found.id, self._clock.now())

    async def sync_communities(self, platform: str, present: Collection[str]) -> None:
        async with self._db.transaction() as tx:
            await communities.mark_present(tx, platform, list(present))
        for community in set(await communities.present(self._db, platform)) - set(present):
            await self.community_left(platform, community)

    async def community_moved(self, platform: str, old: str, new: str) -> None:
        if old == new or await communities.find(self._db, platform, old) is None:
            return
        async with self._db.transaction() as tx:
            if move := await moving.begin(tx, platform, old, new):
                await self._features.move(tx, move)
                await moving.finish(tx, move)
        self._tables.reread()
        for table in await self.live_tables(platform, new):
            self._sender.chat_moved(outline_of(table), platform)

    async def erase(self, person: PersonId) -> None:
        """Take a person out of their tables, then erase every trace of them in one transaction."""

        theirs = await live.naming(self._db, person)
        finished = await stored.last_in_open_club(self._db, person, _RETOUCHED)
        for number in theirs:
            await self._change(number, partial(play.vanish, person=person))
        async with self._db.transaction() as tx:
            await self._features.erase(tx, person)
            await communities.erase_private_chats(tx, person)  # last: what the features erase may lie in one
        self._tables.reread()
        for number in theirs:
            if table := await self._tables.find(number):
                self._sender.changed(outline_of(table))
            else:
                self._sender.drop(number)
        with suppress(StoreUnavailable):
            for number in finished:
                await self._sender.redraw_finished(number)
            await self._db.flush_log()

    async def sweep(self) -> None:
        now = self._clock.now()
        moment = now - KEPT_DAYS * DAY
        async with self._db.transaction() as tx:
            erased = await stored.erase_ended_before(tx, moment)
            erased += await communities.erase_left_before(tx, moment)
            await self._features.sweep(tx, now)
        if erased:
            self._tables.reread()

    async def _lose_chats(self, platform: str, community: str, which: Callable[[Place], bool]) -> None:
        for table, place in await self._chats(platform, community):
            if which(place):
                await self._lose_chat(table.id, place)
        await self._features.chats_lost(
            lambda p: (p.platform, p.community) == (platform, community) and which(p)
        )

    async def _lose_chat(self, table: int, place: Place) -> None:
        with suppress(NoSuchTable):  # erased meanwhile
            await self._lost_chats.change(table, [place], partial(play.lose_chat, place=place))

    async def _chats(self, platform: str, community: str) -> list[tuple[Table, Place]]:
        return [
            (table, place)
            for table in await self.live_tables(platform, community)
            for place in table.places
            if (place.platform, place.community) == (platform, community)
        ]

    async def _change(self, table: int, change: Callable[[Table], Table]) -> None:
        with suppress(NoSuchTable):  # erased meanwhile
            await self._tables.change(table, change)
