"""The way of an interaction: acknowledge it, ask the club, deliver the reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import discord

from adapters.discord.callers import caller_of, is_direct
from adapters.discord.draft import Draft
from adapters.discord.faults import Answered, PartRefused
from adapters.discord.hands import HandWindows
from adapters.discord.notices import Notices
from adapters.discord.omissions import Omit, send_what_goes
from adapters.discord.response import Response, acknowledge, to_press
from adapters.discord.server_clock import ServerClock
from adapters.discord.slash import read_command
from adapters.discord.words import NO_FILES, NO_WORDS
from bot.club import COMMANDS, Club
from bot.delivery.surface import Fault, Hiccup, Unreachable
from bot.model.options import Value
from bot.model.people import Caller
from bot.ui.buttons import Answer
from bot.ui.reply import DocumentReply, HandReply, Notice, PageReply, Reply, remark_of
from bot.ui.screen import Document, Screen

log = logging.getLogger(__name__)

# How long a public command may take to learn whether it is refused. Past that, it is answered in private.
PUBLIC_WAIT = 0.7


class Answers:
    def __init__(
        self, club: Club, hands: HandWindows, time: ServerClock, attached: Callable[[], Awaitable[None]]
    ) -> None:
        self._club, self._hands, self._time, self._attached = club, hands, time, attached
        self._notices = Notices(club.clock, club.tasks)

    async def answer(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        if interaction.type is discord.InteractionType.component:
            with _logged(interaction):
                await self._press(interaction, str(data.get("custom_id", "")))
        elif interaction.type is discord.InteractionType.application_command:
            await self.answer_as(interaction, *read_command(data))

    async def answer_as(
        self, interaction: discord.Interaction, name: str, options: Mapping[str, Value]
    ) -> None:
        """As if this command had been typed."""
        with _logged(interaction):
            await self._command(interaction, name, options)

    async def _command(
        self, interaction: discord.Interaction, name: str, options: Mapping[str, Value]
    ) -> None:
        caller, clock = caller_of(interaction), self._club.clock

        async def ask() -> Reply:
            await self._attached()
            return await self._club.command(caller, name, options)

        if name in COMMANDS and COMMANDS[name].public and not is_direct(interaction):
            # Privacy is fixed by the acknowledgement, and a refusal must be private: so it has to wait.
            asking = asyncio.create_task(ask())
            known = asyncio.Event()
            asking.add_done_callback(lambda _: known.set())
            timer = clock.call_later(PUBLIC_WAIT, known.set)
            try:
                await known.wait()
                public = asking.done() and _is_public(asking.result())
                response = await acknowledge(interaction, clock, new=True, private=not public)
                reply = await asking
            finally:
                timer.cancel()
                asking.cancel()
        else:
            response = await acknowledge(interaction, clock, new=True, private=True)
            reply = await ask()
        await self._deliver(caller, response, reply, on_hand=True)

    async def _press(self, interaction: discord.Interaction, pressed: str) -> None:
        where, message = self._club.buttons.answer_to(pressed), interaction.message
        if message and where is Answer.HERE and self._hands.holds(message.id):
            # A move does not wait for its acknowledgement, which would cost the next player a round trip.
            response = to_press(interaction, self._club.clock)
            response.acknowledging = asyncio.create_task(self._acknowledge(interaction, new=False))
            try:
                await self._put_to_club(interaction, pressed, response)
            finally:
                await response.acknowledging
            return
        new = where is Answer.APART or (where is Answer.HAND and not self._is_own(interaction))
        await self._put_to_club(interaction, pressed, await self._acknowledge(interaction, new=new))

    async def _acknowledge(self, interaction: discord.Interaction, *, new: bool) -> Response | None:
        """The player did press, so it counts even if this fails. Screens go by the ways that are left."""
        try:
            return await acknowledge(interaction, self._club.clock, new=new, private=True)
        except Fault as fault:
            # Another process that has answered acts on the press, unless the hand is this one's.
            if isinstance(fault, Answered) and not self._is_held(interaction):
                raise
            log.warning("Could not acknowledge a press in channel %s: %s", interaction.channel_id, fault)
            return None

    async def _put_to_club(
        self, interaction: discord.Interaction, pressed: str, response: Response | None
    ) -> None:
        caller, where, message = (
            caller_of(interaction),
            self._club.buttons.answer_to(pressed),
            interaction.message,
        )
        own = self._is_own(interaction)
        public = None if own or message is None or caller.place.private else str(message.id)
        await self._attached()
        reply = await self._club.press(caller, pressed, public)
        if response is None:
            return
        if where is Answer.HERE:
            on_hand = own and (not isinstance(reply, PageReply) or self._is_held(interaction))
        else:
            on_hand = where in (Answer.HAND, Answer.APART)
        await self._deliver(caller, response, reply, on_hand=on_hand)

    def _is_held(self, interaction: discord.Interaction) -> bool:
        return interaction.message is not None and self._hands.holds(interaction.message.id)

    def _is_own(self, interaction: discord.Interaction) -> bool:
        """Whether the pressed message may show a hand. What the bot sent unasked may be removed unasked."""
        message = interaction.message
        if message is None or message.flags.ephemeral:
            return True
        return is_direct(interaction) and (message.webhook_id is not None or self._is_held(interaction))

    async def _deliver(self, caller: Caller, response: Response, reply: Reply, *, on_hand: bool) -> None:
        self._notices.clear(response)
        said = remark_of(reply)
        notice = said.text if isinstance(said, Notice) else ""
        match reply:
            case HandReply(table) if on_hand:
                notice = await self._show_hand(caller, response, table, notice)
            case PageReply(page, private):
                in_place = response.thinking or response.private or not private
                notice = await self._show_page(caller, response, page, in_place)
            case DocumentReply(document, caption):
                notice = await self._hand_over(caller, response, document, caption)
            case _ if response.thinking:
                if not (notice := said.text):
                    await response.discard()
        if notice:
            await self._notices.give(response, notice)

    async def _show_hand(self, caller: Caller, response: Response, table: int, notice: str) -> str:
        """Returns what is left to say."""
        arriving = self._club.window_of(table, caller.person.id) is None
        window = self._hands.open(table, caller.person, response)
        try:
            await window.tell(notice)
            notice = ""
        except (Unreachable, Hiccup):
            if response.thinking:
                raise
        # Discord may refuse a post that the interaction's permissions allow, as in a private thread.
        if arriving and (refusal := await self._club.first_showing(table, caller)):
            await window.give_way(refusal)
        return notice

    async def _show_page(self, caller: Caller, response: Response, page: Screen, in_place: bool) -> str:
        """Returns what is left to say."""
        picture = await self._club.picture(page) if response.takes_files else None
        send = partial(_send, response, in_place=in_place)
        _, _, omitted = await send_what_goes(self._time.retimed(page), picture, Omit.NOTHING, send)
        return (await self._club.words_for(caller))(NO_WORDS) if Omit.WORDS in omitted else ""

    async def _hand_over(self, caller: Caller, response: Response, document: Document, caption: str) -> str:
        """Returns what is left to say."""
        if response.takes_files:
            try:
                await _send(response, Draft(notice=caption, file=document), response.thinking)
            except PartRefused:
                pass
            else:
                return ""
        w = await self._club.words_for(caller)
        return w(NO_FILES)


def _is_public(reply: Reply) -> bool:
    return isinstance(reply, PageReply) and not reply.private


async def _send(response: Response, draft: Draft, in_place: bool) -> None:
    await (response.edit(draft) if in_place else response.follow_up(draft))


@contextmanager
def _logged(interaction: discord.Interaction) -> Iterator[None]:
    try:
        yield
    except Answered:
        log.warning("Someone else answered an interaction. Is the bot running twice with this token?")
    except Fault as fault:
        log.warning("Could not answer an interaction in channel %s: %s", interaction.channel_id, fault)
