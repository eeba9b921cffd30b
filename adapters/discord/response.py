"""Messages that are edited through an interaction's token, which is kept only in memory."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord

from adapters.discord.callers import is_direct
from adapters.discord.draft import Draft
from adapters.discord.faults import AlreadyAcknowledged, as_faults
from bot.delivery.surface import Fault, Flooded, TransientFault, Unreachable
from bot.runtime.clock import Clock

T = TypeVar("T")

_TRIES = 3
TOKEN_SECONDS = 15 * 60 - 20  # a margin for the way there and back
FIRST_TRY_SECONDS = 2.0  # of the three that an acknowledgement has, so that a second try is in time


@dataclass(slots=True, repr=False)
class Response:
    """One message, with the interaction whose token can edit it."""

    interaction: discord.Interaction
    clock: Clock
    expires: float
    message: int | None
    private: bool  # Discord itself has said that nobody else sees the message
    thinking: bool = False  # it still says "thinking…", so an answer is owed
    original: bool = True  # the acknowledgement's own message, or the pressed one; else a follow-up
    acknowledging: asyncio.Task["Response | None"] | None = None  # the token works only once that is done

    @property
    def address(self) -> None:
        """None: the message can't be reached after a restart, since that takes the token."""

    @property
    def channel(self) -> int | None:
        return self.interaction.channel_id

    @property
    def has_token(self) -> bool:
        """Whether the interaction's token can be used without waiting."""
        waiting = self.acknowledging
        if waiting and not (waiting.done() and not waiting.cancelled() and waiting.result()):
            return False
        return self.clock.monotonic() < self.expires

    @property
    def takes_files(self) -> bool:
        return self.interaction.guild_id is None or self.interaction.app_permissions.attach_files

    async def edit(self, new: Draft | str, *, retry: bool = True) -> discord.Message:
        """Edit the message, or with a string only its text. Without `retry`, a fault is raised at once."""

        async def request() -> discord.Message:
            parts: dict[str, Any] = {"content": new} if isinstance(new, str) else new.to_edit()
            if self.original or self.message is None:
                return await self.interaction.edit_original_response(**parts)
            return await self.interaction.followup.edit_message(self.message, **parts)

        edited = await self._send("editing an answer", request, _TRIES if retry else 1)
        self.message, self.thinking = edited.id, False
        self.private = edited.flags.ephemeral or is_direct(self.interaction)
        return edited

    async def follow_up(self, draft: Draft) -> "Response":
        """Send a new private message. While `thinking`, Discord would fill that message instead."""

        async def request() -> discord.WebhookMessage:
            return await self.interaction.followup.send(**draft.to_send(), ephemeral=True, wait=True)

        sent = await self._send("sending a follow-up", request)  # a retry may duplicate it
        return replace(self, message=sent.id, private=sent.flags.ephemeral, thinking=False, original=False)

    async def discard(self) -> None:
        """Delete the message, if that can still be done."""

        async def request() -> None:
            if self.original or self.message is None:
                await self.interaction.delete_original_response()
            else:
                await self.interaction.followup.delete_message(self.message)

        with contextlib.suppress(Fault):
            await self._send("deleting an answer", request)

    async def _send(self, what: str, request: Callable[[], Awaitable[T]], tries: int = _TRIES) -> T:
        if self.acknowledging:
            await asyncio.wait([self.acknowledging])
        while self.has_token:
            tries -= 1
            try:
                async with as_faults(what):
                    return await request()
            except (Flooded, TransientFault) as fault:
                wait = fault.seconds if isinstance(fault, Flooded) else 0
                if not tries or self.clock.monotonic() + wait >= self.expires:
                    raise
                if wait:
                    await self.clock.sleep(wait)
        raise Unreachable("the interaction has expired")


def pressed_message(interaction: discord.Interaction, clock: Clock) -> Response:
    """The message whose button was pressed, to be edited after a silent acknowledgement."""
    assert interaction.message is not None
    private = interaction.message.flags.ephemeral or is_direct(interaction)
    return Response(interaction, clock, clock.monotonic() + TOKEN_SECONDS, interaction.message.id, private)


async def acknowledge(
    interaction: discord.Interaction, clock: Clock, *, new: bool, private: bool
) -> Response:
    """Acknowledge an interaction: with a `new` message that says "thinking…", or else silently.

    Whether that message is private can't be changed later.
    """
    expires, direct = clock.monotonic() + TOKEN_SECONDS, is_direct(interaction)

    async def defer(
        seconds: float | None = None,
    ) -> "discord.InteractionCallbackResponse[discord.Client] | None":
        async with as_faults("acknowledging", wait_out_floods=True, seconds=seconds):
            return await interaction.response.defer(thinking=new, ephemeral=private and not direct)

    try:
        answer = await defer(FIRST_TRY_SECONDS)
    except TransientFault:
        try:
            answer = await defer()
        except AlreadyAcknowledged:
            answer = None  # the first try did arrive
    if not new and interaction.message:
        return replace(pressed_message(interaction, clock), expires=expires)
    message, confirmed = (answer.message_id, answer.is_ephemeral()) if answer else (None, False)
    return Response(interaction, clock, expires, message, direct or (private and confirmed), thinking=True)
