"""The one way that a table begins or changes: under its lock, stored first, announced after."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from random import Random
from weakref import WeakValueDictionary

from cachetools import FIFOCache

from bot.language.words import Refused, mark
from bot.model.kinds import Kind
from bot.model.people import Caller, PersonId
from bot.model.table import Table, TableSpec
from bot.runtime.clock import Clock
from bot.store import live
from bot.store import tables as stored
from bot.store.database import Database, Reader, Transaction
from bot.tables import lobby
from bot.tables.kinds import KindRules, TableHooks
from bot.tables.waiting import with_deadline

log = logging.getLogger(__name__)

Check = Callable[[Transaction, Table], Awaitable[None]]

_REMEMBERED = 1500  # tables kept in memory; any other is replayed from the store when asked for
_ENDED = 32  # of those, the most that are over: enough for the last screens and the rematch


class NoSuchTable(Refused):
    pass


class Tables:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        rng: Random,
        computer_pause: float,
        hooks: TableHooks,
        announce: Callable[[Table], None],
    ) -> None:
        """`announce` is told of each change after its commit."""
        self._db, self._clock, self._rng, self._pause = db, clock, rng, computer_pause
        self._kept: FIFOCache[int, Table] = FIFOCache(_REMEMBERED)
        self._ended: deque[int] = deque()
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._generation = 0
        self.hooks, self._announce = hooks, announce
        self.moves = 0

    def kind_named(self, name: str) -> Kind:
        """The kind with this stored name. If its feature is no longer in the bot, a plain one."""
        return self.hooks.kinds.get(name) or Kind(name)

    def rules_at(self, table: Table) -> KindRules:
        return self.hooks.rules_of(table.kind)

    async def read(self, db: Reader, table: int) -> Table | None:
        """The stored table, read without its lock, as it must be inside a transaction."""
        return await stored.load(db, table, self.kind_named)

    async def find(self, table: int) -> Table | None:
        if table in self._kept:
            return self._kept[table]
        async with self._lock(table):
            return await self._load(table)

    async def get(self, table: int, caller: Caller | None = None) -> Table:
        """A table, or a refusal. A caller gets only one where they sit, or that their community knows."""
        return await self._known(table, await self.find(table), caller)

    async def live_in(self, community: int) -> list[Table]:
        listed = dict.fromkeys(other.id for other in await live.in_community(self._db, community))
        return [table for number in listed if (table := await self.find(number))]

    async def live_with(self, person: PersonId) -> list[Table]:
        return [table for n in await live.with_person(self._db, person) if (table := await self.find(n))]

    async def open(self, spec: TableSpec, check: Check | None = None) -> Table:
        """Store a new table. `check` sees it, with its id, in its transaction, and may raise `Refused`."""
        now = self._clock.play_time()
        table = with_deadline(None, lobby.begin(spec, self._rng), now, self._pause)
        async with self._db.transaction(brief=True) as tx:
            table = replace(table, id=await stored.insert(tx, table, now))
            if check:
                await check(tx, table)
            await self.hooks.table_changed(tx, None, table)
        log.info("table %d: opened on %s (%s)", table.id, "+".join(table.platforms), table.options.mode)
        self._remember(table, self._generation)
        self._announce(table)
        return table

    async def change(
        self, table: int, change: Callable[[Table], Table], check: Check | None = None, *, quiet: bool = False
    ) -> Table:
        """Apply a pure function to a table, and store the result.

        Either function may raise `Refused`; `check` sees the changed table, inside its transaction.

        A `quiet` change moves no clock, and is not shown until the next one is.
        """
        async with self._lock(table):
            while True:
                generation = self._generation
                before = await self._known(table, await self._load(table))
                after = change(before)
                if after == before:
                    return before
                after = with_deadline(before, after, self._clock.play_time(), self._pause)
                try:
                    if await self._store(before, after, check, generation):
                        break
                except BaseException:
                    # A cancelled commit may have gone through, so only the store knows the state now.
                    self._kept.pop(table, None)
                    raise
            self.moves += after.step > before.step
            self._remember(after, generation)
            if not quiet:
                self._announce(after)
            return after

    async def show(self, table: int) -> None:
        """Announce a table that was changed directly."""
        if found := await self.find(table):
            self._announce(found)

    def reread(self, only: Iterable[int] | None = None) -> None:
        """Drop tables from memory, right after a transaction that changed their rows directly.

        No await may come between the two.

        That transaction must have read something, since only then are the others kept out until it commits.
        """
        for table in list(self._kept) if only is None else only:
            self._kept.pop(table, None)
        self._generation += 1

    async def _store(self, before: Table, after: Table, check: Check | None, generation: int) -> bool:
        """Commit a change. False if the rows were changed directly meanwhile, as when someone is erased."""
        ended = after.ending is not None and before.ending is None
        async with self._db.transaction(brief=True) as tx:
            if generation != self._generation:
                return False
            if check:
                await check(tx, after)
            await stored.update(tx, before, after, self._clock.play_time())
            await self.hooks.table_changed(tx, before, after)
        if ended:
            log.info("table %d: over (%s)", after.id, after.ending)
        return True

    def _lock(self, table: int) -> asyncio.Lock:
        return self._locks.setdefault(table, asyncio.Lock())

    async def _load(self, table: int) -> Table | None:
        if table in self._kept:
            return self._kept[table]
        generation = self._generation
        try:
            loaded = await self.read(self._db, table)
        except stored.CorruptTable as fault:
            async with self._db.transaction() as tx:
                await stored.set_aside(tx, table, self._clock.play_time())
                await self.hooks.table_set_aside(tx, table)
            log.error("table %d: its stored rows make no sense (%s), so it is set aside", table, fault)
            return None
        if loaded:
            self._remember(loaded, generation)
        return loaded

    async def _known(self, number: int, table: Table | None, caller: Caller | None = None) -> Table:
        if table is None and await stored.is_set_aside(self._db, number):
            raise NoSuchTable(
                mark("This table's saved game is damaged, so it was closed and any stakes returned.")
            )
        if table is None or (caller and not _within_reach(table, caller)):
            raise NoSuchTable(mark("That table no longer exists."))
        return table

    def _remember(self, table: Table, generation: int) -> None:
        self._kept.pop(table.id, None)
        if generation == self._generation:
            self._kept[table.id] = table
        if table.ending and table.id not in self._ended:
            self._ended.append(table.id)
            if len(self._ended) > _ENDED:
                self._kept.pop(self._ended.popleft(), None)


def _within_reach(table: Table, caller: Caller) -> bool:
    return table.seat_of(caller.person.id) is not None or any(map(caller.place.same_community, table.places))
