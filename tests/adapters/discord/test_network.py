"""The real client over real sockets, in this process. Only the bot's own waits are on the fake clock."""

import asyncio
import logging

import pytest

from adapters.discord import faults, response, service
from adapters.errors import PlatformError, PlatformUnreachable
from bot.model.people import PersonId, Place
from tests.rigs.discord.loopback import open_loopback
from tests.rigs.play import playable
from tests.rigs.watching import stored

TABLE_POST = ("POST", "/channels/*/messages")
TABLE_EDIT = ("PATCH", "/channels/*/messages/*")
HAND_EDIT = ("PATCH", "/webhooks/*")
ACKNOWLEDGEMENT = ("POST", "/interactions/*")


@pytest.fixture
async def game(rig):
    """Ana is in turn against a computer, and everything has been drawn."""
    rig.serve()
    await rig.discord.ready()
    rig.ana = rig.discord.person("Ana")
    await rig.ana.play_computer()
    await shown(rig, "trick 1")
    return rig


async def shown(rig, trick):
    def everywhere():
        *_, table, hand = [None, None, *(message for message in rig.ana.sees() if message.picture)]
        return table and hand.private and playable(hand) and trick in hand.alt and trick in table.alt

    await rig.until(lambda: everywhere() and not rig.club.tasks.running)


def tap(person):
    hand = person.hand()
    return person.tap(playable(hand)[0].id, hand)


@pytest.mark.slow
async def test_a_move_is_shown_while_its_acknowledgement_is_still_on_its_way(game):
    game.discord.fail("delay", *ACKNOWLEDGEMENT, seconds=1)
    press = tap(game.ana)
    await game.until(lambda: "trick 2" in game.ana.hand().alt)
    assert not press.acknowledged
    await game.until(lambda: press.acknowledged)


@pytest.mark.slow
@pytest.mark.parametrize("route", [TABLE_EDIT, HAND_EDIT], ids=["table", "hand"])
async def test_screens_catch_up_after_each_kind_of_failure(game, route):
    for trick, how in enumerate((429, "drop", "lose"), 2):
        fault = game.discord.fail(how, *route, times=2)
        tap(game.ana)
        await game.until(lambda fault=fault: not fault.left)
        await shown(game, f"trick {trick}")


async def test_a_server_error_is_ridden_out(game):
    game.discord.fail(503, *TABLE_EDIT)
    game.discord.fail(500, *HAND_EDIT)
    tap(game.ana)
    await shown(game, "trick 2")


async def test_a_429_is_waited_out_by_the_sender_and_delays_no_hand(game):
    edits = []
    game.discord.on_request.append(
        lambda r: r.path.startswith("/channels") and edits.append(game.clock.now())
    )
    game.discord.fail(429, *TABLE_EDIT, seconds=12)
    tap(game.ana)
    await game.discord.until(lambda: "trick 2" in game.ana.hand().alt and edits)
    await shown(game, "trick 2")
    assert edits[1] - edits[0] >= 12


async def test_a_message_too_old_to_edit_is_replaced(game):
    (old,) = game.discord.public()
    game.discord.fail(429, *TABLE_EDIT, code=30046, seconds=3600)
    tap(game.ana)
    await shown(game, "trick 2")
    assert [table.id != old.id for table in game.discord.public() if table.picture] == [True]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["lose", "stall"])
async def test_a_post_that_arrived_unanswered_is_not_made_twice(game, how, monkeypatch):
    monkeypatch.setattr(faults, "TIMEOUT", 0.5)
    channel, posts = game.discord.add_channel(), []
    game.discord.on_request.append(lambda r: r.path == f"/channels/{channel.id}/messages" and posts.append(r))
    game.discord.fail(how, *TABLE_POST, seconds=1)
    await game.ana.at(channel).command("play")
    await game.until(lambda: len(posts) == 2 and not game.club.tasks.running)
    assert len(channel.public()) == 1


@pytest.mark.parametrize("how", ["drop", "lose"])
async def test_a_hand_opens_though_its_acknowledgement_met_a_dead_connection(game, how):
    game.ana.dismiss()
    game.discord.fail(how, *ACKNOWLEDGEMENT)
    await game.ana.press("My hand")
    await shown(game, "trick 1")


@pytest.mark.parametrize("how", ["delay", "stall"])
async def test_an_acknowledgement_that_hangs_is_sent_again_in_time(game, how, monkeypatch):
    monkeypatch.setattr(response, "FIRST_TRY_SECONDS", 0.2)
    game.discord.fail(how, *ACKNOWLEDGEMENT, seconds=60)
    press = tap(game.ana)
    await shown(game, "trick 2")
    assert press.acknowledged


@pytest.mark.parametrize("how", ["block", "global"])
async def test_a_refusal_for_the_whole_bot_holds_every_channel_and_lapses(game, how):
    requests, elsewhere = [], game.discord.add_channel()
    fault = game.discord.fail(how, *TABLE_EDIT, seconds=20)
    tap(game.ana)
    await game.discord.until(lambda: not fault.left and not game.club.tasks.running)
    began = game.clock.monotonic()
    game.discord.on_request.append(lambda r: requests.append((r.path, game.clock.monotonic() - began)))
    command = game.ana.at(elsewhere).type("rules")
    await game.until(lambda: game.clock.monotonic() - began > 22, step=1)
    await shown(game, "trick 2")
    early = {path.split("/")[1] for path, at in requests if at < 20}
    assert early == (set() if how == "block" else {"interactions", "webhooks"})
    assert bool(command.answered) is (how == "global")


