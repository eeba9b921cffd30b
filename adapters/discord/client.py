"""The gateway connection: its events, passed on to the club."""

import asyncio
import contextlib
import logging
import math
import sys
from functools import partial

import discord

from adapters.discord import LOCALES, events, greeting, slash
from adapters.discord.answers import Answers
from adapters.discord.callers import PLATFORM, invite_link, place_of
from adapters.discord.directions import directions
from adapters.discord.hands import HandWindows
from adapters.discord.logins import LoginsSpent
from adapters.discord.registration import Registration
from adapters.discord.sentences import Sentences
from adapters.discord.surface import DiscordSurface
from adapters.discord.traffic import Traffic
from adapters.network import Outlet
from bot.club import Club, StoreUnavailable
from bot.runtime.clock import Timer

log = logging.getLogger(__name__)

# Discord asks for a reconnection every so often. That takes a moment, and loses no press.
RECONNECT_SECONDS = 2.0
_TIME_OUT_MARGIN = 5.0
_COMMANDS_FIRST = 2.0  # how long going online waits for the slash commands


def _channel_in(arguments: tuple[object, ...]) -> str:
    """Name the channel of an event for the log, if it has one."""
    event = arguments[-1] if arguments else None
    channel = getattr(event, "channel", event)
    number = getattr(event, "channel_id", None) or getattr(channel, "id", None)
    return f" ({number})" if number else ""


class TuteClient(discord.AutoShardedClient):
    def __init__(self, club: Club, traffic: Traffic, registration: Registration, outlet: Outlet) -> None:
        super().__init__(
            # A server's messages come without their text: they tell of deletions, and of what buries a table.
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
            max_ratelimit_timeout=30.0,
            http_trace=traffic.trace,
            connector=outlet.connector,
            proxy=outlet.proxy,
            activity=discord.Game(f"/{slash.ROOT} play"),
        )
        events.guard(self._connection.parsers)
        club.languages.include(LOCALES)
        self._club, self._registration, self.time = club, registration, traffic.time
        self.logins_left = math.inf
        self._hands = HandWindows(self, club, self.time)
        self.surface = DiscordSurface(self, club, self.time, self._hands)
        self._answers = Answers(club, self._hands, self.time, self._wait_for_link)
        self._sentences = Sentences(self, club, self._hands, self.time)
        self._shards_down: set[int] = set()
        self._attached = self._left = False
        self._linking = asyncio.Lock()
        self._linker: asyncio.Task[object] | None = None
        self._detach_timer: Timer | None = None

    async def setup_hook(self) -> None:
        assert self.application_id is not None
        log.info(
            "Discord: logged in as %s. Add it to a server: %s", self.user, invite_link(self.application_id)
        )
        self._club.directions[PLATFORM] = partial(
            directions, str(self.user), invite_link(self.application_id)
        )
        self._registration.start(self)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_COMMANDS_FIRST):
                await self._registration.tried.wait()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Count each login, since the library logs in again whenever Discord ends a session."""
        if self.logins_left < 1:
            raise LoginsSpent
        self.logins_left -= 1
        await super().before_identify_hook(shard_id, initial=initial)

    async def leave_club(self) -> None:
        """Detach for good. The tables' clocks stop until another client connects."""
        self._left = True
        self._registration.stop()
        if self._linker:
            self._linker.cancel()  # it may be waiting for a locked database
        await self._club.detach(PLATFORM)

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        if isinstance(error := sys.exception(), StoreUnavailable):
            log.warning("Could not act on Discord's %s: the database is unavailable (%s)", event, error)
        else:
            log.exception("Discord's %s%s failed", event, _channel_in(args))

    # Connection

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_down.discard(shard)
        await self._link()

    async def on_shard_resumed(self, shard: int) -> None:
        await self.on_shard_connect(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        if self._detach_timer is None:
            self._detach_timer = self._club.clock.call_later(
                RECONNECT_SECONDS, lambda: self._club.tasks.spawn(self._link(), "detaching Discord")
            )

    async def on_ready(self) -> None:
        # As the club's task, so that a bot that is stopped just then does not close its database under it.
        self._club.tasks.spawn(self._check_servers(), "looking at Discord's servers")

    async def _check_servers(self) -> None:
        try:
            await self._club.sync_communities(PLATFORM, [str(guild.id) for guild in self.guilds])
            for guild in self.guilds:
                if greeting.is_new(guild, self.time.now()):
                    await greeting.greet(self._club, self.surface, guild)
        except StoreUnavailable:
            await self.on_error("on_ready")

    async def _link(self) -> None:
        """Attach to the club while all shards are up, so that clocks run only while presses can arrive."""
        if self._detach_timer:
            self._detach_timer.cancel()
            self._detach_timer = None
        async with self._linking:
            wanted = not self._shards_down
            if self._left or wanted == self._attached:
                return
            self._linker = asyncio.current_task()
            try:
                await (self._club.attach(self.surface) if wanted else self._club.detach(PLATFORM))
            finally:
                self._linker = None
            self._attached = wanted

    async def _wait_for_link(self) -> None:
        async with self._linking:
            pass

    # People

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.surface.powers.note(interaction)
        self._sentences.note_locale(interaction)
        self._club.tasks.spawn(self._answers.answer(interaction), "answering an interaction")

    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.user:  # or tables that share a channel would leapfrog for ever
            return
        if message.guild:
            self.surface.chatter.add(message.channel.id, message.id)
            self._club.chatter(place_of(message.guild.id, message.channel.id))
        elif message.channel.type is discord.ChannelType.private:
            await self._wait_for_link()
            self._club.tasks.spawn(self._sentences.answer(message), "answering a direct message")

    # Deletions

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._deleted(event.guild_id, event.channel_id, event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message in event.message_ids:
            await self._deleted(event.guild_id, event.channel_id, message)

    async def _deleted(self, guild: int | None, channel: int, message: int) -> None:
        self.surface.chatter.remove(channel, message)
        await self._club.message_deleted(place_of(guild, channel), str(message))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._club.place_deleted(PLATFORM, str(channel.guild.id), str(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._club.place_deleted(PLATFORM, str(event.guild_id), str(event.thread_id))

    # Servers

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await greeting.greet(self._club, self.surface, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._club.community_left(PLATFORM, str(guild.id))

    # Whatever may take a permission away, or give it back

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._permissions_changed(channel.guild.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        await self._permissions_changed(event.guild_id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        await self._permissions_changed(thread.guild.id)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        await self._permissions_changed(role.guild.id)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._permissions_changed(role.guild.id)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        """Follow the bot's own roles and time-outs. Without the members intent, no other member comes."""
        guild, tasks = member.guild.id, self._club.tasks
        if member.timed_out_until:  # no event says that a time-out is over
            self._club.clock.call_later(
                member.timed_out_until.timestamp() - self.time.now() + _TIME_OUT_MARGIN,
                lambda: tasks.spawn(self._permissions_changed(guild), "resuming after a time-out"),
            )
        await self._permissions_changed(guild)

    async def _permissions_changed(self, guild: int) -> None:
        self.surface.forget_refusals(guild)
        await self._club.permissions_changed(PLATFORM, str(guild), self.surface.is_hidden)
