"""Nobody gets a stake back by taking the table's chat away."""

import pytest

from adapters.discord.callers import place_of
from bot.model.people import Blame, PersonId
from bot.model.progress import Ending
from tests.rigs.play import in_turn, move, start
from tests.rigs.watching import stored


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("moderator", [True, False])
async def test_a_match_whose_thread_is_deleted_is_void_only_if_no_player_could_do_that(
    stage, moderator, restart
):
    thread = await stage.new_thread()
    people = [stage.person("Ana", moderator=moderator).at(thread), stage.person("Bea").at(thread)]
    await people[0].command("play", mode="brisca", hands=1)
    await people[1].press("Join")
    await people[0].press("Start")
    await move(in_turn(people))
    if restart:
        await stage.restart()
    await stage.delete_channel(thread)
    assert (await stored(stage)).ending is (Ending.PLAYED if moderator else Ending.PLACE_GONE)


async def test_when_the_server_is_gone_and_nobody_is_known_anyone_may_have_done_it(stage):
    await start(stage, 2, mode="brisca", hands=1)
    await stage.restart()
    await stage.kick()
    assert (await stored(stage)).ending is Ending.PLAYED


async def test_someone_who_is_not_in_the_server_had_no_power_there(stage):
    stranger = PersonId("discord", stage.person("Ana").id)
    assert await stage.client.surface.blame(place_of(stage.guild, stage.channel), stranger) is Blame.CLEAR
