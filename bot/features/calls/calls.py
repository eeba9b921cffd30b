"""Calls: messages that tell people, unasked, that their table needs them or has news."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import partial

from bot.features.calls import screens as call_screens
from bot.language.words import Words
from bot.model.people import PersonId, Place
from bot.model.progress import Ending, Phase
from bot.model.table import Seat, Table
from bot.routing.services import Services
from bot.store import avoided, communities, live, reminders
from bot.store.bulletins import Bulletin, BulletinKind
from bot.store.database import Transaction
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

    @property
    def expires(self) -> bool:
        """Whether its message is deleted once there is nothing left to answer."""
        return self not in (CallKind.OVER, CallKind.REMOVED)


class Calls:
    def __init__(self, services: Services) -> None:
        self._db, self._tables, self._bulletins = services.db, services.tables, services.bulletins
        self._is_live = services.sender.is_live

    def bulletin_kinds(self) -> dict[str, BulletinKind]:
        kinds = {str(kind): BulletinKind(partial(self._render, kind), self._refused) for kind in CallKind}
        return kinds | {reminders.TURNED_ON: BulletinKind(_reminders_on, self._refused)}

    async def on_table_change(self, tx: Transaction, before: Table | None, after: Table) -> None:
        if before is None:
            await self._call_to_rematch(tx, after)
        else:
            for kind, subject in _outdated(before, after):
                await self._bulletins.refresh(tx, kind, subject)
        for kind, seats in _due(before, after):
            await self._call(tx, kind, after, seats)

    async def _call_to_rematch(self, tx: Transaction, table: Table) -> None:
        """Call the last match's players who won't see this lobby, unless they avoid its host."""
        if (
            table.follows
            and table.phase is Phase.LOBBY
            and (played := await self._tables.read(tx, table.follows))
        ):
            absent = (seat for seat in played.taken if seat.person and table.seat_of(seat.person) is None)
            unaware = (seat for seat in absent if table.slow or not table.display_in(seat.place))
            willing = [seat for seat in unaware if not await avoided.avoids(tx, seat.person, table.host)]
            await self._call(tx, CallKind.REMATCH, played, willing)

    async def _call(self, tx: Transaction, kind: CallKind, table: Table, seats: Iterable[Seat]) -> None:
        """Call each seat's person: in private if they asked for reminders, else where they play."""
        # A slow turn's reminder goes out regardless, since the page may be open on an unattended screen.
        page_tells = kind is CallKind.TURN or (kind is CallKind.REMINDER and not table.slow)
        for seat in seats:
            if seat.person is None or seat.place is None or seat.has_left:
                continue
            if page_tells and self._is_live(table.id, seat.person):
                continue
            wanted = await reminders.find(tx, seat.person) if table.slow and not seat.place.private else None
            if wanted and not wanted.refused:
                await self._post(tx, kind, table, seat, wanted.place, wanted.language)
            else:
                await self._post(tx, kind, table, seat, seat.place, seat.language)

    async def _post(
        self, tx: Transaction, kind: CallKind, table: Table, seat: Seat, place: Place, language: str
    ) -> None:
        """Post one call. A shared chat gets one for all its people, and none for a turn: it has the nudge."""
        if place.private or kind is not CallKind.TURN:
            person = seat.person if place.private else None
            await self._bulletins.post(
                tx, kind, table.id, place, language, person=person, kept=kind.expires, anew=True
            )

    async def _refused(self, tx: Transaction, bulletin: Bulletin) -> None:
        """Retry an undelivered call where the person plays. A lost private chat turns reminders off."""
        if bulletin.person is None:
            return
        if bulletin.chat_gone:
            await reminders.note_refused(tx, bulletin.person)
        if (bulletin.shown and not bulletin.anew) or not (
            table := await self._tables.read(tx, bulletin.subject)
        ):
            return
        for seat in _seat_of(table, bulletin.person):
            if seat.place and seat.place != bulletin.place:
                await self._post(tx, CallKind(bulletin.kind), table, seat, seat.place, seat.language)

    async def _render(self, kind: CallKind, w: Words, bulletin: Bulletin) -> Screen | None:
        table = await self._tables.find(bulletin.subject)
        if table is None:
            return None
        if kind is CallKind.REMOVED:
            return call_screens.removed(w, table, bulletin.place)
        seats = [
            seat
            for seat in await self._still_called(kind, table)
            if seat.person
            and not seat.has_left
            and (seat.person == bulletin.person if bulletin.person else seat.place == bulletin.place)
        ]
        if not seats:
            return None
        match kind:
            case CallKind.FULL:
                stake = await communities.stake_in(self._db, table.community, table.options.room)
                screen = call_screens.lobby_full(w, table, stake)
            case CallKind.FOUND:
                screen = call_screens.table_found(w, table)
            case CallKind.OVER:
                screen = call_screens.match_over(w, table, bulletin.person or bulletin.place)
            case CallKind.REMATCH:
                screen = call_screens.rematch_offered(w, table)
            case CallKind.TURN | CallKind.REMINDER:
                screen = call_screens.your_turn(w, table, reminder=kind is CallKind.REMINDER)
        return call_screens.addressed(w, screen, table, seats, bulletin.place)

    async def _still_called(self, kind: CallKind, table: Table) -> Iterable[Seat]:
        """The seats for which a call of this kind is still true."""
        match kind:
            case CallKind.FULL:
                return table.taken if _is_full(table) else ()
            case CallKind.FOUND:
                return table.taken if _just_found(table) else ()
            case CallKind.TURN:
                return _seat_of(table, awaited(table)) if not _reminded(table) else ()
            case CallKind.REMINDER:
                return _seat_of(table, awaited(table)) if _reminded(table) else ()
            case CallKind.REMATCH:
                number = await live.newest_rematch(self._db, table.id)
                lobby = await self._tables.find(number) if number else None
                if lobby is None or lobby.phase is not Phase.LOBBY:
                    return ()
                return [seat for seat in table.taken if seat.person and lobby.seat_of(seat.person) is None]
        return table.taken


