"""A seat moves between the chat and the live table."""

from tests.rigs.live import free_port, hello_for, live_server
from tests.rigs.play import board, cards_on, in_turn, move, playable, start


def newest_link(person):
    return next(button.url for seen in reversed(person.sees()) for button in seen.buttons if button.url)


async def test_the_link_comes_in_private_and_its_holder_changes_over_in_mid_trick(open_stage, prompt_answers):
    port = free_port()
    async with open_stage(public_url=f"http://127.0.0.1:{port}") as stage, live_server(stage, port) as server:
        people = await start(stage, 2, mode="habanero")
        leader = in_turn(people)
        (follower,) = set(people) - {leader}
        await leader.press("Live table", board(stage))
        await follower.press("Live table", follower.hand())
        assert newest_link(leader) != newest_link(follower)
        assert await stage.person("Eva").press("Live table", board(stage))

        page = await server.page(**hello_for(newest_link(follower)))
        assert [card["id"] for card in page.cards] == [button.id for button in cards_on(follower.hand())]
        await move(leader)
        await page.until(lambda: page.moves)
        assert not playable(follower.hand()), "the chat's hand rests while the page is open"

        await page.close()
        await stage.advance(15)
        assert playable(follower.hand())
        assert "#link=" not in str([(seen.text, seen.rows) for seen in stage.ever_public()])


async def test_with_no_address_no_button_shows(stage):
    people = await start(stage, 2, mode="habanero")
    assert not any(seen.button("Live table") for person in people for seen in person.sees())
