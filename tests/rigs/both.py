"""One bot on both stand-ins, with one fake clock. `stage.discord` and `stage.telegram` are their own stages.

Their people and chats are used as usual. Only starting, stopping and restarting must go through this one.
"""

from contextlib import asynccontextmanager
from random import Random

from bot.club import Club
from bot.config import Config
from tests.rigs.clock import FakeClock
from tests.rigs.discord.stage import DiscordStage
from tests.rigs.stage import AT_ONCE, shared_painter
from tests.rigs.telegram.server import BotApi
from tests.rigs.telegram.stage import TelegramStage
from tests.rigs.telegram.world import Switches


class BothStage:
    def __init__(self, api, config, seed, painter):
        self.clock, self.database, self.club = api.clock, config.database, None
        self.discord = DiscordStage(config, seed, False, 1, painter, self.clock)
        self.telegram = TelegramStage(api, config, seed, painter, ephemeral=True, kind="supergroup")
        self.discord.quiet = self.telegram.quiet = self._quiet
        self._config, self._rng, self._painter = config, Random(seed), painter

    async def start(self):
        self.club = await Club.open(self._config, clock=self.clock, rng=self._rng, painter=self._painter)
        await self.discord.connect(self.club)  # first, since Telegram's tasks inherit the way to this Discord
        self.telegram.connect(self.club)
        await self.advance(0)

    async def stop(self):
        if club := self.club:
            self.club = None
            try:
                await self.discord.disconnect()
                await self.telegram.disconnect()
            finally:
                await club.close()

    async def restart(self, downtime=0):
        await self.stop()
        self.clock.jump(downtime)
        await self.start()

    async def advance(self, seconds):
        await self.discord.advance(seconds)

    def ever_public(self):
        return self.discord.ever_public() + self.telegram.ever_public()

    async def _quiet(self):
        await self.discord.own_quiet()
        await self.telegram.own_quiet()


@asynccontextmanager
async def open_stage(tmp_path, seed=0, *, painter=None, **config):
    config = Config(**{"database": tmp_path / "tute.db"} | AT_ONCE | config)
    async with BotApi(FakeClock(), Switches(flood=config.rate_limits, seed=seed)) as api:
        stage = BothStage(api, config, seed, painter or shared_painter())
        try:
            await stage.start()
            yield stage
        finally:
            await stage.stop()
