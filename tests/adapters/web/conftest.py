"""These tests share one event loop, so that they can share one browser."""

import asyncio
import re
import shutil
from random import Random

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from adapters.web.practice.surface import PLACE, PLAYER
from adapters.web.service import serve
from bot.club import Club
from bot.config import Config
from bot.model.options import Options
from bot.model.table import Seat, TableSpec
from bot.runtime.clock import SystemClock
from bot.runtime.workers.worker import Worker
from bot.store import communities
from engine.players import Level
from tests.adapters.web.visitor import PHONE, STEADY_THUMB, Visitor
from tests.rigs.dealing import think_less
from tests.rigs.stage import shared_painter

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    # One process for all the pages: each test would otherwise start its own.
    "--process-per-site",
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
)
PATIENCE_MS = 20_000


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

    async def seat_at(self, hand, *, hands=1, name="Guest"):
        """As if the player had come this far in an earlier visit."""
        community = (await communities.enter(self.club.db, PLACE, PLAYER)).id
        options = Options(hand.deal.mode, len(hand.held), hands, tute=False)
        seat = Seat(PLAYER, name, PLACE, community=community)
        spec = TableSpec(community, options, (seat,), host=PLAYER, start=True, level=Level.EASY, resumed=hand)
        await self.club._tables.open(spec)

    async def table(self):
        """The newest that is in play."""
        return (await self.club._tables.live_with(PLAYER))[0]


@pytest_asyncio.fixture(loop_scope="session")
async def practice(tmp_path, monkeypatch):
    async def with_little_effort(worker, job):
        return job(effort=0.01) if "effort" in job.keywords else job()

    think_less(monkeypatch)
    monkeypatch.setattr(Worker, "run", with_little_effort)
    practice = Practice(tmp_path / "tute.db")
    await practice.start()
    yield practice
    await practice.stop()


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def browser_tab():
    if CHROMIUM is None:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = await browser.new_page(locale="en-GB", reduced_motion="reduce")
        page.set_default_timeout(PATIENCE_MS)
        await page.add_init_script(STEADY_THUMB)
        yield page
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def visitor(browser_tab, practice):
    """At a phone's size. An error in the page's console fails the test."""
    faults = []

    def listen(line):
        if line.type == "error" and not re.search("net::ERR_|WebSocket", line.text):  # tests stop the server
            faults.append(line.text)

    def crashed(error):
        faults.append(error)

    browser_tab.on("pageerror", crashed)
    browser_tab.on("console", listen)
    await browser_tab.set_viewport_size(PHONE)
    await browser_tab.emulate_media(reduced_motion="reduce")
    yield Visitor(browser_tab, practice)
    await browser_tab.goto("about:blank")
    browser_tab.remove_listener("pageerror", crashed)
    browser_tab.remove_listener("console", listen)
    assert not faults
