"""The mention that calls the player in turn. It is deleted once they have played."""

from bot.delivery.dispatcher import Prepare
from bot.delivery.priority import Priority
from bot.delivery.public_message import PublicMessage
from bot.delivery.sending import chat_name
from bot.delivery.surface import Lane, Moved, NoPermission, PlaceGone
from bot.model.progress import Phase
from bot.runtime.backoff import backoff
from bot.runtime.clock import HOUR, MINUTE
from bot.ui.screen import Screen

NUDGE_AFTER = 15  # seconds


class Nudge:
    def __init__(self, public: PublicMessage) -> None:
        self._public, self._table = public, public.table
        self.name = f"table {public.table.now.id}: the nudge in {chat_name(public.place)}"
        self._refused_turn: int | None = None  # not tried again until its back-off is over
        self._refusals = 0

    def lanes(self) -> tuple[Lane, ...]:
        return self._public.lanes()

    def priority(self) -> Priority:
        return Priority.NUDGE

    def outdated(self) -> bool:
        """Whether a nudge is in the chat for a turn that is over."""
        public, now = self._public, self._table.now
        if public.paused and now.phase is not Phase.OVER:
            return False  # it can't be deleted until the table resumes
        current = now.awaited_in == public.place and public.address.nudge_turn == now.turn
        return public.address.nudge is not None and not current

    async def run(self, prepare: Prepare) -> bool:
        public, table = self._public, self._table
        if public.closed:
            return False
        if self.outdated():
            await public.delete(public.address.nudge)
            public.update_address(nudge=None)
        due = await table.sending.composer.nudge(table.now.id, public.place) if table.nudge_due else None
        if due and due.outline.turn not in (public.address.nudge_turn, self._refused_turn):
            await self._post(due.screen, due.outline.turn, prepare)
        await table.after_send()
        return not public.closed and self.outdated()

    async def _post(self, screen: Screen, turn: int, prepare: Prepare) -> None:
        public, sending = self._public, self._table.sending
        try:
            posted = await public.post(screen, await prepare(screen), f"nudge {turn}")
        except NoPermission:
            self._refused_turn, self._refusals = turn, self._refusals + 1
            sending.clock.call_later(backoff(self._refusals, first=2 * MINUTE, longest=HOUR), self._retry)
            public.recheck()  # the bot may still be allowed to edit, which is enough to play on
        except (PlaceGone, Moved) as fault:
            await sending.place_failed(self._table.now.id, public.place, fault)
        else:
            self._refusals = 0
            public.update_address(nudge=posted, nudge_turn=turn)
            sending.submit(public)  # the new message's id may show that the table is buried

    def _retry(self) -> None:
        self._refused_turn = None
        if not self._public.closed:
            self._table.sending.submit(self)