async def _reminders_on(w: Words, bulletin: Bulletin) -> Screen:
    return call_screens.reminders_on(w)


def _due(before: Table | None, after: Table) -> Iterator[tuple[CallKind, Iterable[Seat]]]:
    """The calls that this change to a table gives rise to."""
    if before is None:
        if _just_found(after):
            yield CallKind.FOUND, (seat for seat in after.taken if seat.person != after.host)
        elif after.slow and not after.automatic_card:
            yield CallKind.TURN, _seat_of(after, awaited(after))
        return
    if after.removed != before.removed:
        yield CallKind.REMOVED, _seat_of(before, after.removed[-1])
    if _is_full(after) and after.people > before.people and (after.slow or after.code):
        yield CallKind.FULL, (seat for seat in after.taken if seat.person in before.attending)
    if after.match and after.slow and after.ending not in (before.ending, Ending.RESTORED):
        yield CallKind.OVER, after.taken
    if after.reminded != before.reminded:
        yield CallKind.REMINDER, _seat_of(after, awaited(after))
    elif after.slow and _unaware_of_turn(before, after) and not after.automatic_card:
        yield CallKind.TURN, _seat_of(after, awaited(after))


def _unaware_of_turn(before: Table, after: Table) -> bool:
    """Whether a turn has begun for someone who did not just move by hand."""
    if awaited(after) != awaited(before):
        return True
    moved_for_them = before.automatic_card is not None or after.stood_in != before.stood_in
    return after.turn_number != before.turn_number and moved_for_them


def _outdated(before: Table, after: Table) -> Iterator[tuple[CallKind, int]]:
    """The calls that this change may have made untrue, each with its subject."""
    if _is_full(before) and not _is_full(after):
        yield CallKind.FULL, after.id
    if _just_found(before) and not _just_found(after):
        yield CallKind.FOUND, after.id
    if _reminded(before) and not _reminded(after):
        yield CallKind.REMINDER, after.id
    if before.slow and awaited(before) and (awaited(after) != awaited(before) or _reminded(after)):
        yield CallKind.TURN, after.id
    answered = (after.phase, after.attending) != (before.phase, before.attending)
    if after.follows and before.phase is Phase.LOBBY and answered:
        yield CallKind.REMATCH, after.follows


def _seat_of(table: Table, person: PersonId | None) -> list[Seat]:
    return [seat for seat in table.taken if person and seat.person == person]


def _is_full(table: Table) -> bool:
    return table.phase is Phase.LOBBY and None not in table.seats


def _just_found(table: Table) -> bool:
    """Whether the queue has started this match, and not everyone has had a turn yet."""
    return table.kind.calls_players and table.turn is not None and table.turn_number <= len(table.seats)


def _reminded(table: Table) -> bool:
    """Whether the person in turn has been reminded of this turn."""
    return table.reminded > 0 and table.reminded == table.turn_number and awaited(table) is not None