@pytest.mark.slow
@pytest.mark.parametrize("rig", [{"rate_limits": True}], indirect=True)
@pytest.mark.parametrize("trouble", [None, "drop", "global"])
async def test_deletions_keep_to_the_whole_bots_limit_too_and_delay_no_answer(game, trouble):
    async def delete_in_many_channels():
        surface, channels = game.club._surfaces["discord"], range(70)
        places = [Place("discord", c.guild, c.id) for c in (game.discord.add_channel() for _ in channels)]
        return asyncio.gather(*(surface.delete(place, "1") for place in places), return_exceptions=True)

    async def finish(deleting):
        await game.until(deleting.done)
        await game.clock.advance(2, lambda: asyncio.sleep(0))

    if trouble:
        game.discord.fail(trouble, "DELETE", times=5, seconds=1.5)
    await finish(await delete_in_many_channels())  # whatever becomes of these, their room comes back

    arrived = []
    game.discord.on_request.append(lambda r: r.method == "DELETE" and arrived.append(r))
    deleting = await delete_in_many_channels()
    await game.discord.until(lambda: len(arrived) >= 50)
    await game.ana.command("rules")
    assert len(arrived) == 50
    await finish(deleting)
    assert len(arrived) == 70


@pytest.mark.parametrize("status", [401, 403, 404])
async def test_a_refusal_that_names_no_cause_pauses_no_table(game, status):
    fault = game.discord.fail(status, *TABLE_EDIT, times=2)
    tap(game.ana)
    await shown(game, "trick 2")
    assert not fault.left


async def test_two_presses_at_once_play_one_card(game):
    hand = game.ana.hand()
    presses = [game.ana.tap(card.id, hand) for card in playable(hand)[:1] * 2 + playable(hand)[1:2]]
    await shown(game, "trick 2")
    assert all(press.acknowledged for press in presses)
    table = await stored(game, 1)
    assert (
        sum(move.seat == table.seat_of(PersonId("discord", game.ana.id)) for move in table.match.hand.moves)
        == 1
    )


async def test_a_dropped_gateway_is_resumed(game):
    await game.discord.gateway.drop()
    await game.discord.until(lambda: game.discord.gateway.resumes)
    tap(game.ana)
    await shown(game, "trick 2")
    assert game.discord.gateway.logins == 1


@pytest.mark.slow
async def test_no_token_reaches_the_log_or_the_database(rig, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    rig.serve()
    await rig.discord.ready()
    rig.ana = rig.discord.person("Ana")
    await rig.ana.play_computer()
    await shown(rig, "trick 1")
    for how in ("drop", 429):
        rig.discord.fail(how, *HAND_EDIT)
    tap(rig.ana)
    await shown(rig, "trick 2")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("tute.db*")).decode("latin-1")
    assert "(try 1)" in caplog.text
    assert rig.ana.id in stored
    for secret in (rig.discord.token, "interaction-secret"):
        assert secret not in caplog.text + stored


async def test_a_network_that_is_down_at_start_is_tried_again_ever_more_slowly(rig):
    tries = []
    rig.discord.on_request.append(lambda r: r.path == "/users/@me" and tries.append(rig.clock.now()))
    rig.discord.fail(503, "GET", "/users/@me", times=3)
    rig.serve()
    await rig.until(lambda: rig.discord.gateway.connected)
    assert tries[1] - tries[0] >= 1
    assert tries[3] - tries[2] >= 4


async def test_a_rejected_token_is_one_clear_line(rig):
    with pytest.raises(PlatformError, match="rejected DISCORD_TOKEN") as raised:
        await rig.serve("a.wrong.token")
    assert "a.wrong.token" not in str(raised.value)


async def test_a_token_that_is_reset_while_running_stops_the_platform_and_its_clocks(rig):
    serving = rig.serve()
    await rig.discord.ready()
    await rig.discord.gateway.drop(4004)
    with pytest.raises(PlatformError, match="rejected DISCORD_TOKEN"):
        await serving
    assert not (await rig.club.figures()).attached


async def test_serving_stops_at_once_while_the_tables_wait_for_the_database(rig, monkeypatch):
    attaching = asyncio.Event()

    async def locked(surface):
        attaching.set()
        await rig.clock.sleep(3600)

    monkeypatch.setattr(rig.club, "attach", locked)
    serving = rig.serve()
    await attaching.wait()
    serving.cancel()
    await asyncio.wait([serving], timeout=5)
    assert serving.cancelled()
    assert not rig.clock.sleepers


async def test_identify_tells_a_good_token_from_a_bad_one_and_from_a_dead_network():
    async with open_loopback() as discord:
        identity = await service.identify(discord.token, api_url=discord.api_url)
        assert identity.name == "Tute"
        assert identity.invite.startswith("https://discord.com/oauth2/authorize?client_id=")
        with pytest.raises(PlatformError, match="rejected"):
            await service.identify("a.wrong.token", api_url=discord.api_url)
        discord.fail("drop", times=5)
        with pytest.raises(PlatformUnreachable):
            await service.identify(discord.token, api_url=discord.api_url)
