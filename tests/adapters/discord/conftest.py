import asyncio
import contextlib
from random import Random
from types import SimpleNamespace

import pytest

from adapters.discord import service
from adapters.errors import PlatformError
from bot.club import Club
from bot.config import Config
from tests.rigs.clock import FakeClock
from tests.rigs.discord.loopback import open_loopback
from tests.rigs.discord.stage import open_stage
from tests.rigs.sketches import Sketcher


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path, painter=Sketcher()) as opened:
        yield opened


@pytest.fixture
async def rig(tmp_path, request):
    """The real client over real sockets, in this process. Only the bot's own waits are on the fake clock."""
    loopback = dict(getattr(request, "param", {}))
    limited = loopback.pop("rate_limits", False)
    clock, config = FakeClock(), Config(tmp_path / "tute.db", computer_pause=0, rate_limits=limited)
    club = await Club.open(config, clock=clock, rng=Random(0), painter=Sketcher())
    async with open_loopback(**loopback) as discord:
        serving, states = [], []

        def serve(token=discord.token):
            urls = {"api_url": discord.api_url, "gateway_url": discord.gateway_url}
            serving.append(asyncio.create_task(service.serve(club, token, **urls, report=states.append)))
            return serving[-1]

        async def until(condition, step=0.1):
            """Meanwhile the bot's clock runs fast."""
            async with asyncio.timeout(10):
                while not (value := condition()):
                    await clock.advance(step, lambda: asyncio.sleep(0))
                    await asyncio.sleep(0.005)
            return value

        async def stop():
            for task in serving:
                task.cancel()
                with contextlib.suppress(asyncio.CancelledError, PlatformError):
                    await task

        yield SimpleNamespace(
            stop=stop, discord=discord, club=club, clock=clock, serve=serve, until=until, states=states
        )
        await stop()
    await club.close()
