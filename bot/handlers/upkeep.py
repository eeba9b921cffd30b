"""What follows when places and people come and go, and what is erased with time."""

import logging
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace

from bot.delivery.sender import Sender
from bot.delivery.surface import Barred, Fault, Moved
from bot.model.people import Place
from bot.model.table import Ending, Presence, Table
from bot.runtime.clock import Clock
from bot.standings.ledger import Ledger
from bot.store import communities
from bot.store import tables as stored
from bot.store.database import Database, StoreUnavailable, Transaction
from bot.tables import play
from bot.tables.tables import NoSuchTable, Tables
from bot.tables.waiting import DAY, awaited

log = logging.getLogger(__name__)

KEPT_DAYS = 30  # a finished table's hands, and the data of a community that the bot has left

Eraser = Callable[[Transaction, str, str], Awaitable[None]]


class Upkeep:
    def __init__(self, db: Database, tables: Tables, sender: Sender, ledger: Ledger, clock: Clock) -> None:
        self._db, self._tables, self._sender, self._clock = db, tables, sender, clock
        self.erasers: list[Eraser] = [ledger.forget, stored.erase_person, communities.erase_private_chats]

    async def live_tables(self, platform: str, community: str) -> list[Table]:
        found = await communities.find(self._db, platform, community)
        listed = await stored.live_in(self._db, found.id) if found else []
        return [table for other in listed if (table := await self._tables.find(other.id))]

    async def place_fault(self, table: Table, fault: Fault) -> None:
        if isinstance(fault, Moved):
            await self.community_moved(table.place.platform, table.place.community, fault.community)
            if moved := await self._tables.find(table.id):  # it may have ended, and still owe its result
                self._sender.moved(moved)
        elif isinstance(fault, Barred):
            if not table.paused and not table.ending:
                log.warning("table %d: paused, because the bot may not write in its place", table.id)
            await self._change(table, lambda t: t if t.ending else replace(t, paused=True))
        else:
            await self._close(table)

    async def place_deleted(self, platform: str, community: str, channel: str, topic: str | None) -> None:
        for table in await self.live_tables(platform, community):
            if table.place.channel == channel and topic in (None, table.place.topic):
                await self._close(table)

    async def permissions_changed(
        self, platform: str, community: str, suspect: Callable[[Place], bool]
    ) -> None:
        for table in await self.live_tables(platform, community):
            # Left to its next send, a table would pause only once a turn had been lost.
            if table.paused or (awaited(table) and suspect(table.place)):
                self._sender.check_board(table.id)

    async def community_left(self, platform: str, community: str) -> None:
        for table in await self.live_tables(platform, community):
            await self._close(table)
        if found := await communities.find(self._db, platform, community):
            async with self._db.transaction() as tx:
                await communities.mark_left(tx, found.id, self._clock.now())

    async def communities_are(self, platform: str, present: Collection[str]) -> None:
        async with self._db.transaction() as tx:
            await communities.mark_present(tx, platform, list(present))
        for community in set(await communities.present(self._db, platform)) - set(present):
            await self.community_left(platform, community)

    async def community_moved(self, platform: str, old: str, new: str) -> None:
        if old == new or await communities.find(self._db, platform, old) is None:
            return
        async with self._db.transaction() as tx:
            await communities.move(tx, platform, old, new)
        self._tables.reread()
        for table in await self.live_tables(platform, new):
            self._sender.moved(table)

    async def erase(self, platform: str, person: str) -> None:
        """The person leaves their tables, and then every trace of them goes in one transaction."""

        def leave(table: Table) -> Table:
            seat = table.seat_of(person)
            there = any(s.person == person and s.presence is not Presence.LEFT for s in table.taken)
            return play.leave(table, seat) if seat is not None and there and not table.ending else table

        theirs = await stored.live_with(self._db, platform, person)
        for number in theirs:
            with suppress(NoSuchTable):
                await self._tables.change(number, platform, leave)
        async with self._db.transaction() as tx:
            for eraser in self.erasers:
                await eraser(tx, platform, person)
        self._tables.reread()
        for number in theirs:
            if table := await self._tables.find(number):
                self._sender.changed(table)
            else:
                self._sender.drop(number)
        with suppress(StoreUnavailable):
            await self._db.flush_log()

    async def sweep(self) -> None:
        moment = self._clock.now() - KEPT_DAYS * DAY
        async with self._db.transaction() as tx:
            erased = await stored.erase_ended_before(tx, moment)
            erased += await communities.erase_left_before(tx, moment)
        if erased:
            self._tables.reread()

    async def _close(self, table: Table) -> None:
        await self._change(table, lambda t: play.close(t, Ending.PLACE_GONE))

    async def _change(self, table: Table, change: Callable[[Table], Table]) -> None:
        with suppress(NoSuchTable):  # erased meanwhile
            await self._tables.change(table.id, table.place.platform, change)
