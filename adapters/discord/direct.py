"""A message in a person's direct messages with the bot. Unlike an ephemeral one, it outlives its token."""

import contextlib
import secrets
from typing import Any

import discord

from adapters.discord.draft import Draft
from adapters.discord.faults import PartRefused, faults
from adapters.discord.response import Response
from bot.delivery.surface import Fault, MessageGone, Unreachable
from bot.runtime.clock import Clock


class DirectMessage:
    private = takes_files = True

    def __init__(
        self, chat: discord.PartialMessageable, clock: Clock, message: int | None, response: Response | None
    ) -> None:
        """While a `response` lasts it is used, since its requests are outside Discord's global limit."""
        self.channel, self.clock, self.message = chat.id, clock, message
        self._chat, self._response = chat, response
        self._nonce = secrets.token_hex(8)

    @property
    def address(self) -> str | None:
        return f"{self.channel}:{self.message}" if self.message else None

    @property
    def thinking(self) -> bool:
        return self._response is not None and self._response.thinking

    @property
    def has_token(self) -> bool:
        return self._response is not None and self._response.has_token

    async def edit(self, new: Draft | str, *, insist: bool = True) -> None:
        """A string changes the text alone. A message that takes no more edits is posted anew."""
        if response := self._response:
            try:
                await response.edit(new, insist=insist)
            except (Unreachable, MessageGone):
                self._response = None
            else:
                self.message = response.message
                return
        parts: dict[str, Any] = {"content": new} if isinstance(new, str) else new.to_edit()
        try:
            async with faults():
                await self._standing().edit(**parts)
        except MessageGone:
            if isinstance(new, str) or new.keeps_file:
                raise PartRefused("a new message needs the whole screen") from None
            await self._post_anew(new)

    async def discard(self) -> None:
        with contextlib.suppress(Fault):
            async with faults():
                await self._standing().delete()

    def _standing(self) -> discord.PartialMessage:
        if self.message is None:
            raise MessageGone("Discord never said which message it made")
        return self._chat.get_partial_message(self.message)

    async def _post_anew(self, draft: Draft) -> None:
        async with faults():
            posted = await self._chat.send(**draft.to_send(), nonce=self._nonce)
        await self.discard()
        self.message, self._nonce = posted.id, secrets.token_hex(8)
