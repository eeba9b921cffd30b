import asyncio
from random import Random

import pytest

from adapters.web.service import serve
from bot.club import Club
from bot.config import Config
from bot.runtime.clock import SystemClock
from tests.bot.teaching.conftest import patient_thinker  # noqa: F401
from tests.rigs.stage import shared_painter


class Practice:
    """The real page on a free loopback port, with real pictures and a real database."""

    def __init__(self, database):
        self.config = Config(database, computer_pause=0, rate_limits=False)
        self.port = 0

    async def start(self):
        self.club = await Club.open(self.config, clock=SystemClock(), rng=Random(3), painter=shared_painter())
        announced = asyncio.Future()
        self.serving = asyncio.create_task(serve(self.club, port=self.port, announce=announced.set_result))
        await asyncio.wait([announced, self.serving], return_when=asyncio.FIRST_COMPLETED)
        self.url = announced.result() if announced.done() else self.serving.result()
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    async def stop(self):
        self.serving.cancel()
        with pytest.raises(asyncio.CancelledError):
            await self.serving
        await self.club.close()


@pytest.fixture
async def practice(tmp_path):
    practice = Practice(tmp_path / "tute.db")
    await practice.start()
    yield practice
    await practice.stop()
