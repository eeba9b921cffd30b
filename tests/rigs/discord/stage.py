"""The bot on simcord, behind `tests.rigs.stage.Stage`.

Two things differ from other platforms. A notice for a press on the hand stands inside that message, and
is left out of its `Seen.text`. And a hand is replaced by a new message, with a new id, on "My hand" and
whenever the table is posted anew; the old one's buttons can still be pressed here.

With `harsh`, requests take time on the fake clock (see `harsh.py`), and the host's wall clock is minutes off
`clock.true_time()`. An action then moves the clock until all answers are in and 429s over, which takes
a second or a few. Actions that are gathered overlap.
"""

import asyncio
import contextlib
import copy
import itertools
from random import Random

from adapters.discord.client import TuteClient
from adapters.discord.registration import Registration
from adapters.discord.traffic import Traffic
from adapters.network import Outlet
from bot.club import Club
from bot.config import Config
from tests.rigs.clock import FakeClock
from tests.rigs.discord.actor import LOCALES, DiscordActor
from tests.rigs.discord.harsh import Harshness
from tests.rigs.discord.reading import EPHEMERAL, LOADING, read, split_notice
from tests.rigs.discord.settling import settle
from tests.rigs.discord.simulated import Simulated
from tests.rigs.stage import AT_ONCE, shared_painter

_MARGIN = 0.01  # past the end of a 429, for the retry to set out


@contextlib.asynccontextmanager
async def open_stage(tmp_path, seed=0, *, harsh=False, shards=1, painter=None, **config):
    defaults = {"database": tmp_path / "tute.db"} | AT_ONCE
    stage = DiscordStage(Config(**defaults | config), seed, harsh, shards, painter or shared_painter())
    try:
        await stage.start()
        yield stage
    finally:
        await stage.stop()


class _WatchedClient(TuteClient):
    def __init__(self, club, report):
        super().__init__(club, Traffic(club.clock), Registration(club, report), Outlet(None, None))
        self.handling = set()

    def _schedule_event(self, *args, **kwargs):
        task = super()._schedule_event(*args, **kwargs)
        self.handling.add(task)
        task.add_done_callback(self.handling.discard)
        return task

    def __iter__(self):
        """Every task of the bot's."""
        asking = (task for task in asyncio.all_tasks() if task.get_coro().__qualname__.startswith("Answers."))
        return itertools.chain(self.handling, self._club.tasks.running, asking)


