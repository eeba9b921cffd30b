"""Coming online, and staying so, when Discord says "not now"."""

import asyncio

import discord
import pytest

from adapters.discord import service
from adapters.discord.registration import CHECK_EVERY
from adapters.errors import PlatformError, PlatformUnreachable

LAUNCH = {"id": "9002", "type": 4, "name": "launch", "handler": 2, "description": "Open the activity"}


def times_of(rig, method="", path=""):
    times = []
    rig.discord.on_request.append(
        lambda r: (
            r.method.startswith(method) and r.path.endswith(path) and times.append(rig.clock.monotonic())
        )
    )
    return times


async def online(rig, logins=1, step=1):
    await rig.until(lambda: rig.discord.gateway.connected and rig.discord.gateway.logins >= logins, step)


async def test_commands_that_are_rate_limited_come_when_discord_said_and_keep_nothing_offline(rig):
    writes = times_of(rig, "POST", "/commands")
    rig.discord.fail(429, "POST", "/applications/*", seconds=40.0)
    rig.serve()
    await rig.discord.until(lambda: rig.discord.gateway.connected)
    assert (rig.discord.world.commands, rig.states) == ([], ["failing"])
    await rig.discord.gateway.drop(4011)  # a new connection does not cut the wait short
    await rig.until(lambda: rig.states[-1] == "current", step=1)
    assert [command["name"] for command in rig.discord.world.commands] == ["tute"]
    assert len(writes) == 2
    assert writes[1] - writes[0] >= 40


async def test_commands_that_are_not_ours_stay_and_ours_are_written_once(rig):
    rig.discord.world.commands = [LAUNCH]
    writes = times_of(rig, "POST", "/commands")
    rig.serve()
    await rig.discord.until(lambda: rig.states)
    await rig.stop()
    rig.serve()
    await rig.discord.until(lambda: len(rig.states) == 2)
    assert rig.discord.world.commands[1:] == [LAUNCH]
    assert (rig.states, len(writes)) == (["current"] * 2, 1)
    rig.discord.world.commands[0]["options"][0]["name_localizations"]["fr"] = "autre"
    await rig.clock.advance(CHECK_EVERY, lambda: asyncio.sleep(0))
    await rig.discord.until(lambda: len(writes) == 2)


@pytest.mark.parametrize("path", ["/users/@me", "/applications/*/commands", "/gateway/bot"])
async def test_nothing_is_sent_while_the_address_is_blocked(rig, caplog, path):
    requests = times_of(rig)
    block = rig.discord.fail("block", "GET", path, seconds=30)
    rig.serve()
    await rig.discord.until(lambda: rig.clock.sleepers)
    (began,) = set(requests)
    await online(rig)
    assert not block.left
    assert min(at for at in requests if at > began) >= began + 30
    assert caplog.text.count("blocked or rate limited this network address for 30 s") == 1
    assert "Could not reach" not in caplog.text


async def test_a_block_that_the_token_check_met_holds_the_start_back(rig):
    rig.discord.fail("block", seconds=30)
    with pytest.raises(PlatformUnreachable, match="blocked or rate limited this network address for 30 s"):
        await service.identify(rig.discord.token, api_url=rig.discord.api_url)
    began, requests = rig.clock.monotonic(), times_of(rig)
    rig.serve()
    await online(rig)
    assert requests[0] - began >= 25


async def test_a_long_rate_limit_at_login_is_waited_out(rig):
    tries = times_of(rig, "GET", "/users/@me")
    rig.discord.fail(429, "GET", "/users/@me", seconds=90)
    rig.serve()
    await online(rig, step=5)
    assert tries[1] - tries[0] >= 90


async def test_with_the_days_logins_spent_it_waits_for_more(rig, caplog):
    rig.discord.login_limit |= {"remaining": 0, "reset_after": 25000}
    rig.serve()
    await rig.discord.until(lambda: rig.clock.sleepers)
    assert "logins to Discord are spent" in caplog.text
    await rig.clock.advance(24.9, lambda: asyncio.sleep(0.05))
    assert rig.discord.gateway.logins == 0
    await online(rig)


async def test_sessions_that_keep_ending_never_spend_more_logins_than_are_left(rig, caplog):
    rig.discord.login_limit |= {"remaining": 1}
    rig.serve()
    await rig.discord.ready()
    rig.discord.login_limit |= {"remaining": 0, "reset_after": 3_600_000}
    rig.discord.gateway.end_session()
    await rig.until(lambda: "Waiting 3600 s" in caplog.text)
    assert rig.discord.gateway.logins == 1


@pytest.mark.parametrize("refusals", [2, 99], ids=["passing", "lasting"])
async def test_a_token_that_has_worked_is_tried_again(rig, refusals):
    serving = rig.serve()
    await rig.discord.ready()
    rig.discord.fail(401, "GET", "/users/@me", times=refusals)
    await rig.discord.gateway.drop(4011)
    await rig.until(lambda: serving.done() or rig.discord.gateway.logins == 2, step=2)
    assert serving.done() is (refusals == 99)
    if serving.done():
        with pytest.raises(PlatformError, match="rejected DISCORD_TOKEN"):
            await serving


async def test_the_log_names_a_setting_that_leaves_the_bot_deaf(rig, caplog):
    rig.discord.application["interactions_endpoint_url"] = "https://old-bot.example/interactions"
    rig.serve()
    await rig.discord.ready()
    assert "Empty Interactions Endpoint URL" in caplog.text


async def test_the_library_is_left_as_it_was_found(rig):
    before = discord.http.Route.BASE, discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY
    rig.serve()
    await rig.discord.ready()
    await rig.stop()
    assert before == (discord.http.Route.BASE, discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY)


@pytest.mark.slow
async def test_serving_stops_at_any_moment_of_connecting(rig):
    asked = asyncio.Event()
    rig.discord.on_request.append(lambda request: request.path == "/gateway/bot" and asked.set())
    for turns in range(24):
        asked.clear()
        serving = rig.serve()
        await asked.wait()
        for _ in range(turns):
            await asyncio.sleep(0)
        serving.cancel()
        await asyncio.wait([serving], timeout=10)
        assert serving.cancelled(), turns
