from dataclasses import replace

import pytest

from bot.club import COMMANDS
from bot.model.people import Place
from bot.runtime.clock import DAY
from bot.store.backup import back_up, restore_from
from tests.bot.ledger.books import open_rooms_to
from tests.rigs.audit import faults_in, rows
from tests.rigs.bare import open_stage
from tests.rigs.play import board, play_moves, seat, start

BARRED = "The moderators have barred you"


@pytest.fixture
def olga(stage):
    return stage.person("Olga", moderator=True)


async def moderate(moderator, *labels, **options):
    """Returns the last remark, and the page that is left."""
    remark = await moderator.command("moderate", **options)
    for label in labels:
        remark = await moderator.press(label, page(moderator))
    return remark, page(moderator)


def page(person):
    return [seen for seen in person.sees() if seen.private][-1]


async def concede(stage, winner, loser):
    await play_moves(await start(stage, [winner, loser], mode="brisca", room="tourist"), 8)
    await loser.command("leave")
    await loser.press("Leave and lose")


def standings(stage):
    return rows(stage.database, "SELECT name, chips, points, rated FROM players ORDER BY name")


async def make_known(*people):
    for person in people:
        await person.command("daily")


async def test_a_barred_member_leaves_the_lobby_and_gets_no_seat_here_but_plays_elsewhere(stage, olga):
    ana, cheat = await seat(stage, 2, mode="classic")
    await moderate(olga, "Bar a member", "Bruno", "Bar them")
    assert "Bruno" not in board(stage).alt
    assert BARRED in await cheat.press("Join", board(stage))
    for command in sorted(COMMANDS.keys() & {"play", "solo", "find", "tournament"}):
        assert BARRED in await cheat.command(command, mode="brisca"), command
    await ana.press("Invite", board(stage))
    ((code,),) = rows(stage.database, "SELECT code FROM tables")
    at_home = cheat.in_private()
    assert BARRED in await at_home.command("join", code=code)
    assert BARRED not in await at_home.command("play", mode="brisca")

    await cheat.command("forget")
    await cheat.press("Erase me")
    assert BARRED in await cheat.command("play")
    await moderate(olga, "Bar a member", "🚫 Someone", "Lift the bar")
    assert BARRED not in await cheat.press("Join", board(stage))
    assert "Olga barred Someone." in (await moderate(olga, "Log"))[1].text


async def test_someone_who_never_played_can_be_barred(stage, olga):
    rude = stage.person("Rude")
    await moderate(olga, "Bar them", player=rude.id)
    for command in {"tournament", "daily"} & COMMANDS.keys():
        assert BARRED in await rude.command(command)


async def test_a_barred_member_is_never_shown_or_called_here_from_another_chat(stage, olga):
    rude, ana = stage.person("Rude"), stage.person("Ana")
    await rude.command("me")
    await rude.press(next(button.label for button in page(rude).buttons if ":watch" in button.id))
    await rude.press("Tell me")
    await moderate(olga, "Bar them", player=rude.id)
    at_home = rude.in_private()
    await at_home.command("play", mode="brisca", players=2, invite=True)
    ((code,),) = rows(stage.database, "SELECT code FROM tables")
    assert "can't play it now" in await ana.command("join", code=code)
    await at_home.command("leave")
    for person in (at_home, ana, stage.person("Bea").in_private()):
        await person.command("find")
    assert rows(stage.database, "SELECT name FROM tickets") in ([("Rude",)], [("Ana",)])
    assert rows(stage.database, "SELECT count(*) FROM seats WHERE table_id = 2") == [(2,)]
    await olga.command("play")
    assert not any(rude.id in seen.mentions for seen in stage.ever_public())


async def test_no_button_opens_a_table_outside_the_chosen_channels_and_a_link_works_inside(stage, olga):
    ana, bruno = await start(stage, 2, mode="brisca", players=2)
    await bruno.command("leave")
    rematch = board(stage).button("Rematch").id
    await moderate(
        stage.person("Omar", moderator=True, place=Place("bare", "1", "11")), "Channels", "Only here"
    )
    assert "keep me" in await ana.in_private().forge(rematch, ana.hand())
    ana.caller = replace(ana.caller, parent_channel="11")  # it turns out to be a thread of that channel
    await ana.command("me")
    await stage.restart()
    ana.caller = replace(ana.caller, parent_channel="", by_link=True)
    await ana.forge(rematch, ana.hand())
    assert len(rows(stage.database, "SELECT id FROM tables")) == 2


async def test_only_a_moderator_of_that_community_moderates_and_never_their_own_bar(stage, olga):
    ana, other = stage.person("Ana"), stage.person("Omar", moderator=True)
    await make_known(ana, olga)
    _, hers = await moderate(other, player=olga.id)
    bar = hers.button("Bar them").id
    assert "Only a moderator" in await ana.command("moderate") + await ana.forge(bar, hers)
    assert "itself" in await olga.in_private().command("moderate")
    abroad = stage.person("Eve", moderator=True, place=Place("bare", "2", "20"))
    assert "another server or group" in await abroad.forge(bar, hers)
    assert "Ana" not in (await moderate(abroad, player=ana.id))[1].text
    assert not rows(stage.database, "SELECT * FROM community_bars")
    await other.press("Bar them", hers)
    assert "another moderator" in await olga.forge(page(other).button("Lift the bar").id, hers)


