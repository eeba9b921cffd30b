"""The public side: tables and nudges, as ordinary messages in a channel or thread."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord

from adapters.discord.callers import PLATFORM
from adapters.discord.chatter import ChannelChatter
from adapters.discord.draft import Draft
from adapters.discord.faults import FileRefused, TextRefused, faults
from adapters.discord.window import OPENING
from bot.delivery.surface import Barred, Lane, MessageGone, Rate, Window
from bot.model.people import PersonId, Place
from bot.ui.screen import Part, Screen

_CHANNEL_RATES = (Rate(5, 5.0),)


class DiscordSurface:
    platform = PLATFORM
    overall: tuple[Rate, ...] = (Rate(45, 1.0),)  # Discord allows 50
    tables_per_channel = 5
    tables_per_community = 100
    brisk_tables: int | None = None

    def __init__(self, client: discord.Client, on_table_posted: Callable[[int], None]) -> None:
        self.chatter = ChannelChatter()
        self._client, self._on_table_posted = client, on_table_posted

    def lane(self, place: Place) -> Lane:
        return Lane(f"discord:channel:{place.channel}", _CHANNEL_RATES)

    async def post(self, place: Place, screen: Screen, picture: bytes | None, key: str) -> str:
        channel = self._channel(place)
        try:
            draft, message = await self._write(
                place, screen, picture, lambda draft: channel.send(**draft.to_send(), nonce=key)
            )
            # For a nonce that it knows, Discord returns the earlier message, which may show an older state.
            if message.content != draft.content:
                await self.edit(place, str(message.id), screen, picture)
        except MessageGone as fault:
            raise Barred(str(fault)) from None  # a thread that a new message does not reopen
        if screen.about and screen.about.part is not Part.NUDGE:
            self._on_table_posted(screen.about.table)
        return str(message.id)

    async def edit(self, place: Place, message: str, screen: Screen, picture: bytes | None) -> None:
        target = self._channel(place).get_partial_message(int(message))
        await self._write(place, screen, picture, lambda draft: target.edit(**draft.to_edit()))

    async def delete(self, place: Place, message: str) -> None:
        async with faults():
            await self._channel(place).get_partial_message(int(message)).delete()

    def messages_since(self, place: Place, message: str) -> int:
        return self.chatter.since(int(place.channel), int(message))

    def window(self, table: int, person: PersonId, address: str) -> Window | None:
        return None

    def looks_barred(self, place: Place) -> bool:
        """Editing its own messages takes the bot no other permission."""
        rights = self._rights(place)
        return rights is not None and not rights.view_channel

    def _channel(self, place: Place) -> discord.PartialMessageable:
        """Partial, because an archived thread is in no cache."""
        self.chatter.watch(int(place.channel))
        return self._client.get_partial_messageable(int(place.channel), guild_id=int(place.community))

    async def _write(
        self,
        place: Place,
        screen: Screen,
        picture: bytes | None,
        request: Callable[[Draft], Awaitable[discord.Message]],
    ) -> tuple[Draft, discord.Message]:
        """Leaves out the picture or the words, where Discord will not have them."""
        draft = Draft.of(screen, picture if picture and self._takes_files(place) else None)
        try:
            async with faults():
                return draft, await request(draft)
        except FileRefused:
            if draft.file is None:
                raise
            draft = Draft.of(screen, None)
        except TextRefused:
            draft = replace(draft, text=" ".join((OPENING, *(f"<@{m}>" for m in draft.mentions))))
        async with faults():
            return draft, await request(draft)

    def _takes_files(self, place: Place) -> bool:
        """True when it is not known: Discord will say."""
        rights = self._rights(place)
        return rights is None or rights.attach_files

    def _rights(self, place: Place) -> discord.Permissions | None:
        guild = self._client.get_guild(int(place.community))
        channel = guild.get_channel_or_thread(int(place.channel)) if guild else None
        if guild is None or guild.me is None or channel is None:
            return None
        try:
            return channel.permissions_for(guild.me)
        except discord.ClientException:  # a thread whose parent is not known
            return None
