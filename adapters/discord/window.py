"""A player's hand, in an ephemeral or a direct message. Cards reach Discord only by a `HandWindow`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from adapters.discord.direct import DirectMessage
from adapters.discord.draft import Draft, picture_in
from adapters.discord.faults import PartRefused
from adapters.discord.markup import with_notice, without_notice
from adapters.discord.omissions import OPENING, Omit, send_without_refused_parts
from adapters.discord.response import Response
from adapters.discord.server_clock import ServerClock
from bot.delivery.surface import Fault, Flooded, Lane, Rate, TransientFault, Unreachable
from bot.model.people import Person
from bot.ui.screen import Screen

OwnMessage = Response | DirectMessage

_BY_TOKEN, _BY_CHANNEL = (Rate(5, 2.0),), (Rate(5, 5.0),)
# A notice outlives the redrawing that its own press causes, and goes with the next change after that.
_NOTICE_SECONDS = 1.0
_NOTICE_MOVES = 5.0  # up to this age it goes along when the hand moves down the channel


class HandWindow:
    def __init__(self, response: OwnMessage, person: Person, time: ServerClock, content: str = "") -> None:
        """`content` is the message's text, where that is known."""
        self.person = person
        self.key = f"discord:hand:{response.message or id(self)}"
        self.former: tuple[int, ...] = ()  # the messages that this one has replaced
        self._newest, self._earlier, self._time = response, response, time
        self._omit = Omit.NOTHING  # what Discord has refused with this token
        self._content, self._notice = content, ""
        self._notice_shown_at: float | None = None
        self._writing = asyncio.Lock()
        self._closed = False
        self._picture: int | None = None  # its attachment, unless Discord refused some part

    @property
    def message(self) -> int | None:
        return self._response.message

    @property
    def channel(self) -> int | None:
        return self._response.channel

    @property
    def address(self) -> str | None:
        return self._response.address

    @property
    def counts_overall(self) -> bool:
        """Whether an edit counts towards Discord's global limit, which interactions are outside."""
        return self.address is not None and not self._response.has_token

    @property
    def lane(self) -> Lane:
        return Lane(self.key, _BY_CHANNEL if self.counts_overall else _BY_TOKEN)

    @property
    def _response(self) -> OwnMessage:
        """The newest response, or the one before while that is unacknowledged."""
        return self._earlier if self._earlier.has_token and not self._newest.has_token else self._newest

    def renew(self, response: OwnMessage) -> None:
        """Take the fresh token that a press on the message brings."""
        self._earlier, self._newest, self._omit = self._response, response, Omit.NOTHING

    async def show(self, screen: Screen, picture: bytes | None) -> None:
        async with self._writing:
            if self._closed:
                return
            if self._notice_age > _NOTICE_SECONDS:
                self._notice = ""
            async with self._editing() as response:
                if not response.private:
                    await response.edit(OPENING, retry=False)
                if not response.private:
                    raise Unreachable("the message is not private")
                omit = self._omit if response.takes_files else self._omit | Omit.PICTURE
                notice, send = self._notice, partial(response.edit, retry=False)
                message, draft, self._omit = await send_without_refused_parts(
                    self._time.retimed(screen), picture, omit, send, notice
                )
            self._picture = None if self._omit else picture_in(message)
            self._written(draft.content, notice)

    async def reword(self, screen: Screen) -> bool:
        async with self._writing:
            if self._closed or self._picture is None:
                return False
            if self._notice_age > _NOTICE_SECONDS:
                self._notice = ""
            draft = Draft.around_picture(self._time.retimed(screen), self._picture, self._notice)
            async with self._editing() as response:
                try:
                    await response.edit(draft, retry=False)
                except PartRefused:
                    return False
            self._written(draft.content, draft.notice)
            return True

    async def show_notice(self, notice: str) -> None:
        """Put a notice above the cards, or with "" take it away. A new message would shift the buttons."""
        self._notice, self._notice_shown_at = notice, None
        if not notice and self._content == without_notice(self._content):
            return
        async with self._writing:
            content = with_notice(without_notice(self._content), notice)
            if content and content != self._content:
                async with self._editing() as response:
                    await response.edit(content)
            self._written(content, notice)

    async def new_below(self) -> "HandWindow":
        """Open an empty window at the bottom of the channel."""
        async with self._writing, self._editing() as response:
            if not isinstance(response, Response):
                raise Unreachable("no table lies below a direct message")
            if response.thinking:
                await response.edit(OPENING)
            notice = self._notice if self._notice_age < _NOTICE_MOVES else ""
            window = HandWindow(await response.follow_up(Draft(OPENING)), self.person, self._time)
        window._notice = notice if self._notice_shown_at is not None else self._notice
        return window

    @property
    def _notice_age(self) -> float:
        return (
            0 if self._notice_shown_at is None else self._response.clock.monotonic() - self._notice_shown_at
        )

    def _written(self, content: str, notice: str) -> None:
        self._content = content
        if self._notice_shown_at is None and notice == self._notice:
            self._notice_shown_at = self._response.clock.monotonic()

    async def replace_with(self, notice: str) -> None:
        """Close the window, and leave only this notice in its message."""
        self._closed = True
        async with self._writing:
            await self._response.edit(Draft(notice=notice))

    async def close(self) -> None:
        self._closed = True
        async with self._writing:
            await self._response.discard()

    @asynccontextmanager
    async def _editing(self) -> AsyncIterator[OwnMessage]:
        """Yield the response to edit with. A lasting fault is `Unreachable`, unless a newer token came."""
        response = self._response
        try:
            yield response
        except (Flooded, TransientFault):
            raise
        except Fault as fault:
            if response is self._earlier:
                self._earlier = self._newest
            if response is not self._newest:
                raise TransientFault("the token changed meanwhile") from None
            raise Unreachable(str(fault)) from None
