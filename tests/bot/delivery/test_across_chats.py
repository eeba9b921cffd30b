"""One chat's trouble is not the table's."""

from dataclasses import replace

import pytest

from bot.delivery.surface import Flooded, Moved, NoPermission, PlaceGone, TransientFault
from bot.model.people import Place
from bot.model.progress import Ending, Wait
from bot.runtime.clock import HOUR, MINUTE
from bot.tables.waiting import wait_of
from bot.ui.buttons import Verb
from tests.rigs.across import THERE, alone, far, gather, invite, play_until, tap, turn_of
from tests.rigs.play import in_turn, move, playable
from tests.rigs.watching import stored

BRIEF = {"mode": "habanero"}


def shown_moves(stage, place):
    return [seen.raw.scene.view.moves for seen in stage.public(place) if seen.picture][-1]


async def moves(stage):
    return (await stored(stage)).match.hand.moves


def two_more_tricks(before):
    return lambda table: len(table.match.hand.tricks) >= len(before.match.hand.tricks) + 2


@pytest.fixture
async def pair(stage):
    """Ana is here and to play. Bea is on another platform."""
    people = ana, _ = stage.person("Ana"), await far(stage, "Bea")
    await gather(*people, **BRIEF)
    await play_until(stage, people, lambda table: turn_of(ana)(table) and not table.match.hand.trick)
    return people


@pytest.mark.slow
async def test_a_deleted_message_comes_back_in_its_own_chat_alone(stage, pair):
    [here], [there] = (
        [seen for seen in stage.public(place) if seen.picture] for place in (stage.place, THERE)
    )
    del stage.messages[there.id]
    await move(pair[0])
    assert [seen.id for seen in stage.public() if seen.picture] == [here.id]
    assert shown_moves(stage, THERE) == await moves(stage)


@pytest.mark.parametrize("fault", [NoPermission(), PlaceGone(), Flooded(600), TransientFault()], ids=type)
async def test_a_player_who_cannot_be_reached_loses_no_time_and_the_others_see_the_table(stage, pair, fault):
    ana, bea = pair
    stage.place_faults[THERE] = stage.window_faults[bea.id] = fault
    await play_until(stage, [ana], turn_of(bea))
    await stage.advance(9 * MINUTE)
    table = await stored(stage)
    assert (table.turn, table.taken[1].misses) == (1, 0)
    assert shown_moves(stage, stage.place) == table.match.hand.moves
    stage.place_faults.clear()
    stage.window_faults.clear()
    await stage.advance(MINUTE)
    await bea.command("hand")
    await move(bea)
    assert shown_moves(stage, THERE) == await moves(stage)


async def test_a_private_chat_that_fails_for_a_while_costs_no_time_and_is_drawn_again(stage):
    ana, bea = stage.person("Ana"), await alone(stage, "Bea")
    await gather(ana, bea, **BRIEF)
    await play_until(stage, [ana, bea], lambda table: turn_of(ana)(table) and not table.match.hand.trick)
    stage.window_faults[bea.id] = TransientFault()
    await play_until(stage, [ana], turn_of(bea))
    await stage.advance(10 * MINUTE)
    stage.window_faults.clear()
    await stage.advance(MINUTE)
    assert playable(bea.hand())
    assert not (await stored(stage)).stood_in


@pytest.mark.slow
async def test_a_flooded_chat_does_not_slow_the_computers_for_the_others(stage):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await gather(ana, bea)
    stage.place_faults[THERE] = Flooded(HOUR)
    began = stage.clock.now()
    await play_until(stage, [ana, bea], lambda table: len(table.match.hand.tricks) == 4)
    assert stage.clock.now() == began


async def test_a_bar_that_was_lifted_unannounced_does_not_stop_the_table(stage):
    people = ana, bea, _ = stage.person("Ana"), await far(stage, "Bea"), stage.person("Cruz")
    await gather(*people, mode="cabron", players=3)
    await play_until(stage, people, lambda table: table.turn == 2 and not table.match.hand.trick)
    stage.place_faults[THERE] = NoPermission()
    await play_until(stage, people, turn_of(ana))
    assert (await stored(stage)).display_in(THERE).paused
    stage.place_faults.clear()
    assert wait_of(await play_until(stage, people, turn_of(bea))) is Wait.PERSON


@pytest.mark.slow
async def test_a_player_whose_chat_is_barred_moves_their_seat_to_their_private_chat(stage, pair):
    ana, bea = pair
    at_home = bea.in_private()
    await at_home.command("hand")
    assert (await stored(stage)).taken[1].place == THERE  # while it works, their seat stays
    await bea.command("hand")
    stage.place_faults[THERE] = NoPermission()
    await play_until(stage, [ana], turn_of(bea))
    assert "in a private chat" in await move(bea)
    assert all("I can't reach" in seen.text for seen in (ana.hand(), stage.public()[-1]))
    assert "a player in another chat" in await ana.command("hand")
    assert "play from here" in await at_home.command("hand")
    await stage.restart()
    await ana.command("hand")
    await at_home.command("hand")
    table = await play_until(stage, [ana, at_home], two_more_tricks(await stored(stage)))
    assert (table.stood_in, table.places) == ((), (stage.place, at_home.caller.place))


async def test_a_chat_that_stays_barred_is_taken_out_and_the_others_play_on(stage):
    people = ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea"), stage.person("Cruz")
    await gather(*people, mode="cabron", players=3)
    await play_until(stage, people, turn_of(ana))
    stage.place_faults[THERE] = NoPermission()
    await play_until(stage, [ana, cruz], lambda table: table.paused)
    await stage.advance(HOUR)
    table = await play_until(stage, [ana, cruz], two_more_tricks(await stored(stage)))
    assert (table.ending, table.has_left(bea.caller.person.id)) == (None, True)


