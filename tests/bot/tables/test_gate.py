"""No feature can seat, stake or name anyone against a bar or a setting."""

import sqlite3
from contextlib import closing

import pytest

from bot.language.words import Refused
from bot.ledger.ledger import enrol
from bot.ledger.store import chips
from bot.model.options import Options
from bot.model.table import Seat, TableSpec
from bot.store import communities
from bot.ui.buttons import Verb
from engine.modes import Mode
from tests.rigs.across import THERE, far, gather, tap
from tests.rigs.audit import endings, rows
from tests.rigs.bare import open_stage
from tests.rigs.play import play_moves


def write(stage, sql, *parameters):
    """As another process does."""
    with closing(sqlite3.connect(stage.database)) as database, database:
        database.execute(sql, parameters)


def bar(stage, person):
    write(stage, "INSERT INTO barred (person) VALUES (?)", str(person.caller.person.id))


async def open_for(stage, *people):
    """As a feature that checks nothing would."""
    seats = []
    for caller in (person.caller for person in people):
        home = await communities.enter(stage.club.db, caller.place)
        seats.append(Seat(caller.person.id, caller.person.name, caller.place, community=home.id))
    spec = TableSpec(seats[0].community, Options.usual(Mode.HABANERO), tuple(seats), start=True)
    return await stage.club._tables.open(spec)


@pytest.mark.parametrize("cause", ["bar", "other chats", "owner"])
async def test_a_table_that_mixes_communities_is_refused_whoever_opens_it(tmp_path, cause):
    async with open_stage(tmp_path, open_play=cause != "owner") as stage:
        ana, bruno, gema = stage.person("Ana"), stage.person("Bruno"), await far(stage, "Gema")
        await open_for(stage, ana, bruno)
        if cause == "bar":
            bar(stage, ana)
        if cause == "other chats":
            write(stage, "UPDATE communities SET open_play = 0 WHERE id = 1")
        with pytest.raises(Refused):
            await open_for(stage, gema, ana)
        await open_for(stage, ana, bruno)
        assert len(endings(stage.database)) == 2


async def test_a_bar_set_in_the_lobby_stops_the_start_and_only_the_barred_learns_why(stage):
    ana, gema = stage.person("Ana"), await far(stage, "Gema")
    await gather(ana, gema, start=False, mode="habanero")
    bar(stage, gema)
    told = await tap(ana, Verb.START, 1, 0)
    assert "can't play it now" in told and "Gema" not in told and "barred" not in told
    assert "barred you" in await tap(gema, Verb.START, 1, 0)


async def test_a_barred_name_is_shown_to_no_other_community_again(stage):
    rude, gema = stage.person("Rudeword"), await far(stage, "Gema")
    await tap(rude, Verb.NAME, "yes")
    await gather(rude, gema, mode="habanero")
    assert "Rudeword" in stage.public(THERE)[-1].alt
    bar(stage, rude)
    await play_moves([rude, gema], 1)
    assert not any("Rudeword" in seen.text + seen.alt for seen in gema.sees())
    assert not rows(stage.database, "SELECT 1 FROM players WHERE community = -1 AND name = 'Rudeword'")
    assert "barred you" in await tap(rude, Verb.NAME, "yes")


async def test_the_database_takes_no_stake_where_chips_are_off(stage):
    ana = stage.person("Ana")
    await ana.command("daily")
    write(stage, "UPDATE communities SET chips = 0")
    with pytest.raises(sqlite3.IntegrityError, match="switched chips off"):
        async with stage.club.db.transaction() as tx:
            player = await enrol(tx, 1, ana.caller.person.id, "Ana", 0)
            await chips.transfer(tx, 0, [chips.Transfer(1, player.id, chips.POTS, 100, chips.Cause.STAKE)])
