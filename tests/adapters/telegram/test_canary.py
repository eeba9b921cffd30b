import asyncio
import re
from contextlib import asynccontextmanager
from random import Random

import pytest

from adapters.errors import PlatformError
from adapters.telegram import canary
from bot.club import Club
from bot.config import Config
from bot.runtime.clock import SystemClock
from tests.rigs.play import move, playable
from tests.rigs.telegram import TOKEN, BotApi, Switches


@pytest.fixture
def open_canary(tmp_path, sketcher, monkeypatch):
    monkeypatch.setattr(canary, "_QUIET", 0.2)

    @asynccontextmanager
    async def opened(**switches):
        config = Config(database=tmp_path / "tute.db", computer_pause=0, rate_limits=False)
        club = await Club.open(config, clock=SystemClock(), rng=Random(0), painter=sketcher)
        async with BotApi(club.clock, Switches(flood=False, **switches)) as api:
            where = {"api_url": api.url, "ephemeral": True, "say": print}
            yield api, lambda chat, **more: canary.play(club, TOKEN, str(chat), **where, **more)
        await club.close()

    return opened


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ephemerals", "waiting", "works", "fails"),
    [
        ("work", 250, "edit a hand in the group", []),
        ("ignored", 0, "edit in the private chat", ["the card backs came out public"]),
    ],
)
async def test_two_taps_try_the_routes_and_leave_nothing(open_canary, ephemerals, waiting, works, fails):
    async with open_canary(ephemerals=ephemerals) as (api, play):
        group, other = api.world.group(forum=True), api.world.group()
        for status in ["member"] * waiting + ["kicked"]:
            api.world.set_bot(other, status)
        ana = api.person("Ana", group, topic=api.world.topic(group))
        playing = asyncio.create_task(play(f"{group.id}/{ana.topic}"))
        await api.until(ana.sees)
        ana.follows_links = False
        await ana.press("Deal")
        if url := ana.answer.get("url"):
            following = asyncio.create_task(ana.open_link(url))
        await api.until(lambda: playable(ana.hand()))
        await move(ana)
        steps = await playing
        if url:
            following.cancel()
        assert {"post in public", "answer a tap", "hear a tap on a card", works} <= {
            s.route for s in steps if s.worked
        }
        assert [step.cause for step in steps if not step.worked] == fails
        assert not re.search(r"Ana|\d{4}", str([(step.route, step.cause) for step in steps]))
        assert ana.sees() == [] and not api.world.menus
        assert "my_chat_member" in api.world.updates[0][1], "other chats' news waits for the real bot"


async def test_what_goes_wrong_is_a_step_unless_nothing_can_be_tried(open_canary):
    async with open_canary() as (api, play):
        group = api.world.group()
        assert [s.cause for s in await play(group.id, patience=0) if not s.worked] == ["no tap came"]
        assert group.public() == []
        group.bot = "restricted"
        assert "not enough rights" in (await play(group.id))[-1].cause
        with pytest.raises(PlatformError, match="no such Telegram chat"):
            await play("@nowhere")
