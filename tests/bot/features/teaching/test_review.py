import asyncio
import json
import re
from pathlib import Path
from random import Random

import pytest

from bot.features.teaching.retrace import milestones
from bot.features.teaching.review_pages import review_page
from bot.language.text import plain
from bot.language.words import Languages
from bot.runtime.recall import Recall
from bot.runtime.thinking import NoAnswer, Thinker
from bot.ui.screen import MAX_ALT, MAX_TEXT
from engine.actions import Bid, Call
from engine.cards import Card, in_order
from engine.players.teaching import Slip, SlipKind, Why
from engine.record import replay
from engine.result import result
from tests.phone.review import review_of
from tests.rigs.dealing import play_hand, think_less
from tests.rigs.play import board, in_turn, move, play_moves, play_out, start
from tests.rigs.stage import shared_painter
from tests.rigs.watching import stored

FAULTED = re.compile(r"You played .+ \(25%\)\nBetter: .+ \(60%\)")
WORKED = [
    json.loads(line)
    for name in ("hands", "family")
    for line in (Path(__file__).parents[3] / f"data/{name}.jsonl").read_text().splitlines()
]


@pytest.fixture
def asked(monkeypatch):
    """Stands in for the search: it faults the first decision. Lists the decisions of each search."""
    searches = []

    async def costliest(self, decisions):
        searches.append(decisions)
        view, played = decisions[0]
        better = next(action for action in view.legal if action != played)
        return (
            Slip(len(view.moves), len(view.tricks), played, better, 0.25, 0.6, SlipKind.LEAD, Why.CHEAP_LEAD),
        )

    async def chances(self, views):
        return tuple(len(view.tricks) / 20 for view in views)

    monkeypatch.setattr(Thinker, "costliest", costliest)
    monkeypatch.setattr(Thinker, "chances", chances)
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
    await ana.press("⚠️")
    page = ana.sees()[-1]
    played, better = re.search(r"\((\d+)%\)\nBetter: .* \((\d+)%\)", page.text).groups()
    assert int(played) < int(better)
    scene, seat = page.raw.scene, [plate.name for plate in page.raw.scene.plates].index("Ana")
    assert len(scene.plot.percents) == 21 and scene.plot.step in scene.plot.marked
    assert scene.plot.percents[-1] == 100 * (seat in result((await hands_of(stage))[0]).winners)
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
        assert page.raw.scene.title == f"Trick {number} of 10"
        assert f"Chance of winning: {5 * number - 5}% to {5 * number}%" in page.text
        assert "trick by trick (%): 0 5 10 15 20 25 30 35 40 45 50." in page.alt
        assert bool(FAULTED.search(page.text)) == (number == len(asked[0][0][0].tricks) + 1)
        assert (set(page.raw.scene.played), page.raw.scene.winner) == (set(trick.cards), trick.winner)
        assert page.button("▶").enabled == (number < 10)
        await ana.press("▶", page)
    assert stage.ever_public() == public

    await bruno.press("Review", board(stage))
    anas, brunos = ({view.seat for view, _ in decisions} for decisions in asked)
    assert len(anas) == len(brunos) == 1 and anas != brunos


async def test_only_a_hand_that_is_over_is_reviewed(stage, asked):
    people = ana, _ = await start(stage, 2, mode="classic", hands=2)
    for forged in ("review:1:1", "review:1:0", "step:1:1:0:n"):
        assert "once it is over" in await ana.forge(f"t1:{forged}", ana.hand())
    await play_a_hand(stage, people)
    summed = board(stage)
    await ana.press("Next hand", summed)

    assert "once it is over" in await stage.person("Eve").forge("t1:review:1:2", summed)
    assert "once it is over" in await ana.forge("t1:step:1:2:0:h", ana.hand())
    assert "don't know" in await ana.forge("t1:step:1:1:10:n", ana.hand())
    assert "Only a match that has been played" in await ana.forge("t1:export:1", ana.hand())
    assert not asked

    await ana.press("Review", summed)
    assert ana.sees()[-1].text.startswith("Review · Hand 1 · Trick 1\n")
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
    assert ana.sees()[-1].button("⚠️")


