import asyncio
import json
import re
from pathlib import Path
from random import Random

import pytest

from bot.features.teaching.reviews.pages import review_page
from bot.features.teaching.reviews.rounds import milestones
from bot.language.text import plain
from bot.language.words import Languages
from bot.model.progress import Ending
from bot.runtime.thinking import NoAnswer, Thinker
from bot.tables.play import close
from bot.ui.screen import MAX_ALT, MAX_TEXT
from engine.actions import Bid, Call
from engine.cards import Card, in_order
from engine.players.teaching import Slip, SlipKind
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


async def play_a_hand(stage, people):
    while not board(stage).button("Review"):
        await move(in_turn(people))


def exported(person):
    return tuple(replay(json.loads(line)) for line in person.sees()[-1].document.splitlines())


async def hands_of(stage):
    return (await stored(stage, 1)).match.hands


@pytest.mark.slow
async def test_the_expert_finds_a_careless_players_costliest_decisions(stage):
    (ana,) = await start(stage, 1, mode="habanero")
    await play_out(stage, [ana], Random(1))
    await ana.press("Review", board(stage))
    page = ana.sees()[-1]
    played, better = re.search(r"\((\d+)%\)\nBetter: .* \((\d+)%\)", page.text).groups()
    assert int(played) < int(better)
    scene, seat = page.raw.scene, [plate.name for plate in page.raw.scene.plates].index("Ana")
    assert len(scene.plot.percents) == 21 and scene.plot.step in scene.plot.marked
    assert scene.plot.percents[-1] == 100 * (seat in result((await hands_of(stage))[0]).winners)
    assert scene.better in scene.held[seat] and scene.better != scene.played[seat]
    assert len(page.text.splitlines()) == 4  # the last says why

    await stage.restart()
    await ana.press("Review", board(stage))
    assert (ana.sees()[-1].text, ana.sees()[-1].raw.scene) == (page.text, scene)


@pytest.mark.slow
async def test_a_player_steps_through_every_trick_in_private_after_one_search(stage, asked):
    ana, bruno = await start(stage, 2, mode="classic")
    await play_out(stage, [ana, bruno])
    (hand,) = await hands_of(stage)
    public = list(stage.ever_public())
    await asyncio.gather(ana.press("Review", board(stage)), ana.press("Review", board(stage)))
    assert ana.reply.private
    faulted = len(asked[0][1][0].tricks) + 1
    assert ana.sees()[-1].text.startswith(f"Review · Trick {faulted}\n")
    assert ana.sees()[-1].text.endswith("It risks no points and no trump.")
    await ana.press("⏮")
    assert ana.sees()[-1].raw.scene.held == tuple(map(in_order, hand.deal.hands))
    for number, trick in enumerate(hand.tricks, start=1):
        page = ana.sees()[-1]
        assert page.raw.scene.title == f"Trick {number} of 10"
        assert f"Chance of winning: {5 * number - 5}% to {5 * number}%" in page.text or number == faulted
        assert "trick by trick (%): 0 5 10 15 20 25 30 35 40 45 50." in page.alt
        assert bool(FAULTED.search(page.text)) == (number == faulted)
        assert (set(page.raw.scene.played), page.raw.scene.winner) == (set(trick.cards), trick.winner)
        assert page.button("▶").enabled == (number < 10)
        await ana.press("▶", page)
    assert stage.ever_public() == public

    await bruno.press("Review", board(stage))
    anas, brunos = ({view.seat for view, _ in decisions} for decisions in asked)
    assert len(anas) == len(brunos) == 1 and anas != brunos


@pytest.mark.slow
async def test_only_a_hand_that_is_over_is_reviewed(stage, asked):
    people = ana, _ = await start(stage, 2, mode="classic", hands=2)
    for forged in ("review:1:1", "review:1:0", "step:1:1:0:n"):
        assert "once it is over" in await ana.forge(f"t1:{forged}", ana.hand())
    assert "No hand has been played" in await ana.forge("t1:export:1", ana.hand())
    await play_a_hand(stage, people)
    summed = board(stage)
    await ana.press("Next hand", summed)

    assert "once it is over" in await stage.person("Eve").forge("t1:review:1:2", summed)
    assert "once it is over" in await ana.forge("t1:step:1:2:0:h", ana.hand())
    assert "don't know" in await ana.forge("t1:step:1:1:10:n", ana.hand())
    await ana.forge("t1:export:1", ana.hand())
    assert exported(ana) == (await hands_of(stage))[:1]
    assert not asked

    await ana.press("Review", summed)
    assert ana.sees()[-1].text.startswith("Review · Hand 1 · Trick ")
    assert ana.sees()[-1].button("Hand 2") is None


