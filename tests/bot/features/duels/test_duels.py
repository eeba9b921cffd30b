"""A duel from its challenge to its result."""

import asyncio
import re
from dataclasses import replace

import pytest

from bot.runtime.clock import DAY, HOUR
from bot.store.restored import RESTORED
from engine.cards import DECK
from tests.bot.features.duels.duelling import code_from, finish_deal, page, play_all
from tests.rigs.across import THERE, alone, far
from tests.rigs.audit import endings, faults_in, records, rows
from tests.rigs.dealing import play_hand
from tests.rigs.play import cards_on
from tests.rigs.watching import names


def totals(stage):
    return [total for (total,) in rows(stage.database, "SELECT sum(margin) FROM duel_tries GROUP BY side")]


def held(person):
    return [button.label for button in cards_on(person.hand())]


@pytest.mark.parametrize("mode", ["habanero", "guinote", "brisca"])
async def test_the_better_total_wins_and_counts_in_the_head_to_head_and_nowhere_else(stage, mode):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await ana.command("challenge", player=bea.id, mode=mode)
    (challenge,) = stage.public()
    assert challenge.mentions == (bea.id,) and "Ana challenges you" in challenge.text
    assert "for someone else" in await stage.person("Cruz").press("Accept", challenge)
    assert "has yet to accept" in (await play_all(stage, ana)).text
    await stage.restart(downtime=3 * DAY)
    result = await play_all(stage, bea, pick=-1, first="Accept")

    hands = records(stage.database)
    assert [hands[n][0]["hands"] for n in (1, 2, 3)] == [hands[n][0]["hands"] for n in (4, 5, 6)]
    assert [hands[n][0]["leader"] for n in (1, 2, 3)] == [0, 1, 0] and hands[1][0]["mode"] == mode
    hers, theirs = totals(stage)
    assert hers != theirs and ("You have won" in result.text) == (theirs > hers)
    (news,) = stage.public()
    assert news.mentions == (ana.id,) and ("You have won" in news.text) == (hers > theirs)
    await ana.command("profile", player=bea.id)
    assert f"Ana {hers > theirs:d}, Bea {theirs > hers:d} · 1 match" in page(ana).text
    assert rows(stage.database, "SELECT chips, points, rated FROM players") == [(1000, 0, 0)] * 2
    await ana.command("profile")
    for label in ("Last matches", "🔎 1", "Rematch"):
        await ana.press(label)
    assert "Bea has yet to accept" in page(ana).text and "Your duels:" in page(ana).text
    assert faults_in(stage.database) == []


