"""A token can be good while the bot hears nothing."""

import asyncio
import socket
from pathlib import Path
from types import SimpleNamespace

import pytest

from adapters.cli.health import Health
from adapters.cli.settings import load_settings
from adapters.errors import CommandsState
from bot.store.opening import prepare
from render.painter import Painter
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T
from tests.adapters.cli.test_network import failures
from tests.rigs.discord.loopback import open_loopback

ENV = Path(".env")


def save(settings):
    ENV.write_text("".join(f"{name}={value}\n" for name, value in settings.items()))


@pytest.fixture(autouse=True)
def quick_drawing(monkeypatch):
    monkeypatch.setattr(Painter, "deck_sheet", lambda _: b"")


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ({"interactions_endpoint_url": "https://old-bot.example/interactions"}, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "Requires OAuth2 Code Grant"),
    ],
    ids=["endpoint", "code grant"],
)
async def test_an_application_that_is_set_up_wrongly_fails_and_setup_warns(tute, field, said):
    async with open_loopback() as discord:
        discord.application |= field
        save(discord.environment)
        ran = await asyncio.to_thread(tute, "doctor")
        assert said in (await asyncio.to_thread(tute, "setup", typed=b"\n\n")).out
    (line,) = failures(ran)
    assert ran.status == 1 and said in line


@pytest.fixture
def port(platforms):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    ENV.write_text(f"TELEGRAM_TOKEN={T}\nTUTE_HEALTH_PORT={port}\n")
    return port


@pytest.mark.parametrize(
    ("attached", "commands", "said"),
    [
        ({"telegram"}, CommandsState.CURRENT, None),
        (set(), CommandsState.CURRENT, "not connected to Telegram"),
        ({"telegram"}, CommandsState.FAILING, "can't write its commands"),
    ],
)
async def test_a_running_bot_is_asked_whether_it_hears(tute, platforms, port, home, attached, commands, said):
    async def figures():
        return SimpleNamespace(attached=attached, can_write=True)

    claim = prepare(home / "tute.db")
    async with Health(load_settings(), {"telegram": commands}) as health:
        health.watch(SimpleNamespace(figures=figures))
        ran = await asyncio.to_thread(tute, "doctor")
    claim.release()
    assert [said in line for line in failures(ran)] == ([True] if said else [])
    assert not any("getUpdates" in path for path in platforms.asked)


def test_a_running_bot_that_does_not_answer_fails(tute, port, home):
    claim = prepare(home / "tute.db")
    (line,) = failures(tute("doctor"))
    claim.release()
    assert f"does not answer on port {port}" in line


def test_a_port_that_is_taken_and_a_full_disk_are_found_before_the_start(tute, port, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=3 * 2**20))
    with socket.create_server(("127.0.0.1", port)):
        disk, taken = failures(tute("doctor"))
    assert "3 MB free" in disk and "TUTE_HEALTH_PORT" in taken
