"""What tournaments do about events elsewhere in the bot: at tables, in chats, and among people."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.features.tournaments import pairs, results, rounds, signup, store
from bot.features.tournaments.announcer import BOARD, LAST_WORD, PARTS
from bot.features.tournaments.model import TOURNAMENT, CalledOff, Out, Tournament
from bot.features.tournaments.repository import Repository
from bot.model.people import PersonId, Place
from bot.model.table import Table
from bot.model.terms import KEPT_DAYS
from bot.runtime.clock import DAY
from bot.store.bulletins import Bulletin
from bot.store.database import Database, Reader, Transaction
from bot.store.moving import CommunityMove


class Hooks:
    def __init__(self, db: Database, repository: Repository) -> None:
        self._db, self._repository = db, repository

    async def table_changed(self, tx: Transaction, before: Table | None, table: Table) -> None:
        if table.kind != TOURNAMENT or before is None or before.ending:
            return
        if (table.ending or results.no_shows(table)) and (number := await store.with_table(tx, table.id)):
            await self._repository.change_in(tx, number, lambda t: results.record(t, table))

    async def table_ended(self, tx: Transaction, table: Table) -> None:
        """Wake any tournament whose round may have been waiting for these players."""
        for seat in table.taken if table.kind.starts_unasked else ():
            for number in await store.live_with(tx, seat.person) if seat.person else ():
                self._repository.on_change(number)

    async def table_set_aside(self, tx: Transaction, table: int) -> None:
        if number := await store.with_table(tx, table):
            await self._repository.change_in(tx, number, lambda t: results.set_aside(t, table))

    async def result_voided(self, tx: Transaction, table: int, moderator: PersonId) -> None:
        if number := await store.with_table(tx, table):
            await self._repository.change_in(tx, number, lambda t: rounds.void(t, table, moderator))

    async def rivals(self, db: Reader, person: PersonId) -> set[PersonId]:
        contested = [t for t in await self._repository.live_with(db, person) if t.has_interest(person)]
        return {e.seat.person for t in contested for e in t.entrants if e.seat.person and e.team} - {person}

    async def choices_changed(self, tx: Transaction, person: PersonId) -> None:
        """Redraw their tournaments: they may have chosen between their name and their alias."""
        for number in await store.with_person(tx, person):
            await self._repository.announcer.redraw(tx, number)

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        for number in await store.with_person(tx, person):
            await self._repository.change_in(tx, number, lambda t: rounds.forget(t, person))
        await store.erase_kept_out(tx, person)
        await pairs.erase(tx, person)

    async def move(self, tx: Transaction, move: CommunityMove) -> None:
        await store.move(tx, move)
        for number in await store.live_in(tx, move.kept):
            await self._repository.announcer.redraw(tx, number)

    async def restored(self, tx: Transaction, known: bool) -> None:
        """Remove again whoever was removed after the copy was made, and have staked sign-ups check in."""
        for number in await store.unfinished(tx):
            t = await self._repository.change_in(tx, number, signup.after_restore)
            for entrant in t.entrants:
                person = entrant.seat.person
                if person and t.still_in(entrant) and await store.is_kept_out(tx, number, person):
                    remove = partial(rounds.take_out, entrant=entrant, why=Out.REMOVED)
                    t = await self._repository.change_in(tx, number, remove)

    async def sweep(self, tx: Transaction, now: float) -> None:
        await store.erase_ended_before(tx, now - KEPT_DAYS * DAY, (BOARD, LAST_WORD))
        await pairs.sweep(tx, now)

    async def chats_lost(self, is_lost: Callable[[Place], bool]) -> None:
        for number in await store.unfinished(self._db):
            if (t := await store.load(self._db, number)) and any(map(is_lost, t.chats)):
                await self._repository.change(number, lambda t: _without_chats(t, is_lost))

    async def call_refused(self, tx: Transaction, call: Bulletin) -> None:
        t = await self._repository.find(tx, await store.with_table(tx, call.subject))
        if t and call.person and (entrant := t.entrant_of(call.person)):
            await self._repository.announcer.call_elsewhere(tx, call.subject, entrant.seat)

    async def board_refused(self, tx: Transaction, board: Bulletin) -> None:
        def change(t: Tournament) -> Tournament:
            # A sign-up that nobody has seen must not stand in the way of the next.
            if t.signing_up and not (t.entrants or t.weekly or board.shown):
                return rounds.cancel(t, CalledOff.CHAT_LOST)
            return _without_chats(t, lambda place: board.chat_gone and place == board.place)

        if await store.load(tx, board.subject):
            await self._repository.change_in(tx, board.subject, change)
            self._repository.on_change(board.subject)

    async def part_refused(self, tx: Transaction, bulletin: Bulletin) -> None:
        self._repository.on_change(bulletin.subject // PARTS)


def _without_chats(t: Tournament, is_lost: Callable[[Place], bool]) -> Tournament:
    """Mark the loss of its own chat, for the director to cancel it. A guest's chat takes its people along."""
    if t.over:
        return t
    if is_lost(t.place):
        return replace(t, chat_lost=True)
    for entrant in t.entrants if t.signing_up else ():
        if entrant.seat.place and is_lost(entrant.seat.place):
            t = rounds.take_out(t, entrant, Out.ABSENT)
    return t