@pytest.mark.slow
async def test_the_same_cards_get_the_same_answers_and_equal_totals_are_a_draw(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await bea.command("join", code=await code_from(ana, mode="brisca"))
    assert "Bea has accepted" in stage.public()[-1].text
    for person in (ana, bea):
        await person.press("Play deal 1", page(person))
        await play_hand(person)
        for number in (2, 3):
            await person.press(f"Play deal {number}", person.hand())
            await finish_deal(stage, person)
    assert records(stage.database)[1] == records(stage.database)[4]
    assert "is a draw" in bea.hand().text
    for label in ("The duel", "Deal 1"):
        await bea.press(label)
    assert "every move alike" in page(bea).text
    assert rows(stage.database, "SELECT DISTINCT wins, losses, duels FROM duel_scores") == [(0, 0, 1)]


async def test_nothing_of_a_deal_shows_before_its_player_has_finished_it(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await bea.command("join", code=await code_from(ana))
    await play_all(stage, ana)
    await bea.forge("t1:duel:show:1", page(bea))
    for seen in (*stage.ever_public(), page(bea)):
        assert not re.search(r"[+−]\d", seen.text + seen.alt) and not [c for c in DECK if names(c, seen)]
    for person in (ana, bea):
        assert "once you have both" in await person.forge("t1:duel:compare:1:1:0", page(person))
    assert "Only those who played" in await bea.forge("t1:review:1:1", page(bea))
    assert "both played" in await ana.forge("t1:export:1", page(ana))

    await bea.press("Play deal 1")
    await finish_deal(stage, bea, -1)
    await bea.press("The duel")
    first, second, third = page(bea).raw.scene.deals
    assert "?" not in first.margins and second.margins == third.margins == ("?", "?")
    assert page(bea).raw.scene.total.margins == first.margins and f"Ana: {first.margins[1]}" in page(bea).alt
    await bea.press("Deal 1")
    mine, theirs = (records(stage.database)[n][0]["actions"] for n in (4, 1))
    assert {str(card) for card in page(bea).raw.scene.rows[-1].ringed} == {mine[0], theirs[0]}
    await bea.press("▶")
    assert [row.label.split()[0] for row in page(bea).raw.scene.rows] == ["You", "Ana"]
    await ana.forge("t1:export:1", page(ana))
    assert page(ana).document


async def test_no_way_out_of_a_deal_gives_a_fresh_start_or_a_look_at_its_cards(stage):
    ana = stage.person("Ana")
    await code_from(ana)
    invitation = page(ana)
    await asyncio.gather(ana.press("Play deal 1", invitation), ana.press("Play deal 1", invitation))
    assert list(endings(stage.database)) == [1] and ana.hand().button("Hint") is None
    for way_out in (lambda: ana.command("leave"), lambda: ana.command("end"), lambda: stage.advance(DAY + 1)):
        await play_hand(ana, 2)
        before = held(ana)
        await way_out()
        await ana.press("Play deal 1", invitation)
        assert held(ana) == before
    assert len(endings(stage.database)) == 3
    for button in ("t1:export:1", "t1:review:1:1"):
        assert await ana.forge(button, invitation) and not page(ana).document


async def test_across_platforms_each_is_an_alias_until_they_choose_and_nobody_barred_is_shown(stage):
    ana, bea = stage.person("Anastasia"), await far(stage, "Beatriz")
    await bea.command("join", code=await code_from(ana))
    assert "May people in other chats see your name?" in page(bea).text
    await play_all(stage, bea)
    assert "Beatriz" not in repr([seen.raw for seen in ana.sees()])
    assert "Anastasia" not in repr([seen.raw for seen in bea.sees()]) and stage.public(THERE) == []
    await bea.forge("t1:duel:name:1:yes", page(bea))
    await ana.press("The duel")
    assert "Beatriz" in page(ana).text
    async with stage.club.db.transaction() as tx:
        await tx.write("UPDATE communities SET open_play = 0 WHERE platform = ?", (THERE.platform,))
    assert "can't have a duel" in await ana.press("Play deal 1")
    await ana.forge("t1:duel:show:1", page(ana))
    assert "Beatriz" not in page(ana).text
    assert "switched off" in await bea.command("join", code=await code_from(await alone(stage, "Cruz")))


async def test_a_duel_lapses_after_a_week_and_is_erased_a_month_later(stage):
    ana, bea, cruz = map(stage.person, ("Ana", "Bea", "Cruz"))
    code = await code_from(cruz)
    await bea.command("join", code=await code_from(ana))
    await play_all(stage, ana)
    await ana.command("challenge", player=cruz.id)
    await stage.restart(downtime=7 * DAY)
    await bea.press("Play deal 1", page(bea))
    assert "lapsed after a week" in page(bea).text and len(endings(stage.database)) == 3
    assert "no longer open" in await bea.command("join", code=code)
    await stage.advance(HOUR)
    assert not [seen for seen in stage.public() if "challenges you" in seen.text]
    await stage.restart(downtime=30 * DAY)
    await stage.advance(HOUR)
    for table in (
        "duels",
        "duel_sides",
        "duel_deals",
        "duel_tries",
        "duel_answers",
        "duel_scores",
        "duel_pauses",
    ):
        assert rows(stage.database, f"SELECT * FROM {table}") == []


async def test_breaking_off_a_duel_that_goes_badly_loses_it(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await bea.command("join", code=await code_from(ana))
    await play_all(stage, ana)
    for number in (1, 2):
        await bea.press(f"Play deal {number}", bea.hand() or page(bea))
        await finish_deal(stage, bea)
    await stage.restart(downtime=7 * DAY - 60)
    await bea.forge("t1:duelh:play:1", page(bea))
    await stage.advance(60)
    assert "You have lost your duel" in (await finish_deal(stage, bea)).text
    await stage.advance(HOUR)
    assert "Ana: 🏆 You have won your duel: Bea did not finish" in stage.public()[-1].text
    assert rows(stage.database, "SELECT wins, losses FROM duel_scores ORDER BY person") == [(1, 0), (0, 1)]


async def test_a_restore_voids_the_duels_in_progress(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await bea.command("join", code=await code_from(ana))
    await stage.club.db.set_note(RESTORED, "1")
    await stage.restart()
    await bea.press("Play deal 1", page(bea))
    assert "this duel is void" in page(bea).text and endings(stage.database) == {}


@pytest.mark.parametrize("forgets", ["the challenger", "the rival"])
async def test_forget_erases_a_persons_duels_and_takes_their_challenge_away(stage, forgets):
    zoe, ana = stage.person("Zoraida", person_id="7654321"), stage.person("Ana")
    await ana.command("join", code=await code_from(zoe))
    for person in (zoe, ana):
        await person.forge("t1:duelh:play:1", page(person))
        await finish_deal(stage, person)
        for number in (2, 3):
            await person.press(f"Play deal {number}", person.hand())
            await finish_deal(stage, person)
    challenger, rival = (zoe, ana) if forgets == "the challenger" else (ana, zoe)
    await challenger.command("challenge", player=rival.id)
    await zoe.command("forget")
    await zoe.press("Erase me")
    assert not [seen for seen in stage.public() if "challenges you" in seen.text]
    on_disk = b"".join(file.read_bytes() for file in stage.database.parent.glob("tute.db*"))
    assert b"Zoraida" not in on_disk and b"7654321" not in on_disk
    assert "no longer here" in await ana.forge("t1:duel:show:1", page(ana))


@pytest.mark.slow
async def test_a_group_that_moves_late_keeps_its_duels_and_adds_up_its_scores(stage):
    for place in (stage.place, replace(stage.place, community="2", channel="2")):
        ana, bea = (stage.person(name, place=place, person_id=name) for name in ("Ana", "Bea"))
        await bea.command("daily")
        await ana.command("challenge", player="Bea")
        await play_all(stage, ana)
        await play_all(stage, bea, first="Accept")
    await stage.club.community_moved("bare", "1", "2")
    await ana.command("profile", player="Bea")
    assert "2 matches" in page(ana).text and len(rows(stage.database, "SELECT * FROM duels")) == 2
