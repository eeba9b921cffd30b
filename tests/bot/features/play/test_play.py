import asyncio
from dataclasses import replace

import pytest

from bot.model.progress import Ending, Phase, Presence
from bot.runtime.clock import HOUR
from bot.runtime.thinking import Thinker
from bot.screens.hand_buttons import EMPTY_SLOT
from bot.tables.outcome import winners
from bot.ui.buttons import Verb
from engine.actions import Call
from engine.hand import card_loses_songs
from tests.rigs.across import far, gather, play_until, tap
from tests.rigs.bare import open_stage
from tests.rigs.play import (
    board,
    calls_on,
    cards_on,
    in_turn,
    move,
    open_hands,
    play_moves,
    play_out,
    playable,
    start,
)
from tests.rigs.watching import stored


async def until_a_song(stage):
    """Classic tables, one after another, until someone who can sing is in turn."""
    for number in range(1, 20):
        people = await start(stage, 4)
        while player := in_turn(people):
            if card_loses_songs((await stored(stage, number)).match.hand):
                return player, number
            await move(player)
    raise AssertionError("nobody ever held a song")


@pytest.mark.slow
async def test_a_tap_that_would_lose_a_song_asks_once(stage):
    player, number = await until_a_song(stage)
    before, screen, public = await stored(stage, number), player.hand(), len(stage.ever_public())
    card = playable(screen)[0]
    for _ in range(2):  # a double tap is no answer
        assert "lose" in await player.press(card.label, screen)
    assert await stored(stage, number) == before
    assert len(stage.ever_public()) == public
    assert player.hand().rows[:2] == screen.rows[:2]

    await player.press("Play anyway")
    hand = (await stored(stage, number)).match.hand
    assert hand.songs_lost == {before.turn}
    assert len(hand.moves) == len(before.match.hand.moves) + 1


@pytest.mark.slow
async def test_a_song_is_cheered_at_the_table(stage):
    player, _ = await until_a_song(stage)
    await player.press(calls_on(player.hand())[0].label)
    assert f"{player.name} sings" in board(stage).text
    assert board(stage).raw.scene.words.cheer


async def test_a_played_card_keeps_its_slot(stage):
    people = await start(stage, 3, mode="cabron")
    player = in_turn(people)
    before = [button.label for button in player.hand().buttons]
    await player.press(before[5])
    assert [button.label for button in player.hand().buttons] == [*before[:5], EMPTY_SLOT, *before[6:]]
    assert [len(row) for row in player.hand().rows] == [4, 4, 4, 2]


@pytest.mark.slow
async def test_the_last_trick_plays_itself_and_the_next_hand_deals_itself(stage):
    people = await start(stage, 4, hands=2, tute=False)
    while player := in_turn(people):
        assert len(cards_on(player.hand())) > 1
        await move(player)
    assert board(stage).button("Next hand")
    await stage.advance(21)
    assert "Last hand:" in people[0].hand().text
    assert "already been dealt" in await people[0].forge("t1:next:1:1", people[0].hand())


async def test_two_different_cards_at_once_play_one(stage):
    player = in_turn(await start(stage, 2, mode="habanero"))
    screen = player.hand()
    await asyncio.gather(*(player.press(card.label, screen) for card in playable(screen)[:2]))
    assert (await stored(stage)).step == 2


@pytest.mark.slow
async def test_a_computer_takes_its_pause_whatever_it_holds(tmp_path):
    async with open_stage(tmp_path, computer_pause=2) as stage:
        people = await start(stage, 1)
        for _ in range(12):
            if in_turn(people):
                await move(people[0])
                continue
            step = (await stored(stage)).step
            await stage.advance(1.9)
            assert (await stored(stage)).step == step
            await stage.advance(0.1)
            assert (await stored(stage)).step == step + 1


@pytest.mark.slow
async def test_someone_who_left_can_take_their_seat_back(stage):
    ana, _ = await start(stage, 2)
    await ana.command("leave")
    assert not cards_on(ana.hand())
    await ana.press("Take my seat back")
    assert (await stored(stage)).taken[0].presence is Presence.HERE
    assert cards_on(ana.hand())


