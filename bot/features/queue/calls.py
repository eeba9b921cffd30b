"""What the queue says unasked. The subject of each bulletin is a ticket."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.features.queue import screens as queue_screens
from bot.features.queue import store as tickets
from bot.features.queue.model import Line, Ticket, TicketStage
from bot.language.text import Span, lines
from bot.language.words import Words
from bot.model.options import Pace
from bot.model.people import Place
from bot.store import reminders
from bot.store.bulletins import Bulletin, BulletinKind, Bulletins
from bot.store.database import Database, Reader, Transaction
from bot.ui.screen import Screen

# Each stage has a message of its own, since an edit makes no sound. While waiting, it is the offer.
_KINDS = {stage: f"queue_{stage}" for stage in TicketStage}


class QueueCalls:
    def __init__(
        self, db: Database, bulletins: Bulletins, waiting: Mapping[Line, int], on_lost: Callable[[], None]
    ) -> None:
        self._db, self._bulletins, self._waiting, self._on_lost = db, bulletins, waiting, on_lost

    def bulletin_kinds(self) -> dict[str, BulletinKind]:
        return dict.fromkeys(_KINDS.values(), BulletinKind(self._draw, self._refused))

    async def offer(self, tx: Transaction, ticket: Ticket) -> None:
        await self._post(tx, ticket, ticket.place, ticket.language)

    async def recount(self, tx: Transaction, ticket: Ticket) -> None:
        await self._bulletins.refresh(tx, _KINDS[TicketStage.WAITING], ticket.id)

    async def stage_reached(self, tx: Transaction, ticket: Ticket) -> None:
        await self.withdraw(tx, ticket)
        if ticket.stage is TicketStage.WAITING:
            return
        far = ticket.line.pace is Pace.SLOW and not ticket.place.private
        if far and (wanted := await reminders.find(tx, ticket.person)) and not wanted.refused:
            await self._post(tx, ticket, wanted.place, wanted.language)
        else:
            await self._post(tx, ticket, ticket.place, ticket.language)

    async def question_is_held_up(self, db: Reader, ticket: Ticket) -> bool:
        asked = TicketStage.ASKED
        return ticket.stage is asked and await tickets.is_owed(db, _KINDS[asked], ticket.id)

    async def withdraw(self, tx: Transaction, ticket: Ticket) -> None:
        """Whatever is no longer true."""
        for kind in _KINDS.values():
            await self._bulletins.refresh(tx, kind, ticket.id)

    async def _post(self, tx: Transaction, ticket: Ticket, place: Place, language: str) -> None:
        """In a private chat it is never touched again, since its button may turn it into a hand."""
        await self._bulletins.post(
            tx, _KINDS[ticket.stage], ticket.id, place, language, person=ticket.person, kept=not place.private
        )

    async def _refused(self, tx: Transaction, bulletin: Bulletin) -> None:
        """A chat that takes no message can show no table."""
        ticket = await tickets.of_person(tx, bulletin.person) if bulletin.person else None
        if ticket is None or ticket.id != bulletin.subject:
            return
        if bulletin.place == ticket.place:
            await tickets.erase(tx, ticket.person)
            await self.withdraw(tx, ticket)
            self._on_lost()
        else:
            await reminders.note_refused(tx, ticket.person)
            await self.stage_reached(tx, ticket)

    async def _draw(self, w: Words, bulletin: Bulletin) -> Screen | None:
        ticket = await tickets.of_person(self._db, bulletin.person) if bulletin.person else None
        if ticket is None or (ticket.id, _KINDS[ticket.stage]) != (bulletin.subject, bulletin.kind):
            return None
        screen = queue_screens.call(w, ticket, self._waiting[ticket.line], shared=not bulletin.place.private)
        if bulletin.place.private:
            return screen
        return replace(screen, text=lines((Span(ticket.name, mention=ticket.person.id),), screen.text))
