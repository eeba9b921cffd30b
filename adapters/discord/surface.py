"""The public side: tables and nudges, as ordinary messages in a channel or thread."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import LRUCache, TTLCache

from adapters.discord.callers import PLATFORM, place_of
from adapters.discord.chatter import ChannelChatter
from adapters.discord.draft import Draft, picture_in
from adapters.discord.faults import PartRefused, as_faults
from adapters.discord.hands import HandWindows
from adapters.discord.nonces import post_once
from adapters.discord.omissions import Omit, send_without_refused_parts
from adapters.discord.powers import Powers
from adapters.discord.server_clock import ServerClock
from bot.club import Club
from bot.delivery.surface import Fault, Lane, MessageGone, NoPermission, Rate, Window
from bot.model.people import Blame, PersonId, Place
from bot.runtime.clock import MINUTE
from bot.ui.screen import About, Part, Screen

_CHANNEL_RATES = (Rate(5, 5.0),)
# How long a refused part is left out. Each refusal counts towards Discord's ban,
# and each of AutoMod's alerts the moderators.
REFUSAL_SECONDS = 10 * MINUTE
_CACHED = 10_000


class DiscordSurface:
    platform = PLATFORM
    overall: tuple[Rate, ...] = (Rate(45, 1.0),)  # Discord allows 50
    tables_per_channel = 5
    tables_per_community = 100
    notifies = True
    shows_solo = False  # an ephemeral hand is the whole game
    fast_tables: int | None = None

    def __init__(self, client: discord.Client, club: Club, time: ServerClock, hands: HandWindows) -> None:
        self.chatter, self.powers = ChannelChatter(), Powers(client)
        self._client, self._hands = client, hands
        self._tasks, self._time = club.tasks, time
        # By server, channel, and table or else message: the parts to leave out.
        self._refused = TTLCache[tuple[str, str, About | str], Omit](
            _CACHED, REFUSAL_SECONDS, club.clock.monotonic
        )
        self._pictures = LRUCache[int, int | None](_CACHED)  # by message, its attachment

    def lane(self, place: Place) -> Lane:
        return Lane(f"discord:channel:{place.channel}", _CHANNEL_RATES)

    async def post(self, place: Place, screen: Screen, picture: bytes | None, key: str) -> str:
        channel = self._channel(place)
        try:
            draft, message = await self._write(
                place, "", screen, picture, lambda draft: post_once(channel, draft, key)
            )
            # For a nonce that it knows, Discord returns the earlier message, which may show an older state.
            if message.content != draft.content:
                await self.edit(place, str(message.id), screen, picture)
        except MessageGone as fault:
            raise NoPermission(str(fault)) from None  # a thread that a new message does not reopen
        if screen.about and screen.about.part is not Part.NUDGE:
            table = screen.about.table
            self._tasks.spawn(
                self._hands.move_below_table(table, channel.id), f"table {table}: moving the hands"
            )
        return str(message.id)

    async def edit(self, place: Place, message: str, screen: Screen, picture: bytes | None) -> None:
        await self._write(place, message, screen, picture, lambda draft: self._edit(place, message, draft))

    async def reword(self, place: Place, message: str, screen: Screen) -> bool:
        if (picture := self._pictures.get(int(message))) is None:
            return False
        try:
            await self._edit(place, message, Draft.around_picture(self._time.retimed(screen), picture))
        except PartRefused:
            return False
        return True

    async def delete(self, place: Place, message: str) -> None:
        async with as_faults("deleting a message"):
            await self._channel(place).get_partial_message(int(message)).delete()

    def messages_since(self, place: Place, message: str) -> int:
        return self.chatter.since(int(place.channel), int(message))

    def window(self, table: int, person: PersonId, address: str) -> Window | None:
        return self._hands.restore(person, address)

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None:
        channel = self._client.get_channel(int(place.channel))
        rights = self._rights(place)
        allowed = rights and rights.create_public_threads and rights.send_messages_in_threads
        if allowed and isinstance(channel, discord.TextChannel) and not channel.is_news():
            with suppress(Fault):
                async with as_faults("opening a thread", wait_out_floods=True):
                    thread = await channel.create_thread(
                        name=title, type=discord.ChannelType.public_thread, auto_archive_duration=1440
                    )
                return replace(place, channel=str(thread.id))
        return place if showing < self.tables_per_channel else None

    async def blame(self, place: Place, person: PersonId) -> Blame:
        return await self.powers.blame(place, person)

    async def private_place(self, person: PersonId) -> Place | None:
        with suppress(Fault):
            async with as_faults("opening a direct message"):
                return place_of(None, (await self._client.create_dm(discord.Object(int(person.id)))).id)
        return None

    def forget_refusals(self, guild: int) -> None:
        for key in [key for key in self._refused if key[0] == str(guild)]:
            self._refused.pop(key, None)

    def is_hidden(self, place: Place) -> bool:
        """Whether the bot is known not to see the channel, which is all that it needs to edit there."""
        rights = self._rights(place)
        return rights is not None and not rights.view_channel

    def _channel(self, place: Place) -> discord.PartialMessageable:
        """The channel to write to. It is partial, because an archived thread is in no cache."""
        self.chatter.watch(int(place.channel))
        return self._client.get_partial_messageable(int(place.channel), guild_id=int(place.community))

    async def _edit(self, place: Place, message: str, draft: Draft) -> discord.Message:
        async with as_faults("editing a message"):
            return await self._channel(place).get_partial_message(int(message)).edit(**draft.to_edit())

    async def _write(
        self,
        place: Place,
        message: str,
        screen: Screen,
        picture: bytes | None,
        send: Callable[[Draft], Awaitable[discord.Message]],
    ) -> tuple[Draft, discord.Message]:
        """Send a screen without the parts that Discord refuses, and remember those for a while."""
        known = self._refused.get((place.community, place.channel, screen.about or message), Omit.NOTHING)
        picture = picture if picture and self._takes_files(place) else None
        sent, draft, omitted = await send_without_refused_parts(
            self._time.retimed(screen), picture, known, send
        )
        if omitted != known:
            self._refused[place.community, place.channel, screen.about or str(sent.id)] = omitted
        self._pictures[sent.id] = None if omitted else picture_in(sent)
        return draft, sent

    def _takes_files(self, place: Place) -> bool:
        """Whether the bot may attach files. If that is not known, it tries."""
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