async def test_export_gives_its_players_every_hand_of_the_match(stage, asked):
    (ana,) = await start(stage, 1, mode="classic", hands=2)
    await play_out(stage, [ana])
    assert "Only those who played" in await stage.person("Eve").press("Export", board(stage))
    assert "tute replay" in await ana.press("Export", board(stage))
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


async def test_a_spectator_reviews_a_finished_hand_and_follows_its_winner(stage, asked):
    (ana,) = await start(stage, 1, mode="brisca")
    await play_out(stage, [ana])
    eve = stage.person("Eve")
    await eve.press("Review", board(stage))
    await eve.press("⏭")
    page, (hand,) = eve.sees()[-1], await hands_of(stage)
    winner = page.raw.scene.plates[result(hand).winners[0]].name
    assert page.private and page.raw.scene.plot.label == f"Chance of winning: {winner}"
    assert set(page.raw.scene.played) == set(hand.tricks[-1].cards)
    assert not asked and "you" not in page.text.lower()


async def test_a_deal_that_others_have_yet_to_play_is_not_for_spectators(stage, monkeypatch):
    think_less(monkeypatch)
    ana, eve = stage.person("Ana"), stage.person("Eve")
    await ana.command("today")
    await play_hand(ana)
    await eve.command("rules")
    for forged in ("review:1:1", "step:1:1:3:n"):
        assert "Only those who played" in await eve.forge(f"t1:{forged}", eve.sees()[-1])


def test_the_worked_hands_of_every_game_make_pages():
    w, cut_short = Languages()["fr"], []
    for hand in (hand for hand in map(replay, WORKED[::5]) if hand.over and hand.tricks):
        review = review_of(hand)
        played = review.rounds
        assert sum((shown.moves for shown in played), ()) == hand.moves
        assert len(milestones(hand, 0)) == len(played) + 1
        for shown in played:
            assert all(m.action in shown.held[m.seat] for m in shown.moves if isinstance(m.action, Card))
        for step in (0, len(played) - 1):
            page = review_page(w, review, step)
            assert len(plain(page.text)) <= MAX_TEXT and len(page.alt) <= MAX_ALT
        if not isinstance(hand.moves[-1].action, Card):
            assert page.scene.winner is None and page.scene.calls[hand.moves[-1].seat]
            cut_short.append(page.scene)
    assert shared_painter().paint(cut_short[0]).startswith(b"\x89PNG")


def test_an_auction_has_a_page_of_its_own_where_a_bid_is_judged():
    hand = next(h for h in map(replay, WORKED) if h.over and h.auction and h.tricks)
    lead = hand.tricks[0].cards[0]
    slips = (
        Slip(0, 0, Call.PASS, Bid(85), 0.25, 0.6, SlipKind.BID, None),
        Slip(4, 0, lead, lead, 0.3, 0.4, SlipKind.LEAD, None),
    )
    review = review_of(hand)._replace(slips=slips)
    auction, first = (review_page(Languages()["en"], review, step) for step in (0, 1))
    assert "You chose Pass (25%)\nBetter: 85 (60%)" in plain(auction.text) and "(30%)" in plain(first.text)
    assert (auction.scene.title, first.scene.title) == ("Auction", "Trick 1 of 12")
    assert auction.scene.calls[hand.soloist].startswith(f"{hand.auction.highest}, ")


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


async def test_someone_who_left_at_the_deal_is_not_praised(stage, asked):
    ana, bruno = await start(stage, 2, mode="classic")
    await bruno.command("leave")
    await play_out(stage, [ana])
    await bruno.press("Review", board(stage))
    assert "no choice of your own" in bruno.sees()[-1].text
