"""Nobody gains, or stalls, by taking a table's chat away from the bot."""

from dataclasses import replace

import pytest

from bot.delivery.surface import NoPermission
from bot.model.people import Blame
from bot.model.progress import Ending
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.tables.outcome import winners
from bot.ui.buttons import Verb
from tests.bot.ledger.books import open_rooms_to
from tests.rigs.across import THERE, far, gather, play_until, tap, turn_of
from tests.rigs.audit import faults_in, records, rows
from tests.rigs.play import play_moves, start
from tests.rigs.watching import stored


async def kick(stage):
    await stage.kick()


async def delete(stage):
    await stage.delete_channel()


async def mute(stage):
    await stage.bar(True)
    await stage.advance(2 * HOUR)


async def for_chips(stage, **options):
    people = [stage.person("Ana"), stage.person("Bruno")]
    await open_rooms_to(stage, people)
    await start(stage, people, mode="brisca", players=2, room="tourist", **options)
    await play_moves(people, 6)
    return people


def chips(stage):
    assert faults_in(stage.database) == []
    return dict(rows(stage.database, "SELECT name, chips FROM players"))


@pytest.mark.parametrize("loss", [kick, delete, mute])
async def test_a_player_who_takes_the_chat_away_has_conceded(stage, loss):
    ana, _ = await for_chips(stage)
    stage.blames[ana.id] = Blame.CAUSED
    await loss(stage)
    assert chips(stage) == {"Ana": 900, "Bruno": 1100}


@pytest.mark.parametrize("loss", [kick, delete, mute])
async def test_the_stakes_go_back_when_no_player_could_have_done_it(stage, loss):
    await for_chips(stage)
    await loss(stage)
    assert chips(stage) == {"Ana": 1000, "Bruno": 1000}


@pytest.mark.slow
@pytest.mark.parametrize("loss", [kick, delete, mute])
async def test_the_computer_finishes_the_match_when_a_player_may_have_done_it(stage, loss):
    ana, _ = await for_chips(stage, hands=2)
    stage.blames[ana.id] = Blame.MAYBE
    await loss(stage)
    assert sorted(chips(stage).values()) == [900, 1100]
    await stage.restart()
    table = await stored(stage)
    assert table.ending is Ending.PLAYED and table.match.winners
    assert len(records(stage.database)[1]) >= 2


@pytest.mark.parametrize(("blame", "left"), [(Blame.CAUSED, 900), (Blame.MAYBE, 900), (Blame.CLEAR, 1000)])
@pytest.mark.parametrize("loss", [kick, delete])
async def test_against_the_bank_only_an_innocent_player_gets_the_stake_back(stage, loss, blame, left):
    ana = stage.person("Ana")
    await open_rooms_to(stage, [ana])
    await ana.command("solo", room="tourist")
    await ana.press("100 chips")
    stage.blames[ana.id] = blame
    await loss(stage)
    assert chips(stage) == {"Ana": left}


@pytest.mark.parametrize(("barred", "free"), [(50 * MINUTE, MINUTE), (20, 70)])
async def test_the_waits_of_one_turn_add_up(stage, barred, free):
    ana, bea = stage.person("Ana"), await far(stage, "Bea")
    await gather(ana, bea, mode="brisca", players=2)
    turn = (await play_until(stage, [ana, bea], turn_of(bea))).turn_number
    began = stage.clock.now()
    while (table := await stored(stage)).turn_number == turn and not table.ending:
        assert stage.clock.now() - began < HOUR + 5 * MINUTE + barred
        stage.place_faults[THERE] = NoPermission()
        await stage.club.permissions_changed(THERE.platform, THERE.community)
        await stage.advance(barred)
        del stage.place_faults[THERE]
        await stage.club.permissions_changed(THERE.platform, THERE.community)
        await stage.advance(free)
        if stage.clock.now() - began < barred + free + 1:
            await stage.restart()
    assert table.has_left(bea.caller.person.id) or table.stood_in
    assert stage.clock.now() - began > HOUR - 5 * MINUTE, "she was given less than her hour"


async def test_an_admin_who_plays_from_elsewhere_does_not_win_by_silencing_their_rivals_chat(stage):
    ana, admin = stage.person("Ana"), stage.person("Olga").in_private()
    await gather(ana, admin, mode="brisca", players=2)
    await play_moves([ana, admin], 12)
    stage.blames[admin.id] = Blame.CAUSED
    stage.place_faults[stage.place] = NoPermission()
    await play_until(stage, [admin], turn_of(ana))
    await stage.club.permissions_changed(stage.platform, stage.place.community)
    await stage.advance(2 * HOUR)
    table = await stored(stage)
    assert [table.taken[seat].name for seat in winners(table)] == ["Ana"]


@pytest.mark.slow
@pytest.mark.parametrize("by_link", [True, False])
async def test_a_tap_from_elsewhere_keeps_no_community_that_removed_the_bot(stage, by_link):
    ana, bruno = await start(stage, 2, mode="habanero")
    await bruno.command("leave")
    await stage.kick()
    ana.caller = replace(ana.caller, by_link=True) if by_link else ana.in_private().caller
    await tap(ana, Verb.REMATCH, 1)
    await stage.advance(32 * DAY)
    assert rows(stage.database, "SELECT name FROM players") == []
