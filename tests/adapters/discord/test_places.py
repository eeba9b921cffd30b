import pytest

from adapters.discord.client import RECONNECT_SECONDS
from tests.rigs.discord.stage import open_stage
from tests.rigs.play import board, cards_on, in_turn, move, play_moves, seat, start

HOSTILE = ["@everyone **<@1>**", "[a](http://a.b):joy:", "> discord.gg/a ||b||", "\u202e# `_a_`\\"]


async def live(stage):
    return await stage.club.live_tables("discord", str(stage.guild))


async def slow_table(stage, channel):
    ana = stage.person("Ana").at(channel)
    await ana.play_computer(pace="slow")
    return ana


def tables(stage, channel):
    return [
        message for message in stage.public(channel) if message.button("My hand") and not message.mentions
    ]


async def test_one_person_plays_in_two_channels_and_a_thread(stage):
    ana = stage.person("Ana")
    seats = [ana, ana.at(await stage.new_channel()), ana.at(await stage.new_thread())]
    for here in seats:
        await here.play_computer()
    for here in seats:
        before = [there.hand() for there in seats]
        await move(here)
        assert [there.hand() != was for there, was in zip(seats, before, strict=True)] == [
            s is here for s in seats
        ]
        assert len(tables(stage, here.channel)) == 1


async def test_tables_share_a_channel_up_to_its_limit(stage):
    people = [stage.person(f"Player {n}") for n in range(stage.client.surface.tables_per_channel + 1)]
    for person in people[:-1]:
        await person.play_computer()
    assert "its limit" in await people[-1].command("play")
    before, other = tables(stage, stage.channel), people[1].hand()
    await move(people[0])
    after = tables(stage, stage.channel)
    assert [table.id for table in after] == [table.id for table in before]
    assert after[0] != before[0]
    assert (after[1:], people[1].hand()) == (before[1:], other)


async def test_solo_play_is_private_and_takes_no_place_in_the_channel(stage):
    people = [stage.person(f"Player {n}") for n in range(stage.client.surface.tables_per_channel)]
    for person in people:
        await person.command("solo")
    await move(people[0])
    assert "trick 2" in people[0].hand().alt and not stage.ever_public()
    assert await stage.person("Ana").command("play") == ""
    await stage.restart()
    people[1].dismiss()
    await people[1].command("hand")
    assert cards_on(people[1].hand())


async def test_an_archived_thread_is_reopened_by_the_table(stage):
    thread = await stage.new_thread()
    ana = await slow_table(stage, thread)
    await stage.set_thread(thread, archived=True)
    await move(ana)
    (table,) = tables(stage, thread)
    assert "trick 2" in table.alt


async def test_a_locked_thread_pauses_its_table_until_it_is_unlocked(stage):
    thread = await stage.new_thread()
    ana = await slow_table(stage, thread)
    await stage.set_thread(thread, archived=True, locked=True)
    await move(ana)
    assert "paused" in ana.hand().text
    await stage.set_thread(thread, archived=False, locked=False)
    assert "paused" not in ana.hand().text
    assert len(tables(stage, thread)) == 1


@pytest.mark.parametrize("deleted", ["thread", "parent", "unheard"])
async def test_a_table_closes_with_its_thread(stage, deleted):
    thread = await stage.new_thread()
    await slow_table(stage, thread)
    assert await live(stage)
    if deleted == "unheard":
        await stage.stop()
    await stage.delete_channel(stage.channel if deleted == "parent" else thread)
    if deleted == "unheard":
        await stage.start()
        await stage.advance(5)
    assert not await live(stage)


async def test_a_missing_permission_is_named_before_a_table_opens(stage):
    ana, thread = stage.person("Ana"), await stage.new_thread()
    await stage.deny(send_messages=True)
    assert "Send Messages" in await ana.command("play")
    await stage.deny(send_messages_in_threads=True)
    assert "Send Messages in Threads" in await ana.at(thread).command("play")
    assert not await live(stage)


async def test_without_attachments_the_game_is_played_in_words(stage):
    await stage.deny(attach_files=True)
    ana = stage.person("Ana")
    assert "Attach Files" in await ana.play_computer()
    await move(ana)
    await ana.command("rules")
    assert not any(message.picture for message in ana.sees())
    assert "trick 2" in stage.public()[0].text
    assert "trick 2" in ana.hand().text
    assert cards_on(ana.hand())


async def test_pictures_give_way_to_words_when_refused_in_mid_hand_and_come_back(stage):
    people = await start(stage, 2, mode="habanero")
    await stage.deny(attach_files=True)
    await play_moves(people, 1)
    assert not any(message.picture for person in people for message in person.sees())
    await stage.deny()
    await play_moves(people, 3)  # a hand learns of it from its player's next press
    assert all(message.picture for message in (stage.public()[0], people[0].hand(), people[1].hand()))


async def test_a_table_that_automod_blocks_is_posted_without_its_words(stage):
    stage.fail("POST", "/channels/*/messages", 400, 200000)
    await stage.person("Rude").command("play")
    assert "Rude" not in board(stage).text
    assert board(stage).button("Join")


async def test_hostile_names_stay_text(stage):
    people = await seat(stage, [stage.person(name) for name in HOSTILE], pace="slow")
    for name in HOSTILE:
        assert name.removeprefix("\u202e") in board(stage).alt
    assert HOSTILE[0].removeprefix("\u202e") in await people[1].forge("t1:add:1", board(stage))
    await people[0].press("Start")
    called = []
    for _ in people:  # the text names whoever is in turn
        person = in_turn(people)
        assert person.name.removeprefix("\u202e") in board(stage).text
        called.append(person.id)
        await move(person)
    assert set(called) == {person.id for person in people}
    assert not [seen for seen in stage.ever_public() if "\u202e" in seen.raw["content"] + seen.alt]
    full, *turns = (message.mentions for message in stage.ever_public() if message.mentions)
    assert (set(full), turns) == (set(called), [(person,) for person in (*called, in_turn(people).id)])


@pytest.mark.slow
async def test_clocks_stand_still_while_any_shard_is_away(tmp_path):
    async with open_stage(tmp_path, shards=2) as stage:
        people = await start(stage, 2, mode="habanero")
        waiting = in_turn(people)
        await stage.happen(stage.client.dispatch, "shard_disconnect", 1)
        await stage.advance(RECONNECT_SECONDS + 600)
        await stage.happen(stage.client.dispatch, "shard_resumed", 1)
        await stage.advance(80)
        assert in_turn(people) is waiting
        await stage.advance(15)
        assert in_turn(people) is not waiting


async def test_a_change_of_permissions_that_bars_nothing_redraws_no_table(stage):
    await slow_table(stage, stage.channel)
    before = len(stage.ever_public())
    await stage.deny(add_reactions=True)
    assert len(stage.ever_public()) == before


@pytest.mark.parametrize("blank", ["\u3164\u2800", "\u200b\u2060"])
async def test_a_name_that_draws_nothing_gives_way_to_the_username(stage, blank):
    await stage.person(blank).command("play")
    assert "user0" in board(stage).text
