"""A player's hand, in an ephemeral message. `HandWindow.show` is the only way that cards reach Discord."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from adapters.discord.draft import Draft
from adapters.discord.faults import FileRefused
from adapters.discord.markup import with_notice, without_notice
from adapters.discord.response import Response
from bot.delivery.surface import Fault, Flooded, Hiccup, Lane, Rate, Unreachable
from bot.model.people import Person
from bot.ui.screen import Screen

OPENING = "🃏"  # what a message holds until it is known to be private
_RATES = (Rate(5, 2.0),)
# A notice outlives the redrawing that its own press causes, and goes with the next change after that.
_NOTICE_SECONDS = 1.0


class HandWindow:
    address = None  # reaching the message takes a token, and tokens are never stored
    counts_overall = False  # interactions are outside Discord's global limit

    def __init__(self, response: Response, person: Person) -> None:
        self.person = person
        self.key = f"discord:hand:{response.message or response.interaction.id}"
        self.lane = Lane(self.key, _RATES)
        self.former: tuple[int, ...] = ()  # the messages that this one has replaced
        self._response = response
        pressed = response.interaction.message
        self._content = pressed.content if pressed and pressed.id == response.message else ""
        self._notice, self._noticed = "", 0.0
        self._writing = asyncio.Lock()
        self._closed = False

    @property
    def message(self) -> int | None:
        return self._response.message

    def renew(self, response: Response) -> None:
        """A press on the message brings a fresh token."""
        self._response = response

    async def show(self, screen: Screen, picture: bytes | None) -> None:
        async with self._writing:
            if self._closed:
                return
            if self._response.clock.now() > self._noticed + _NOTICE_SECONDS:
                self._notice = ""
            async with self._reaching() as response:
                if not response.private:
                    await response.edit({"content": OPENING}, wait_out_floods=False)
                if not response.private:
                    raise Unreachable("the message is not private")
                draft = Draft.of(screen, picture if response.takes_files else None, self._notice)
                try:
                    await response.edit(draft.to_edit(), wait_out_floods=False)
                except FileRefused:
                    draft = Draft.of(screen, None, self._notice)
                    await response.edit(draft.to_edit(), wait_out_floods=False)
            self._content = draft.content

    async def tell(self, notice: str) -> None:
        """Put a notice above the cards, or with "" take it away. A new message would shift the buttons."""
        self._notice, self._noticed = notice, self._response.clock.now()
        if not notice and self._content == without_notice(self._content):
            return
        async with self._writing:
            content = with_notice(without_notice(self._content), notice)
            if content and content != self._content:
                async with self._reaching() as response:
                    await response.edit({"content": content})
                self._content = content

    async def successor(self) -> "HandWindow":
        """An empty window at the bottom of the channel."""
        async with self._writing, self._reaching() as response:
            if response.thinking:
                await response.edit({"content": OPENING})
            window = HandWindow(await response.follow_up(Draft(OPENING)), self.person)
        window._notice, window._noticed = self._notice, self._noticed
        return window

    async def close(self) -> None:
        self._closed = True
        async with self._writing:
            await self._response.discard()

    @asynccontextmanager
    async def _reaching(self) -> AsyncIterator[Response]:
        response = self._response
        try:
            yield response
        except (Flooded, Hiccup):
            raise
        except Fault as fault:
            if response is not self._response:
                raise Hiccup("the token changed meanwhile") from None
            raise Unreachable(str(fault)) from None
