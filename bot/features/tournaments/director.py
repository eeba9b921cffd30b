"""What tournaments do by themselves: they keep their time, pair rounds, and open and close tables."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.features.tournaments import league, results, rounds, signup, store, swiss
from bot.features.tournaments.announcer import essential_subjects
from bot.features.tournaments.model import (
    CalledOff,
    Entrant,
    Format,
    Out,
    Pairing,
    Tournament,
    TournamentStatus,
)
from bot.features.tournaments.repository import Repository
from bot.features.tournaments.venues import Venues
from bot.language.words import Refused
from bot.model.people import Blame, Place
from bot.model.table import Table
from bot.routing.services import Services
from bot.runtime.alarm import Alarm
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.store.database import Reader, Transaction

_PATIENCE_WITH_CHAT = 7 * DAY  # while its own chat refuses the bot
_BUSY_SECONDS = 30  # until a match whose player is at another table is tried again


class Director:
    def __init__(self, services: Services, repository: Repository, venues: Venues) -> None:
        self._db, self._tables, self._clock = services.db, services.tables, services.clock
        self._services, self._repository, self._venues = services, repository, venues
        self._alarms: dict[int, Alarm] = {}  # one each, so that a slow chat holds up no other's rounds
        self._all = Alarm("resuming tournaments", self._ring_all, self._clock, services.tasks)
        repository.on_change = self._ring

    def resume(self) -> None:
        self._all.ring()

    async def _ring_all(self) -> None:
        for number in await store.unfinished(self._db):
            self._ring(number)

    def _ring(self, number: int) -> None:
        if number not in self._alarms:
            work = partial(self._step, number)
            self._alarms[number] = Alarm(f"tournament {number}", work, self._clock, self._services.tasks)
        self._alarms[number].ring()

    async def _step(self, number: int) -> float | None:
        """Do the next thing that is due, and return when to look again. Every change rings again anyway."""
        async with self._db.transaction() as tx:  # so as to come after the one that rang
            t = await store.load(tx, number)
        if t is not None:
            await self._close_tables(t)
        if t is None or t.over:
            self._alarms.pop(number, None)
            return None
        if t.place.platform not in self._services.connected:
            return None

        if barred := await self._repository.eligibility.barred(self._db, t):
            await self._take_out(t, barred, Out.REFUSED)
            return None
        return await self._go_on_or_hold(t)

    async def _go_on_or_hold(self, t: Tournament) -> float | None:
        """Hold it while its players can't be reached or can't meet, but not for ever."""
        now, closed = self._clock.now(), await self._repository.eligibility.closed_communities(self._db, t)
        held = t.held_before + (0 if t.held_since is None else now - t.held_since)
        refused = await store.is_refused(self._db, t.place, essential_subjects(t))
        playing = [entrant for entrant in t.entrants if t.still_in(entrant)]
        cut_off = [e for e in playing if e.seat.community in closed or not self._is_connected(e.seat.place)]
        waiting = refused or (bool(cut_off) and held < (HOUR if t.signing_up else DAY))
        if t.chat_lost or (refused and held >= _PATIENCE_WITH_CHAT):
            await self._cancel_for_its_chat(t)
        elif bool(refused or cut_off) != (t.held_since is not None):
            await self._repository.change(t.id, partial(_hold if t.held_since is None else _release, now))
        elif waiting:
            waits = await self._run_round(t, held=True) if t.running and not refused else []
            return min([HOUR, max(MINUTE, held / 10), *filter(None, waits)])
        elif t.signing_up:
            return await self._keep_time(t)
        elif t.community in closed:  # to take either side out would hand its moderators a win
            with suppress(Refused):
                await self._repository.change(t.id, lambda t: rounds.cancel(t, CalledOff.CLOSED))
        elif cut_off:
            await self._take_out(t, cut_off[0], Out.ABSENT)
        else:
            return min(filter(None, await self._run_round(t, held=False)), default=None)
        return None

    async def _take_out(self, t: Tournament, entrant: Entrant, why: Out) -> None:
        with suppress(Refused):  # they have gone meanwhile
            await self._repository.change(t.id, lambda t: rounds.take_out(t, entrant, why))

    def _is_connected(self, place: Place | None) -> bool:
        return place is None or place.platform in self._services.connected

    async def _cancel_for_its_chat(self, t: Tournament) -> None:
        """Cancel it. Once it has started, whoever may have taken the chat away gets no stake back."""
        surface = self._services.surfaces[t.place.platform]
        staked = [e.seat.person for e in t.entrants if e.seat.person and e.stake and t.running]
        suspects = [person for person in staked if await surface.blame(t.place, person) is not Blame.CLEAR]
        with suppress(Refused):  # it has ended meanwhile
            await self._repository.change(t.id, lambda t: rounds.cancel(t, CalledOff.CHAT_LOST, suspects))

    async def _keep_time(self, t: Tournament) -> float | None:
        if (left := signup.next_moment(t) - self._clock.now()) > 0:
            return min(left, HOUR)  # the wall clock may be set meanwhile
        async with self._db.transaction() as tx:
            permits = await self._repository.eligibility.permits(tx, await self._repository.get(tx, t.id))
            change = partial(signup.keep_time, now=self._clock.now(), rng=self._services.rng, permits=permits)
            await self._repository.change_in(tx, t.id, change)
        return None

    async def _run_round(self, t: Tournament, *, held: bool) -> list[float | None]:
        """Pair a round, or open the tables that are due. While it is `held`, no match day ends."""
        if rounds.needs_pairing(t):
            if t.format is Format.LEAGUE:
                paired = league.begin_round(t, self._clock.now())
            else:
                paired = rounds.pair(t, await asyncio.to_thread(swiss.next_round, t))
            await self._repository.change(t.id, lambda stored: paired if stored == t else stored)
            return []
        awaited = [pairing for pairing in t.pairings if pairing.awaits_table]
        due = [pairing for pairing in awaited if league.can_start(t, pairing, self._clock.now())]
        waits = [await self._open_table(t, p) for p in await self._venues.neediest_first(t, due)]
        if awaited and t.round_ends_at and not held:
            if (left := t.round_ends_at - self._clock.now()) > 0:
                return [*waits, min(left, HOUR)]
            await self._repository.change(t.id, lambda t: league.end_match_day(t, self._clock.now()))
        return waits

    async def _close_tables(self, t: Tournament) -> None:
        for table in await store.live_tables(self._db, t.id):
            if (pairing := t.pairing_at(table)) and (pairing.decision or t.over):
                with suppress(Refused):  # it is damaged, and so has ended
                    await self._tables.change(table, partial(results.close_table, t, pairing))

    async def _open_table(self, t: Tournament, pairing: Pairing) -> float | None:
        playing = t.players_of(pairing)
        homes = {entrant.seat.community for entrant in playing}
        closed = len(homes) > 1 and homes & await self._repository.eligibility.closed_communities(self._db, t)
        if closed or not all(self._is_connected(entrant.seat.place) for entrant in playing):
            return None
        try:
            await self._require_due(self._db, t.id, pairing)
            await self._tables.open(
                await self._venues.table_for(t, pairing), partial(self._seat, t.id, pairing)
            )
        except (_NotDue, Refused):  # the tournament, or a bar, has changed meanwhile
            return _BUSY_SECONDS
        return None

    async def _seat(self, number: int, pairing: Pairing, tx: Transaction, table: Table) -> None:
        await self._require_due(tx, number, pairing, table.id)
        await self._repository.change_in(
            tx, number, lambda t: t.with_pairings(replace(pairing, table=table.id))
        )
        await self._repository.announcer.call_to(tx, table)

    async def _require_due(self, db: Reader, number: int, pairing: Pairing, new_table: int = 0) -> None:
        """Require that the match still awaits a table, and that no player is at another one of the bot's."""
        t = await store.load(db, number)
        if t is None or not t.running or pairing not in t.pairings:
            raise _NotDue
        for person in (e.seat.person for e in t.players_of(pairing) if e.seat.person and not t.slow):
            kinds = map(self._tables.kind_named, await store.kinds_in_play(db, person, new_table))
            if any(kind.starts_unasked for kind in kinds):
                raise _NotDue


class _NotDue(Exception):
    """A match can't have its table just now."""


def _hold(now: float, t: Tournament) -> Tournament:
    return replace(t, held_since=now)


def _release(now: float, t: Tournament) -> Tournament:
    """End a hold, and extend the deadlines so that people can answer the calls that they missed."""
    if t.status is TournamentStatus.CHECK_IN and t.starts_at:
        t = replace(t, starts_at=max(t.starts_at, now + signup.SHORTEST_CHECK_IN))
    if t.round_ends_at and t.held_since:
        t = replace(t, round_ends_at=max(t.round_ends_at, now + min(now - t.held_since, DAY)))
    return replace(t, held_since=None, held_before=t.held_before + now - (t.held_since or now))