@pytest.mark.slow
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
    assert "busy" not in ana.sees()[-1].text and (
        ana.sees()[-1].button("⚠️") or "Better" in ana.sees()[-1].text
    )


@pytest.mark.slow
async def test_the_review_exports_every_hand_for_its_players_and_those_who_watched(stage, asked):
    (ana,) = await start(stage, 1, mode="classic", hands=2)
    await play_out(stage, [ana])
    assert not board(stage).button("Export")
    for reader in (ana, stage.person("Eve")):
        await reader.press("Review", board(stage))
        assert "tute replay" in await reader.press("Export")
        assert exported(reader) == await hands_of(stage)

    await ana.press("Review", board(stage))
    await ana.press("⏭")
    await ana.press(f"Hand {len(await hands_of(stage)) - 1}")
    assert f"Hand {len(await hands_of(stage)) - 1} · Trick" in ana.sees()[-1].text


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "moves"), [("habanero", 7), ("habanero", 1), ("subastado", 1)])
async def test_a_hand_that_was_conceded_can_be_reviewed_and_exported(stage, mode, moves):
    people = await start(stage, 2 if mode == "habanero" else 1, mode=mode)
    await play_moves(people, moves)
    assert "once it is over" in await people[0].forge("t1:review:1:1", people[0].hand())
    await people[0].forge("t1:quit:1:sure", people[0].hand())
    for reader in (*people, stage.person("Eve", moderator=True)):
        await reader.press("Review", board(stage))
        await reader.press("Export")
        (hand,) = exported(reader)
        assert (hand,) == await hands_of(stage) and not hand.over


@pytest.mark.slow
async def test_a_hand_stays_hidden_from_someone_who_left_it_while_the_others_play_on(stage):
    ana, bruno = await start(stage, 2, mode="classic")
    await play_moves([ana, bruno], 3)
    await bruno.forge("t1:quit:1:sure", bruno.hand())
    assert "once it is over" in await bruno.forge("t1:review:1:1", board(stage))
    assert "No hand has been played" in await bruno.forge("t1:export:1", board(stage))


async def test_a_daily_deal_whose_table_closed_half_way_stays_hidden(stage, monkeypatch):
    think_less(monkeypatch)
    ana = stage.person("Ana")
    await ana.command("today")
    await play_moves([ana], 2)
    await stage.club._tables.change(1, lambda table: close(table, Ending.IDLE))
    assert "once it is over" in await ana.forge("t1:review:1:1", ana.hand())
    assert "still" in await ana.forge("t1:export:1", ana.hand())


@pytest.mark.slow
async def test_whoever_gave_up_in_the_second_hand_played_the_first_themselves(stage, asked):
    people = ana, bruno = await start(stage, 2, mode="habanero", hands=2)
    await play_a_hand(stage, people)
    await ana.press("Next hand", board(stage))
    await bruno.forge("t1:quit:1:sure", bruno.hand())
    finished, _ = await hands_of(stage)

    for person in people:
        await person.press("Review", board(stage))
        page = person.sees()[-1]
        assert page.text.startswith("Review · Hand 1 · Trick") and page.button("Hand 2") is None
        assert not any(plate.computer for plate in page.raw.scene.plates)
        await person.press("Export")
        assert exported(person) == (finished,)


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


@pytest.mark.slow
async def test_a_deal_that_others_have_yet_to_play_is_not_for_spectators(stage, monkeypatch):
    think_less(monkeypatch)
    ana, eve = stage.person("Ana"), stage.person("Eve")
    await ana.command("today")
    await play_hand(ana)
    await eve.command("rules")
    for forged in ("review:1:1", "step:1:1:3:n"):
        assert "Only those who played" in await eve.forge(f"t1:{forged}", eve.sees()[-1])


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
async def test_someone_who_left_at_the_deal_is_not_praised(stage, asked):
    ana, bruno = await start(stage, 2, mode="classic")
    await bruno.command("leave")
    await play_out(stage, [ana])
    await bruno.press("Review", board(stage))
    assert "no choice of your own" in bruno.sees()[-1].text
