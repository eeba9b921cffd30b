"""The one way that a table changes: under its lock, stored first, announced after."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.language.words import Refused, mark
from bot.model.table import Table
from bot.runtime.clock import Clock
from bot.standings.ledger import Ledger
from bot.store import tables as stored
from bot.store.database import Database, Transaction
from bot.tables.waiting import with_deadline

log = logging.getLogger(__name__)

Check = Callable[[Transaction, Table], Awaitable[None]]

_REMEMBERED = 600  # tables kept in memory; any other is replayed from the store when asked for
_ENDED = 32  # of those, the most that are over: enough for the last screens and the rematch


class NoSuchTable(Refused):
    pass


class Tables:
    def __init__(self, db: Database, ledger: Ledger, clock: Clock, computer_pause: float) -> None:
        self._db, self._ledger, self._clock, self._pause = db, ledger, clock, computer_pause
        self._tables: OrderedDict[int, Table] = OrderedDict()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._generation = 0
        self.watchers: list[Callable[[Table], None]] = []
        self.moves = 0

    async def find(self, table: int) -> Table | None:
        if table in self._tables:
            return self._tables[table]
        async with self._lock(table):
            return await self._load(table)

    async def get(self, table: int, platform: str) -> Table:
        return await self._known(table, await self.find(table), platform)

    async def create(self, table: Table, check: Check) -> Table:
        """Store a new table, unless `check` raises `Refused`. Its id is given here."""
        now = self._clock.now()
        table = with_deadline(None, table, now, self._pause)
        async with self._db.transaction() as tx:
            await check(tx, table)
            table = replace(table, id=await stored.insert(tx, table, now))
            if table.match:
                await self._ledger.stake(tx, table)
        log.info("table %d: opened on %s (%s)", table.id, table.place.platform, table.options.mode)
        self._remember(table, self._generation)
        self._announce(table)
        return table

    async def change(
        self, table: int, platform: str, change: Callable[[Table], Table], check: Check | None = None
    ) -> Table:
        """Either function may raise `Refused`; `check` sees the changed table, inside its transaction."""
        async with self._lock(table):
            while True:
                generation = self._generation
                before = await self._known(table, await self._load(table), platform)
                after = change(before)
                if after == before:
                    return before
                after = with_deadline(before, after, self._clock.now(), self._pause)
                try:
                    if await self._store(before, after, check, generation):
                        break
                except BaseException:
                    # A cancelled commit may have gone through, so only the store knows the state now.
                    self._tables.pop(table, None)
                    raise
            self.moves += after.step > before.step
            self._remember(after, generation)
            self._announce(after)
            return after

    def reread(self) -> None:
        """Call right after a transaction that changed tables directly, with no await in between.

        It must have read something: only such a transaction keeps the others out until it is committed.
        """
        self._tables.clear()
        self._generation += 1

    async def _store(self, before: Table, after: Table, check: Check | None, generation: int) -> bool:
        """False if the store was changed directly since `before` was read, as when someone is forgotten."""
        ended = after.ending is not None and before.ending is None
        async with self._db.transaction() as tx:
            if generation != self._generation:
                return False
            if check:
                await check(tx, after)
            await stored.update(tx, before, after, self._clock.now())
            if after.match and not before.match:
                await self._ledger.stake(tx, after)
            if after.match and ended:
                await self._ledger.settle(tx, after)
        if ended:
            log.info("table %d: over (%s)", after.id, after.ending)
        return True

    def _lock(self, table: int) -> asyncio.Lock:
        return self._locks.setdefault(table, asyncio.Lock())

    async def _load(self, table: int) -> Table | None:
        if table in self._tables:
            return self._tables[table]
        generation = self._generation
        try:
            loaded = await stored.load(self._db, table)
        except stored.CorruptTable as fault:
            async with self._db.transaction() as tx:
                await stored.set_aside(tx, table, self._clock.now())
                await self._ledger.refund(tx, table)
            log.error("table %d: its stored rows make no sense (%s), so it is set aside", table, fault)
            return None
        if loaded:
            self._remember(loaded, generation)
        return loaded

    async def _known(self, number: int, table: Table | None, platform: str) -> Table:
        if table is None and await stored.is_set_aside(self._db, number):
            raise NoSuchTable(
                mark("This table's saved game is damaged, so it was closed and any stakes returned.")
            )
        if table is None or table.place.platform != platform:
            raise NoSuchTable(mark("That table no longer exists."))
        return table

    def _remember(self, table: Table, generation: int) -> None:
        self._tables.pop(table.id, None)
        if generation == self._generation:
            self._tables[table.id] = table
        if len(self._tables) > _REMEMBERED:
            self._tables.popitem(last=False)
        if table.ending:
            ended = [number for number, kept in self._tables.items() if kept.ending]
            for number in ended[:-_ENDED]:
                del self._tables[number]

    def _announce(self, table: Table) -> None:
        for watcher in self.watchers:
            watcher(table)
