"""Calls: what people are told unasked, when they can't be expected to be looking at their table."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import partial

from bot.features.calls import screens as call_screens
from bot.language.words import Words
from bot.model.people import PersonId
from bot.model.progress import Ending, Phase
from bot.model.table import Seat, Table
from bot.store import avoided, communities, reminders
from bot.store.bulletins import Bulletin, BulletinKind, Bulletins
from bot.store.database import Database, Transaction
from bot.tables.tables import Tables
from bot.tables.waiting import awaited
from bot.ui.screen import Screen


class CallKind(StrEnum):
    """The kinds of bulletin. The subject of each is a table."""

    FULL = "lobby_full"
    FOUND = "table_found"  # by the queue
    OVER = "match_over"
    REMATCH = "rematch"  # the subject is the match that was played
    TURN = "turn"
    REMINDER = "reminder"
    REMOVED = "removed"


# In a shared chat these are taken away once they are no longer true. In a private one no call is,
# since its button may have turned it into the hand.
_PASSING = (CallKind.FULL, CallKind.FOUND, CallKind.REMINDER)


class Calls:
    def __init__(self, db: Database, tables: Tables, bulletins: Bulletins) -> None:
        self._db, self._tables, self._bulletins = db, tables, bulletins

    def bulletin_kinds(self) -> dict[str, BulletinKind]:
        kinds = {str(kind): BulletinKind(partial(self._draw, kind), self._refused) for kind in CallKind}
        return kinds | {reminders.TURNED_ON: BulletinKind(_reminders_on, self._refused)}

    async def follow(self, tx: Transaction, before: Table | None, after: Table) -> None:
        if before is None:
            await self._opened(tx, after)
            return
        if _full(before) and not _full(after):
            await self._bulletins.refresh(tx, CallKind.FULL, after.id)
        if _just_found(before) and not _just_found(after):
            await self._bulletins.refresh(tx, CallKind.FOUND, after.id)
        if before.slow and before.match and before.reminded == before.turn_number and not _reminded(after):
            await self._bulletins.refresh(tx, CallKind.REMINDER, after.id)
        for kind, seats in _news(before, after):
            await self._call(tx, kind, after, seats)

    async def _opened(self, tx: Transaction, table: Table) -> None:
        if (
            table.follows
            and table.phase is Phase.LOBBY
            and (played := await self._tables.read(tx, table.follows))
        ):
            absent = (seat for seat in played.taken if seat.person and table.seat_of(seat.person) is None)
            unaware = (seat for seat in absent if table.slow or not table.display_in(seat.place))
            willing = [seat for seat in unaware if not await avoided.avoids(tx, seat.person, table.host)]
            await self._call(tx, CallKind.REMATCH, played, willing)
        elif table.kind.calls_players:
            await self._call(tx, CallKind.FOUND, table, (s for s in table.taken if s.person != table.host))
        elif table.slow and (person := awaited(table)) and not table.automatic_card:
            await self._call(tx, CallKind.TURN, table, _seat_of(table, person))

    async def _call(self, tx: Transaction, kind: CallKind, table: Table, seats: Iterable[Seat]) -> None:
        for seat in seats:
            if seat.person is None or seat.place is None or seat.has_left:
                continue
            wanted = await reminders.find(tx, seat.person) if table.slow and not seat.place.private else None
            if wanted and not wanted.refused:
                await self._bulletins.post(
                    tx, kind, table.id, wanted.place, wanted.language, person=seat.person
                )
            else:
                await self._call_at_seat(tx, kind, table, seat)

    async def _call_at_seat(self, tx: Transaction, kind: CallKind, table: Table, seat: Seat) -> None:
        """A shared chat gets one call for all its people, and has the table's own nudge for a turn."""
        assert seat.place is not None
        if seat.place.private:
            await self._bulletins.post(tx, kind, table.id, seat.place, seat.language, person=seat.person)
        elif kind is not CallKind.TURN:
            await self._bulletins.post(tx, kind, table.id, seat.place, seat.language, kept=kind in _PASSING)

    async def _refused(self, tx: Transaction, bulletin: Bulletin) -> None:
        """Reminders go off with no retry, and the call goes to where the person plays."""
        if bulletin.person is None:
            return
        await reminders.note_refused(tx, bulletin.person)
        table = await self._tables.read(tx, bulletin.subject)
        for seat in _seat_of(table, bulletin.person) if table else ():
            if table and seat.place and seat.place != bulletin.place:
                await self._call_at_seat(tx, CallKind(bulletin.kind), table, seat)

    async def _draw(self, kind: CallKind, w: Words, bulletin: Bulletin) -> Screen | None:
        table = await self._tables.find(bulletin.subject)
        if table is None:
            return None
        if kind is CallKind.REMOVED:
            return call_screens.removed(w, table, bulletin.place)
        seats = [
            seat
            for seat in table.taken
            if seat.person
            and not seat.has_left
            and (seat.person == bulletin.person if bulletin.person else seat.place == bulletin.place)
        ]
        if kind in (CallKind.TURN, CallKind.REMINDER):
            due = kind is CallKind.TURN or _reminded(table)
            seats = [seat for seat in seats if due and seat.person == awaited(table)]
        past = (kind is CallKind.FULL and not _full(table)) or (
            kind is CallKind.FOUND and not _just_found(table)
        )
        if not seats or past:
            return None
        if kind is CallKind.FULL:
            stake = await communities.stake_in(self._db, table.community, table.options.room)
            screen = call_screens.lobby_full(w, table, stake)
        elif kind is CallKind.FOUND:
            screen = call_screens.table_found(w, table)
        elif kind is CallKind.OVER:
            screen = call_screens.match_over(w, table, bulletin.person or bulletin.place)
        elif kind is CallKind.REMATCH:
            screen = call_screens.rematch_offered(w, table)
        else:
            screen = call_screens.your_turn(w, table, reminder=kind is CallKind.REMINDER)
        return call_screens.addressed(w, screen, table, seats, bulletin.place)


async def _reminders_on(w: Words, bulletin: Bulletin) -> Screen:
    return call_screens.reminders_on(w)


def _news(before: Table, after: Table) -> Iterator[tuple[CallKind, Iterable[Seat]]]:
    if after.removed != before.removed:
        yield CallKind.REMOVED, _seat_of(before, after.removed[-1])
    if _full(after) and after.people > before.people and (after.slow or after.code):
        yield CallKind.FULL, (seat for seat in after.taken if seat.person in before.attending)
    if after.match and after.slow and after.ending not in (before.ending, Ending.RESTORED):
        yield CallKind.OVER, after.taken
    if (after.slow or after.reminded != before.reminded) and (person := awaited(after)):
        if after.reminded != before.reminded:
            yield CallKind.REMINDER, _seat_of(after, person)
        elif person != awaited(before) and not after.automatic_card:
            yield CallKind.TURN, _seat_of(after, person)


def _seat_of(table: Table, person: PersonId) -> list[Seat]:
    return [seat for seat in table.taken if seat.person == person]


def _full(table: Table) -> bool:
    return table.phase is Phase.LOBBY and None not in table.seats


def _just_found(table: Table) -> bool:
    """By the queue, and not everyone has had a turn."""
    return table.kind.calls_players and not table.ending and table.turn_number <= len(table.seats)


def _reminded(table: Table) -> bool:
    return awaited(table) is not None and table.reminded == table.turn_number
