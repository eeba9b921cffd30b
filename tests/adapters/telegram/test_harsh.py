"""A slow network, a server with another clock, and updates that no library expects."""

from tests.rigs.play import board, play_moves, start
from tests.scenarios.watching import LeakWatch


async def test_a_table_is_played_on_a_harsh_server(open_stage):
    async with open_stage(harsh=True, seed=1) as stage:
        began = stage.clock.now()
        people = await start(stage, 2, mode="habanero")
        await play_moves(people, 4)
        await LeakWatch(stage, people)()
        assert stage.clock.now() - began > 10
        assert abs(board(stage).raw.date - stage.clock.now()) > 600
