"""A table's public message in one chat: edited in place, and posted anew for each hand or when buried."""

import asyncio
from functools import partial
from typing import Any

from bot.delivery.deletion import delete
from bot.delivery.dispatcher import Prepare
from bot.delivery.last_sent import LastSent
from bot.delivery.priority import Priority
from bot.delivery.sending import ShownTable, chat_name
from bot.delivery.surface import (
    Lane,
    MessageGone,
    Moved,
    NoPermission,
    PlaceGone,
    RewordingSurface,
    Surface,
    TransientFault,
)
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
    def __init__(self, table: ShownTable, surface: Surface, place: Place) -> None:
        self.table, self.surface, self.place = table, surface, place
        self.name = f"table {table.now.id}: the public table in {chat_name(place)}"
        self.sent = LastSent()
        self.attempted = asyncio.Event()  # set once a send has worked or been refused
        self.closed = False
        # A post that timed out may have arrived. Its retry then returns that message, or duplicates it.
        self._retrying_post = self._may_be_duplicated = False
        self._known_messages = {self.address.message, self.address.nudge}
        self._posting = self._must_resend = False
        self._posted_at = table.sending.clock.monotonic()
        self._repost_timer: Timer | None = None

    @property
    def address(self) -> PublicAddress:
        return self.table.addresses.public.get(self.place, PublicAddress())

    @property
    def paused(self) -> bool:
        display = self.table.now.display_in(self.place)
        return display is not None and display.paused

    def update_address(self, **changes: Any) -> None:
        if self.table.now.display_in(self.place):
            self.table.addresses.public[self.place] = self.address._replace(**changes)

    def lanes(self) -> tuple[Lane, ...]:
        return self.table.sending.lanes(self.place.platform, self.surface.lane(self.place))

    def priority(self) -> Priority:
        now = self.table.now
        only_view = (
            now.awaited and now.awaited_in == self.place and not self.table.has_own_screen(now.awaited)
        )
        # A lobby or a sum is for everyone there, in one call.
        if now.phase is not Phase.PLAYING or self.address.message is None or only_view:
            return Priority.TURN
        return self.sent.priority(now, Priority.TABLE)

    def recheck(self) -> None:
        """Send it even if it is unchanged, to learn whether it is still there and may be written."""
        self._must_resend = True
        self.table.sending.submit(self)

    def is_duplicate(self, message: str) -> bool:
        """Whether a timed-out post left this message behind. It is True only once for each."""
        duplicate = self._may_be_duplicated and not self._posting and message not in self._known_messages
        if duplicate:
            self._known_messages.add(message)
        return duplicate

    def repost_if_buried(self) -> None:
        clock = self.table.sending.clock

        def repost() -> None:
            self._repost_timer = None
            if self._buried() and not (self.closed or self.paused or self.table.now.phase is Phase.OVER):
                self.table.sending.submit(self)

        if self._repost_timer is None and self._buried():
            stays = _SLOW_STAYS if self.table.now.slow else _STAYS
            self._repost_timer = clock.call_later(self._posted_at + stays - clock.monotonic(), repost)

    async def run(self, prepare: Prepare) -> bool:
        table, number = self.table, self.table.now.id
        newest = await table.sending.composer.public(number, self.place)
        if newest is None or table.addresses.cleared or self.closed:
            await table.after_send()
            return False
        outline, screen = newest
        try:
            again = await self._update(outline, screen, prepare)
            if self.paused and not again:
                await table.sending.place_works(number, self.place)
        except (NoPermission, PlaceGone, Moved) as fault:
            # An ending that can't be shown counts as shown, or the table would never be cleared.
            self.sent = LastSent(outline=outline if outline.phase is Phase.OVER else None)
            await table.sending.place_failed(number, self.place, fault)
            again = False
        if not again:
            self.attempted.set()
        await table.after_send()
        return again

    async def post(self, screen: Screen, picture: bytes | None, what: str) -> str:
        """Post a message of this table. `what` tells it from the table's other posts in this chat."""
        key = await self.table.sending.post_key(f"table {self.table.now.id} {what}")
        self._posting = True
        try:
            posted = await self.surface.post(self.place, screen, picture, key)
        except TransientFault:
            self._may_be_duplicated = True
            raise
        finally:
            self._posting = False
        self._known_messages.add(posted)
        return posted

    async def delete(self, *messages: str | None) -> None:
        await delete(self.table.sending, self.place, *messages)

    def _buried(self) -> bool:
        message = self.address.message
        return message is not None and self.surface.messages_since(self.place, message) >= BURIED_UNDER

    async def _update(self, outline: Outline, screen: Screen, prepare: Prepare) -> bool:
        """Make the one call that is due. Return True if another is needed."""
        message = self.address.message
        if outline.phase is Phase.OVER and outline.step == 0:  # a lobby that has closed
            self.update_address(message=None)
            await self.delete(message)
            self.sent.record(screen, outline)
            return False
        if message is not None and self.address.message_hand < outline.hand:
            await self._leave_sum_behind(message, prepare)
            return True
        if self._must_resend:
            self._must_resend = False
            self.sent.invalidate()
        if message is None or self._buried():
            await self._post_anew(outline, screen, prepare)
            if self._retrying_post:  # the platform may have returned the first try, with an older screen
                self._retrying_post = False
                self.sent.invalidate()
                return True
        elif self.paused or not self.sent.shows(screen):
            surface, at = self.surface, (self.place, message)
            kept = self.sent.has_picture_of(screen)
            reword = partial(surface.reword, *at) if kept and isinstance(surface, RewordingSurface) else None
            try:
                await self.sent.edit(screen, prepare, partial(surface.edit, *at), reword)
            except MessageGone:
                self.update_address(message=None)
                await self.delete(message)  # it may still be there, only too old to edit
                return True
        self.sent.record(screen, outline)
        return False

    async def _leave_sum_behind(self, message: str, prepare: Prepare) -> None:
        """Turn a past hand's message into that hand's score. The next hand gets a new message."""
        composer = self.table.sending.composer
        if past := await composer.public(self.table.now.id, self.place, self.address.message_hand):
            try:
                await self.surface.edit(self.place, message, past.screen, await prepare(past.screen))
            except MessageGone:
                await self.delete(message)
        self.update_address(message=None)

    async def _post_anew(self, outline: Outline, screen: Screen, prepare: Prepare) -> None:
        old, picture = self.address.message, await prepare(screen)
        try:
            posted = await self.post(screen, picture, f"message {self.address.messages}")
        except TransientFault:
            self._retrying_post = True
            raise
        self._posted_at, self.sent = self.table.sending.clock.monotonic(), LastSent()
        self.sent.record_picture(screen, picture)
        self.update_address(message=posted, message_hand=outline.hand, messages=self.address.messages + 1)
        await self.delete(old)