@pytest.mark.slow
async def test_when_the_last_person_leaves_there_is_no_result(stage):
    for person in await start(stage, 2):
        await person.command("leave")
    assert (await stored(stage)).ending is Ending.DESERTED


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["classic", "cabron", "cabrero"])
async def test_whoever_is_gone_loses_even_when_their_stand_in_wins(stage, mode):
    await play_out(stage, await start(stage, 3, mode=mode))
    table = await stored(stage)
    best = table.match.winners[0]
    left = table.with_seat(best, replace(table.taken[best], presence=Presence.LEFT))
    assert winners(table) == table.match.winners
    assert winners(left)
    assert best not in winners(left)


async def test_a_seated_moderator_who_ends_the_table_has_left_it(stage):
    people = [stage.person("Mod", moderator=True), stage.person("Bruno"), stage.person("Carla")]
    await start(stage, people, mode="cabron")
    await play_moves(people, 9)
    assert "counts as leaving" in await people[0].command("end")
    table = await stored(stage)
    assert table.ending is Ending.CONCEDED
    assert 0 not in winners(table)


async def test_a_moderator_chooses_among_several_tables(stage):
    for name in ("Ana", "Bruno"):
        await stage.person(name).command("solo")
    moderator = stage.person("Mod", moderator=True)
    await moderator.command("end")
    await moderator.press("End table 2")
    assert [(await stored(stage, n)).ending for n in (1, 2)] == [None, Ending.MODERATOR]
    outsider = stage.person("Mod", moderator=True, place=replace(stage.place, community="2"))
    assert "no longer exists" in await outsider.forge("t1:end:1:moderate", board(stage))
    assert "Only a moderator" in await stage.person("Eva").forge("t1:end:1:moderate", board(stage))


async def test_clocks_stand_still_while_the_platform_is_disconnected(stage):
    await start(stage, 2, mode="habanero")
    await stage.advance(50)
    await stage.club.detach(stage.platform)
    await stage.advance(1000)
    await stage.club.attach(stage.surface)
    await stage.advance(39)
    assert (await stored(stage)).step == 1
    await stage.advance(2)
    assert (await stored(stage)).step == 2


async def test_a_finished_table_is_erased_after_30_days(stage):
    ana, _ = await start(stage, 2, mode="habanero")
    await ana.command("leave")
    await stage.restart(downtime=29 * 86400)
    await stage.advance(3600)
    assert await stored(stage)
    await stage.restart(downtime=86400)
    await stage.advance(3600)
    assert "no longer exists" in await ana.press("Rematch", board(stage))


@pytest.mark.slow
async def test_a_change_under_way_does_not_bring_back_someone_who_is_being_forgotten(stage):
    ana, bruno, _ = await start(stage, 3)
    await ana.command("forget")
    forgetting = asyncio.create_task(ana.press(ana.sees()[-1].buttons[0].label))
    while not forgetting.done():
        await stage.club.command(bruno.caller, "leave")
        await stage.club.command(bruno.caller, "hand")
    assert (await stored(stage)).taken[0].person is None
    await stage.restart()
    assert (await stored(stage)).taken[0].person is None


async def test_playing_on_withdraws_a_proposal_to_end(stage):
    people = await start(stage, 2, mode="habanero")
    proposer = in_turn(people)
    await proposer.command("end")
    await move(proposer)
    await in_turn(people).command("end")
    assert (await stored(stage)).ending is None


async def test_a_seated_moderator_cannot_end_the_match_in_their_partners_favour(stage):
    people = await start(stage, [stage.person(name, moderator=True) for name in "ABCD"], hands=3)
    await play_moves(people, 13)
    points = (await stored(stage)).match.hand.points
    ahead = points.index(max(points))
    await people[ahead].command("end")
    assert winners(await stored(stage)) == (1 - ahead, 3 - ahead)


async def test_leaving_and_coming_back_does_not_wind_up_the_clock(tmp_path):
    async with open_stage(tmp_path, computer_pause=5) as stage:
        player = in_turn(await start(stage, 4))
        await player.command("leave")
        await player.press("Take my seat back")
        assert (await stored(stage)).step == 2


async def test_a_computer_that_chooses_an_illegal_move_hangs_nothing(stage, monkeypatch, logged_errors):
    async def swap(self, view, level):
        return Call.SWAP

    monkeypatch.setattr(Thinker, "move", swap)
    await play_moves(await start(stage, 1), 2)
    assert "illegal move" in logged_errors.take()[0]


