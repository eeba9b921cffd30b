"""Each gets a private reason, and changes nothing."""

import pytest

from bot.ui.screen import Tone
from tests.rigs.play import board, cards_on, in_turn, move, play_moves, playable, seat, start
from tests.rigs.watching import stored


async def refused(stage, doing):
    before, public = await stored(stage), stage.public()
    reason = await doing
    assert await stored(stage) == before
    assert stage.public() == public
    return reason


@pytest.fixture
async def pair(stage):
    people = await start(stage, 2, mode="habanero")
    player = in_turn(people)
    return player, next(person for person in people if person is not player)


async def test_out_of_turn(stage, pair):
    player, waiting = pair
    card = cards_on(waiting.hand())[0]
    assert f"{player.name} is to play" in await refused(stage, waiting.press(card.label, waiting.hand()))


async def test_an_illegal_card_says_which_duty_it_breaks(stage):
    people = await start(stage, 4)
    while len(playable(in_turn(people).hand())) == len(cards_on(in_turn(people).hand())):
        await play_moves(people, 1)
    player = in_turn(people)
    card = next(button for button in cards_on(player.hand()) if button.tone is Tone.PLAIN)
    assert "you must" in await refused(stage, player.press(card.label, player.hand()))


async def test_a_double_tap_plays_one_card(stage, pair):
    player, _ = pair
    screen = player.hand()
    await player.press(playable(screen)[0].label, screen)
    assert "not your turn" in await refused(stage, player.press(playable(screen)[0].label, screen))


async def test_an_old_button_plays_nothing_and_its_screen_is_redrawn(stage, pair):
    player, _ = pair
    old = player.hand()
    await move(player)
    while in_turn(pair) is not player:
        await play_moves(pair, 1)
    still_held = next(b for b in cards_on(old) if player.hand().button(b.label) and b is not playable(old)[0])
    assert "out of date" in await refused(stage, player.press(still_held.label, old))
    assert playable(player.hand())


async def test_another_players_button(stage, pair):
    player, waiting = pair
    theirs = playable(player.hand())[0].id
    assert "another player's" in await refused(stage, waiting.forge(theirs, waiting.hand()))
    assert "another player's" in await refused(stage, stage.person("Eva").forge(theirs, board(stage)))


async def test_a_card_pressed_on_the_public_table_puts_no_hand_there(stage, pair):
    player, _ = pair
    await player.forge(playable(player.hand())[0].id, board(stage))
    assert not any(cards_on(seen) for seen in stage.ever_public())


@pytest.mark.slow
async def test_forged_buttons(stage, pair):
    player, _ = pair
    real = playable(player.hand())[0].id.rsplit(":", 1)[0]
    forged = [
        "x",
        "t1:",
        "t1:play",
        "t1:play:1:0",
        f"{real}:99z",
        "t1:hand:" + "9" * 30,
        "t1:hand:777",
        "t1:hand:-1",
    ]
    for button in (*forged, "t1:opt:1:mode:poker", "t1:cpu:1:9:expert", "t1:end:1:moderate", "t1:again:1"):
        assert await refused(stage, player.forge(button, player.hand())), button


async def test_someone_without_a_seat_gets_no_hand(stage, pair):
    eva = stage.person("Eva")
    assert "no seat" in await refused(stage, eva.press("My hand", board(stage)))
    assert not any(cards_on(seen) for seen in eva.sees())


async def test_a_full_table_in_the_players_language(stage):
    await seat(stage, 2, mode="habanero")
    eva = stage.person("Eva", language="es")
    assert await refused(stage, eva.press("Join", board(stage))) == "Esta mesa está llena."


async def test_only_the_host_starts(stage):
    _, bruno = await seat(stage, 2)
    assert "Only the host, Ana" in await refused(stage, bruno.press("Start", board(stage)))


async def test_impossible_options(stage):
    reason = await refused(stage, stage.person("Ana").command("play", mode="classic", players=3))
    assert "Classic pairs is played by 4 players, not 3" in reason
