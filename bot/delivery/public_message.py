"""A display's table: one message, edited in place, and posted anew for each hand or when it is buried."""

import asyncio
import zlib
from contextlib import suppress
from functools import partial
from typing import Any

from bot.delivery.dispatcher import Prepare, Rank
from bot.delivery.drawn import Drawn
from bot.delivery.nudge import Nudge
from bot.delivery.surface import (
    Barred,
    Fault,
    Hiccup,
    Lane,
    MessageGone,
    Moved,
    PlaceGone,
    RewordingSurface,
    Surface,
)
from bot.delivery.table_messages import TableMessages
from bot.model.people import Place
from bot.model.progress import Phase
from bot.model.views import Outline
from bot.runtime.clock import HOUR, MINUTE, Timer
from bot.store.addresses import PublicAddress
from bot.ui.screen import Screen

BURIED_UNDER = 12  # messages: about a phone's screen
# Between moves, a table stays put for this long, or it would be every thirteenth message of a busy chat.
_STAYS, _SLOW_STAYS = MINUTE, HOUR


class PublicMessage:
    def __init__(self, table: TableMessages, surface: Surface, place: Place) -> None:
        self.table, self.surface, self.place = table, surface, place
        self.name = f"table {table.now.id}: the public table"
        self.drawn, self.nudge = Drawn(), Nudge(self)
        self.attempted = asyncio.Event()
        # A post may have gone through unseen: its retry may return the old message, or make a twin.
        self._unsure = self._twinned = False
        self._ours = {self.at.message, self.at.nudge}
        self._posting = self._doubted = False
        # A chat that comes back to a table counts its posts from the start, and must not reuse their keys.
        self._visit = f"v{table.displays_lost % 100}" if table.displays_lost else ""
        self._posted_at = table.sending.clock.monotonic()
        self._burial: Timer | None = None

    @property
    def at(self) -> PublicAddress:
        return self.table.addresses.public.get(self.place, PublicAddress())

    @property
    def current(self) -> bool:
        return self.table.public.get(self.place) is self

    @property
    def paused(self) -> bool:
        display = self.table.now.display_in(self.place)
        return display is not None and display.paused

    def note(self, **changes: Any) -> None:
        if self.table.now.display_in(self.place):
            self.table.addresses.public[self.place] = self.at._replace(**changes)

    def lanes(self) -> tuple[Lane, ...]:
        return self.table.sending.lanes(self.place.platform, self.surface.lane(self.place))

    def rank(self) -> Rank:
        now = self.table.now
        only_view = now.awaited_in == self.place and now.awaited not in self.table.hands
        # A lobby or a sum is for everyone there, in one call.
        if now.phase is not Phase.PLAYING or self.at.message is None or only_view:
            return Rank.TURN
        return self.drawn.rank(now, Rank.TABLE)

    def check(self) -> None:
        """Send it even if it is unchanged, which shows whether it is still there and may be written."""
        self._doubted = True
        self.table.sending.submit(self)

    def is_twin(self, message: str) -> bool:
        """True, once, for a message that a timed-out post left behind."""
        twin = self._twinned and not self._posting and message not in self._ours
        if twin:
            self._ours.add(message)
        return twin

    def chatter(self) -> None:
        clock = self.table.sending.clock

        def look() -> None:
            self._burial = None
            if self.current and self._buried() and not self.paused and self.table.now.phase is not Phase.OVER:
                self.table.sending.submit(self)

        if self._burial is None and self._buried():
            stays = _SLOW_STAYS if self.table.now.slow else _STAYS
            self._burial = clock.call_later(self._posted_at + stays - clock.monotonic(), look)

    def _buried(self) -> bool:
        message = self.at.message
        return message is not None and self.surface.messages_since(self.place, message) >= BURIED_UNDER

    async def run(self, prepare: Prepare) -> bool:
        table, number = self.table, self.table.now.id
        newest = await table.sending.composer.public(number, self.place)
        if newest is None or table.addresses.cleared or not self.current:
            await table.save()
            return False
        outline, screen = newest
        try:
            again = await self._draw(outline, screen, prepare)
            if self.paused and not again:
                await table.sending.place_works(number, self.place)
        except (Barred, PlaceGone, Moved) as fault:
            # The end of a table that can't be shown is owed to nobody.
            self.drawn = Drawn(outline=outline if outline.phase is Phase.OVER else None)
            await table.sending.place_failed(number, self.place, fault)
            again = False
        if not again:
            self.attempted.set()
        table.note_delivery()
        await table.save()
        return again

    async def post(self, screen: Screen, picture: bytes | None, what: str) -> str:
        # The key is the same for a retry, even after a crash, and different for any other post.
        key = f"{zlib.crc32(self.place.channel.encode()) & 0xFFFF:x}-{self.table.now.id}-{what}{self._visit}"
        self._posting = True
        try:
            posted = await self.surface.post(self.place, screen, picture, key)
        except Hiccup:
            self._twinned = True
            raise
        finally:
            self._posting = False
        self._ours.add(posted)
        return posted

    async def remove(self, *messages: str | None) -> None:
        for message in filter(None, messages):
            with suppress(Fault):
                await self.surface.delete(self.place, message)

    async def _draw(self, outline: Outline, screen: Screen, prepare: Prepare) -> bool:
        message, sending = self.at.message, self.table.sending
        if message is not None and self.at.message_hand < outline.hand:
            if past := await sending.composer.public(outline.id, self.place, self.at.message_hand):
                with suppress(MessageGone):
                    await self.surface.edit(self.place, message, past.screen, await prepare(past.screen))
            self.note(message=None)
            return True
        if self._doubted:
            self._doubted = False
            self.drawn.doubt()
        if message is None or self._buried():
            try:
                picture = await prepare(screen)
                posted = await self.post(screen, picture, f"t{self.at.messages}")
            except Hiccup:
                self._unsure = True
                raise
            self._posted_at, self.drawn = sending.clock.monotonic(), Drawn()
            self.note(message=posted, message_hand=outline.hand, messages=self.at.messages + 1)
            await self.remove(message)
            if self._unsure:
                self._unsure = False
                return True
            self.drawn.holds(screen, picture)
        elif self.paused or not self.drawn.same(screen):
            surface, at = self.surface, (self.place, message)
            kept = self.drawn.has_picture_of(screen)
            reword = partial(surface.reword, *at) if kept and isinstance(surface, RewordingSurface) else None
            try:
                await self.drawn.edit(screen, prepare, partial(surface.edit, *at), reword)
            except MessageGone:
                self.note(message=None)
                await self.remove(message)  # it may be there still, only too old to edit
                return True
        self.drawn.record(screen, outline)
        return False
