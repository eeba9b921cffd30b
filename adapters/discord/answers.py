"""Answers an interaction: acknowledges it, asks the club, and delivers the reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import discord

from adapters.discord.callers import caller_of, invite_link, is_direct, may_write
from adapters.discord.draft import Draft
from adapters.discord.faults import AlreadyAcknowledged, PartRefused
from adapters.discord.hands import HandWindows
from adapters.discord.notices import Notices
from adapters.discord.omissions import Omit, send_without_refused_parts
from adapters.discord.response import Response, acknowledge, pressed_message
from adapters.discord.server_clock import ServerClock
from adapters.discord.slash import read_command
from adapters.discord.words import NO_FILES, NO_WORDS, NOT_ADDED
from bot.club import COMMANDS, Club
from bot.delivery.surface import Fault, TransientFault, Unreachable
from bot.language.text import Span
from bot.model.options import Value
from bot.model.people import Caller
from bot.runtime.tasks import current_work, working_on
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
            pressed = str(data.get("custom_id", ""))
            # The id's later arguments may name a card, which no log may.
            table = self._club.buttons.table_in(pressed)
            what = f"the button {self._club.buttons.verb(pressed)}" + (f" of table {table}" if table else "")
            with _logged(interaction, what):
                await self._press(interaction, pressed)
        elif interaction.type is discord.InteractionType.application_command:
            await self.answer_as(interaction, *read_command(data))

    async def answer_as(
        self, interaction: discord.Interaction, name: str, options: Mapping[str, Value]
    ) -> None:
        """Answer the interaction as if it were this command."""
        with _logged(interaction, f"the command {name[:20]!r}"):
            await self._command(interaction, name, options)

    async def _command(
        self, interaction: discord.Interaction, name: str, options: Mapping[str, Value]
    ) -> None:
        caller, clock = caller_of(interaction), self._club.clock

        async def ask() -> Reply:
            await self._attached()
            if interaction.guild_id and not interaction.client.get_guild(interaction.guild_id):
                return await self._not_added(caller, interaction.application_id)
            return await self._club.command(caller, name, options)

        if (
            name in COMMANDS
            and COMMANDS[name].public
            and not is_direct(interaction)
            and may_write(interaction)
        ):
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

    async def _not_added(self, caller: Caller, application: int) -> Reply:
        """The answer in a server that Add App has given the commands and no bot."""
        w, link = await self._club.words_for(caller), Span(invite_link(application), link=True)
        return PageReply(Screen(w.rich(NOT_ADDED, link=(link,))), private=True)

    async def _press(self, interaction: discord.Interaction, pressed: str) -> None:
        where, message = self._club.buttons.answer_to(pressed), interaction.message
        if message and where is Answer.HERE and self._hands.holds(message.id):
            # A move does not wait for its acknowledgement, which would cost the next player a round trip.
            response = pressed_message(interaction, self._club.clock)
            response.acknowledging = asyncio.create_task(self._acknowledge(interaction, new=False))
            try:
                await self._ask_club(interaction, pressed, response)
            finally:
                await response.acknowledging
            return
        new = where is Answer.APART or (where is Answer.HAND and not self._is_own(interaction))
        await self._ask_club(interaction, pressed, await self._acknowledge(interaction, new=new))

    async def _acknowledge(self, interaction: discord.Interaction, *, new: bool) -> Response | None:
        """Acknowledge a press. If that fails return None: the press still counts, with no reply."""
        try:
            return await acknowledge(interaction, self._club.clock, new=new, private=True)
        except Fault as fault:
            # Another process that has answered acts on the press, unless the hand is this one's.
            if isinstance(fault, AlreadyAcknowledged) and not self._is_on_hand(interaction):
                raise
            log.warning("Could not acknowledge %s: %s", current_work(), fault)
            return None

    async def _ask_club(
        self, interaction: discord.Interaction, pressed: str, response: Response | None
    ) -> None:
        caller, message = caller_of(interaction), interaction.message
        where = self._club.buttons.answer_to(pressed)
        own = self._is_own(interaction)
        public = None if own or message is None or caller.place.private else str(message.id)
        await self._attached()
        reply = await self._club.press(caller, pressed, public)
        if response is None:
            return
        if where is Answer.HERE:
            on_hand = own and (not isinstance(reply, PageReply) or self._is_on_hand(interaction))
        else:
            on_hand = where in (Answer.HAND, Answer.APART)
        await self._deliver(caller, response, reply, on_hand=on_hand)

    def _is_on_hand(self, interaction: discord.Interaction) -> bool:
        return interaction.message is not None and self._hands.holds(interaction.message.id)

    def _is_own(self, interaction: discord.Interaction) -> bool:
        """Whether the pressed message may show a hand. A bulletin may not, since it can be deleted."""
        message = interaction.message
        if message is None or message.flags.ephemeral:
            return True
        return is_direct(interaction) and (message.webhook_id is not None or self._is_on_hand(interaction))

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
                notice = await self._send_document(caller, response, document, caption)
            case _ if response.thinking:
                if not (notice := said.text):
                    await response.discard()
        if notice:
            try:
                await self._notices.show(response, notice)
            except PartRefused:  # a name in it, most likely
                await self._notices.show(response, (await self._club.words_for(caller))(NO_WORDS))

    async def _show_hand(self, caller: Caller, response: Response, table: int, notice: str) -> str:
        """Open the caller's hand. Return the notice if it could not be shown there."""
        arriving = self._club.window_of(table, caller.person.id) is None
        window = self._hands.open(table, caller.person, response)
        try:
            await window.show_notice(notice)
            notice = ""
        except (Unreachable, TransientFault):
            if response.thinking:
                raise
        # Discord may refuse a post that the interaction's permissions allow, as in a private thread.
        if arriving and (refusal := await self._club.first_showing(table, caller)):
            await window.replace_with(refusal)
        return notice

    async def _show_page(self, caller: Caller, response: Response, page: Screen, in_place: bool) -> str:
        """Show a page. Return a notice if its words were refused."""
        picture = await self._club.picture(page) if response.takes_files else None
        send = partial(_send, response, in_place=in_place)
        _, _, omitted = await send_without_refused_parts(
            self._time.retimed(page), picture, Omit.NOTHING, send
        )
        return (await self._club.words_for(caller))(NO_WORDS) if Omit.WORDS in omitted else ""

    async def _send_document(
        self, caller: Caller, response: Response, document: Document, caption: str
    ) -> str:
        """Send a file. Return a notice if that is not allowed here."""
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
def _logged(interaction: discord.Interaction, what: str) -> Iterator[None]:
    """Name the interaction in any line that is logged meanwhile, and log a failure to answer it."""
    what += " in a direct message" if is_direct(interaction) else f" in discord chat {interaction.channel_id}"
    try:
        with working_on(what):
            yield
    except AlreadyAcknowledged:
        log.warning("Someone else answered an interaction. Is the bot running twice with this token?")
    except Fault as fault:
        log.warning("Could not answer %s: %s", what, fault)
    except Exception:
        log.exception("%s failed", what)
