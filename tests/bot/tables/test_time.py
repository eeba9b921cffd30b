"""Players lose no time to the host's clocks, and nothing stands still for them."""

from types import SimpleNamespace

import pytest

from bot.delivery.surface import Rate
from bot.model.options import Options
from bot.model.progress import Ending
from bot.model.table import Seat, TableSpec
from bot.runtime import clock
from bot.runtime.clock import DAY, HOUR, SystemClock
from bot.ui.buttons import Verb
from engine.modes import Mode
from tests.rigs.across import alone, calls_to, gather, play_until, tap, turn_of
from tests.rigs.bare import open_stage
from tests.rigs.play import board, in_turn, move, play_moves, start
from tests.rigs.watching import stored


async def test_play_and_answers_keep_their_pace_when_the_wall_clock_is_stepped_back(tmp_path):
    async with open_stage(tmp_path, rate_limits=True) as stage:
        stage.rates = (Rate(2, 1),)
        people = await start(stage, 2, mode="habanero")
        for card in range(14):  # more taps than one second allows a person
            if card == 2:
                stage.clock.step_wall_clock(-HOUR)
            await move(in_turn(people))
            await stage.advance(2)
            assert board(stage).raw.scene.view.moves == (await stored(stage)).match.hand.moves
        assert (await stored(stage)).step == 15


@pytest.mark.parametrize(
    "gap",
    [
        lambda clock: clock.freeze(35),
        lambda clock: clock.step_wall_clock(HOUR),
        lambda clock: clock.step_wall_clock(-HOUR),
    ],
    ids=["frozen", "asleep or put right", "put back"],
)
async def test_a_player_keeps_the_time_that_they_had_and_it_still_runs_out(stage, gap):
    people = await start(stage, 2, mode="habanero", pace="quick")
    await stage.advance(1)
    gap(stage.clock)
    await next(person for person in people if person is not in_turn(people)).command("end")
    [countdown] = {span.until for span in in_turn(people).hand().raw.text if span.until}
    assert countdown == stage.clock.now() + 29
    await stage.advance(28.5)
    assert not (await stored(stage)).stood_in
    await stage.advance(1)
    assert (await stored(stage)).stood_in


@pytest.mark.parametrize(
    ("wall", "monotonic", "counted"),
    [(1, 1, 1), (35, 35, 0), (HOUR + 1, 1, 1), (1 - HOUR, 1, 1)],
    ids=["running", "frozen", "asleep or put right", "put back"],
)
async def test_the_real_clock_counts_only_time_in_which_the_process_ran(
    monkeypatch, wall, monotonic, counted
):
    host = SimpleNamespace(wall=1e9, steady=50.0, time=lambda: host.wall, monotonic=lambda: host.steady)
    monkeypatch.setattr(clock, "time", host)
    system, beats = SystemClock(), []
    monkeypatch.setattr(system, "call_later", lambda seconds, beat: beats.append(beat))
    assert system.play_time() == 1e9
    host.wall, host.steady = host.wall + wall, host.steady + monotonic
    assert system.play_time() == 1e9 + counted
    for _ in range(20):  # nobody asks the time, and the heartbeat shows that this is no freeze
        host.steady += 0.5
        beats.pop()()
    assert system.play_time() == 1e9 + counted + 10


async def test_alone_against_computers_there_is_no_clock_and_no_mention_and_the_table_waits_a_day(stage):
    ana = stage.person("Ana")
    await ana.command("solo", pace="quick")
    await play_moves([ana], 1)
    before = await stored(stage)
    await stage.advance(DAY - 1)
    assert await stored(stage) == before
    assert not [seen for seen in stage.ever_public() if seen.mentions]
    assert not [span for seen in ana.sees() for span in seen.raw.text if span.until]
    await stage.advance(2)
    assert (await stored(stage)).ending is Ending.DESERTED


async def test_someone_whose_cards_may_play_themselves_is_never_taken_to_be_watching(stage):
    ana, bea = stage.person("Ana"), await alone(stage, "Bea")
    await tap(bea, Verb.CHOICES, "forced", "yes")
    await gather(ana, bea, mode="brisca", players=2)
    for _ in range(3):
        await play_until(stage, [ana], turn_of(bea))
        await stage.advance(20)
        assert "your turn" in calls_to(stage, bea)[-1].text
        await move(bea)


async def test_someone_seated_in_their_private_chat_plays_for_the_same_community_after_a_restart(stage):
    ana = stage.person("Ana")
    await ana.command("daily")
    own_chat = ana.in_private()
    await own_chat.command("daily")
    seat = Seat(ana.caller.person.id, "Ana", own_chat.caller.place, community=1)
    await stage.club._tables.open(TableSpec(1, Options.usual(Mode.HABANERO), (seat,), start=True))
    await stage.restart()
    assert (await stored(stage)).taken[0] == seat
