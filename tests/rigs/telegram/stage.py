"""The bot in this process, in one Telegram group, on a fake clock. Implements `tests.rigs.stage.Stage`."""

import asyncio
from contextlib import asynccontextmanager, suppress
from random import Random

from adapters.telegram.service import Service
from bot.club import Club
from bot.config import Config
from tests.rigs.clock import FakeClock
from tests.rigs.stage import AT_ONCE, shared_painter
from tests.rigs.telegram.server import BotApi
from tests.rigs.telegram.world import TOKEN, Switches


class TelegramStage:
    platform = "telegram"

    def __init__(self, api, config, seed, painter, *, ephemeral, kind):
        self.api, self.world, self.clock, self.switches = api, api.world, api.clock, api.switches
        self.config, self.database, self.ephemeral = config, config.database, ephemeral
        self._chat = self.world.group("group" if kind == "group" else "supergroup", forum=kind == "forum")
        self.topic = self.world.topic(self._chat) if kind == "forum" else None
        self._rng, self._painter = Random(seed), painter
        self.club = self.service = self.serving = None
        self.menu_states = []
        self.quiet = self.own_quiet  # awaited whenever the clock has moved
        api.settle = self.settle

    @property
    def chat(self):
        return self.world.chats[self._chat.moved_to or self._chat.id]

    async def start(self):
        self.connect(await Club.open(self.config, clock=self.clock, rng=self._rng, painter=self._painter))
        await self.settle()

    def connect(self, club):
        self.club = club
        self.service = Service(
            self.club, TOKEN, api_url=self.api.url, ephemeral=self.ephemeral, report=self.menu_states.append
        )
        self.serving = asyncio.create_task(self.service.run())

    async def disconnect(self):
        serving, self.serving = self.serving, None
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving

    async def stop(self):
        if self.serving:
            try:
                await self.disconnect()
            finally:
                await self.club.close()
            await self.api.until(lambda: not self.api.delayed)

    async def settle(self):
        await self.advance(0)

    async def advance(self, seconds):
        """On a harsh stage more time may pass, until every request has had its answer."""
        await self.tick(seconds)
        while self.serving and self.api.delayed:
            await self.tick(max(min(self.api.delayed) - self.clock.monotonic(), 0) + 1e-5)

    async def tick(self, seconds):
        """Exactly this long, which may leave requests on their way."""
        await self.clock.advance(seconds, self.quiet)

    async def own_quiet(self):
        async with asyncio.timeout(30):
            parked = 0
            while self.serving:
                await asyncio.sleep(0)
                tasks = self.service.tasks.running | self.club.tasks.running
                busy = {task for task in tasks if not task.done()} - self.clock.sleepers
                if self.api.delayed:
                    if self._held_up(busy):
                        await asyncio.sleep(0)  # for a task that was just told to go on
                        if self._held_up(self.service.tasks.running | self.club.tasks.running):
                            return
                    await asyncio.sleep(0.0005)
                elif any(not _waits_for_another(task, ("Event.wait",)) for task in busy):
                    await asyncio.wait(busy, timeout=0.001 if self.switches.harsh else 0.005)
                    parked = 0
                elif self._polled() and not any(task.done() for task in tasks):
                    if not busy or (parked := parked + 1) > 2:  # a task may just have been told to go on
                        return
                else:
                    with suppress(TimeoutError):
                        await self.api.until(lambda: self._polled() or self.api.delayed, 0.005)

    def _held_up(self, tasks):
        """Whether each task waits for a delayed request, or for another task."""
        active = [task for task in tasks - self.clock.sleepers if not _waits_for_another(task)]
        return len(active) + (not self._polled()) <= len(self.api.delayed)

    def _polled(self):
        return self.api.idle or self.serving.done() or self.serving in self.clock.sleepers

    def person(self, name, *, language="en", moderator=False):
        return self.api.person(name, self.chat, topic=self.topic, language=language, moderator=moderator)

    def public(self):
        return self.chat.public(self.topic)

    def ever_public(self):
        return self._chat.ever_public + (self.chat.ever_public if self._chat.moved_to else [])

    async def restart(self, downtime=0):
        await self.stop()
        self.clock.jump(downtime)
        await self.start()

    async def chatter(self, messages, *, heard=True):
        """Privacy mode hides the talk. When it is `heard`, its last message is a reply to the bot."""
        talker = self.person("Talker")
        for left in reversed(range(messages)):
            await talker.type("blah", to_bot=heard and not left)

    async def delete(self, message):
        """Telegram tells a bot nothing of it."""
        del message.raw.chat.messages[message.raw.id]

    async def delete_channel(self):
        if self.topic:
            self.chat.topics[self.topic] = "deleted"
        else:
            self.chat.deleted = True

    async def bar(self, barred):
        self.world.set_bot(self.chat, "restricted" if barred else "member")
        await self.settle()

    async def kick(self):
        self.world.set_bot(self.chat, "kicked")
        await self.settle()


def _waits_for_another(task, ways=("Event.wait", "Lock.acquire", "wait_for")):
    step, names = task.get_coro(), []
    while hasattr(step, "cr_code"):
        names.append(step.cr_code.co_qualname)
        step = step.cr_await
    return names[-1] in ways and "Transport.do_request" not in names


@asynccontextmanager
async def open_stage(
    tmp_path, seed=0, *, harsh=False, switches=None, ephemeral=True, kind="supergroup", painter=None, **config
):
    """`kind` is "supergroup", "group" or "forum". The bot is no admin, and privacy mode is on."""
    config = Config(**{"database": tmp_path / "tute.db"} | AT_ONCE | config)
    switches = {"flood": config.rate_limits, "harsh": harsh, "seed": seed} | (switches or {})
    async with BotApi(FakeClock(), Switches(**switches)) as api:
        stage = TelegramStage(api, config, seed, painter or shared_painter(), ephemeral=ephemeral, kind=kind)
        try:
            await stage.start()
            yield stage
        finally:
            await stage.stop()
