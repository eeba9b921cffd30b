import asyncio
import contextlib
import json
import os
import re
import signal
import socket
import sys
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from adapters.cli.health import Health
from adapters.cli.platforms import keep_serving
from adapters.cli.settings import load_settings
from adapters.cli.stopping import Stop, Stopped
from adapters.errors import PlatformError, PlatformUnreachable
from bot.store.opening import prepare
from tests.adapters.cli.conftest import DISCORD_TOKEN as D
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T
from tests.rigs.bare import open_stage
from tests.rigs.discord.loopback import open_loopback
from tests.rigs.play import in_turn, move, start

unix = pytest.mark.skipif(os.name != "posix", reason="Windows can't send a process these signals")


class Child:
    def __init__(self, process):
        self.process, self.said = process, ""

    async def says(self, pattern):
        while not (found := re.search(pattern, self.said)):
            line = await asyncio.wait_for(self.process.stdout.readline(), 60)
            assert line, self.said
            self.said += line.decode()
        return found

    async def ends(self, seconds):
        self.said += (await asyncio.wait_for(self.process.communicate(), seconds))[0].decode()
        assert "Traceback" not in self.said
        return self.process.returncode


@contextlib.asynccontextmanager
async def started(*arguments, **settings):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "adapters.cli", *arguments),
        env=os.environ | settings,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        yield Child(process)
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def get(url):
    async with aiohttp.ClientSession() as session, session.get(url) as response:
        return response.status, await response.text()


@pytest.mark.parametrize(
    ("env", "database", "said", "asks"),
    [
        ("", None, "No token is set. Run `tute setup`", False),
        (f"DISCORD_TOKEN={T}\nTELEGRAM_TOKEN={D}", None, "swapped", False),
        (f"DISCORD_TOKEN={D}\nTUTE_LANGAUGE=es", None, "Did you mean", False),
        (f"DISCORD_TOKEN={D}", "not a database", "damaged", False),
        (f"DISCORD_TOKEN={D}x", None, "Discord rejected", True),
        (f"TELEGRAM_TOKEN={T}x", None, "Telegram rejected", True),
    ],
    ids=["no token", "swapped", "misspelt", "damaged", "discord rejects", "telegram rejects"],
)
def test_a_start_that_fails_says_one_line_and_touches_no_file(
    tute, platforms, home, env, database, said, asks
):
    (home / ".env").write_text(env)
    if database:
        (home / "tute.db").write_text(database)
    before = {file: file.read_bytes() for file in home.iterdir()}
    ran = tute("run")
    assert (ran.status, ran.out, ran.err.count("\n")) == (1, "", 1) and said in ran.err
    assert {file: file.read_bytes() for file in home.iterdir()} == before
    assert bool(platforms.asked) == asks


def test_an_env_file_that_notepad_renamed_is_pointed_out(tute):
    Path(".env.txt").write_text(f"DISCORD_TOKEN={D}")
    assert "saved .env as .env.txt" in tute("run").err


