"""`tute doctor --live`."""

import asyncio
import re

import pytest

from adapters.cli.chats import read_chat
from adapters.cli.problems import Problem
from adapters.cli.tokens import DISCORD, KINDS, TELEGRAM
from adapters.errors import CanaryStep
from bot.store.opening import prepare
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T
from tests.rigs.play import move, playable
from tests.rigs.venues import open_venues

CHANNEL = "123456789012345678"


@pytest.mark.parametrize(
    ("pasted", "read"),
    [
        (f"https://discord.com/channels/999/{CHANNEL}", (DISCORD, CHANNEL)),
        (f"<https://ptb.discord.com/channels/999/{CHANNEL}/55>\r\n", (DISCORD, CHANNEL)),
        (f"<#{CHANNEL}>", (DISCORD, CHANNEL)),
        (f'"{CHANNEL}"', (DISCORD, CHANNEL)),
        ("https://t.me/c/1234567890/42", (TELEGRAM, "-1001234567890")),
        ("https://t.me/c/1234567890/7/42?single", (TELEGRAM, "-1001234567890/7")),
        ("T.me/la_pena/", (TELEGRAM, "@la_pena")),
        ("https://t.me/la_pena/7/42", (TELEGRAM, "@la_pena/7")),
        ("https://web.telegram.org/a/#-4567", (TELEGRAM, "-4567")),
        ("@la_pena", (TELEGRAM, "@la_pena")),
        ("-1001234567890/7", (TELEGRAM, "-1001234567890/7")),
        ("12345678", (TELEGRAM, "12345678")),
    ],
)
def test_a_chat_is_named_as_the_apps_give_it(pasted, read):
    assert read_chat(pasted, KINDS) == read


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        ("https://t.me/+AbCdEf", "invite link"),
        ("https://discord.gg/abc", "invite link"),
        ("general", "Copy Link"),
        (f"<#{CHANNEL}>", "DISCORD_TOKEN is not set"),
    ],
)
def test_what_names_no_usable_chat_is_refused(pasted, said):
    with pytest.raises(Problem, match=said):
        read_chat(pasted, [TELEGRAM])


@pytest.fixture
async def venues(home, monkeypatch):
    async with open_venues() as venues:
        for name, value in (venues[0].environment | venues[1].environment).items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("TUTE_COMPUTER_PAUSE", "0")
        monkeypatch.setenv("TUTE_RATE_LIMITS", "off")
        yield venues


@pytest.mark.slow
async def test_two_taps_give_a_report_that_names_nobody(tute, venues, home, monkeypatch):
    monkeypatch.setattr("adapters.telegram.canary._QUIET", 0.5)
    telegram = venues[1]
    chat = telegram.add_chat()
    ana = telegram.person("Ana", chat)
    running = asyncio.create_task(asyncio.to_thread(tute, "doctor", "--live", "--chat", chat.own.id))
    await telegram.api.until(ana.sees, 60)
    await ana.press("Deal")
    await telegram.api.until(lambda: playable(ana.hand()), 60)
    await move(ana)
    ran = await running
    assert ran.status == 0 and "tap" in ran.err and ran.out.endswith("Every route worked.\n"), ran.out
    assert re.search(r"^ok +\d+\.\d\d s  hear a tap on a card$", ran.out, re.MULTILINE)
    assert not re.search(r"Ana|@|\d{4}|127\.0", ran.out) and not list(home.iterdir())


@pytest.mark.slow
async def test_the_same_on_discord(tute, venues):
    discord = venues[0].discord
    ana, link = (
        discord.person("Ana"),
        f"https://discord.com/channels/{discord.channel.guild}/{discord.channel.id}",
    )
    running = asyncio.create_task(asyncio.to_thread(tute, "doctor", "--live", "--chat", link))
    await discord.until(discord.public, 60)
    await ana.press("Deal")
    await discord.until(lambda: playable(ana.hand()), 60)
    await move(ana)
    ran = await running
    assert ran.status == 0 and "\nDiscord, direct" in ran.out, ran.out
    assert not re.search(r"Ana|@|\d{4}|127\.0", ran.out)


@pytest.mark.parametrize(("arguments", "typed"), [((), b"2\n"), (("--chat", "la peña"), b"")])
async def test_a_group_with_no_link_is_picked_from_a_list_or_named_by_title(
    tute, venues, monkeypatch, arguments, typed
):
    world, tried = venues[1].api.world, []
    groups = {title: world.group("group", title=title) for title in ("Left", "Work", "La Peña")}
    for group in groups.values():
        world.set_bot(group, "member")
    world.set_bot(groups["Left"], "kicked")

    async def play(kind, club, chat, *_):
        tried.append(chat)
        return []

    monkeypatch.setattr("adapters.cli.live.play_canary", play)
    ran = await asyncio.to_thread(tute, "doctor", "--live", *arguments, typed=typed)
    assert tried == [str(groups["La Peña"].id)] and len(world.updates) == 4
    assert ("1. Work" in ran.err) == bool(typed) and "Peña" not in ran.out


async def test_a_chat_that_the_bot_is_not_in_is_explained_outside_the_report(tute, venues):
    ran = await asyncio.to_thread(tute, "doctor", "--live", typed=b"https://t.me/c/7654321/5\n")
    assert ran.status == 1 and "no such Telegram chat" in ran.err
    assert "FAIL" in ran.out and "7654321" not in ran.out


def test_whatever_a_platform_quotes_stays_out_of_the_report(tute, platforms, monkeypatch):
    async def play(*_):
        return [
            CanaryStep("post", False, 0.25, f"HTTP 403, code 50013 @ana -1001234567 https://x.example/a {T}")
        ]

    monkeypatch.setattr("adapters.cli.live.play_canary", play)
    monkeypatch.setenv("TELEGRAM_TOKEN", T)
    ran = tute("doctor", "--live", "--chat", "@la_pena")
    assert ran.status == 1 and f"FAIL   0.25 s  post: HTTP 403, code 50013{' [hidden]' * 4}\n" in ran.out


def test_it_does_not_run_beside_the_bot_or_without_a_chat(tute, platforms, home, monkeypatch):
    monkeypatch.setenv("TELEGRAM_TOKEN", T)
    assert "No chat was given" in tute("doctor", "--live").err
    claim = prepare(home / "tute.db")
    assert "Stop the running tute" in tute("doctor", "--live", "--chat", "@la_pena").err
    claim.release()
    assert all(path.endswith("/getMe") or "/getUpdates" in path for path in platforms.asked)
