"""Nobody who plays in a tournament gains by being its organiser, a moderator, or an admin of its chat."""

from dataclasses import replace

import pytest

from bot.delivery.surface import PlaceGone
from bot.features.tournaments.model import CalledOff, Decision, TournamentStatus
from bot.model.people import Blame
from bot.runtime.clock import DAY, HOUR, MINUTE
from tests.rigs import audit
from tests.rigs.tournaments import (
    begin,
    board_of,
    in_play,
    members,
    open_rooms,
    page,
    play_to_the_end,
    purses,
    sign_up,
    state,
    through_more,
    void,
    withdraw,
)


def promote(person):
    person.caller = replace(person.caller, moderator=True)


async def with_playing_organiser(stage):
    olga, others = await sign_up(stage, 3, room="tourist")
    await open_rooms(stage, [olga])
    await olga.press("Join", board_of(stage))
    return olga, others


async def test_an_organiser_who_plays_can_neither_remove_rivals_nor_cancel_even_when_beaten(stage):
    olga, others = await with_playing_organiser(stage)
    await olga.press("Start", board_of(stage))
    rival = (await state(stage)).entrant_of(others[0].caller.person.id).id
    for _ in ("playing", "beaten"):
        await through_more(stage, olga)
        assert not (page(olga).button("Remove") or page(olga).button("Cancel"))
        for act in ("cancel", "cancel:sure", "list:0", f"drop:{rival}", f"drop:{rival}:sure"):
            assert "You play in it" in await olga.forge(f"t1:tour:1:{act}", board_of(stage))
        await olga.command("leave")
    assert set(purses(stage).values()) == {900} and (await state(stage)).running
    await through_more(stage, stage.person("Mod", moderator=True), "Cancel it", "Yes, cancel")
    assert set(purses(stage).values()) == {1000}


async def test_an_organiser_who_plays_cannot_start_it_while_the_others_sleep(stage):
    olga, others = await with_playing_organiser(stage)
    await stage.advance(9 * HOUR)
    assert "check in first" in await olga.press("Start", board_of(stage))
    assert stage.public()[-1].mentions == tuple(person.id for person in others)
    assert "once all have checked in" in await olga.press("Start", board_of(stage))
    await stage.advance(5 * MINUTE)
    assert (await state(stage)).called_off is CalledOff.TOO_FEW and set(purses(stage).values()) == {1000}


async def test_once_all_have_checked_in_the_organiser_need_not_wait(stage):
    olga, others = await with_playing_organiser(stage)
    await stage.advance(HOUR)
    await olga.press("Start", board_of(stage))
    for person in others:
        await person.press("Check in", board_of(stage))
    await olga.press("Start", board_of(stage))
    assert len((await state(stage)).teams) == 4
    assert not [seen for seen in stage.public() if seen.button("Check in")]


async def test_a_check_in_cannot_be_cut_short(stage):
    olga, _ = await sign_up(stage, 3)
    await through_more(stage, olga, "+15 min")
    await olga.forge(f"t1:tour:1:time:{int(stage.clock.now()) + 1}", page(olga))
    await stage.advance(5 * MINUTE - 1)
    assert (await state(stage)).status is TournamentStatus.CHECK_IN


async def test_a_moderator_who_plays_can_neither_end_a_rivals_table_nor_bar_or_void_a_rival(stage):
    _, people = await begin(stage, 4, format="swiss")
    ([moderator], _), ([rival], _) = await in_play(stage, people)
    promote(moderator)
    assert "competing with them" in await moderator.forge("t1:end:2:sure", board_of(stage))
    await moderator.command("moderate", player=rival.id)
    assert "competing with them" in await moderator.press("Bar them")
    await rival.command("leave")
    assert "competing with them" in await void(stage, moderator, 2)


@pytest.mark.slow
@pytest.mark.parametrize("blame", [Blame.CAUSED, Blame.MAYBE])
async def test_a_beaten_admin_gets_no_stake_back_by_taking_the_chat_away(stage, blame):
    _, (admin, *others) = await begin(stage, 4, room="tourist")
    await admin.command("leave")
    stage.blames[admin.id] = blame
    await stage.kick()
    assert (await state(stage)).called_off is CalledOff.CHAT_LOST
    assert purses(stage) == {admin.name: 900} | {person.name: 1000 for person in others}


@pytest.mark.slow
async def test_a_match_whose_thread_is_deleted_again_and_again_ends_up_where_nobody_can_delete_it(stage):
    threads = []

    async def new_thread(place, title, showing):
        threads.append(replace(place, channel=f"thread{len(threads)}"))
        return threads[-1]

    stage.surface.place_for_table = new_thread
    _, people = await begin(stage, 3)
    for _ in range(2):
        stage.place_faults[threads[-1]] = PlaceGone()
        await stage.club.place_deleted("bare", "1", threads[-1].channel)
        await stage.advance(0)
    assert len(threads) == 2 and audit.endings(stage.database) == {1: "place_gone", 2: "place_gone", 3: None}
    assert (await play_to_the_end(stage, people)).pairings[1].decision is Decision.PLAYED


async def test_voiding_the_champions_win_takes_back_the_pot_and_the_trophy_and_is_not_for_its_players(stage):
    _, people = await begin(stage, 4, room="tourist")
    ([first], [champion]), ([second], [finalist]) = await in_play(stage, people)
    for loser in (first, second, finalist):
        await withdraw(stage, loser)
    promote(finalist)
    assert "You played in that" in await void(stage, finalist, 1)
    assert purses(stage)[champion.name] == 1300
    await void(stage, stage.person("Mod", moderator=True), 3)
    assert set(purses(stage).values()) == {1000}
    assert not audit.rows(stage.database, "SELECT * FROM trophies")
    assert "voided a result" in board_of(stage).text and "is the champion" not in board_of(stage).text
    await champion.command("top", by="chips", period="today")
    assert "300" not in page(champion).alt


@pytest.mark.slow
async def test_a_voided_swiss_match_counts_for_neither_side(stage):
    _, people = await begin(stage, 4, format="swiss")
    ([loser], [winner]), _ = await in_play(stage, people)
    await loser.command("leave")
    assert f"{winner.name} beat {loser.name}, who conceded" in board_of(stage).alt
    await void(stage, stage.person("Mod", moderator=True), 1)
    assert "was voided" in board_of(stage).alt and "wins 1, " not in board_of(stage).alt
    t = await play_to_the_end(stage, people)
    assert members(t, t.champion, people)


@pytest.mark.slow
async def test_an_admins_holds_on_a_round_add_up_to_a_week(stage):
    _, (admin, *_) = await begin(stage, 4, format="league", room="tourist", days=1)
    stage.blames[admin.id] = Blame.CAUSED
    for _ in range(2):
        await stage.bar(True)
        await admin.press("I'm ready", board_of(stage))
        await stage.advance(4 * DAY)
        await stage.bar(False)
        await stage.club.permissions_changed("bare", "1")
        await stage.advance(2 * HOUR)
    assert (await state(stage)).called_off is CalledOff.CHAT_LOST and purses(stage)[admin.name] == 900
