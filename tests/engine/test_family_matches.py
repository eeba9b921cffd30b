"""Whole matches of the new games, and under house rules."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.hand import apply, legal_actions
from engine.match import Match
from engine.modes import Mode
from engine.result import Verdict, result
from engine.rules import Counted
from engine.state import shuffle_and_deal
from tests.rigs.positions import play, position


def finish(hand, rng):
    while legal := legal_actions(hand):
        hand = apply(hand, rng.choice(legal))
    return hand


@cache
def random_match(mode, players, hands_to_win=None, house=()):
    rng = Random(3)
    match = Match.start(mode, players, rng, hands_to_win=hands_to_win, house=house)
    while (match := match.with_hand(finish(match.hand, rng))).winners is None:
        match = match.deal_next(rng)
    return match


def in_turn(match):
    return list(zip(match.hands, match.hands[1:], strict=False))


@pytest.mark.parametrize("players", [2, 4])
def test_a_coto_is_three_games_of_a_hand_and_its_vueltas(players):
    match = random_match(Mode.GUINOTE, players)
    assert (match.hands_to_win, max(match.tally), match.rules.counted) == (3, 3, Counted.GAMES_WON)
    assert match.played == sum(match.tally[:2]) == sum(not hand.vueltas for hand in match.hands)
    assert any(hand.vueltas for hand in match.hands)
    for before, after in in_turn(match):
        assert after.deal.carried == (before.points if max(before.points) < 101 else ())
        assert not after.deal.tute


@pytest.mark.parametrize("players", [2, 4])
def test_in_guinote_the_seat_after_the_last_taker_leads(players):
    for before, after in in_turn(random_match(Mode.GUINOTE, players)):
        assert after.deal.leader == (before.tricks[-1].winner + 1) % players


def test_to_101_the_last_taker_leads_the_vueltas_and_a_winner_the_next_game():
    pairs = in_turn(random_match(Mode.CLASSIC, 4, 3, ("to_101",)))
    assert {after.vueltas for _, after in pairs} == {True, False}
    for before, after in pairs:
        takers = [t.winner for t in before.tricks if after.vueltas or t.winner in result(before).winners]
        assert after.deal.leader == takers[-1]


@pytest.mark.parametrize(
    ("mode", "players", "house"),
    [
        (Mode.BRISCA, 3, ()),
        (Mode.GUINOTE, 4, ("rotate_deal",)),
        (Mode.HABANERO, 2, ("rotate_deal", "to_101")),
        (Mode.CABRON, 3, ("rotate_deal",)),
    ],
)
def test_a_rotating_lead_moves_on_one_seat_with_every_deal(mode, players, house):
    match = random_match(mode, players, 3, house)
    first = match.hands[0].deal.leader
    assert [hand.deal.leader for hand in match.hands] == [
        (first + n) % players for n in range(len(match.hands))
    ]


def test_a_match_can_go_to_six():
    assert max(random_match(Mode.CLASSIC, 4, 6).tally) == 6


def test_the_first_hand_is_played_out_but_vueltas_end_at_101():
    first = position("""
        mode    guinote
        taken   0: 1c 3c 1e 3e 1b 3b 1o 3o 12c 12e 12b 10c
        seat 0  12o 10o 4c
        seat 1  4b 5b 6b
    """)
    assert (play(first, "40").points, play(first, "40").over) == ((139, 0), False)
    vueltas = replace(
        first, tricks=(first.tricks[0]._replace(cards=()),), deal=replace(first.deal, carried=(61, 69))
    )
    assert result(play(vueltas, "40")).winners == (0,)


def subastado(*auctions, rounds=1):
    """A match led first by seat 0, with these auctions."""
    rng = Random(0)
    match = Match.from_deal(shuffle_and_deal(Mode.SUBASTADO, 3, 0, rng), hands_to_win=rounds)
    for number, auction in enumerate(auctions):
        match = match.deal_next(rng) if number else match
        match = match.with_hand(finish(play(match.hand, auction), rng))
    return match


PASSED, LOST = "pass pass pass", "bid230 pass pass"


def test_when_all_pass_the_same_seat_speaks_first_until_the_third_deal_counts():
    match = subastado(PASSED, PASSED, LOST, PASSED, PASSED, PASSED, PASSED)
    assert [hand.deal.leader for hand in match.hands] == [0, 0, 0, 1, 1, 1, 2]
    assert (match.played, match.length, match.deals_again, match.winners) == (2, 3, True, None)
    assert not subastado(PASSED, PASSED, PASSED).deals_again


def test_a_match_in_which_all_always_pass_ends_and_is_shared():
    assert subastado(*[PASSED] * 8).winners is None
    assert subastado(*[PASSED] * 9).winners == (0, 1, 2)


def test_the_highest_total_wins_after_the_agreed_rounds():
    auctions = (LOST, "pass pass bid230", "bid225 pass pass")
    match = subastado(*auctions)
    assert {result(hand).verdict for hand in match.hands} == {Verdict.BID_FAILED}
    assert match.tally == match.standing == (-1390, 1370, 20)
    assert match.winners == (1,)
    assert subastado(*auctions, rounds=2).winners is None


def test_in_cabrero_fewer_losses_stand_higher():
    match = random_match(Mode.CABRERO, 3, 2)
    assert match.standing == tuple(-lost for lost in match.tally)
    assert min(match.standing) == -2


@pytest.mark.parametrize("players", [2, 4])
def test_two_cotos_are_counted_apart_and_the_first_side_to_two_wins(players):
    lengths = set()
    for seed in range(6):
        rng = Random(seed)
        match = Match.start(Mode.GUINOTE, players, rng, hands_to_win=2, house=["two_cotos"])
        games, cotos = [0, 0], [0, 0]
        while max(cotos) < 2:
            assert match.winners is None
            if match.hand.over:
                match = match.deal_next(rng)
                games = [0, 0] if 2 in games else games
            assert match.tally[:2] == tuple(games)
            while not match.hand.over:
                match = match.with_hand(apply(match.hand, rng.choice(legal_actions(match.hand))))
            for side in result(match.hand).winners[:1]:
                games[side] += 1
                cotos[side] += games[side] == 2
            assert (match.tally[:2], match.cotos[:2]) == (tuple(games), tuple(cotos))
        assert match.winners == tuple(range(cotos.index(2), players, 2))
        assert match.standing == match.cotos
        lengths.add(len(match.coto_scores))
    assert lengths == {2, 3}
