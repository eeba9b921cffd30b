import asyncio
import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from bot.language.text import plain
from bot.language.words import Languages
from bot.model.options import Options
from bot.model.people import PersonId
from bot.model.table import Seat, Table
from bot.runtime.thinking import NoAnswer, Thinker
from bot.tables.viewing import table_view
from bot.teaching.recall import Recall
from bot.teaching.retrace import rounds
from bot.teaching.review import review_page
from bot.ui.screen import MAX_ALT, MAX_TEXT
from engine.cards import Card, in_order
from engine.match import Match
from engine.players.teaching import Slip
from engine.record import replay
from tests.rigs.play import board, in_turn, move, play_moves, play_out, start
from tests.rigs.stage import shared_painter
from tests.rigs.watching import stored

FAULTED = re.compile(r"Trick \d+: you played .+ \(25%\); better .+ \(60%\)")
WORKED = (Path(__file__).parents[2] / "data/hands.jsonl").read_text().splitlines()


@pytest.fixture
def asked(monkeypatch):
    """Stands in for the search: it faults the first decision. Lists the decisions of each search."""
    searches = []

    async def costliest(self, decisions):
        searches.append(decisions)
        view, played = decisions[0]
        better = next(action for action in view.legal if action != played)
        return (Slip(len(view.tricks), played, better, 0.25, 0.6),)

    monkeypatch.setattr(Thinker, "costliest", costliest)
    return searches


async def play_a_hand(stage, people):
    while not board(stage).button("Review"):
        await move(in_turn(people))


async def hands_of(stage):
    return (await stored(stage, 1)).match.hands


async def test_the_expert_finds_a_careless_players_costliest_decisions(stage):
    (ana,) = await start(stage, 1, mode="habanero")
    await play_out(stage, [ana], Random(1))
    await ana.press("Review", board(stage))
    page = ana.sees()[-1]
    chances = re.findall(r"\((\d+)%\); better .* \((\d+)%\)", page.text)
    assert chances and all(int(played) < int(better) for played, better in chances)

    await ana.press("⚠️", page)
    page = ana.sees()[-1]
    scene, seat = page.raw.scene, [plate.name for plate in page.raw.scene.plates].index("Ana")
    assert "👉" in page.text
    assert scene.better in scene.held[seat] and scene.better != scene.played[seat]


async def test_a_player_steps_through_every_trick_in_private_after_one_search(stage, asked):
    ana, bruno = await start(stage, 2, mode="classic")
    await play_out(stage, [ana, bruno])
    (hand,) = await hands_of(stage)
    public = list(stage.ever_public())
    await asyncio.gather(ana.press("Review", board(stage)), ana.press("Review", board(stage)))
    assert ana.reply.private
    assert ana.sees()[-1].raw.scene.held == tuple(map(in_order, hand.deal.hands))
    for number, trick in enumerate(hand.tricks, start=1):
        page = ana.sees()[-1]
        assert f"Trick {number} of 10" in page.text and FAULTED.search(page.text)
        assert (set(page.raw.scene.played), page.raw.scene.winner) == (set(trick.cards), trick.winner)
        assert page.button("▶").enabled == (number < 10)
        await ana.press("▶", page)
    assert stage.ever_public() == public

    await bruno.press("Review", board(stage))
    anas, brunos = ({view.seat for view, _ in decisions} for decisions in asked)
    assert len(anas) == len(brunos) == 1 and anas != brunos


async def test_only_a_hand_that_is_over_is_reviewed_and_only_for_its_players(stage, asked):
    people = ana, _ = await start(stage, 2, mode="classic", hands=2)
    for forged in ("review:1:1", "review:1:0", "step:1:1:0:n"):
        assert "once it is over" in await ana.forge(f"t1:{forged}", ana.hand())
    await play_a_hand(stage, people)
    summed = board(stage)
    await ana.press("Next hand", summed)

    assert "Only those who played" in await stage.person("Eve").press("Review", summed)
    assert "once it is over" in await ana.forge("t1:step:1:2:0:h", ana.hand())
    assert "don't know" in await ana.forge("t1:step:1:1:10:n", ana.hand())
    assert "Only a match that has been played" in await ana.forge("t1:export:1", ana.hand())
    assert not asked

    await ana.press("Review", summed)
    assert ana.sees()[-1].text.startswith("Review · Hand 1 · Trick 1 of 10")
    assert ana.sees()[-1].button("Hand 2") is None


async def test_when_the_expert_is_busy_the_tricks_still_show(stage, asked, monkeypatch):
    async def busy(self, decisions):
        raise NoAnswer

    (ana,) = await start(stage, 1, mode="classic")
    await play_out(stage, [ana])
    with monkeypatch.context() as patch:
        patch.setattr(Thinker, "costliest", busy)
        await ana.press("Review", board(stage))
    assert "busy" in ana.sees()[-1].text and ana.sees()[-1].picture
    await ana.press("▶")
    assert FAULTED.search(ana.sees()[-1].text)


