"""A network and a server that fail."""

import logging
import traceback
from itertools import pairwise

import aiohttp
import pytest

from adapters.errors import PlatformError, PlatformUnreachable
from adapters.telegram import transport
from adapters.telegram.service import identify
from bot.language.text import plain
from tests.rigs.play import board, in_turn, move, playable, start
from tests.rigs.telegram import TOKEN, USERNAME, BotApi
from tests.rigs.telegram.world import ApiError
from tests.rigs.watching import LeakWatch, stored

SECRET = TOKEN.partition(":")[2]


def polls(call):
    return call.method == "getUpdates"


async def attached(stage):
    return "telegram" in (await stage.club.figures()).attached


@pytest.mark.parametrize("how", [502, ApiError(500, "Internal Server Error"), "dropped", "unanswered"])
async def test_failed_sends_are_healed(stage, how):
    people = await start(stage, 2, mode="habanero")
    before = board(stage)
    stage.api.fail(how, times=3)
    await move(in_turn(people))
    await stage.advance(14)
    await LeakWatch(stage, people)()
    assert board(stage) != before and in_turn(people)


@pytest.mark.parametrize("how", [502, "dropped"])
async def test_a_hand_is_opened_through_one_failed_send(stage, how):
    ana, _ = await start(stage, 2, mode="habanero")
    ana.dismiss()
    stage.api.fail(how)
    await ana.press("My hand", board(stage))
    assert ana.hand().raw.chat is stage.chat


async def test_a_send_that_timed_out_but_was_posted_leaves_one_table(stage, monkeypatch):
    ana, bruno = stage.person("Ana"), stage.person("Bruno")
    stage.api.fail("silent", lambda call: call.shows and call.reader is None)
    with monkeypatch.context() as patched:
        patched.setattr(transport, "_SECONDS", 0.5)
        await ana.command("play", mode="habanero")
    await stage.advance(10)
    twin, table = stage.public()
    await bruno.press("Join", twin)
    assert [seen.id for seen in stage.public()] == [table.id]
    assert "Bruno" in board(stage).alt


async def test_a_late_press_still_plays(stage):
    people = await start(stage, 2, mode="habanero")
    mover = in_turn(people)
    await stage.stop()
    press = mover.tap(playable(mover.hand())[0].id, mover.hand())
    stage.clock.jump(60)
    await stage.start()
    assert press.answer is None
    assert in_turn(people) not in (mover, None)


@pytest.mark.slow
async def test_clocks_stand_still_while_polling_fails(stage):
    people = await start(stage, 2, mode="habanero")
    step = (await stored(stage)).step
    stage.api.fail("dropped", polls, times=float("inf"))
    await stage.advance(300)
    assert not await attached(stage)
    stage.api.heal()
    await stage.advance(31)
    assert await attached(stage) and (await stored(stage)).step == step
    assert await move(in_turn(people))


async def test_a_network_that_is_down_at_start_is_tried_ever_less_often(stage):
    await stage.stop()
    stage.api.calls.clear()
    stage.api.fail(502, lambda call: True, times=7)
    await stage.start()
    await stage.advance(100)
    tries = [call.at for call in stage.api.calls if call.method == "getMe"]
    assert [b - a for a, b in pairwise(tries)] == [1, 2, 4, 8, 16, 30, 30]
    assert await attached(stage)


async def test_an_invitation_does_without_telegram_until_the_bot_has_logged_in(stage):
    await stage.stop()
    stage.api.fail(502, lambda call: True, times=2)
    await stage.start()
    assert not stage.club.directions and not stage.club.links
    await stage.advance(10)
    assert USERNAME in plain(stage.club.directions["telegram"](stage.club.languages["en"], "ABCDEFGH"))


async def test_a_second_poller_is_named_and_outlived(stage, caplog):
    async with aiohttp.ClientSession() as rival:
        await rival.post(f"{stage.api.url}/bot{TOKEN}/getUpdates")
    await stage.advance(1)
    assert "another program is using this token" in caplog.text
    await stage.person("Ana").command("play")
    assert board(stage)


async def test_a_webhook_set_meanwhile_is_removed(stage):
    stage.api.methods.webhook = True
    stage.world.news.set()
    await stage.advance(5)
    assert not stage.api.methods.webhook and await attached(stage)


async def test_an_update_that_cannot_be_read_holds_up_no_other(stage, logged_errors):
    stage.world.push("message", {"from": "the future"})
    await stage.person("Ana").command("play")
    assert board(stage)
    assert len(logged_errors.take()) == 1


async def test_a_revoked_token_stops_the_platform_and_no_log_holds_it(open_stage, caplog):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(PlatformError, match="BotFather") as raised:
        async with open_stage() as stage:
            people = await start(stage, 2, mode="habanero")
            for how in (502, "dropped", ApiError(404, "Not Found"), ApiError(400, "NEW_ERROR")):
                stage.api.fail(how)
            await move(in_turn(people))
            await stage.advance(20)
            stage.api.token = "another"
            stage.world.news.set()
            await stage.advance(290)
            assert not stage.serving.done()
            await stage.advance(60)
    assert SECRET not in caplog.text + "".join(traceback.format_exception(raised.value))
    assert "t1:play" not in caplog.text


async def test_the_systems_proxy_is_used(stage, monkeypatch):
    for name, value in (("http_proxy", stage.api.url), ("no_proxy", "localhost")):
        monkeypatch.setenv(name, value)
    async with BotApi(stage.clock) as direct:
        assert (await identify(TOKEN, api_url=direct.url)).name == f"@{USERNAME}"
        assert direct.calls == []


async def test_identify(stage):
    assert (await identify(TOKEN, api_url=f"{stage.api.url}/"))[:2] == (
        f"@{USERNAME}",
        f"https://t.me/{USERNAME}?startgroup=tute",
    )
    with pytest.raises(PlatformError, match="rejected") as raised:
        await identify(TOKEN + "x", api_url=stage.api.url)
    assert SECRET not in "".join(traceback.format_exception(raised.value))
    stage.api.fail(502, lambda call: call.method == "getMe")
    with pytest.raises(PlatformUnreachable):
        await identify(TOKEN, api_url=stage.api.url)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"ephemeral_message_parameter": "{}"}, "not in the Bot API"),
        ({"receiver_user_id": "7"}, "withdrawn"),
        ({"reply_markup": '{"inline_keyboard": [[{"text": "a", "colour": "red"}]]}'}, "colour"),
        ({"text": "<3", "parse_mode": "HTML"}, "can't parse"),
    ],
)
async def test_the_stand_in_records_a_bad_request(stage, fields, complaint):
    async with aiohttp.ClientSession() as session:
        form = {"chat_id": str(stage.chat.id), "text": "hello"} | fields
        await session.post(f"{stage.api.url}/bot{TOKEN}/sendMessage", data=form)
    assert complaint in stage.api.violations.pop()
