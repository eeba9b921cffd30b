"""The one way that a tournament changes: its rows, its chips and its bulletins in one transaction."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.tournaments import pairs, prizes, rounds, store, weekly
from bot.features.tournaments.announcer import Announcer
from bot.features.tournaments.eligibility import Eligibility
from bot.features.tournaments.model import Out, Tournament
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.runtime.clock import Clock
from bot.store import communities
from bot.store.database import Database, Reader, Transaction

Change = Callable[[Tournament], Tournament]


class Repository:
    def __init__(self, db: Database, clock: Clock, announcer: Announcer, eligibility: Eligibility) -> None:
        self._db, self._clock = db, clock
        self.announcer, self.eligibility = announcer, eligibility
        self.on_change: Callable[[int], None] = lambda tournament: None  # called inside the transaction

    async def find(self, db: Reader, number: int | None) -> Tournament | None:
        t = await store.load(db, number) if number else None
        return t and await self.eligibility.as_shown(db, t)

    async def get(self, db: Reader, number: int) -> Tournament:
        if (t := await self.find(db, number)) is None:
            raise Refused("That tournament no longer exists.")
        return t

    async def live_in(self, db: Reader, community: int) -> list[Tournament]:
        """The live tournaments that a community holds or has an entrant in, newest first."""
        return [t for number in await store.live_in(db, community) if (t := await self.find(db, number))]

    async def live_with(self, db: Reader, person: PersonId) -> list[Tournament]:
        """The live tournaments that a person organises or has entered."""
        return [t for number in await store.live_with(db, person) if (t := await self.find(db, number))]

    async def add(self, tx: Transaction, t: Tournament) -> Tournament:
        stake = await communities.stake_in(tx, t.community, t.options.room)
        t = await store.insert(tx, replace(t, stake=stake))
        await self.announcer.opened(tx, t)
        self.on_change(t.id)
        return t

    async def change(self, number: int, change: Change) -> Tournament:
        """Apply a change, which may raise `Refused`, in a transaction of its own."""
        async with self._db.transaction() as tx:
            return await self.change_in(tx, number, change)

    async def change_in(self, tx: Transaction, number: int, change: Change) -> Tournament:
        """Apply a change inside a transaction. Nobody is crowned before the barred have been taken out."""
        before = await self.get(tx, number)
        if (after := change(before)) == before:
            return before
        crowning = after.champion and before.running
        if crowning and (barred := await self.eligibility.barred(tx, before)):
            t = await self._store(tx, before, rounds.take_out(before, barred, Out.REFUSED))
            return t if t.over else await self.change_in(tx, number, change)
        return await self._store(tx, before, after)

    async def _store(self, tx: Transaction, before: Tournament, after: Tournament) -> Tournament:
        now = self._clock.now()
        if after.round != before.round:
            after = replace(after, held_before=0)
        await store.update(tx, before, after, now)
        await prizes.settle(tx, before, after, now)
        await self.announcer.changed(tx, before, after)
        for one, other in _chosen_pairs(after) - _chosen_pairs(before):
            await pairs.remember(tx, after.community, one, other, now)
        following = weekly.next_week(after, now) if after.over and not before.over else None
        if following and await self.eligibility.may_repeat(tx, following):
            await self.add(tx, following)
        self.on_change(after.id)
        return after


def _chosen_pairs(t: Tournament) -> set[tuple[PersonId, PersonId]]:
    return {
        (entrant.seat.person, partner.seat.person)
        for entrant in t.entrants
        if (partner := t.partner_of(entrant)) and entrant.id < partner.id
        if entrant.seat.person and partner.seat.person
    }