async def test_export_gives_its_players_every_hand_of_the_match(stage, asked):
    (ana,) = await start(stage, 1, mode="classic", hands=2)
    await play_out(stage, [ana])
    assert "Only those who played" in await stage.person("Eve").press("Export", board(stage))
    assert "record of the match" in await ana.press("Export", board(stage))
    records = ana.sees()[-1].document.splitlines()
    assert tuple(replay(json.loads(line)) for line in records) == await hands_of(stage)

    await ana.press("Review", board(stage))
    await ana.press("Hand 1")
    assert "Hand 1 · Trick 1" in ana.sees()[-1].text


async def test_a_hand_that_was_broken_off_stays_hidden(stage):
    ana, bruno = await start(stage, 2, mode="habanero")
    await bruno.command("leave")
    assert "once it is over" in await ana.forge("t1:review:1:1", board(stage))
    assert "Only a match that has been played" in await ana.forge("t1:export:1", board(stage))


async def test_after_a_concession_the_finished_hands_can_be_reviewed_and_exported(stage, asked):
    people = ana, bruno = await start(stage, 2, mode="habanero", hands=2)
    await play_a_hand(stage, people)
    await ana.press("Next hand", board(stage))
    await bruno.command("leave")
    finished, broken_off = await hands_of(stage)
    assert finished.over and not broken_off.over

    for person in people:
        await person.press("Export", board(stage))
        assert [replay(json.loads(line)) for line in person.sees()[-1].document.splitlines()] == [finished]
        await person.press("Review", board(stage))
        page = person.sees()[-1]
        assert page.text.startswith("Review · Hand 1 · Trick 1") and page.button("Hand 2") is None
    assert "once it is over" in await ana.forge("t1:review:1:2", board(stage))


def test_every_trick_of_the_worked_hands_makes_a_page_that_fits():
    w, cut_short = Languages()["fr"], []
    for hand in (replay(json.loads(line)) for line in WORKED):
        seats = tuple(Seat(PersonId("bare", str(seat)), "W" * 64) for seat in range(hand.players))
        options = replace(Options(), mode=hand.mode, players=hand.players, hands=3)
        table = table_view(Table(1, 1, options, seats, match=Match(3, (hand,))), seats[0].person)
        played = rounds(hand)
        assert sum((shown.moves for shown in played), ()) == hand.moves
        for shown in played:
            assert all(m.action in shown.held[m.seat] for m in shown.moves if isinstance(m.action, Card))
        slips = [Slip(0, hand.moves[0].action, hand.moves[1].action, 0.1, 1.0)] * 3
        for trick in (0, 1, len(played) - 1):
            page = review_page(w, table, 1, played, trick, slips)
            assert len(plain(page.text)) <= MAX_TEXT and len(page.alt) <= MAX_ALT
        if hand.tute_caller is not None:
            assert page.scene.winner is None and "Tute" in plain(page.text)
            cut_short.append(page.scene)
    assert shared_painter().paint(cut_short[0]).startswith(b"\x89PNG")


async def test_the_answer_used_longest_ago_is_forgotten_first():
    recall, searched = Recall(most=2), []

    async def search(key):
        searched.append(key)
        return key.upper()

    assert [await recall.of(key, lambda key=key: search(key)) for key in "abacab"] == list("ABACAB")
    assert searched == list("abcb")


async def test_nobody_is_judged_on_what_the_computer_played_for_them(stage, asked):
    people = ana, _ = await start(stage, 2, mode="habanero", hands=2)
    await play_a_hand(stage, people)
    await ana.press("Next hand", board(stage))
    own, misses = [], 0
    while not board(stage).button("Review"):
        player = in_turn(people)
        if player is ana and len(own) == 2 and misses < 2:
            misses += 1
            await stage.advance(91)
        elif misses == 2:  # her seat is the computer's now, until Bruno has played two more cards
            await play_moves(people, 2)
            misses += 1
            await ana.press("My hand", board(stage))
        else:
            if player is ana and len((view := ana.hand().raw.scene.view).legal) > 1:
                own.append(view)
            await move(player)
    await stage.restart()
    await ana.press("Review", board(stage))
    assert misses == 3
    assert [view for view, _ in asked[0]] == own


async def test_someone_who_left_at_the_deal_is_not_praised(stage):
    ana, bruno = await start(stage, 2, mode="classic")
    await bruno.command("leave")
    await play_out(stage, [ana])
    await bruno.press("Review", board(stage))
    assert "no choice of your own" in bruno.sees()[-1].text