class DiscordStage:
    platform = "discord"

    def __init__(self, config, seed, harsh, shards, painter, clock=None):
        self._painter = painter
        self.clock = clock or FakeClock()
        self.database = config.database
        self.harsh = harsh
        self.discord = Simulated(self.clock, Harshness(seed, self.clock.true_time) if harsh else None)
        if harsh:
            self.clock.step_wall_clock(self.discord.harshness.skew)
        self._advancing = asyncio.Lock()
        self.club = self.client = None
        self.channel = self.discord.add_guild("Casino", "en-US", new=False).id
        self.guild = self.discord.backend.get_channel(self.channel).guild_id
        self.complete_answers = True  # off for a test that makes Discord fail
        self._config, self._rng, self._shards = config, Random(seed), shards
        self._talker = None
        self.quiet = self.own_quiet  # awaited whenever the clock has moved
        self.commands_states = []  # as reported for `/health`

    # The bot

    async def start(self):
        await self.connect(
            await Club.open(self._config, clock=self.clock, rng=self._rng, painter=self._painter)
        )
        await self.advance(0)

    async def connect(self, club):
        self.club, self.client = club, _WatchedClient(club, self.commands_states.append)
        await self.discord.connect(self.client, self._shards)

    async def disconnect(self):
        client, self.client = self.client, None
        self.discord.disconnect(client)
        await client.leave_club()
        await client.close()

    async def stop(self):
        if self.client:
            await self.disconnect()
            await self.club.close()

    async def restart(self, downtime=0):
        await self.stop()
        self.clock.jump(downtime)
        await self.start()

    async def advance(self, seconds):
        async with self._advancing:
            await self.clock.advance(seconds, self.quiet)
            while self.harsh and (left := self.discord.busy_until - self.clock.true_time()) > -_MARGIN / 2:
                await self.clock.advance(left + _MARGIN, self.quiet)
        self.discord.enter()

    async def own_quiet(self):
        self.discord.enter()
        await (settle(self.client, self.clock) if self.harsh else self.clock.drain(self.client))
        complaints, self.discord.complaints = self.discord.complaints, []
        assert not complaints, complaints

    # The channel

    def person(self, name, *, language="en", moderator=False):
        return StageActor(self, self.discord.add_person(name), name, language, moderator, self.channel)

    def public(self, channel=None):
        return self.discord.in_sight(channel or self.channel)

    def ever_public(self, channel=None):
        return [version for where, version in self.discord.versions if where == (channel or self.channel)]

    async def chatter(self, messages):
        self._talker = self._talker or self.discord.add_person("Talker")
        self.discord.admit(self.guild, self._talker, False)
        for number in range(messages):
            await self.happen(self.discord.backend.create_message, self.channel, self._talker, f"Hi {number}")

    async def delete(self, message):
        await self.happen(
            self.discord.backend.delete_message, int(message.raw["channel_id"]), int(message.id)
        )

    async def delete_channel(self, channel=None):
        await self.happen(self.discord.backend.delete_channel, channel or self.channel)

    async def bar(self, barred):
        # Without Send Messages alone, Discord still lets a bot edit what it has posted.
        await self.deny(view_channel=barred, send_messages=barred)

    async def kick(self):
        await self.happen(self.discord.backend.remove_guild, self.guild)

    # Discord's own

    async def deny(self, **permissions):
        """Take these from the bot in the channel and its threads, and give back any others."""
        await self.happen(self.discord.deny, self.channel, **permissions)

    async def allow(self, **permissions):
        """Give the bot these in the channel, and take back any others that it was given."""
        await self.happen(self.discord.allow, self.channel, **permissions)

    async def new_channel(self):
        return (await self.happen(self.discord.backend.create_channel, self.guild, "another")).id

    async def new_thread(self):
        owner = self.discord.backend.get_guild(self.guild).owner_id
        return (await self.happen(self.discord.backend.create_thread, self.channel, "thread", owner)).id

    async def set_thread(self, thread, **state):
        await self.happen(self.discord.backend.edit_channel, thread, {}, thread_metadata=state)

    async def new_server(self, language="en"):
        """The bot is added to another server. Returns its channel."""
        locale = LOCALES.get(language, language)
        return (await self.happen(self.discord.add_guild, "Another", locale, new=True)).id

    def fail(self, method, path, status, code, times=1):
        """`path` may hold `*`."""
        self.complete_answers = False
        fault = {"method": method, "path": path, "status": status, "code": code, "times": times}
        self.discord.backend.faults.append(fault | {"message": "injected"})

    async def happen(self, change, *args, **kwargs):
        self.discord.enter()
        outcome = change(*args, **kwargs)
        if self.client:
            await self.advance(0)
        return outcome

    async def interact(self, actor, kind, data, on):
        simulated, channel = self.discord, actor.channel
        simulated.enter()
        if not actor.direct:
            simulated.admit(simulated.backend.get_channel(channel).guild_id, int(actor.id), actor.moderator)
        record = simulated.interact(kind, data, actor, on and on.raw)
        await asyncio.sleep(0)
        await self.advance(0)
        assert record.responded or not self.complete_answers, "the interaction failed"
        # A hand that moves to the bottom of the channel takes its notice along.
        ids = [*record.followup_ids[::-1], record.message_id]
        if on and on.private and not simulated.message(channel, int(on.id)) and (hand := actor.hand()):
            ids.append(int(hand.id))
        for message in filter(None, (simulated.message(channel, number) for number in ids)):
            if notice := split_notice(message["content"])[1]:
                assert actor.direct or message["flags"] & EPHEMERAL, f"a notice in public: {notice}"
                return read(notice, simulated.names)
            if message["flags"] & LOADING and self.complete_answers and not self._config.rate_limits:
                raise AssertionError("the answer is still thinking")
        return ""


class StageActor(DiscordActor):
    def __init__(self, stage, *who):
        super().__init__(*who)
        self._stage = stage
        self._dismissed = set()

    def at(self, channel):
        """The same person, looking at another channel or thread."""
        elsewhere = copy.copy(self)
        elsewhere.channel = channel
        return elsewhere

    def in_private(self):
        return self.at(self._stage.discord.backend.get_dm_channel(int(self.id)).id)

    @property
    def direct(self):
        return self._stage.discord.is_direct(self.channel)

    def sees(self):
        in_sight = self._stage.discord.in_sight(self.channel, int(self.id))
        return [message for message in in_sight if message.id not in self._dismissed]

    async def write(self, text):
        """Send a plain message."""
        await self._stage.happen(self._stage.discord.backend.create_message, self.channel, int(self.id), text)

    def dismiss(self):
        self._dismissed |= {message.id for message in self.sees() if message.raw["flags"] & EPHEMERAL}

    def _commands(self):
        return self._stage.discord.backend.commands[None].values()

    def _is_hand(self, message):
        return message in self._stage.discord.hands

    async def _interact(self, kind, data, on):
        return await self._stage.interact(self, kind, data, on)
