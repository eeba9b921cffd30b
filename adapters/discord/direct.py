"""A message in a person's direct messages with the bot. Unlike an ephemeral one, it outlives its token."""

import contextlib
import secrets
from typing import Any

import discord

from adapters.discord.draft import Draft
from adapters.discord.faults import PartRefused, as_faults
from adapters.discord.nonces import post_once
from adapters.discord.response import Response
from bot.delivery.surface import Fault, MessageGone, Unreachable
from bot.runtime.clock import Clock


class DirectMessage:
    private = takes_files = True

    def __init__(
        self, chat: discord.PartialMessageable, clock: Clock, message: int | None, response: Response | None
    ) -> None:
        """It is edited through `response` while that lasts, which is outside Discord's global limit."""
        self.channel, self.clock, self.message = chat.id, clock, message
        self._chat, self._response = chat, response
        self._post_key = secrets.token_hex(8)

    @property
    def address(self) -> str | None:
        return f"{self.channel}:{self.message}" if self.message else None

    @property
    def thinking(self) -> bool:
        return self._response is not None and self._response.thinking

    @property
    def has_token(self) -> bool:
        return self._response is not None and self._response.has_token

    async def edit(self, new: Draft | str, *, retry: bool = True) -> discord.Message:
        """Edit the message, or with a string only its text. If it takes no more edits, post it anew."""
        if response := self._response:
            try:
                edited = await response.edit(new, retry=retry)
            except (Unreachable, MessageGone):
                self._response = None
            else:
                self.message = response.message
                return edited
        parts: dict[str, Any] = {"content": new} if isinstance(new, str) else new.to_edit()
        try:
            async with as_faults("editing a direct message"):
                return await self._partial().edit(**parts)
        except MessageGone:
            if isinstance(new, str) or new.kept_picture:
                raise PartRefused("a new message needs the whole screen") from None
            return await self._post_anew(new)

    async def discard(self) -> None:
        with contextlib.suppress(Fault):
            async with as_faults("deleting a direct message"):
                await self._partial().delete()

    def _partial(self) -> discord.PartialMessage:
        if self.message is None:
            raise MessageGone("Discord never said which message it made")
        return self._chat.get_partial_message(self.message)

    async def _post_anew(self, draft: Draft) -> discord.Message:
        posted = await post_once(self._chat, draft, self._post_key)
        await self.discard()
        self.message, self._post_key = posted.id, secrets.token_hex(8)
        return posted
