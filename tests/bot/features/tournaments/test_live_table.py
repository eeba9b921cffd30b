from tests.rigs.bare import open_stage
from tests.rigs.live import free_port, live_server
from tests.rigs.tournaments import answer_calls, begin, in_play, state, take_turns


async def test_the_next_round_opens_in_the_winners_page(tmp_path):
    port = free_port()
    async with (
        open_stage(tmp_path, public_url=f"http://127.0.0.1:{port}") as stage,
        live_server(stage, port) as server,
    ):
        _, people = await begin(stage, 4, mode="habanero")
        await answer_calls(people, set())
        ((ana,), (rival,)), others = await in_play(stage, people)
        first = (await state(stage)).pairings[0].table
        page = await server.seat(ana, first)
        await rival.command("leave")
        await page.until(lambda: page.state["kind"] == "result")
        assert page.state["headline"] == "You win the match"

        while len(tables := [p.table for p in (await state(stage)).pairings if p.table]) < 3:
            if not await take_turns([person for side in others for person in side]):
                await stage.advance(20)
        await page.until(lambda: page.cards)
        assert page.table == tables[-1] != first
