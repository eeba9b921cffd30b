"""What tournaments do by themselves: they keep their time, pair rounds, and open and close tables."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from bot.features.tournaments import results, rounds, signup, swiss
from bot.features.tournaments import store as stored
from bot.features.tournaments.model import Out, Pairing, Tournament
from bot.features.tournaments.register import Register
from bot.features.tournaments.venues import Venues
from bot.language.words import Refused
from bot.model.table import Table
from bot.runtime.alarm import Alarm
from bot.runtime.clock import HOUR, Clock
from bot.runtime.tasks import Tasks
from bot.store.database import Database, Transaction
from bot.tables.tables import Tables


class Director:
    def __init__(
        self,
        db: Database,
        register: Register,
        tables: Tables,
        venues: Venues,
        connected: Collection[str],
        clock: Clock,
        tasks: Tasks,
        rng: Random,
    ) -> None:
        self._db, self._register, self._tables, self._venues = db, register, tables, venues
        self._connected, self._clock, self._tasks, self._rng = connected, clock, tasks, rng
        self._alarms: dict[int, Alarm] = {}  # one each, so that a slow chat holds up no other's rounds
        self._all = Alarm("resuming tournaments", self._ring_all, clock, tasks)
        register.on_change = self._ring

    def resume(self) -> None:
        self._all.ring()

    async def _ring_all(self) -> None:
        for number in await stored.unfinished(self._db):
            self._ring(number)

    def _ring(self, number: int) -> None:
        if number not in self._alarms:
            work = partial(self._attend, number)
            self._alarms[number] = Alarm(f"tournament {number}", work, self._clock, self._tasks)
        self._alarms[number].ring()

    async def _attend(self, number: int) -> float | None:
        """Each change that this makes rings again, so one step at a time is enough."""
        async with self._db.transaction() as tx:  # so as to come after the one that rang
            t = await stored.load(tx, number)
        if t is not None:
            await self._close_tables(t)
        if t is None or t.over:
            self._alarms.pop(number, None)
        elif t.signing_up:
            return await self._keep_time(t)
        elif rounds.needs_pairing(t):
            pairings = await asyncio.to_thread(swiss.next_round, t)
            await self._register.change(number, lambda now: rounds.pair(now, pairings) if now == t else now)
        else:
            await self._open_tables(t)
        return None

    async def _keep_time(self, t: Tournament) -> float | None:
        if t.place.platform not in self._connected:  # nobody can check in
            return None
        if (left := signup.next_moment(t) - self._clock.now()) > 0:
            return min(left, HOUR)  # the wall clock may be set meanwhile
        await self._register.change(t.id, lambda now: signup.keep_time(now, self._clock.now(), self._rng))
        return None

    async def _close_tables(self, t: Tournament) -> None:
        for table in await stored.live_tables(self._db, t.id):
            if (pairing := t.pairing_at(table)) and (pairing.decision or t.over):
                with suppress(Refused):  # it is damaged, and so has ended
                    await self._tables.change(table, partial(results.closed, t, pairing))

    async def _open_tables(self, t: Tournament) -> None:
        waiting = [pairing for pairing in t.pairings if not pairing.decision and pairing.table is None]
        for pairing in await self._venues.neediest_first(t, waiting):
            entrants = [entrant for team in pairing.teams for entrant in t.teams[team]]
            with suppress(Refused):  # the tournament has changed meanwhile, and so rings again
                if lost := next((entrant for entrant in entrants if entrant.seat.place is None), None):
                    # Their chat has been erased, so they can't be called.
                    await self._register.change(t.id, partial(rounds.take_out, entrant=lost, why=Out.ABSENT))
                elif all(e.seat.place and e.seat.place.platform in self._connected for e in entrants):
                    _require_waiting(await stored.load(self._db, t.id), pairing)
                    spec = await self._venues.table_for(t, pairing)
                    await self._tables.open(spec, partial(self._seat, t.id, pairing))

    async def _seat(self, number: int, pairing: Pairing, tx: Transaction, table: Table) -> None:
        def seat(t: Tournament) -> Tournament:
            _require_waiting(t, pairing)
            return t.with_pairings(replace(pairing, table=table.id))

        await self._register.change_in(tx, number, seat)
        await self._register.announcer.call_to(tx, table)


def _require_waiting(t: Tournament | None, pairing: Pairing) -> None:
    if t is None or not t.running or pairing not in t.pairings:
        raise Refused("This tournament is over.")
