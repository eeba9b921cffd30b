"""No command ends in silence, and a part of a message that is refused costs only that part."""

import datetime

import pytest

from adapters.discord.surface import REFUSAL_SECONDS
from tests.rigs.discord.stage import open_stage
from tests.rigs.play import board, cards_on, in_turn, move, play_moves, start
from tests.rigs.sketches import Sketcher

TABLE_POST, TABLE_EDIT = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")


@pytest.mark.parametrize("codes", [(400001, 200000), (200000, 50013), (20009, 200001), (99999, 99999)])
async def test_a_table_whose_picture_and_words_are_both_refused_keeps_its_buttons(stage, codes):
    for code in codes:
        stage.fail(*TABLE_POST, 400, code)
    await stage.person("Ana").command("play")
    (lobby,) = stage.public()
    assert (lobby.text, lobby.picture) == ("🃏", None)
    await stage.person("Bea").press("Join")
    assert len((await stage.club.table(1)).seated) == 2


async def test_a_refused_picture_is_not_offered_again_until_a_while_has_passed(stage):
    people = await start(stage, 2, mode="habanero", pace="slow")
    stage.fail(*TABLE_EDIT, 403, 400001)
    await play_moves(people, 3)
    assert not any(message.picture for message in stage.public())
    assert "trick 2" in stage.public()[0].text
    await stage.advance(REFUSAL_SECONDS)
    await play_moves(people, 1)
    assert "trick" in board(stage).alt


async def test_a_page_whose_words_are_refused_says_so(stage):
    stage.fail("PATCH", "/webhooks/*", 400, 200000)
    assert "AutoMod" in await stage.person("Ana").command("profile")
    assert stage.public()[0].picture


async def test_a_hand_that_is_refused_in_part_can_still_be_played(stage):
    people = await start(stage, 2, mode="habanero")
    player = in_turn(people)
    stage.fail("PATCH", "/webhooks/*", 400, 50045)
    await player.press("My hand")
    assert (player.hand().picture, len(cards_on(player.hand()))) == (None, 8)
    await move(player)
    assert player.hand().picture


async def test_a_refusal_reaches_its_reader_through_a_server_error(stage):
    stage.fail("PATCH", "/webhooks/*", 503, 0, times=2)
    assert "moderator" in await stage.person("Ana").command("settings")


async def test_an_answer_that_is_rate_limited_comes_when_discord_said(rig):
    rig.serve()
    await rig.discord.ready()
    rig.discord.fail(429, "PATCH", "/webhooks/*", seconds=40)
    began, command = rig.clock.monotonic(), rig.discord.person("Ana").type("settings")
    assert "moderator" in await rig.until(lambda: command.notice, step=1)
    assert rig.clock.monotonic() - began >= 40


async def test_a_refusal_whose_words_are_refused_does_not_end_in_silence(stage):
    stage.fail("PATCH", "/webhooks/*", 400, 200000)
    assert "AutoMod" in await stage.person("Ana").command("settings")


async def test_a_malformed_request_is_logged_with_its_table_and_chat(stage, logged_errors):
    people = await start(stage, 2, mode="habanero")
    stage.fail(*TABLE_EDIT, 400, 50035)
    await play_moves(people, 1)
    (error,) = logged_errors.take()
    assert f"table 1: the public table in discord chat {stage.channel}" in error
    assert "400 (code 50035) while editing a message" in error
    stage.fail("PATCH", "/webhooks/*", 400, 50035)
    await people[0].command("rules")
    assert f"the command 'rules' in discord chat {stage.channel}" in logged_errors.take()[0]


async def test_a_greeting_outlasts_a_server_error(stage):
    stage.fail(*TABLE_POST, 503, 0, times=2)
    channel = await stage.new_server()
    await stage.advance(20)
    assert len(stage.public(channel)) == 1


async def test_a_table_goes_on_by_itself_when_the_bots_time_out_is_over(stage):
    people = await start(stage, 2, mode="habanero", pace="slow")
    until = datetime.datetime.fromtimestamp(stage.clock.true_time() + 600, datetime.UTC)
    bot = {"id": str(stage.discord.backend.bot_user.id)}
    roles = [str(role.id) for role in stage.client.get_guild(stage.guild).me.roles[1:]]
    update = {"guild_id": str(stage.guild), "user": bot, "roles": roles}
    update["communication_disabled_until"] = until.isoformat()
    stage.fail("*", "/channels/*", 403, 50001, times=999)
    # simcord withholds this event without the members intent, but Discord sends a bot its own.
    await stage.happen(stage.client._connection.parsers["GUILD_MEMBER_UPDATE"], update)
    await play_moves(people, 1)
    await stage.advance(590)
    assert (await stage.club.table(1)).paused
    stage.discord.backend.faults.clear()
    await stage.advance(20)
    assert not (await stage.club.table(1)).paused


@pytest.mark.parametrize(("in_thread", "harsh"), [(True, False), (False, False), (False, True)])
async def test_where_the_bot_turns_out_to_be_barred_it_says_so_and_keeps_no_seat(tmp_path, in_thread, harsh):
    async with open_stage(tmp_path, harsh=harsh, painter=Sketcher()) as stage:
        ana = stage.person("Ana").at(await stage.new_thread() if in_thread else stage.channel)
        stage.fail("*", f"/channels/{ana.channel}/*", 403, 50001, times=99)
        assert "mentioning me adds me" in await ana.command("play")
        await stage.advance(60)
        (told,) = ana.sees()
        assert (told.private, told.buttons, told.picture) == (True, [], None)
        assert "can't post" in told.text
        assert not await stage.club.live_tables("discord", str(stage.guild))
        stage.discord.backend.faults.clear()
        assert await ana.command("play") == ""
        assert stage.public(ana.channel)[-1].button("Join")


async def test_a_server_that_has_the_commands_and_no_bot_is_given_the_invite_link(rig):
    rig.serve()
    await rig.discord.ready()
    ana = rig.discord.person("Ana", channel=rig.discord.add_channel(with_bot=False))
    await ana.command("play")
    (told,) = ana.sees()
    assert told.private and "discord.com/oauth2/authorize" in told.text and "scope=bot" in told.text
    assert await rig.club.table(1) is None


async def test_someone_who_may_not_write_in_a_channel_puts_no_page_there(stage):
    ana = stage.person("Ana")
    await ana.command("rules")
    await stage.happen(stage.discord.deny, stage.channel, int(ana.id), send_messages=True)
    await ana.command("profile")
    assert not stage.public() and len(ana.sees()) == 2