@pytest.mark.slow
async def test_with_a_stock_only_a_card_of_the_song_itself_asks_first(stage):
    people = await start(stage, 2, mode="habanero", hands=3, tute=False)
    while not (song := (player := in_turn(people)) and player.hand().button("Sing")):
        await (move(player) if player else people[0].press("Next hand"))
    assert (await stored(stage)).match.hand.stock
    sign = song.label.split()[-1]
    assert "breaks up your song" in await player.press(f"12 {sign}")
    other = next(card for card in playable(player.hand()) if card.label.split()[0] not in ("11", "12"))
    assert "You play" in await player.press(other.label)


@pytest.mark.slow
async def test_a_proposal_to_end_can_be_accepted_from_the_hand(stage):
    ana, bruno = await start(stage, 2)
    await ana.command("end")
    await bruno.press("Agree to end", bruno.hand())
    assert (await stored(stage)).ending is Ending.AGREED


async def test_someone_alone_is_waited_for_between_hands(stage):
    ana = stage.person("Ana")
    await ana.command("solo", mode="brisca", hands=2)
    await play_until(stage, [ana], lambda table: table.phase is Phase.BETWEEN_HANDS)
    await stage.advance(HOUR)
    assert (await stored(stage)).hand_number == 1 and "is dealt" not in board(stage).text
    await ana.press("Next hand")
    assert (await stored(stage)).hand_number == 2


async def test_the_phrases_are_behind_one_button(stage):
    ana, bruno = await start(stage, 2, mode="habanero")
    assert not ana.hand().button("Vamos")
    await ana.press("Say", ana.hand())
    assert cards_on(ana.hand())
    assert "¡Vamos!" in await ana.press("¡Vamos!", ana.hand())
    assert ana.hand().button("Say") and not ana.hand().button("Vamos")
    await play_moves([ana, bruno], 1)
    assert "Ana: ¡Vamos!" in bruno.hand().alt


async def test_a_moderator_who_plays_from_another_chat_cannot_end_their_rival_out_of_the_match(stage):
    bruno, moderator = stage.person("Bruno"), stage.person("Mod", moderator=True)
    await gather(bruno, moderator.in_private(), mode="habanero")
    await moderator.command("end")
    table = await stored(stage)
    assert (table.ending, winners(table)) == (Ending.CONCEDED, (0,))


async def test_a_seated_moderator_takes_no_neighbour_out_of_a_match_across_chats(stage):
    moderator = stage.person("Mod", moderator=True)
    await gather(moderator, stage.person("Bruno"), await far(stage, "Bea"), mode="cabron")
    assert "you only left it" in await moderator.command("end")
    assert "already left" in await moderator.command("end")
    assert [chair.has_left for chair in (await stored(stage)).taken] == [True, False, False]


async def test_a_moderator_who_has_left_cannot_void_the_match_while_the_others_are_away(stage):
    moderator, bruno, _ = await start(
        stage,
        [stage.person("Mod", moderator=True), stage.person("Bruno"), stage.person("Carla")],
        mode="cabron",
    )
    await moderator.command("leave")
    while (await stored(stage)).attending:
        await stage.advance(90)
    assert "already left" in await moderator.command("end")
    await bruno.press("My hand", board(stage))
    assert (await stored(stage)).ending is None


@pytest.mark.parametrize("mode", ["habanero", "guinote", "subastado"])
async def test_a_restart_and_an_unrelated_choice_change_nothing_on_screen(stage, mode):
    people = await start(stage, 2, mode=mode)
    await play_moves(people, 1)
    if people[0].hand().button("Say"):
        await people[0].press("Say", people[0].hand())
        await people[0].press("¡Vamos!", people[0].hand())
    await play_moves(people, 1)

    def shown():
        return [(seen.text, seen.alt, seen.rows) for seen in (board(stage), *(p.hand() for p in people))]

    before = shown()
    await stage.restart()
    await open_hands(stage, people, again=True)
    await tap(people[1], Verb.CHOICES, "pictures", "yes")
    assert shown() == before


@pytest.mark.parametrize("address", ["", "https://tute.example"])
async def test_the_table_and_the_hand_offer_the_live_table_only_where_there_is_one(tmp_path, address):
    async with open_stage(tmp_path, public_url=address) as stage:
        ana, _ = await start(stage, 2, mode="habanero")
        assert [bool(seen.button("Live table")) for seen in (board(stage), ana.hand())] == [bool(address)] * 2
