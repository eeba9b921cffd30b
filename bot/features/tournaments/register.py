"""The one way that a tournament changes: its rows, its chips and its bulletins in one transaction."""

from collections.abc import Callable

from bot.features.tournaments import results, rounds
from bot.features.tournaments import store as stored
from bot.features.tournaments.announcer import Announcer
from bot.features.tournaments.model import TOURNAMENT, CalledOff, Tournament
from bot.features.tournaments.prizes import Prizes
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.model.table import Table
from bot.runtime.clock import Clock
from bot.store.bulletins import Bulletin, Bulletins
from bot.store.database import Database, Reader, Transaction

AT_ONCE = 3  # in a community


async def get(db: Reader, number: int) -> Tournament:
    if (t := await stored.load(db, number)) is None:
        raise Refused("That tournament no longer exists.")
    return t


class Register:
    def __init__(self, db: Database, clock: Clock, bulletins: Bulletins, prizes: Prizes) -> None:
        self._db, self._clock, self._prizes = db, clock, prizes
        self.announcer = Announcer(bulletins)
        self.on_change: Callable[[int], None] = lambda tournament: None  # inside the transaction

    async def open(self, t: Tournament) -> Tournament:
        async with self._db.transaction() as tx:
            live = [await get(tx, number) for number in await stored.live_in(tx, t.community)]
            held = [other for other in live if other.community == t.community]
            if own := next((o for o in held if o.signing_up and o.organiser == t.organiser), None):
                raise Refused(
                    "Your tournament {n} is still signing up. Start it, or cancel it, first.", n=own.id
                )
            if len(held) >= AT_ONCE:
                raise Refused("There are already {n} tournaments here, the limit.", n=len(held))
            t = await stored.insert(tx, t)
            await self.announcer.opened(tx, t)
            self.on_change(t.id)
        return t

    async def change(self, number: int, change: Callable[[Tournament], Tournament]) -> Tournament:
        """`change` may raise `Refused`."""
        async with self._db.transaction() as tx:
            return await self.change_in(tx, number, change)

    async def change_in(
        self, tx: Transaction, number: int, change: Callable[[Tournament], Tournament]
    ) -> Tournament:
        before, now = await get(tx, number), self._clock.now()
        after = change(before)
        if after != before:
            await stored.update(tx, before, after, now)
            await self._prizes.settle(tx, before, after, now)
            await self.announcer.changed(tx, before, after)
            self.on_change(number)
        return after

    async def redraw_for(self, tx: Transaction, person: PersonId) -> None:
        """They may have chosen between their name and their alias."""
        for number in await stored.with_person(tx, person):
            await self.announcer.redraw(tx, number)

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        for number in await stored.with_person(tx, person):
            await self.change_in(tx, number, lambda t: rounds.forget(t, person))
        await stored.erase_kept_out(tx, person)

    async def table_changed(self, tx: Transaction, before: Table | None, table: Table) -> None:
        if table.kind != TOURNAMENT or before is None or before.ending:
            return
        if (table.ending or results.no_shows(table)) and (number := await stored.with_table(tx, table.id)):
            await self.change_in(tx, number, lambda t: results.heard(t, table))

    async def table_set_aside(self, tx: Transaction, table: int) -> None:
        if number := await stored.with_table(tx, table):
            await self.change_in(tx, number, lambda t: results.set_aside(t, table))

    async def call_refused(self, tx: Transaction, call: Bulletin) -> None:
        number = await stored.with_table(tx, call.subject)
        if number and call.person and (entrant := (await get(tx, number)).entrant_of(call.person)):
            await self.announcer.call_elsewhere(tx, call.subject, entrant.seat)

    async def board_refused(self, tx: Transaction, board: Bulletin) -> None:
        """A sign-up that nobody has seen must not stand in the way of the next."""
        t = await stored.load(tx, board.subject)
        if t and t.signing_up and not t.entrants and board.place == t.place and board.message is None:
            await self.change_in(tx, t.id, lambda t: rounds.cancel(t, CalledOff.CHAT_LOST))
