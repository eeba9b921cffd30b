"""The public side: tables and nudges, as ordinary messages in a channel or thread."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from adapters.discord.callers import PLATFORM, place_of
from adapters.discord.chatter import ChannelChatter
from adapters.discord.draft import Draft
from adapters.discord.faults import PartRefused, faults
from adapters.discord.hands import HandWindows
from adapters.discord.omissions import Omit, send_what_goes
from adapters.discord.server_clock import ServerClock
from bot.club import Club
from bot.delivery.surface import Barred, Fault, Lane, MessageGone, Rate, Window
from bot.model.people import Blame, PersonId, Place
from bot.runtime.clock import MINUTE
from bot.ui.screen import About, Part, Screen

_CHANNEL_RATES = (Rate(5, 5.0),)
# Each refusal counts towards Discord's ban, and each of AutoMod's alerts the moderators.
REFUSAL_STANDS = 10 * MINUTE
_ALTS_KEPT = 10_000


class DiscordSurface:
    platform = PLATFORM
    overall: tuple[Rate, ...] = (Rate(45, 1.0),)  # Discord allows 50
    tables_per_channel = 5
    tables_per_community = 100
    brisk_tables: int | None = None

    def __init__(self, client: discord.Client, club: Club, time: ServerClock, hands: HandWindows) -> None:
        self.chatter = ChannelChatter()
        self._client, self._hands = client, hands
        self._clock, self._tasks, self._time = club.clock, club.tasks, time
        # By server, channel and table: what to leave out, and until when.
        self._refused: dict[tuple[str, str, About | None], tuple[Omit, float]] = {}
        self._alts: OrderedDict[int, int] = OrderedDict()  # by message, a digest of its picture's alt text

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
            table = screen.about.table
            self._tasks.spawn(self._hands.bring_down(table, channel.id), f"moving the hands at table {table}")
        return str(message.id)

    async def edit(self, place: Place, message: str, screen: Screen, picture: bytes | None) -> None:
        target = self._channel(place).get_partial_message(int(message))
        await self._write(place, screen, picture, lambda draft: target.edit(**draft.to_edit()))

    async def reword(self, place: Place, message: str, screen: Screen) -> bool:
        target = self._channel(place).get_partial_message(int(message))
        if self._alts.get(target.id) != hash(screen.alt):  # that is part of the upload
            return False
        try:
            async with faults():
                await target.edit(**Draft.around_picture(self._time.retimed(screen)).to_edit())
        except PartRefused:
            return False
        return True

    async def delete(self, place: Place, message: str) -> None:
        async with faults():
            await self._channel(place).get_partial_message(int(message)).delete()

    def messages_since(self, place: Place, message: str) -> int:
        return self.chatter.since(int(place.channel), int(message))

    def window(self, table: int, person: PersonId, address: str) -> Window | None:
        return self._hands.at(person, address)

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None:
        channel = self._client.get_channel(int(place.channel))
        rights = self._rights(place)
        allowed = rights and rights.create_public_threads and rights.send_messages_in_threads
        if allowed and isinstance(channel, discord.TextChannel) and not channel.is_news():
            with suppress(Fault):
                async with faults(wait_out_floods=True):
                    thread = await channel.create_thread(
                        name=title, type=discord.ChannelType.public_thread, auto_archive_duration=1440
                    )
                return replace(place, channel=str(thread.id))
        return place if showing < self.tables_per_channel else None

    async def blame(self, place: Place, person: PersonId) -> Blame:
        return Blame.CLEAR

    async def private_place(self, person: PersonId) -> Place | None:
        with suppress(Fault):
            async with faults():
                return place_of(None, (await self._client.create_dm(discord.Object(int(person.id)))).id)
        return None

    def forget_refusals(self, guild: int) -> None:
        self._refused = {key: refusal for key, refusal in self._refused.items() if key[0] != str(guild)}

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

        async def send(draft: Draft) -> discord.Message:
            async with faults():
                return await request(draft)

        key, now = (place.community, place.channel, screen.about), self._clock.monotonic()
        known, until = self._refused.get(key, (Omit.NOTHING, 0.0))
        tried = known if now < until else Omit.NOTHING
        picture = picture if picture and self._takes_files(place) else None
        message, draft, omitted = await send_what_goes(self._time.retimed(screen), picture, tried, send)
        if omitted != tried:
            self._refused = {other: refusal for other, refusal in self._refused.items() if now < refusal[1]}
            self._refused[key] = omitted, now + REFUSAL_STANDS
        self._alts.pop(message.id, None)
        if draft.file and not omitted:
            self._alts[message.id] = hash(screen.alt)
            if len(self._alts) > _ALTS_KEPT:
                self._alts.popitem(last=False)
        return draft, message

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