@pytest.mark.slow
async def test_a_platform_that_is_down_stops_only_its_own_players_clocks(stage, pair):
    _, bea = pair
    await stage.club.detach("other")
    stage.place_faults[THERE] = stage.window_faults[bea.id] = TransientFault()
    await stage.advance(90)
    assert [seat.misses for seat in (await stored(stage)).taken] == [1, 0]
    await stage.advance(30 * MINUTE)
    stage.place_faults.clear()
    stage.window_faults.clear()
    await stage.club.attach(stage.others["other"])
    await stage.advance(89)
    assert (await stored(stage)).taken[1].misses == 0
    assert shown_moves(stage, THERE) == await moves(stage)
    await stage.advance(62)  # the last retry may have been a minute away
    assert (await stored(stage)).taken[1].misses == 1


@pytest.mark.parametrize("returns", [True, False])
async def test_after_a_restart_with_one_platform_the_table_waits_an_hour_for_the_other(stage, pair, returns):
    ana, bea = pair
    await play_until(stage, [ana], turn_of(bea))
    other = stage.others.pop("other")
    await stage.restart()
    await stage.advance(HOUR - 100)
    await ana.command("hand")
    assert ana.hand().raw.scene.view.moves == await moves(stage)
    if returns:
        await stage.club.attach(other)
    await stage.advance(89)
    assert not (await stored(stage)).stood_in
    await stage.advance(101)
    table = await stored(stage)
    assert (table.ending, bool(table.stood_in)) == ((None, True) if returns else (Ending.PLACE_GONE, False))


@pytest.mark.slow
async def test_a_rematch_keeps_a_chat_whose_platform_has_yet_to_connect(stage, pair):
    ana, bea = pair
    await play_until(stage, pair, lambda table: table.ending)
    other = stage.others.pop("other")
    await stage.restart()
    await ana.press("Rematch", stage.public()[-1])
    await stage.club.attach(other)
    await stage.advance(5)
    await bea.press("Join")
    assert (await stored(stage, 2)).match


async def test_a_long_outage_of_both_platforms_closes_nothing(stage, pair):
    await play_until(stage, pair[:1], turn_of(pair[1]))
    surfaces = stage.surface, stage.others["other"]
    for surface in surfaces:
        await stage.club.detach(surface.platform)
    await stage.advance(2 * HOUR)
    for surface in surfaces:
        await stage.club.attach(surface)
        await stage.advance(MINUTE)
    table = await stored(stage)
    assert (table.ending, table.stood_in) == (None, ())


async def test_a_group_with_a_new_id_keeps_its_place_at_the_table(stage):
    ana, bea = stage.person("Cruz"), await far(stage, "Dani", old := Place("other", "5", "5"))
    number, new = await gather(ana, bea, **BRIEF), Place("other", "6", "6")
    stage.place_faults[old] = Moved("6")
    await move(in_turn([ana, bea]))
    bea.caller = replace(bea.caller, place=new)
    await bea.command("hand")
    table = await play_until(stage, [ana, bea], lambda table: table.step > 5, number)
    assert table.places == (stage.place, new)
    assert shown_moves(stage, new) == shown_moves(stage, stage.place) == table.match.hand.moves


@pytest.mark.parametrize("in_turn_then", [0, 1])
async def test_a_moderator_takes_out_their_own_people_and_the_match_goes_on(stage, in_turn_then):
    people = ana, bea, cruz = stage.person("Ana"), await far(stage, "Bea"), await alone(stage, "Cruz")
    await gather(*people, mode="cabron", players=3)
    await play_until(stage, people, lambda table: table.turn == in_turn_then)
    assert "goes on" in await (await far(stage, "Mod", moderator=True)).command("end")
    assert not [seen for seen in stage.public(THERE) if seen.picture]
    table = await play_until(stage, [ana, cruz], two_more_tricks(await stored(stage)))
    assert (table.ending, table.has_left(bea.caller.person.id)) == (None, True)


async def test_a_moderator_cannot_void_a_match_of_two_for_the_other_chat(stage, pair):
    await (await far(stage, "Mod", moderator=True)).command("end")
    table = await stored(stage)
    assert (table.ending, table.attending) == (Ending.CONCEDED, (pair[0].caller.person.id,))
    assert all(stage.public(place)[-1].button("Rematch") for place in table.places)


async def test_a_player_who_was_taken_out_brings_the_display_back_with_them(stage):
    people = _, bea, _ = stage.person("Ana"), await far(stage, "Bea"), stage.person("Cruz")
    await gather(*people, mode="cabron", players=3)
    await (await far(stage, "Mod", moderator=True)).command("end")
    await tap(bea, Verb.HAND, 1)
    assert shown_moves(stage, THERE) == await moves(stage)


@pytest.mark.parametrize("fault", [NoPermission(), PlaceGone()], ids=type)
async def test_a_first_post_that_is_refused_leaves_no_seat_behind(stage, fault):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    stage.place_faults[THERE] = fault
    await ana.command("play")
    assert await stage.club.first_showing(1, ana.caller) is None
    await stage.club.command(bea.caller, "join", {"code": await invite(ana)})
    assert "no seat" in await stage.club.first_showing(1, bea.caller)
    assert (await stored(stage)).places == (stage.place,)
    await stage.club.command(bea.caller, "play")
    assert "was not opened" in await stage.club.first_showing(2, bea.caller)
    assert (await stored(stage, 2)).ending is Ending.PLACE_GONE
