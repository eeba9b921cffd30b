"""While someone looks at the live table, the chat leaves them alone."""

from bot.delivery.nudge import NUDGE_AFTER
from bot.delivery.surface import Flooded
from bot.delivery.table_messages import SPECTATORS_WAIT
from tests.rigs.play import board, in_turn, move, playable, start
from tests.rigs.watching import stored


async def go_live(stage, *people, live=True):
    for person in people:
        stage.club._sender.set_live(1, person.caller.person.id, live)
    await stage.advance(0)


async def play_on_the_page(stage, people, moves):
    """As a page does: it presses the buttons of the newest screen, and opens no window."""
    for _ in range(moves):
        awaited = (await stage.club.table(1)).awaited
        caller = next(person.caller for person in people if person.caller.person.id == awaited)
        screen = await stage.club.hand_screen(1, caller.person)
        card = next(b for row in screen.buttons for b in row if ":play:" in b.id and b.tone.name == "BLUE")
        await stage.club.press(caller, card.id)
        await stage.advance(0)


def sends(stage):
    return len(stage.ever_public()) + len(stage.ever_private)


async def test_a_table_whose_players_are_all_live_sends_nothing_until_spectators_catch_up(stage):
    people = await start(stage, 2, mode="brisca")
    await go_live(stage, *people)
    before = sends(stage)
    await play_on_the_page(stage, people, 8)
    await stage.advance(SPECTATORS_WAIT - 1)
    assert sends(stage) == before
    await stage.advance(1)
    assert sends(stage) == before + 1
    assert len(board(stage).raw.scene.view.moves) == 8


async def test_leaving_the_page_brings_the_hand_up_to_date_and_the_nudge_back(stage):
    people = await start(stage, 2, mode="brisca")
    await go_live(stage, *people)
    await play_on_the_page(stage, people, 3)
    await stage.advance(2 * NUDGE_AFTER)
    assert not any(seen.mentions for seen in stage.ever_public())
    await go_live(stage, *people, live=False)
    player = in_turn(people)
    assert len(player.hand().raw.scene.view.moves) == 3
    await stage.advance(NUDGE_AFTER)
    assert stage.public()[-1].mentions == (player.id,)
    assert not stage.club._sender._live


async def test_someone_on_buttons_is_served_as_ever_beside_a_live_player(stage):
    people = await start(stage, 2, mode="brisca")
    live = in_turn(people)
    (on_buttons,) = set(people) - {live}
    await go_live(stage, live)
    stale = live.hand()
    await play_on_the_page(stage, people, 1)
    assert playable(on_buttons.hand()) and len(board(stage).raw.scene.view.moves) == 1
    await move(on_buttons)
    assert live.hand() is stale
    await live.press("My hand", board(stage))
    assert len(live.hand().raw.scene.view.moves) == 2


async def test_a_rate_limit_in_the_chat_adds_nothing_to_a_live_players_time(stage):
    people = await start(stage, 2, mode="brisca", pace="quick")
    mover = in_turn(people)
    await go_live(stage, *set(people) - {mover})
    stage.faults.append(Flooded(200))
    await move(mover)
    await stage.advance(31)
    assert (await stored(stage)).step == 3


async def test_the_end_of_the_match_is_shown_in_the_chat_all_the_same(stage):
    people = await start(stage, 2, mode="brisca")
    await go_live(stage, *people)
    await stage.club.command(stage.person("Mod", moderator=True).caller, "end")
    await stage.advance(0)
    assert not any(playable(person.hand()) for person in people)
    assert not stage.club._sender._shown
