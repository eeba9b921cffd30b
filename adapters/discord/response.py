"""Messages that are reached through an interaction's token, which lives here and is never stored."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord

from adapters.discord.callers import is_direct
from adapters.discord.draft import Draft
from adapters.discord.faults import Answered, faults
from bot.delivery.surface import Fault, Flooded, Hiccup, Unreachable
from bot.runtime.clock import Clock

T = TypeVar("T")

_TRIES = 3
TOKEN_SECONDS = 15 * 60 - 20  # a margin for the way there and back
FIRST_TRY_SECONDS = 2.0  # of the three that an acknowledgement has, so that a second try is in time


@dataclass(slots=True, repr=False)
class Response:
    interaction: discord.Interaction
    clock: Clock
    expires: float
    message: int | None
    private: bool  # Discord itself has said that nobody else sees the message
    thinking: bool = False  # it still says "thinking…", so an answer is owed
    original: bool = True  # the acknowledgement's own message, or the pressed one; else a follow-up
    acknowledging: asyncio.Task["Response | None"] | None = None  # the token is of no use until that is done

    @property
    def address(self) -> None:
        """Reaching the message takes the token."""

    @property
    def channel(self) -> int | None:
        return self.interaction.channel_id

    @property
    def has_token(self) -> bool:
        """One that can be used at once."""
        waiting = self.acknowledging
        if waiting and not (waiting.done() and not waiting.cancelled() and waiting.result()):
            return False
        return self.clock.monotonic() < self.expires

    @property
    def takes_files(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    async def edit(self, new: Draft | str, *, insist: bool = True) -> None:
        """A string changes the text alone. Without `insist`, trying again is left to the caller."""

        async def request() -> discord.Message:
            parts: dict[str, Any] = {"content": new} if isinstance(new, str) else new.to_edit()
            if self.original or self.message is None:
                return await self.interaction.edit_original_response(**parts)
            return await self.interaction.followup.edit_message(self.message, **parts)

        edited = await self._send(request, _TRIES if insist else 1)
        self.message, self.thinking = edited.id, False
        self.private = edited.flags.ephemeral or is_direct(self.interaction)

    async def follow_up(self, draft: Draft) -> "Response":
        """A new private message. Not for use while `thinking`: Discord would fill that message instead."""

        async def request() -> discord.WebhookMessage:
            return await self.interaction.followup.send(**draft.to_send(), ephemeral=True, wait=True)

        sent = await self._send(request)  # better twice than never
        return replace(self, message=sent.id, private=sent.flags.ephemeral, thinking=False, original=False)

    async def discard(self) -> None:
        """Delete the message, if that can still be done."""

        async def request() -> None:
            if self.original or self.message is None:
                await self.interaction.delete_original_response()
            else:
                await self.interaction.followup.delete_message(self.message)

        with contextlib.suppress(Fault):
            await self._send(request)

    async def _send(self, request: Callable[[], Awaitable[T]], tries: int = _TRIES) -> T:
        if self.acknowledging:
            await asyncio.wait([self.acknowledging])
        while self.has_token:
            tries -= 1
            try:
                async with faults():
                    return await request()
            except (Flooded, Hiccup) as fault:
                wait = fault.seconds if isinstance(fault, Flooded) else 0
                if not tries or self.clock.monotonic() + wait >= self.expires:
                    raise
                if wait:
                    await self.clock.sleep(wait)
        raise Unreachable("the interaction has expired")


def to_press(interaction: discord.Interaction, clock: Clock) -> Response:
    """The pressed message, as a silent acknowledgement leaves it."""
    assert interaction.message is not None
    private = interaction.message.flags.ephemeral or is_direct(interaction)
    return Response(interaction, clock, clock.monotonic() + TOKEN_SECONDS, interaction.message.id, private)


async def acknowledge(
    interaction: discord.Interaction, clock: Clock, *, new: bool, private: bool
) -> Response:
    """With a `new` message that says "thinking…", or else silently. Its privacy is fixed from here on."""
    expires, direct = clock.monotonic() + TOKEN_SECONDS, is_direct(interaction)

    async def defer(
        patience: float | None = None,
    ) -> "discord.InteractionCallbackResponse[discord.Client] | None":
        async with faults(wait_out_floods=True, patience=patience):
            return await interaction.response.defer(thinking=new, ephemeral=private and not direct)

    try:
        answer = await defer(FIRST_TRY_SECONDS)
    except Hiccup:
        try:
            answer = await defer()
        except Answered:
            answer = None  # the first try did arrive
    if not new and interaction.message:
        return replace(to_press(interaction, clock), expires=expires)
    message, confirmed = (answer.message_id, answer.is_ephemeral()) if answer else (None, False)
    return Response(interaction, clock, expires, message, direct or (private and confirmed), thinking=True)
