"""Nobody loses chips, a table or a name by surprise."""

from dataclasses import replace

import pytest

from bot.model.people import Place
from bot.model.progress import Ending
from bot.store.backup import back_up, restore_from
from bot.ui.buttons import Verb
from tests.bot.ledger.books import audit, open_rooms_to
from tests.rigs.across import page, tap
from tests.rigs.play import board, play_moves, seat, start
from tests.rigs.watching import stored


async def chips(stage):
    return [
        row[0]
        for row in await stage.club.db.read("SELECT chips FROM players WHERE community = 1 ORDER BY id")
    ]


@pytest.fixture
async def people(stage):
    people = stage.person("Ana"), stage.person("Bea")
    await open_rooms_to(stage, people)
    return people


async def test_a_rematch_agrees_to_the_old_stake_only(stage, people):
    ana, bea = await start(stage, people, mode="habanero")
    await ana.command("leave")
    result = bea.hand()
    await ana.press("Rematch", ana.hand())
    await tap(ana, Verb.OPTIONS_PAGE, 2, "main", "room", "tourist")
    assert "100 chips" in await bea.press("Rematch", result)
    assert (await stored(stage, 2)).people == 1
    await bea.press("Join", board(stage))
    assert await chips(stage) == [1000, 1000]
    await ana.press("Start", board(stage))
    assert await chips(stage) == [900, 900]


async def test_a_join_or_a_start_from_before_the_stake_went_up_stakes_nothing(stage, people):
    ana, bea = people
    await ana.command("play", mode="habanero")
    free = board(stage)
    await tap(ana, Verb.OPTIONS_PAGE, 1, "main", "room", "tourist")
    assert "100 chips" in await bea.press("Join", free)
    await bea.press("Join", board(stage))
    assert "stake has gone up" in await ana.press("Start", free)
    assert await chips(stage) == [1000, 1000]


async def test_leave_in_a_private_chat_asks_which_table_and_confirms_a_stake(stage, people):
    ana, _ = await start(stage, people, mode="habanero", room="tourist")
    await stage.person("Ana", place=Place(stage.platform, "2", "20"), person_id=ana.id).command("play")
    at_home = ana.in_private()
    for answer, ending in (("Keep playing", None), ("Leave and lose 100 chips", Ending.CONCEDED)):
        await at_home.command("leave")
        assert {button.label for button in page(at_home).buttons} == {"Leave table 1", "Leave table 2"}
        await at_home.press("Leave table 1", page(at_home))
        assert (await stored(stage)).ending is None
        await at_home.press(answer, page(at_home))
        assert [(await stored(stage, n)).ending for n in (1, 2)] == [ending, None]
    assert await chips(stage) == [900, 1100]


async def test_one_person_cannot_fill_a_forum_and_a_moderator_ends_a_table_from_any_topic(stage):
    stage.surface.tables_per_channel = stage.surface.tables_per_community = 6
    stage.surface.fast_tables = 3

    def in_topic(topic, name, **more):
        return stage.person(name, place=replace(stage.place, topic=str(topic)), person_id=name, **more)

    said = [await in_topic(n, "Bea").command("play", pace="slow" if n > 3 else "normal") for n in range(8)]
    assert [not refusal for refusal in said] == [True, True, False, False, True, False, False, False]
    assert "You already host" in said[-1]
    assert await in_topic(8, "Cruz").command("play") == ""
    owner = in_topic(9, "Owner", moderator=True)
    await owner.command("end")
    assert len(page(owner).buttons) == 4
    assert "Only a moderator" in await in_topic(9, "Dani").forge(
        page(owner).button("End table 2").id, page(owner)
    )
    await owner.press("End table 2", page(owner))
    assert (await stored(stage, 2)).ending is Ending.MODERATOR


@pytest.mark.slow
@pytest.mark.parametrize("lost", [False, True])
async def test_a_restored_match_is_void_with_its_stakes_returned_and_its_players_told(
    stage, people, tmp_path, lost
):
    ana, bea = await start(stage, people, mode="habanero", room="tourist")
    await play_moves(people, 2)
    back_up(stage.database, tmp_path / "copy.db")
    await play_moves(people, 6)
    await stage.club.close()
    if lost:
        stage.database.unlink()
    restore_from(tmp_path / "copy.db", stage.database)
    await stage.start()
    assert (await stored(stage)).ending is Ending.RESTORED
    assert (await chips(stage), audit(stage.database)) == ([1000, 1000], 0)
    assert [
        seen.mentions for seen in stage.public() if "stakes are returned" in seen.text and seen.mentions
    ] == [(ana.id, bea.id)]
    assert "not at a table" in await ana.command("hand")

    await start(stage, people, mode="habanero")
    await stage.restart()
    await bea.command("hand")
    assert (await stored(stage, bea.reply.table)).ending is None


@pytest.mark.parametrize("blank", ["\u3164\u2800", "\u200b\u2060", " ", "\ufe0f\u0301"], ids=ascii)
async def test_someone_whose_name_draws_nothing_keeps_one_that_can_be_read(stage, blank):
    nobody = stage.person(blank, person_id="7")
    await seat(stage, [nobody])
    name = (await stored(stage)).taken[0].name
    assert name.replace(" ", "").isalnum()
    assert name == stage.person(blank, person_id="7").name
    assert name in board(stage).alt
    assert name in repr(board(stage).raw.scene)
    assert name in await tap(stage.person("Bea"), Verb.START, 1, 0)
