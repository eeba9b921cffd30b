"""`tute doctor --live`: a card or two at a throwaway table, in one channel of the real Discord."""

import asyncio
import contextlib
import secrets
from collections.abc import Awaitable, Callable

import discord
from discord.http import Route

from adapters.closing import to_the_end
from adapters.discord import library
from adapters.discord.callers import PLATFORM, place_of
from adapters.discord.client import TuteClient
from adapters.discord.faults import as_faults
from adapters.discord.registration import Registration
from adapters.discord.service import session
from adapters.discord.stopwatch import EDIT_HAND, EDIT_TABLE, Stopwatch
from adapters.discord.traffic import Traffic
from adapters.discord.window import HandWindow
from adapters.errors import CanaryStep, PlatformError, PlatformUnreachable
from bot.club import Club
from bot.delivery.surface import Fault, NoPermission, PlaceGone
from bot.language.text import text_of
from bot.model.people import Place
from bot.ui.screen import Button, Screen, Tone

_CONNECTING, _DRAWING = 45.0, 20.0  # seconds
_DEAL = Button("Deal", "canary:deal", Tone.GREEN)
_INVITATION = Screen(
    text_of("A test of this bot, which counts for nothing. Tap Deal, then one blue card."),
    buttons=((_DEAL,),),
)
_NO_CHANNEL = (
    "The bot sees no channel of a server with that id. Copy the link of one where it has been added,"
    " and may view the channel."
)


async def play(
    club: Club,
    token: str,
    chat: str,
    *,
    api_url: str | None,
    gateway_url: str | None,
    say: Callable[[str], None],
    patience: float = 120,
) -> list[CanaryStep]:
    """Run the trial, which uses up the club. Raises `PlatformError` if it can't start."""
    if not chat.isdecimal():
        raise PlatformError(_NO_CHANNEL)
    with library.configured(api_url):
        traffic = Traffic(club.clock)
        watch, client = Stopwatch(traffic.trace), _CanaryClient(club, traffic, int(chat))
        running = asyncio.create_task(session(client, club.clock, token, gateway_url))
        trial = asyncio.create_task(_DiscordTrial(club, client, watch, say, patience).run())
        try:
            await asyncio.wait((running, trial), return_when=asyncio.FIRST_COMPLETED)
            if trial.done():
                trial.result()
            elif client.online.is_set():
                watch.steps.append(CanaryStep("stay connected", False, 0, str(running.exception() or "")))
            else:
                running.result()
        finally:
            await to_the_end(_stop(trial, running))
    return watch.steps


async def _stop(*tasks: asyncio.Task[None]) -> None:
    """Cancel the tasks in order, since the trial needs the connection to clear up."""
    for task in tasks:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


class _CanaryClient(TuteClient):
    """A client that answers only taps on the trial's messages. It greets nobody and writes no commands."""

    def __init__(self, club: Club, traffic: Traffic, channel: int) -> None:
        super().__init__(club, traffic, Registration(club), library.outlet())
        self.channel = channel
        self.surface.shows_solo = True  # the trial needs a public table too
        self.invitation: int | None = None
        self.online, self.dealt, self.played = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def setup_hook(self) -> None:
        pass

    async def on_ready(self) -> None:
        pass

    async def on_guild_join(self, guild: discord.Guild) -> None:
        pass

    async def on_message(self, message: discord.Message) -> None:
        pass

    async def on_shard_connect(self, shard: int) -> None:
        await super().on_shard_connect(shard)
        if not self._shards_down and len(self.shards) == self.shard_count:
            self.online.set()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        pressed = interaction.message
        # Older messages belong to the real tables, whose numbers this throwaway one shares.
        if not pressed or not self.invitation or pressed.id < self.invitation:
            return
        if interaction.channel_id != self.channel:
            return
        if pressed.id == self.invitation:
            name, options = ("hand", {}) if self.dealt.is_set() else ("solo", {"pace": "slow"})
            self.dealt.set()
            self._club.tasks.spawn(self._answers.answer_as(interaction, name, options), "dealing")
            return
        if pressed.flags.ephemeral:
            self.played.set()
        await super().on_interaction(interaction)


class _DiscordTrial:
    def __init__(
        self, club: Club, client: _CanaryClient, watch: Stopwatch, say: Callable[[str], None], patience: float
    ) -> None:
        self._club, self._client, self._watch = club, client, watch
        self._say, self._patience = say, patience

    async def run(self) -> None:
        if not await self._await("connect", self._client.online.wait(), _CONNECTING):
            return
        place = await self._place()
        try:
            await self._play(place)
        finally:
            await to_the_end(self._clear_up(place))

    async def _place(self) -> Place:
        number = self._client.channel
        try:
            async with as_faults("looking up the channel", wait_out_floods=True):
                channel = await self._client.http.request(
                    Route("GET", "/channels/{channel_id}", channel_id=number)
                )
        except (PlaceGone, NoPermission):
            raise PlatformError(_NO_CHANNEL) from None
        except Fault as fault:
            raise PlatformUnreachable(f"Could not look that channel up: {fault}.") from None
        if not channel.get("guild_id"):
            raise PlatformError(_NO_CHANNEL)
        return place_of(int(channel["guild_id"]), number)

    async def _play(self, place: Place) -> None:
        client, watch = self._client, self._watch
        try:
            client.invitation = int(await client.surface.post(place, _INVITATION, None, secrets.token_hex(8)))
        except Fault:
            return  # the stopwatch has the cause
        self._say("Tap Deal in that channel.")
        if not await self._await("first tap, in the channel", client.dealt.wait(), self._patience):
            return
        self._say("Now tap a blue card under the hand that only you see.")
        if not await self._await("second tap, on the private hand", client.played.wait(), self._patience):
            return
        await self._await("show the move on hand and table", watch.next(EDIT_HAND, EDIT_TABLE), _DRAWING)

    async def _await(self, route: str, event: Awaitable[object], seconds: float) -> bool:
        began, cause = self._watch.now(), ""
        try:
            async with asyncio.timeout(seconds):
                await event
        except TimeoutError:
            cause = f"nothing came in {seconds:g} s"
        self._watch.steps.append(CanaryStep(route, not cause, self._watch.now() - began, cause))
        return not cause

    async def _clear_up(self, place: Place) -> None:
        club = self._club
        await self._client.leave_club()
        # A post that is cut off on its way would be left behind.
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_DRAWING):
                while club.tasks.running:
                    await asyncio.wait(club.tasks.running)
        await club.tasks.stop()
        for table in await club.live_tables(PLATFORM, place.community):
            for person in table.seated:
                if isinstance(window := club.window_of(table.id, person), HandWindow):
                    await window.close()
        for message in sorted(self._watch.posted):
            with contextlib.suppress(Fault):
                async with as_faults("deleting a message", wait_out_floods=True):
                    await self._client.http.delete_message(self._client.channel, message)
