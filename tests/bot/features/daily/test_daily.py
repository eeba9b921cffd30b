import asyncio
import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.features.daily.field import DayField
from bot.features.daily.store import deals
from bot.features.daily.store.deals import DayDeal
from bot.fixed_deals import playing
from bot.model.people import Place
from bot.runtime.clock import DAY, HOUR
from bot.runtime.workers.worker import Worker, WorkerDown
from bot.screens.reasons import REASONS
from bot.store.restored import mark
from engine.cards import DECK
from engine.players import Level
from engine.view import view_of
from tests.rigs.audit import endings, faults_in, records, rows
from tests.rigs.bare import open_stage
from tests.rigs.dealing import play_hand, play_today
from tests.rigs.play import cards_on
from tests.rigs.watching import names

ELSEWHERE, OWN_CHAT = Place("bare", "2", "20"), Place("bare", "7", "7", private=True)


def held(person):
    return [button.label for button in cards_on(person.hand())]


def page(person):
    return person.sees()[-1]


def test_a_share_counts_the_others_and_a_tie_as_half():
    computers = {Level.EASY: -40, Level.NORMAL: 0, Level.EXPERT: 20}
    field = DayField(DayDeal(0, None, "", computers, False), {20: 1, 64: 1})
    assert field.shares == {-40: 0, 0: 25, 20: 62, 64: 100}
    assert field.share(20, ranked=False) == 60


async def test_nothing_is_dealt_until_someone_asks(stage):
    await stage.advance(2 * DAY)
    assert rows(stage.database, "SELECT * FROM daily_deals") == []


@pytest.mark.slow
async def test_everyone_plays_one_deal_in_private_against_the_same_answers(stage, monkeypatch):
    ana, bea = stage.person("Ana"), stage.person("Bea", place=ELSEWHERE)
    assert "first today" in await ana.command("today")
    assert ana.hand().button("Hint") is None
    assert "no hints" in await ana.forge("t1:hint:1:1", ana.hand())
    result = await play_hand(ana)
    ((computers, margin),) = rows(stage.database, "SELECT computers, margin FROM daily_deals, daily_tries")
    levels = json.loads(computers).values()
    assert len(set(levels)) == 3
    share = round(100 * sum((margin > level) + (margin == level) / 2 for level in levels) / 3)
    assert f"you beat {share}% of the field" in result.text
    line = result.text.splitlines()[-1]
    assert line.startswith("Tute Jan 1 ") and line.endswith(f" {share}% 🔥1")
    assert result.button("Rematch") is None

    # A new release, whose expert plays otherwise.
    await stage.restart()
    with monkeypatch.context() as patch:
        patch.setattr(playing, "move", lambda view, *_: view.legal[-1])
        assert "first today" not in await bea.command("today")
        await play_hand(bea)
    assert records(stage.database)[1] == records(stage.database)[2]

    await ana.command("today")
    assert len(endings(stage.database)) == 2
    place = 1 + sum(level > margin for level in levels)
    assert f"Place {place} of 4." in result.text
    assert (
        f"#{place} Ana" in page(ana).alt
        and "Computer, expert" in page(ana).alt
        and "field of 5" in page(ana).alt
    )
    assert not [card for card in DECK if names(card, page(ana))]
    await ana.forge("t1:today:day:2:20454:0", page(ana))  # Bea's community
    assert "Bea" not in page(ana).alt
    assert stage.ever_public() == []

    assert result.button("Export") is None
    await stage.restart(downtime=DAY)
    assert "until 01:00" in await ana.forge("t1:export:1", result)
    await stage.advance(HOUR)
    await ana.forge("t1:export:1", result)
    assert json.loads(page(ana).document) == records(stage.database)[1][0]
    assert faults_in(stage.database) == []


@pytest.mark.slow
async def test_no_way_out_gives_a_second_try(stage):
    ana, mod = stage.person("Ana", person_id="7"), stage.person("Mod", moderator=True)
    await stage.advance(HOUR / 2)
    await asyncio.gather(ana.command("today"), ana.command("today"))
    assert list(endings(stage.database)) == [1]

    ways_out = (
        lambda: ana.command("leave"),
        lambda: ana.command("end"),
        lambda: mod.command("end"),
        stage.kick,
        lambda: stage.advance(DAY + 1),
    )
    for way_out in ways_out:
        await play_hand(ana, 2)
        before = held(ana)
        await way_out()
        stage.standing_fault = None
        await ana.command("today")
        if page(ana).button("Finish yesterday's"):
            assert "still counts" in page(ana).text
            await ana.press("Finish yesterday's")
        assert held(ana) == before
    assert len(endings(stage.database)) == 5

    in_private = stage.person("Ana", person_id="7", place=OWN_CHAT)
    await in_private.command("today")
    await in_private.press("Finish yesterday's")
    assert held(in_private) == before
    assert "🔥1" in (await play_hand(in_private)).text  # within the hour's grace
    await in_private.press("Ranking")
    assert " Ana · " in page(in_private).alt
    assert rows(stage.database, "SELECT count(*) FROM daily_tries") == [(1,)]


