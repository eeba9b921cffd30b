"""A group takes 20 messages a minute."""

import pytest

from tests.rigs.play import board, cards_on, in_turn, move, playable, start
from tests.rigs.telegram.flood import trial
from tests.rigs.watching import stored


@pytest.mark.slow
@pytest.mark.parametrize(
    ("server", "seconds", "stall", "floods"),
    [("free", 165, 3, 0), ("counting", 215, 8, 1), ("delaying", 215, 8, 0)],
)
async def test_four_people_finish_a_classic_hand_as_fast_as_the_server_allows(
    tmp_path, server, seconds, stall, floods
):
    result = await trial(tmp_path, server)
    assert result.seconds < seconds and result.longest_wait <= stall
    assert (result.floods, result.blind_turns, result.tricks_missed) == (floods, 0, 0)
    assert result.table_behind <= 2
    assert server != "free" or max(result.stale) == 0


@pytest.mark.slow
async def test_at_the_live_table_a_hand_takes_no_longer_than_its_thinking(tmp_path):
    result = await trial(tmp_path, "counting", live="open")
    assert result.seconds <= 155 and (result.floods, result.longest_wait, result.blind_turns) == (0, 0, 0)


async def test_a_429_delays_no_other_chat_and_no_answer(stage):
    flooded = await start(stage, 2, mode="habanero")
    elsewhere = stage.api.person("Eva", stage.world.group())
    stage.api.flood(stage.chat, 40)
    mover = in_turn(flooded)
    assert await move(mover), "the toast confirms the move"
    asked = len(stage.api.calls)

    await elsewhere.command("solo")
    assert cards_on(elsewhere.hand())
    await stage.advance(39)
    assert not [call for call in stage.api.calls[asked:] if call.chat == stage.chat.id and call.shows]
    await stage.advance(1)
    assert not playable(mover.hand()) and in_turn(flooded)


async def test_a_hand_that_must_wait_for_the_budget_is_answered_first(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    ana.dismiss()
    stage.api.flood(stage.chat, 5)
    assert "One moment" in await ana.press("My hand", board(stage))
    await stage.advance(5)
    assert cards_on(ana.hand())


async def test_a_hand_that_could_not_come_in_time_goes_to_the_private_chat(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    stage.api.flood(stage.chat, 40)
    await ana.press("My hand", board(stage))
    assert ana.hand().raw.chat is ana.own_chat


async def test_a_second_table_is_sent_to_private_chats_unless_it_is_slow(open_stage):
    async with open_stage(rate_limits=True) as stage:
        ana, bruno, carla = map(stage.person, ("Ana", "Bruno", "Carla"))
        for person, pace in ((ana, "normal"), (bruno, "slow"), (carla, "normal")):
            await person.command("play", mode="habanero", pace=pace)
            await stage.advance(20)
        assert ["go to private chats" in seen.text for seen in stage.public()] == [False, False, True]
        assert ana.hand().raw.chat is bruno.hand().raw.chat is stage.chat
        dani = stage.person("Dani")
        await dani.press("Join", board(stage))
        await carla.press("Start", board(stage))
        await stage.advance(10)
        await carla.press("Open the private chat", board(stage))
        assert [person.hand().raw.chat for person in (carla, dani)] == [carla.own_chat, dani.own_chat]


async def test_a_dropped_lesson_keeps_no_table_out_of_the_group(open_stage):
    async with open_stage(rate_limits=True) as stage:
        ana, bruno = stage.person("Ana"), stage.person("Bruno")
        await ana.command("learn")
        await ana.press("Start the lesson")
        await stage.advance(200)
        await bruno.command("play")
        await stage.advance(20)
        assert "go to private chats" not in board(stage).text
        assert bruno.hand().raw.chat is stage.chat


async def test_a_fourth_fast_table_is_refused_with_what_to_do_instead(open_stage):
    async with open_stage(rate_limits=True) as stage:
        for name in ("Ana", "Bruno", "Carla"):
            await stage.person(name).command("play")
            await stage.advance(10)
        dani = stage.person("Dani")
        assert "private chat" in await dani.command("solo")
        await dani.command("play", pace="slow")
        assert len(await stage.club.live_tables("telegram", str(stage.chat.id))) == 4


@pytest.mark.slow
async def test_neither_a_rematch_nor_a_change_of_pace_makes_a_fourth_fast_table(open_stage):
    async with open_stage(rate_limits=True) as stage:

        async def open_table(name, command, **options):
            person = stage.person(name)
            await person.command(command, **options)
            await stage.advance(30)
            return person

        ana = await open_table("Ana", "solo")
        await ana.command("leave")
        await stage.advance(30)
        result = board(stage)
        for name in ("Bruno", "Carla", "Dani"):
            await open_table(name, "play")
        assert "carries 3 tables" in await ana.press("Rematch", result)

        eva = await open_table("Eva", "play", pace="slow")
        for label in ("Options", "Pace"):
            await eva.press(label)
            await stage.advance(10)
        assert "carries 3 tables" in await eva.press("90 s")
        live = await stage.club.live_tables("telegram", str(stage.chat.id))
        assert [(await stored(stage, table.id)).options.pace for table in live] == ["normal"] * 3 + ["slow"]


@pytest.mark.slow
async def test_a_storm_of_page_turns_and_commands_stays_inside_the_limit(open_stage):
    async with open_stage(rate_limits=True) as stage:
        ana, bruno = stage.person("Ana"), stage.person("Bruno")
        await ana.command("rules")
        page = ana.sees()[-1]
        for _ in range(12):
            await ana.press("▶", page)
            assert ana.answer is not None
            await bruno.type("/tute nonsense")
            await stage.advance(0.5)
        await bruno.command("solo")
        await stage.advance(20)
        assert cards_on(bruno.hand())
        assert not [call for call in stage.api.calls if call.status == 429]


@pytest.mark.slow
async def test_hands_opened_in_many_groups_at_once_stay_inside_the_overall_limit(open_stage):
    async with open_stage(rate_limits=True) as stage:
        people = [stage.api.person(f"P{number}", stage.world.group()) for number in range(25)]
        for person in people:
            await person.command("solo")
        await stage.advance(10)
        assert all(cards_on(person.hand()) for person in people)
        assert not [call for call in stage.api.calls if call.status == 429]