def test_a_health_port_that_is_taken_is_named(tute, platforms, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (home / ".env").write_text(f"TELEGRAM_TOKEN={T}\nTUTE_HEALTH_PORT={taken.getsockname()[1]}")
        ran = tute("run")
    assert ran.status == 1 and "TUTE_HEALTH_PORT" in ran.err and not (home / "tute.db").exists()


@unix
@pytest.mark.slow
async def test_one_platform_goes_on_without_the_other_until_sigterm(platforms, home):
    settings = {"TELEGRAM_TOKEN": f"{T}x", "TUTE_HEALTH_PORT": "0", "TUTE_LOG_LEVEL": "debug"}
    async with open_loopback() as discord, started("run", **settings, **discord.environment) as bot:
        url = (await bot.says(r"(http://127\.0\.0\.1:\d+)/health"))[1]
        await bot.says("Telegram rejected")
        await discord.until(lambda: discord.gateway.connected and discord.world.commands, 30)
        ana = discord.person("Ana")
        await ana.command("solo", level="expert")
        await discord.until(ana.hand)

        status, text = await get(f"{url}/health")
        assert (status, json.loads(text)) == (
            503,
            {
                "status": "degraded",
                "connected": {"discord": True, "telegram": False},
                "commands": {"discord": "current", "telegram": "pending"},
            },
        )
        families = text_string_to_metric_families((await get(f"{url}/metrics"))[1])
        metrics = {(s.name, *s.labels.values()): s.value for family in families for s in family.samples}
        assert metrics["tute_live_tables", "discord"] == metrics["tute_commands_total",] == 1

        async with started("run", **discord.environment) as second:
            assert await second.ends(30) == 1
        assert second.said == "Another tute is already using tute.db. Stop it first.\n"

        bot.process.send_signal(signal.SIGTERM)
        assert await bot.ends(5) == 0
    assert discord.token not in bot.said and T not in bot.said and bot.said.count("ERROR") == 1
    assert not (home / "tute.db-wal").exists()


@unix
@pytest.mark.slow
async def test_a_network_that_is_down_is_retried_and_the_last_platform_to_fail_ends_the_process(platforms):
    platforms.down = True
    async with started("run", TELEGRAM_TOKEN=f"{T}x") as bot:
        await bot.says("Trying again")
        platforms.down = False
        assert await bot.ends(30) == 1
    assert "Telegram rejected" in bot.said and T not in bot.said


@unix
@pytest.mark.slow
async def test_with_no_token_the_practice_page_opens_even_beside_a_bot_and_another_page(home):
    claims = [prepare(home / name) for name in ("tute.db", "tute-practice.db")]
    async with started(TUTE_PRACTICE_PORT="0") as page:
        url = (await page.says(r"http://127\.0\.0\.1:\d+/"))[0]
        assert "tute setup" in page.said and "BotFather" in page.said and "won't be kept" in page.said
        assert (await get(url))[0] == 200
        page.process.send_signal(signal.SIGINT)
        assert await page.ends(5) == 0
    for claim in claims:
        claim.release()


@unix
async def test_health_fails_while_moves_cannot_be_saved(home):
    resource = pytest.importorskip("resource")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings, url = load_settings({"TUTE_HEALTH_PORT": str(port)}), f"http://127.0.0.1:{port}"
    async with Health(settings, {}) as health, open_stage(home) as stage:
        health.watch(stage.club)
        people = await start(stage, 2, mode="brisca")
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, ((home / "tute.db-wal").stat().st_size, limits[1]))
        try:
            answer = await move(in_turn(people))
            full, metrics = await get(f"{url}/health"), await get(f"{url}/metrics")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert "could not save" in answer and full == (503, '{"status": "moves can\'t be saved"}')
        assert "tute_failed_writes_total 3" in metrics[1]  # the move, and a trial write for each request
        assert (await get(f"{url}/health"))[0] == 200


class Hurried:
    """A clock on which every wait is over at once."""

    def __init__(self):
        self.time, self.waits = 0, []

    def monotonic(self):
        return self.time

    async def sleep(self, seconds):
        self.waits.append(seconds)


async def test_a_platform_that_breaks_down_is_restarted_ever_more_slowly_and_never_given_up(logged_errors):
    clock = Hurried()

    async def serving():
        if len(clock.waits) == 2:
            clock.time += 86_400  # a good day forgives earlier failures
        if len(clock.waits) == 12:
            raise PlatformError("rejected")
        raise KeyError if clock.waits else PlatformUnreachable("down")

    await keep_serving("Discord", serving, clock)
    assert clock.waits == [5, 10, 5, 10, 20, 40, 80, 160, 320, 640, 900, 900]
    assert logged_errors.take()[-1] == "rejected"


async def test_a_rejected_token_is_not_tried_again(logged_errors):
    clock = Hurried()

    async def serving():
        raise PlatformError("rejected")

    await keep_serving("Discord", serving, clock)
    assert (clock.waits, logged_errors.take()) == ([], ["rejected"])


@pytest.mark.parametrize("afterwards", ["returns", "goes on"])
async def test_a_platform_that_swallows_its_cancellation_still_stops(monkeypatch, afterwards):
    monkeypatch.setattr("adapters.cli.stopping._CLEAN_UP_SECONDS", 0.01)
    monkeypatch.setattr("adapters.cli.stopping.leave_soon", lambda: None)
    stop, clock = Stop(), Hurried()

    async def serving():
        stop.ask()
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        if afterwards == "goes on":
            await asyncio.Event().wait()

    with pytest.raises(Stopped):
        await asyncio.wait_for(stop.unless_asked(keep_serving("Discord", serving, clock)), 10)
    assert clock.waits == []
