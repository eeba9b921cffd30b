"""Answers a plain message in a direct message, where Discord gives its text with no privileged intent."""

import logging

import discord
from cachetools import LRUCache

from adapters.discord.callers import person_of, place_of
from adapters.discord.draft import Draft
from adapters.discord.hands import HandWindows
from adapters.discord.nonces import post_once
from adapters.discord.omissions import OPENING, Omit, send_without_refused_parts
from adapters.discord.server_clock import ServerClock
from bot.club import Club
from bot.delivery.surface import Fault
from bot.model.people import Caller
from bot.routing.sentences import read_sentence
from bot.ui.reply import HandReply, Notice, PageReply, remark_of

log = logging.getLogger(__name__)

_LOCALES_KEPT = 50_000


class Sentences:
    def __init__(self, client: discord.Client, club: Club, hands: HandWindows, time: ServerClock) -> None:
        self._client, self._club, self._hands, self._time = client, club, hands, time
        self._locales = LRUCache[int, str](_LOCALES_KEPT)
        self._answering: set[int] = set()

    def note_locale(self, interaction: discord.Interaction) -> None:
        """Remember a person's language, which Discord sends only with an interaction."""
        self._locales[interaction.user.id] = str(interaction.locale.value)

    async def answer(self, message: discord.Message) -> None:
        """Answer one message of a person's at a time. A burst gets one answer, and so no rate limit."""
        author = message.author
        if author.bot or author.id in self._answering:
            return
        self._answering.add(author.id)
        try:
            caller = Caller(
                person_of(author, self._locales.get(author.id)), place_of(None, message.channel.id)
            )
            await self._reply(caller, message)
        except Fault as fault:
            log.warning("Could not answer a direct message: %s", fault)
        finally:
            self._answering.discard(author.id)

    async def _reply(self, caller: Caller, message: discord.Message) -> None:
        chat = self._client.get_partial_messageable(message.channel.id)

        async def send(draft: Draft) -> discord.Message:
            return await post_once(chat, draft, f"answer to {message.id}", wait_out_floods=True)

        reply = await self._club.command(caller, *read_sentence(message.content, self._club.languages))
        remark = remark_of(reply)
        if isinstance(reply, HandReply):
            window = self._hands.open_direct(reply.table, caller.person, await send(Draft(OPENING)))
            await window.show_notice(remark.text if isinstance(remark, Notice) else "")
        elif isinstance(reply, PageReply):
            picture = await self._club.picture(reply.page)
            await send_without_refused_parts(self._time.retimed(reply.page), picture, Omit.NOTHING, send)
        elif remark.text:
            await send(Draft(notice=remark.text))