async def test_namesakes_are_told_apart_and_every_member_can_be_reached(stage, olga):
    await make_known(*(stage.person(name) for name in ["Ana", *"BCDEFGH", "Ana"]))
    _, first = await moderate(olga, "Bar a member")
    _, second = await moderate(olga, "Bar a member", "Next")
    assert first.button("Ana (1)") and second.button("Ana (2)") and not second.button("Next")


@pytest.mark.slow
async def test_a_voided_result_goes_back_and_is_announced_and_stays_void_after_a_restore(stage, olga):
    ana, bruno = stage.person("Ana"), stage.person("Bruno")
    await open_rooms_to(stage, [ana, bruno])
    before = standings(stage)
    await concede(stage, ana, bruno)
    assert standings(stage) != before
    back_up(stage.database, copy := stage.database.with_name("copy.db"))
    _, question = await moderate(olga, "Void a result", "Table 1")
    assert "won by Ana, lost by Bruno" in question.text and standings(stage) != before
    await olga.press("Void it", question)
    assert standings(stage) == before and "Olga voided the result of table 1" in stage.public()[-1].text
    assert "no result to void" in await olga.press("Void it", question)

    await stage.club.close()
    restore_from(copy, stage.database)
    await stage.start()
    assert standings(stage) == before and not faults_in(stage.database)


@pytest.mark.slow
async def test_nobody_voids_their_own_loss_or_another_communitys_result(stage, olga):
    ana, omar = stage.person("Ana"), stage.person("Omar", moderator=True)
    await open_rooms_to(stage, [ana, olga])
    await concede(stage, ana, olga)
    lost = standings(stage)
    _, listed = await moderate(olga, "Void a result")
    assert not listed.button("Table 1") and "another moderator" in listed.text
    _, question = await moderate(omar, "Their results", "Table 1", player=olga.id)
    assert "another moderator" in await olga.forge(question.button("Void it").id, question)
    abroad = stage.person("Eve", moderator=True, place=Place("bare", "2", "20"))
    _, menu = await moderate(abroad)
    assert "no result" in await abroad.forge(menu.button("Log").id.replace("log:0", "void:1:yes"), menu)
    assert standings(stage) == lost


async def test_the_bot_keeps_to_chosen_channels_and_their_threads(stage, olga):
    def member(channel, parent=""):
        person = stage.person("Ana", place=replace(stage.place, channel=channel), moderator=True)
        person.caller = replace(person.caller, parent_channel=parent, channel_title=f"#c{parent or channel}")
        return person

    playing = await start(stage, 2, mode="brisca")
    await moderate(member("11"), "Channels", "Only here")
    assert await olga.command("play") == "The moderators keep me to #c11."
    await play_moves(playing, 2)
    for allowed in (playing[0].command("hand"), olga.command("forget"), member("99", "11").command("play")):
        assert "keep me" not in await allowed
    assert "#c11 and #c12" in (await moderate(member("12"), "Channels", "Here too"))[1].text
    await moderate(member("11"), "Channels", "Not here")
    await stage.club.community_left("bare", "1")
    assert await olga.command("play") == "The moderators keep me to #c12."
    await stage.club.place_deleted("bare", "1", "12")
    assert "keep me" not in await olga.command("play")


@pytest.mark.skipif("tournament" not in COMMANDS, reason="this bot has no tournaments")
async def test_tournaments_can_be_kept_to_moderators_and_chosen_members(stage, olga):
    ana = stage.person("Ana")
    await make_known(ana)
    await moderate(olga, "Who organises", "Moderators")
    assert "only moderators" in await ana.command("tournament", mode="brisca")
    await olga.command("tournament", mode="brisca")
    _, shown = await moderate(olga, "Who organises", "Choose members", "Ana", "Let them organise")
    await ana.command("tournament", mode="brisca")
    assert "moderators and Ana" in shown.text and len(rows(stage.database, "SELECT id FROM tournaments")) == 2


async def test_the_log_says_who_did_what_for_ninety_days_and_follows_a_move(tmp_path):
    async with open_stage(tmp_path) as stage:
        stage.place = Place("bare", "old", "old")
        olga = stage.person("Olga", moderator=True)
        ana, bruno = await seat(stage, 2, mode="classic")
        for label in ("Options", "Players", "Remove Bruno"):
            await ana.press(label)
        await make_known(bruno)
        _, menu = await moderate(olga)
        assert not menu.button("Channels")
        await moderate(olga, "Bar them", player=bruno.id)
        await stage.club.community_moved("bare", "old", "new")
        olga.caller = replace(olga.caller, place=Place("bare", "new", "new"))
        assert (await moderate(olga, "Log"))[1].text.splitlines()[2:] == [
            "Jan 1 00:00 UTC · Olga barred Bruno.",
            "Jan 1 00:00 UTC · Ana removed Bruno from table 1.",
        ]
        await stage.restart(91 * DAY)
        await stage.advance(600)
        assert "Nothing has been done" in (await moderate(olga, "Log"))[1].text
        assert "Barred members: 1" in (await moderate(olga))[1].text
