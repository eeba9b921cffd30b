"""The mention that calls the player in turn. It is removed once they have played."""

from contextlib import suppress
from typing import TYPE_CHECKING

from bot.delivery.dispatcher import Prepare, Rank
from bot.delivery.surface import Barred, Lane, MessageGone, Moved, PlaceGone
from bot.delivery.table_messages import TableMessages
from bot.model.progress import Phase

if TYPE_CHECKING:
    from bot.delivery.public_message import PublicMessage

NUDGE_AFTER = 15  # seconds


class Nudge:
    def __init__(self, public: "PublicMessage") -> None:
        self._public = public
        self.name = f"table {public.table.now.id}: the nudge"

    def lanes(self) -> tuple[Lane, ...]:
        return self._public.lanes()

    def rank(self) -> Rank:
        return Rank.NUDGE

    def outdated(self) -> bool:
        public, now = self._public, self._public.table.now
        if public.paused and now.phase is not Phase.OVER:
            return False  # it can't be removed until the table resumes
        stands = now.awaited_in == public.place and public.at.nudge_turn == now.turn
        return public.at.nudge is not None and not stands

    async def run(self, prepare: Prepare) -> bool:
        public, table = self._public, self._public.table
        if not public.current:
            return False
        if public.at.nudge is not None and self.outdated():
            with suppress(MessageGone, Barred, PlaceGone, Moved):
                await public.surface.delete(public.place, public.at.nudge)
            public.note(nudge=None)
        due = await table.sending.composer.nudge(table.now.id, public.place) if table.nudge_due else None
        if due and public.at.nudge_turn != (turn := due.outline.turn):
            try:
                posted = await public.post(due.screen, await prepare(due.screen), f"n{turn}")
            except Barred:
                # The bot may still be allowed to edit, which is enough to play on: the table will tell.
                public.note(nudge_turn=turn)
                public.check()
            except (PlaceGone, Moved) as fault:
                await table.sending.place_failed(table.now.id, public.place, fault)
            else:
                public.note(nudge=posted, nudge_turn=turn)
                table.sending.submit(public)  # its id may show that the table is buried
        await table.save()
        return public.current and self.outdated()


def time_nudge(table: TableMessages) -> None:
    """A new turn has begun."""
    if table.nudge_timer:
        table.nudge_timer.cancel()
    calling = table.awaited_public is not None and table.now.timed
    table.nudge_due = calling and (table.now.slow or table.now.awaited not in table.hands)
    if calling and not table.nudge_due:
        table.nudge_timer = table.sending.clock.call_later(NUDGE_AFTER, lambda: _nudge_if_idle(table))


def nudge_now(table: TableMessages) -> None:
    if (public := table.awaited_public) and table.now.timed:
        table.nudge_due = True
        table.sending.submit(public, public.nudge)


def _nudge_if_idle(table: TableMessages) -> None:
    """The 15 seconds are the player's, and start once they could see their turn."""
    clock = table.sending.clock
    left = table.changed_at + table.held_up() + NUDGE_AFTER - clock.monotonic()
    if left > 0.5:
        table.nudge_timer = clock.call_later(left, lambda: _nudge_if_idle(table))
    else:
        nudge_now(table)
