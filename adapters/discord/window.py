"""A player's hand, in an ephemeral or a direct message. Cards reach Discord only by a `HandWindow`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from adapters.discord.direct import DirectMessage
from adapters.discord.draft import Draft
from adapters.discord.faults import PartRefused
from adapters.discord.markup import with_notice, without_notice
from adapters.discord.omissions import OPENING, Omit, send_what_goes
from adapters.discord.response import Response
from adapters.discord.server_clock import ServerClock
from bot.delivery.surface import Fault, Flooded, Hiccup, Lane, Rate, Unreachable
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
        self._noticed: float | None = None  # when it reached the screen
        self._writing = asyncio.Lock()
        self._closed = False
        self._alt: str | None = None  # its picture's, unless Discord refused that or the words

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
        """Interactions are outside Discord's global limit."""
        return self.address is not None and not self._response.has_token

    @property
    def lane(self) -> Lane:
        return Lane(self.key, _BY_CHANNEL if self.counts_overall else _BY_TOKEN)

    @property
    def _response(self) -> OwnMessage:
        """The token before serves while the newest press is still being acknowledged, or if that failed."""
        return self._earlier if self._earlier.has_token and not self._newest.has_token else self._newest

    def renew(self, response: OwnMessage) -> None:
        """A press on the message brings a fresh token."""
        self._earlier, self._newest, self._omit = self._response, response, Omit.NOTHING

    async def show(self, screen: Screen, picture: bytes | None) -> None:
        async with self._writing:
            if self._closed:
                return
            if self._notice_age > _NOTICE_SECONDS:
                self._notice = ""
            async with self._reaching() as response:
                if not response.private:
                    await response.edit(OPENING, insist=False)
                if not response.private:
                    raise Unreachable("the message is not private")
                omit = self._omit if response.takes_files else self._omit | Omit.PICTURE
                notice, send = self._notice, partial(response.edit, insist=False)
                _, draft, self._omit = await send_what_goes(
                    self._time.retimed(screen), picture, omit, send, notice
                )
            self._alt = None if self._omit else screen.alt
            self._written(draft.content, notice)

    async def reword(self, screen: Screen) -> bool:
        """Alt text is part of the upload."""
        async with self._writing:
            if self._closed or self._alt != screen.alt:
                return False
            if self._notice_age > _NOTICE_SECONDS:
                self._notice = ""
            draft = Draft.around_picture(self._time.retimed(screen), self._notice)
            async with self._reaching() as response:
                try:
                    await response.edit(draft, insist=False)
                except PartRefused:
                    return False
            self._written(draft.content, draft.notice)
            return True

    async def tell(self, notice: str) -> None:
        """Put a notice above the cards, or with "" take it away. A new message would shift the buttons."""
        self._notice, self._noticed = notice, None
        if not notice and self._content == without_notice(self._content):
            return
        async with self._writing:
            content = with_notice(without_notice(self._content), notice)
            if content and content != self._content:
                async with self._reaching() as response:
                    await response.edit(content)
            self._written(content, notice)

    async def successor(self) -> "HandWindow":
        """An empty window at the bottom of the channel."""
        async with self._writing, self._reaching() as response:
            if not isinstance(response, Response):
                raise Unreachable("no table lies below a direct message")
            if response.thinking:
                await response.edit(OPENING)
            notice = self._notice if self._notice_age < _NOTICE_MOVES else ""
            window = HandWindow(await response.follow_up(Draft(OPENING)), self.person, self._time)
        window._notice = notice if self._noticed is not None else self._notice
        return window

    @property
    def _notice_age(self) -> float:
        return 0 if self._noticed is None else self._response.clock.monotonic() - self._noticed

    def _written(self, content: str, notice: str) -> None:
        self._content = content
        if self._noticed is None and notice == self._notice:
            self._noticed = self._response.clock.monotonic()

    async def give_way(self, notice: str) -> None:
        """There is no table after all: this is all that the message says from now on."""
        self._closed = True
        async with self._writing:
            await self._response.edit(Draft(notice=notice))

    async def close(self) -> None:
        self._closed = True
        async with self._writing:
            await self._response.discard()

    @asynccontextmanager
    async def _reaching(self) -> AsyncIterator[OwnMessage]:
        response = self._response
        try:
            yield response
        except (Flooded, Hiccup):
            raise
        except Fault as fault:
            if response is self._earlier:
                self._earlier = self._newest
            if response is not self._newest:
                raise Hiccup("the token changed meanwhile") from None
            raise Unreachable(str(fault)) from None
