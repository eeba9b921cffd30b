"""Finding out whether ephemeral messages count against their group."""

import pytest

from tests.rigs.play import in_turn, move


@pytest.fixture
async def stage(open_stage):
    async with open_stage(rate_limits=True, switches={"schema": False}) as opened:
        yield opened


async def hurry(stage, seconds=8):
    """Two people in a new group play faster than its budget. Returns the calls that showed them something."""
    group, before = stage.world.group(), len(stage.api.calls)
    people = [stage.api.person(name, group) for name in ("Ana", "Bruno")]
    await people[0].command("play", mode="habanero", hands=3)
    await people[1].press("Join")
    await stage.advance(60)
    await people[0].press("Start")
    for _ in range(seconds * 2):
        if person := in_turn(people):
            await move(person)
        await stage.advance(0.5)
    return [call for call in stage.api.calls[before:] if call.shows and call.chat == group.id]


def refused(calls):
    return sum(call.status == 429 for call in calls)


@pytest.mark.slow
async def test_each_group_is_warned_once_and_after_three_none_tries_for_a_day(stage):
    assert [refused(await hurry(stage)) for _ in range(2)] == [1, 1]
    await stage.restart()
    assert [refused(await hurry(stage)) for _ in range(2)] == [1, 0]
    await stage.restart(downtime=86400)
    assert refused(await hurry(stage)) == 1


@pytest.mark.slow
async def test_what_one_group_finds_serves_all_until_the_server_changes_its_mind(stage):
    stage.switches.ephemerals_count = False
    await hurry(stage, 3)
    free = await hurry(stage)
    assert sum(bool(call.reader) for call in free) > 20
    assert not refused(free)
    stage.switches.ephemerals_count = True
    assert refused(await hurry(stage, 30)) == 1


@pytest.mark.slow
async def test_a_slow_line_is_not_taken_for_a_server_that_delays(stage):
    stage.switches.ephemerals_count, stage.switches.one_way = False, 0.55
    await hurry(stage, 12)
    assert await stage.club.db.note("telegram:counted") is None
    assert stage.service._outbox.allowance.lane(stage.chat.id).share


async def test_a_429_inside_the_limits_is_not_laid_to_the_ephemerals(stage):
    stage.switches.ephemerals_count = False
    await hurry(stage, 3)
    stage.api.flood(stage.chat, 1)
    await stage.person("Eva").command("solo")
    await stage.advance(2)
    assert refused(stage.api.calls) == 1
    assert await stage.club.db.note("telegram:counted") is None
