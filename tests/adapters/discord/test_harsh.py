"""Both stand-ins at their worst, and that they really are."""

import asyncio

import pytest

from tests.rigs.discord.harsh import Harshness
from tests.rigs.discord.stage import open_stage
from tests.rigs.play import board, in_turn, move, play_out, playable, start
from tests.rigs.sketches import Sketcher


@pytest.mark.slow
async def test_a_match_is_played_to_its_end(tmp_path):
    async with open_stage(tmp_path, harsh=True, painter=Sketcher(), rate_limits=True) as stage:
        began = stage.clock.true_time()
        people = await start(stage, 2, mode="habanero")
        await play_out(stage, people)
        assert stage.clock.true_time() - began > 30
        assert abs(stage.clock.now() - stage.clock.true_time()) > 100
        assert all(person.hand().button("Rematch") for person in people)


@pytest.mark.parametrize("seed", range(3))
async def test_presses_that_overlap_leave_each_player_one_true_hand(tmp_path, seed):
    async with open_stage(tmp_path, seed, harsh=True, painter=Sketcher()) as stage:
        people = await start(stage, 2, mode="habanero")
        first, table = in_turn(people), board(stage)
        await asyncio.gather(move(first), *(person.press("My hand", table) for person in people * 2))
        for person in people:
            assert [seen.id for seen in person.sees() if seen.private] == [person.hand().id]
            assert bool(playable(person.hand())) is (person is not first)


@pytest.mark.slow
@pytest.mark.parametrize("rig", [{"harsh": True, "seed": 1}], indirect=True)
async def test_the_real_client_plays_a_trick_over_sockets(rig):
    rig.serve()
    await rig.discord.ready()
    ana = rig.discord.person("Ana")
    await ana.play_computer()
    await rig.discord.until(lambda: playable(ana.hand()) and rig.discord.public())
    press = ana.tap(playable(ana.hand())[0].id, ana.hand())
    await rig.until(lambda: press.acknowledged and ana.hand() and "trick 2" in ana.hand().alt, step=0.01)
    assert press.acknowledged - press.sent > 0.02


def test_uploads_are_slower_than_edits_and_a_seed_repeats():
    def times(seed, upload):
        harshness = Harshness(seed, lambda: 0)
        return [sum(harshness.delays("PATCH", "/channels/1/messages/2", upload)) for _ in range(50)]

    assert (
        0.1 <= min(times(1, False)) < max(times(1, False)) <= min(times(1, True)) < max(times(1, True)) <= 0.9
    )
    assert times(1, True) == times(1, True) != times(2, True)


def test_a_sixth_edit_in_five_seconds_is_refused():
    harshness = Harshness(0, lambda: 0)
    verdicts = [harshness.count("PATCH", "/channels/1/messages/2") for _ in range(6)]
    assert [verdict.headers["X-RateLimit-Remaining"] for verdict in verdicts] == list("432100")
    assert verdicts[-1].refusal["retry_after"] == pytest.approx(5, abs=0.01)


@pytest.mark.parametrize("seed", range(3))
async def test_a_notice_outlives_slow_uploads_and_the_hands_move_below_the_table(tmp_path, seed):
    async with open_stage(tmp_path, seed, harsh=True, painter=Sketcher()) as stage:
        await stage.deny(attach_files=True)
        ana = stage.person("Ana")
        await ana.command("play")
        assert ana.sees()[-1] == ana.hand()
        assert "Attach Files" in ana.hand().raw["content"]


@pytest.mark.parametrize("error", [-3600, 8 * 86400])
async def test_the_hosts_wrong_clock_misleads_no_countdown_greeting_or_token(tmp_path, error):
    async with open_stage(tmp_path, painter=Sketcher()) as stage:
        await stage.stop()
        channel = await stage.new_server()
        stage.clock.step_wall_clock(error)
        await stage.start()
        assert stage.public(channel)
        people = await start(stage, 2, mode="habanero")
        first = in_turn(people)
        for screen in (board(stage), first.hand()):
            assert f"at {stage.clock.true_time() + 90:.0f}" in screen.text
        stage.clock.step_wall_clock(3600)
        await move(first)
        assert in_turn(people) not in (first, None)
