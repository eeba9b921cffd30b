"""The public table: one message, edited in place, and posted anew for each hand or when it is buried."""

import asyncio
import zlib
from contextlib import suppress
from dataclasses import replace

from bot.delivery.dispatcher import Prepare, Rank
from bot.delivery.surface import Barred, Fault, Hiccup, Lane, MessageGone, Moved, PlaceGone
from bot.delivery.table_messages import Drawn, Moment, TableMessages
from bot.model.people import Place
from bot.model.table import Phase, Table
from bot.tables.waiting import HOUR, MINUTE

BURIED_UNDER = 12  # messages: about a phone's screen
# Between moves, a table stays put for this long, or it would be every thirteenth message of a busy chat.
_STAYS, _SLOW_STAYS = MINUTE, HOUR


def post_key(table: Table, what: str) -> str:
    """The same for a retry, even after a crash, and different for any other post."""
    return f"{zlib.crc32(table.place.channel.encode()) & 0xFFFF:x}-{table.id}-{what}"


class PublicMessage:
    def __init__(self, show: TableMessages) -> None:
        self._show = show
        self.name = f"table {show.table}: the public table"
        # A post may have gone through unseen: its retry may return the old message, or make a twin.
        self._unsure = self.twinned = False
        self.ours = {show.addresses.board, show.addresses.nudge}
        self.posting = self._doubted = False
        self.attempted = asyncio.Event()
        self._posted_at = show.crew.clock.now()

    def lanes(self) -> tuple[Lane, ...]:
        return self._show.lanes(self._show.lane)

    def rank(self) -> Rank:
        show = self._show
        only_view = show.moment.awaited is not None and show.moment.awaited not in show.panes
        if show.moment.phase is Phase.LOBBY or show.addresses.board is None or only_view:
            return Rank.TURN
        return show.board.rank(show.moment, Rank.TABLE)

    def check(self) -> None:
        """Send it even if it is unchanged, which shows whether it is still there and may be written."""
        self._doubted = True
        self._show.crew.submit(self)

    def chatter(self, place: Place) -> None:
        show, clock = self._show, self._show.crew.clock

        def look() -> None:
            show.burial_timer = None
            if self._buried(place) and not show.moment.paused and show.moment.phase is not Phase.OVER:
                show.crew.submit(self)

        if show.burial_timer is None and self._buried(place):
            stays = _SLOW_STAYS if show.moment.slow else _STAYS
            show.burial_timer = clock.call_later(self._posted_at + stays - clock.now(), look)

    def _buried(self, place: Place) -> bool:
        message = self._show.addresses.board
        return message is not None and self._show.surface.messages_since(place, message) >= BURIED_UNDER

    async def run(self, prepare: Prepare) -> bool:
        show = self._show
        table = await show.crew.tables.find(show.table)
        if table is None or show.addresses.cleared or show.dropped:
            await show.save()
            return False
        try:
            again = await self._draw(table, prepare)
            if table.paused and not again:
                await show.crew.tables.change(
                    table.id, table.place.platform, lambda t: replace(t, paused=False)
                )
        except (Barred, PlaceGone, Moved) as fault:
            # The end of a table that can't be shown is owed to nobody.
            show.board = Drawn(moment=Moment.of(table) if table.ending else None)
            await show.crew.place_fault(table, fault)
            again = False
        if not again:
            self.attempted.set()
        show.note_delivery()
        await show.save()
        return again

    async def _draw(self, table: Table, prepare: Prepare) -> bool:
        show, message = self._show, self._show.addresses.board
        if message is not None and show.addresses.board_hand < table.hand_number:
            past = show.crew.composer.past_hand(table, show.addresses.board_hand)
            with suppress(MessageGone):
                await show.surface.edit(table.place, message, past, await prepare(past))
            show.move(board=None)
            return True
        if self._doubted:
            self._doubted, show.board.digest = False, None
        screen = await show.crew.composer.public(table)
        if message is None or self._buried(table.place):
            picture, key = await prepare(screen), post_key(table, f"t{show.addresses.boards}")
            self.posting = True
            try:
                posted = await show.surface.post(table.place, screen, picture, key)
            except Hiccup:
                self._unsure = self.twinned = True
                raise
            finally:
                self.posting = False
            self.ours.add(posted)
            self._posted_at = show.crew.clock.now()
            show.move(board=posted, board_hand=table.hand_number, boards=show.addresses.boards + 1)
            show.board = Drawn()
            await self._remove(table, message)
            if self._unsure:
                self._unsure = False
                return True
        elif table.paused or not show.board.same(screen):
            show.board.digest = None  # unknown, should the edit fail halfway
            try:
                await show.surface.edit(table.place, message, screen, await prepare(screen))
            except MessageGone:
                show.move(board=None)
                await self._remove(table, message)  # it may be there still, only too old to edit
                return True
        show.board.record(screen, Moment.of(table))
        return False

    async def _remove(self, table: Table, message: str | None) -> None:
        if message is not None:
            with suppress(Fault):
                await self._show.surface.delete(table.place, message)
