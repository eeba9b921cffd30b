"""Changes a ticket's stage, and tells its person. The subject of each bulletin is a ticket."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.features.queue import screens as queue_screens
from bot.features.queue import store as tickets
from bot.features.queue.model import Line, Ticket, TicketStage, nearest_other
from bot.language.text import Span, lines
from bot.language.words import Words
from bot.model.options import Pace
from bot.model.people import PersonId, Place
from bot.routing.services import Services
from bot.store import reminders
from bot.store.bulletins import Bulletin, BulletinKind
from bot.store.database import Reader, Transaction
from bot.ui.screen import Screen

# Each stage has a message of its own, since an edit notifies nobody. That of `WAITING` is the offer.
_KINDS = {stage: f"queue_{stage}" for stage in TicketStage}


class QueueCalls:
    def __init__(
        self, services: Services, waiting: Mapping[Line, int], recount: Callable[[Line], None]
    ) -> None:
        self._db, self._bulletins, self._clock = services.db, services.bulletins, services.clock
        self._waiting, self._recount = waiting, recount

    def bulletin_kinds(self) -> dict[str, BulletinKind]:
        return dict.fromkeys(_KINDS.values(), BulletinKind(self._render, self._refused))

    def other_game(self, line: Line) -> Line | None:
        return nearest_other(line, self._waiting)

    async def set_stage(self, tx: Transaction, ticket: Ticket, stage: TicketStage) -> Ticket:
        """Start a stage, or start the same one afresh. `WAITING` also records that the person is there."""
        now = self._clock.play_time()
        seen_at = now if stage is TicketStage.WAITING else ticket.seen_at
        moved = replace(ticket, stage=stage, stage_at=now, seen_at=seen_at)
        await tickets.save(tx, moved)
        if stage is not ticket.stage:
            await self._withdraw(tx, moved)
            if stage is not TicketStage.WAITING:
                await self._call(tx, moved)
        return moved

    async def drop(self, tx: Transaction, person: PersonId) -> Ticket | None:
        """Erase a person's ticket and its messages, and return it."""
        if ticket := await tickets.of_person(tx, person):
            await tickets.erase(tx, person)
            await self._withdraw(tx, ticket)
        return ticket

    async def offer(self, tx: Transaction, ticket: Ticket) -> None:
        """Offer computers for the wait, and any other game that people wait for."""
        await tickets.save(tx, ticket)
        await self._call(tx, ticket)

    async def refresh_offer(self, tx: Transaction, ticket: Ticket) -> None:
        await self._bulletins.refresh(tx, _KINDS[TicketStage.WAITING], ticket.id)

    async def question_unsent(self, db: Reader, ticket: Ticket) -> bool:
        """Whether "Are you there?" has yet to reach its person."""
        asked = TicketStage.ASKED
        return ticket.stage is asked and await tickets.call_unsent(db, _KINDS[asked], ticket)

    async def chat_refuses(self, db: Reader, ticket: Ticket) -> bool:
        return await tickets.call_refused(db, _KINDS[ticket.stage], ticket)

    async def _call(self, tx: Transaction, ticket: Ticket) -> None:
        """Send the message of the ticket's stage. Reminders take a slow game's, but for the offer."""
        slow = ticket.line.pace is Pace.SLOW and not ticket.place.private
        if (
            slow
            and ticket.stage is not TicketStage.WAITING
            and (wanted := await reminders.find(tx, ticket.person))
            and not wanted.refused
        ):
            await self._post(tx, ticket, wanted.place, wanted.language)
        else:
            await self._post(tx, ticket, ticket.place, ticket.language)

    async def _post(self, tx: Transaction, ticket: Ticket, place: Place, language: str) -> None:
        kept = ticket.live or not place.private  # in private, the last word stays to be read at any time
        await self._bulletins.post(
            tx, _KINDS[ticket.stage], ticket.id, place, language, person=ticket.person, kept=kept, anew=True
        )

    async def _withdraw(self, tx: Transaction, ticket: Ticket) -> None:
        """Have the ticket's messages deleted, unless they are still true."""
        for kind in _KINDS.values():
            await self._bulletins.refresh(tx, kind, ticket.id)

    async def _refused(self, tx: Transaction, bulletin: Bulletin) -> None:
        """Handle an undelivered call. A ticket ends with its chat, and waits for a missing permission."""
        if (ticket := await self._ticket_of(tx, bulletin)) is None:
            return
        if bulletin.place != ticket.place:
            if bulletin.chat_gone:
                await reminders.note_refused(tx, ticket.person)
            await self._post(tx, ticket, ticket.place, ticket.language)
            return
        if bulletin.chat_gone:
            await self.drop(tx, ticket.person)
        self._recount(ticket.line)

    async def _render(self, w: Words, bulletin: Bulletin) -> Screen | None:
        ticket = await self._ticket_of(self._db, bulletin)
        if ticket is None or (bulletin.repost and ticket.stage is not TicketStage.ASKED):
            return None
        screen = queue_screens.call(w, ticket, self._waiting, shared=not bulletin.place.private)
        if bulletin.place.private:
            return screen
        return replace(screen, text=lines((Span(ticket.name, mention=ticket.person.id),), screen.text))

    async def _ticket_of(self, db: Reader, bulletin: Bulletin) -> Ticket | None:
        """The bulletin's ticket, if it is still at that bulletin's stage."""
        ticket = await tickets.of_person(db, bulletin.person) if bulletin.person else None
        current = ticket and (ticket.id, _KINDS[ticket.stage]) == (bulletin.subject, bulletin.kind)
        return ticket if current else None