@pytest.mark.slow
async def test_a_late_finish_is_off_the_board_and_yesterdays_try_can_be_passed_over(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await stage.advance(20 * HOUR)
    for person in (ana, bea):
        await person.command("today")
    yesterdays = held(bea)
    await stage.advance(6 * HOUR)
    late = await play_hand(ana)
    assert "Off the board" in late.text and "🔥" not in late.text
    await bea.command("today")
    assert "off the board" in page(bea).text and page(bea).button("Today's deal")
    await bea.press("Finish yesterday's")
    assert held(bea) == yesterdays
    assert "Jan 1 · off the board" in (await play_hand(bea, 2)).text
    await bea.command("today")
    await bea.press("Today's deal")
    assert held(bea) != yesterdays
    assert endings(stage.database) == {1: "played", 2: "deserted", 3: None}
    assert rows(stage.database, "SELECT * FROM daily_margins") == []


@pytest.mark.slow
async def test_forget_erases_it_all_and_gives_no_second_try_on_the_board(stage):
    zoe = stage.person("Zoe", place=OWN_CHAT, person_id="7654321")
    await zoe.command("today")
    await play_hand(zoe, 3)
    await zoe.command("forget")
    await zoe.press("Erase me")
    assert not [seen for seen in zoe.sees() if "try is kept" in seen.text]
    on_disk = b"".join(file.read_bytes() for file in stage.database.parent.glob("tute.db*"))
    assert b"Zoe" not in on_disk and b"7654321" not in on_disk
    assert "Off the board" in (await play_today(zoe)).text
    await zoe.press("Ranking")
    assert "Zoe" not in page(zoe).alt
    await stage.advance(DAY + HOUR)
    assert rows(stage.database, "SELECT 1 FROM daily_spent UNION ALL SELECT 1 FROM daily_months") == []


@pytest.mark.slow
async def test_streaks_the_month_and_one_post_a_day_where_it_is_wanted(stage):
    ana, bea = stage.person("Ana", moderator=True), stage.person("Bea")
    await play_today(ana)
    await play_today(bea, pick=-1)
    await bea.press("Ranking")
    assert page(bea).button("Daily post") is None
    assert "Only a moderator" in await bea.forge("t1:today:post:on", page(bea))
    first = dict(line.split(" · ")[:2] for line in page(bea).alt.splitlines() if "Ana" in line)
    await stage.advance(DAY - HOUR / 2)
    assert rows(stage.database, "SELECT count(computers) FROM daily_deals") == [(2,)]  # ahead of midnight
    await stage.advance(2 * HOUR)
    assert stage.ever_public() == []

    assert "first today" not in await ana.command("today")
    assert "Streak: 2 days" in (await play_hand(ana)).text
    await ana.press("Ranking")
    (second,) = (line.split(" · ")[1] for line in page(ana).alt.splitlines() if "Ana" in line)
    total = sum(int(share[:-1]) for share in (*first.values(), second))
    await ana.press("Daily post")
    await ana.press("Post in this chat")
    await ana.press("The month")
    month = page(ana).alt
    assert f"Ana · {total} · 2 days" in month and "Bea" in month

    await stage.restart(downtime=DAY)
    await stage.restart()
    (post,) = stage.ever_public()
    assert f" Ana · {second}" in post.text and "🔥 Ana · 2 days" in post.text and "Bea" not in post.text
    await bea.press("Ranking", post)
    await bea.press("The month")
    assert page(bea).alt == month  # now from the running totals
    await stage.advance(2 * DAY)
    assert stage.ever_public() == [post]
    await bea.press("Today's deal", post)
    assert "Streak: 1 day." in (await play_hand(bea)).text
    await bea.command("profile")
    assert "📅 2 daily deals" in page(bea).text and "Daily streak: 1" in page(bea).alt
    assert "Nothing played" not in page(bea).text
    await bea.press("Last matches")
    assert "1 📅 Daily deal · Jan 5 · " in page(bea).text
    await bea.press("🔎 2")
    assert "Difference 1 of" in page(bea).text


@pytest.mark.slow
async def test_the_review_shows_each_move_that_the_expert_makes_otherwise(stage):
    ana, bea = stage.person("Ana"), stage.person("Bea")
    await ana.command("today")
    assert "once it is over" in await ana.forge("t1:todaya:why:1:0", ana.hand())
    result = await play_hand(ana)
    assert "no seat" in await bea.forge(result.button("Review").id, result)
    await ana.press("Review", result)
    assert ana.reply.private and "Difference 1 of" in page(ana).text
    (dealt,), finished = await deals.still_open(stage.club.db), (await stage.club._tables.find(1)).match.hand
    expected = {}
    for hand, move in zip(playing.positions(finished), finished.moves, strict=False):
        expert = playing.move(view_of(hand, hand.turn), Level.EXPERT, dealt.seed, 0)
        if expert != move.action:
            expected[len(hand.tricks)] = {expert, move.action}
    shown, costs, reasons, chances = {}, [], [], page(ana).raw.scene.plot.percents
    for number in range(1, len(expected) + 1):
        assert f"Difference {number} of" in page(ana).text and "trick by trick" in page(ana).alt
        shown[page(ana).raw.scene.plot.step] = set(page(ana).raw.scene.rows[-1].ringed)
        costs.append(int(*re.findall(r"winning by (\d+)%", page(ana).text) or "0"))
        reasons += (line[2:] for line in page(ana).text.splitlines() if line.startswith("💡"))
        await ana.press("▶")
    assert reasons and set(reasons) <= set(REASONS.values())
    assert shown == expected and len(chances) == 21
    assert costs == sorted(costs, reverse=True) and costs[0] > costs[-1]
    await stage.restart()
    await ana.press("Review", result)
    assert page(ana).raw.scene.plot.percents == chances
    await ana.press("Full review")
    assert page(ana).raw.scene.plot.percents == chances


@pytest.mark.slow
async def test_someone_below_all_three_computers_is_fourth_of_four(stage):
    ana = stage.person("Ana")
    await ana.command("today")
    async with stage.club.db.transaction() as tx:
        await deals.note_computers(tx, 20454, {Level.EASY: 300, Level.NORMAL: 310, Level.EXPERT: 320})
    assert "you beat 0% of the field. Place 4 of 4." in (await play_hand(ana)).text
    await ana.press("Ranking")
    assert [(row.place, row.name) for row in page(ana).raw.scene.rows][::3] == [
        ("1", "Computer, expert"),
        ("4", "Ana"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("known", [True, False])
async def test_after_a_restore_whoever_may_have_seen_the_deal_plays_off_the_board(tmp_path, known):
    async with open_stage(tmp_path, keep_backups=known) as stage:
        ana, bea, cruz, dani = map(stage.person, ("Ana", "Bea", "Cruz", "Dani"))
        await play_today(dani)
        await ana.command("today")
        with (
            closing(sqlite3.connect(stage.database)) as live,
            closing(sqlite3.connect(tmp_path / "noon")) as copy,
        ):
            live.backup(copy)
            mark(copy)
        await play_hand(ana, 4)
        await bea.command("today")
        await stage.club.close()
        (tmp_path / "noon").replace(stage.database)
        await stage.start()
        results = [await play_today(person) for person in (ana, bea, cruz)]
        assert ["Off the board" in result.text for result in results] == [True, True, not known]
        await dani.command("today")
        assert "Dani" in page(dani).alt and "Ana" not in page(dani).alt
        await ana.command("profile")
        assert "Daily streak: 1" in page(ana).alt


@pytest.mark.slow
async def test_a_group_that_moves_late_keeps_both_boards_and_its_post(stage):
    old, new = Place("bare", "5", "5"), Place("bare", "6", "6")
    ana, bea = stage.person("Ana", place=old, moderator=True), stage.person("Bea", place=new)
    for person in (ana, bea):
        await play_today(person)
    for label in ("Ranking", "Daily post", "Post in this chat"):
        await ana.press(label)
    await stage.club.community_moved("bare", "5", "6")
    await stage.restart(downtime=DAY + HOUR)
    assert "Ana, Bea" in stage.public(new)[-1].text


async def test_while_the_expert_is_down_nobody_stands_in_and_the_first_player_is_told(stage, monkeypatch):
    async def down(worker, job):
        raise WorkerDown

    ana = stage.person("Ana")
    with monkeypatch.context() as patch:
        patch.setattr(Worker, "run", down)
        asking = asyncio.create_task(ana.command("today"))
        while not asking.done():
            await stage.advance(1)
    assert "still picking the deal" in page(ana).text
    await stage.advance(5)
    await ana.press("Today's deal")
    async with stage.club.db.transaction() as tx:
        await tx.write("DELETE FROM daily_answers")
    with monkeypatch.context() as patch:
        patch.setattr(Worker, "run", down)
        await play_hand(ana, 1)
        await stage.advance(20)
        assert len(records(stage.database)[1][0]["actions"]) == 1
    await stage.advance(5)
    assert len(records(stage.database)[1][0]["actions"]) > 1


async def test_forged_buttons_are_refused(stage):
    ana = stage.person("Ana", moderator=True)
    await ana.command("today")
    for forged in ("", ":x", ":day:1", ":month:1:99999999999999:0", ":post:maybe"):
        assert await ana.forge(f"t1:today{forged}", ana.hand()) == "I don't know that button."
    assert "no ranking" in await ana.forge("t1:today:day:1:3:0", ana.hand())


@pytest.mark.slow
async def test_a_try_is_erased_after_a_month_even_if_nobody_plays_again(stage):
    await play_today(stage.person("Ana"))
    await stage.advance(3 * DAY)
    for downtime, kept in ((27 * DAY, 1), (2 * DAY, 0)):
        await stage.restart(downtime=downtime)
        await stage.advance(HOUR)
        assert len(rows(stage.database, "SELECT * FROM daily_tries")) == kept
