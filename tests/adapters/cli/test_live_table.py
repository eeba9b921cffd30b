"""The owner's way to the live table: its settings, `setup`, `doctor` and `run`."""

import signal
import socket
from pathlib import Path

import pytest

from adapters.cli.problems import Problem
from adapters.cli.settings import load_settings
from render.painter import Painter
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T
from tests.adapters.cli.test_hosting import get, started, unix
from tests.rigs.discord.loopback import open_loopback

ENV = Path(".env")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(autouse=True)
def quick_drawing(monkeypatch):
    monkeypatch.setattr(Painter, "deck_sheet", lambda _: b"")


def web_line(ran):
    return next(line for line in ran.out.splitlines() if line.split()[1:2] == ["Web"])


@pytest.mark.parametrize(
    ("typed", "read"),
    {
        "https://tute.example.org/": "https://tute.example.org",
        "tute.example.org": "https://tute.example.org",
        "HTTPS://example.org:8443/tute/": "https://example.org:8443/tute",
        "http://localhost:8742": "http://localhost:8742",
    }.items(),
)
def test_an_address_is_read_as_people_type_it(typed, read):
    assert load_settings({"TUTE_PUBLIC_URL": typed}).config.public_url == read


@pytest.mark.parametrize(
    "typed",
    ["http://example.org", "https://ana:pw@example.org", "https://example.org/?a", "https://", "a b", T],
)
def test_an_address_that_would_leak_a_link_or_lead_nowhere_is_refused(typed):
    with pytest.raises(Problem, match="TUTE_PUBLIC_URL must be an https://"):
        load_settings({"TUTE_PUBLIC_URL": typed})


def test_setup_offers_it_and_doctor_checks_it(tute, platforms):
    port = free_port()
    ENV.write_text(f"TUTE_WEB_PORT={port}\n")
    assert "live table is off" in web_line(tute("doctor"))
    assert "must be an https://" in tute("setup", typed=f"\n{T}\nhttp://example.org\n".encode()).out
    assert "TUTE_PUBLIC_URL" not in ENV.read_text()
    assert "It is saved, but" in tute("setup", typed=f"\n\nhttp://127.0.0.1:{free_port()}\n".encode()).out
    assert web_line(tute("doctor")).startswith("FAIL")
    assert tute("setup", typed=f"\n\nhttp://127.0.0.1:{port}/\n".encode()).out.count("It works") == 2
    assert ENV.read_text().endswith(f"TUTE_PUBLIC_URL=http://127.0.0.1:{port}\n")
    assert web_line(tute("doctor")).startswith("ok")


def test_a_port_that_is_taken_stops_the_start(tute, platforms, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        ENV.write_text(f"TELEGRAM_TOKEN={T}\nTUTE_PUBLIC_URL=http://127.0.0.1:{port}\nTUTE_WEB_PORT={port}")
        ran = tute("run")
    assert ran.status == 1 and "TUTE_WEB_PORT" in ran.err and not (home / "tute.db").exists()


@unix
@pytest.mark.slow
async def test_the_running_bot_serves_it_and_takes_its_backup_and_stops(monkeypatch):
    url = f"http://127.0.0.1:{(port := free_port())}"
    monkeypatch.setenv("TUTE_PUBLIC_URL", url)
    monkeypatch.setenv("TUTE_WEB_PORT", str(port))
    async with open_loopback() as discord, started("run", **discord.environment) as bot:
        await bot.says("Today's backup is")
        await discord.until(lambda: discord.gateway.connected, 60)
        assert (await get(f"{url}/"))[0] == 200
        async with started("doctor") as doctor:
            await doctor.says("ok +Backups +1 in")
            await doctor.says("ok +Web")
        bot.process.send_signal(signal.SIGTERM)
        assert await bot.ends(5) == 0 and "ERROR" not in bot.said
