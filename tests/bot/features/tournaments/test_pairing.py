"""Brackets, Swiss rounds and the draw, as values."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.features.tournaments import results, rounds, signup
from bot.features.tournaments.model import NOBODY, Decision, Format, Out, Pairing
from bot.features.tournaments.standings import standings
from bot.language.words import Refused
from engine.modes import Mode
from tests.rigs.sittings import played_on, sitting
from tests.rigs.tournaments import made_up, played


@pytest.mark.parametrize("count", [3, 4, 5, 6, 7, 8, 9, 17, 33, 63, 64])
def test_a_bracket_has_its_byes_in_the_first_round_and_one_team_unbeaten(count):
    t = played(made_up(count))
    byes = [pairing for pairing in t.pairings if pairing.decision is Decision.BYE]
    assert {pairing.round for pairing in byes} <= {1}
    assert len(byes) == 2**t.rounds - count < count
    assert abs(2 * sum(pairing.slot < 2**t.rounds // 4 for pairing in byes) - len(byes)) <= 1  # in each half
    assert len(t.pairings) - len(byes) == count - 1
    assert t.contenders == (t.champion,)


def test_everyone_is_as_likely_to_get_a_bye():
    t = made_up(3)
    lucky = Counter(signup.start(t, Random(seed), signup.Permits()).teams[1][0].id for seed in range(300))
    assert len(lucky) == 3 and min(lucky.values()) > 75


@pytest.mark.parametrize("count", [3, 4, 5, 6, 7, 9, 16, 17, 33])
def test_swiss_repeats_no_pairing_and_no_bye(count):
    for seed in range(4 if count < 10 else 1):
        t = played(made_up(count, Format.SWISS), seed=seed)
        assert len({frozenset(pairing.teams) for pairing in t.pairings}) == len(t.pairings)
        for number in range(1, t.rounds + 1):
            met = [
                team for pairing in t.pairings if pairing.round == number for team in pairing.teams if team
            ]
            assert sorted(met) == list(t.teams)
        wins = Counter(pairing.winner for pairing in t.pairings)
        assert wins[t.champion] == max(wins.values())


def test_in_swiss_equal_scores_meet_and_the_last_gets_the_bye():
    t = played(made_up(7, Format.SWISS), 3)
    wins = Counter(pairing.winner for pairing in t.pairings if pairing.round == 1)
    *matches, bye = (pairing for pairing in t.pairings if pairing.round == 2)
    assert all(wins[pairing.home] == wins[pairing.away] for pairing in matches)
    before = replace(t, pairings=t.pairings[:4])
    assert bye.teams == (standings(before)[-1].team, NOBODY)


def test_swiss_repeats_a_pairing_when_no_other_is_left():
    t = played(made_up(4, Format.SWISS), 0)
    first, second = t.pairings
    for team in second.teams:
        t = rounds.take_out(t, t.teams[team][0], Out.WITHDREW)
    t = played(t)
    assert [set(pairing.teams) for pairing in t.pairings[2:]] == [set(first.teams)] * 2
    assert t.champion in first.teams


def test_ties_go_by_opponents_wins_then_points_then_the_draw():
    def order(*results):
        pairings = (
            Pairing(1, n, a, b, None, False, Decision.PLAYED, a, by) for n, (a, b, by) in enumerate(results)
        )
        t = replace(played(made_up(4, Format.SWISS), 0), pairings=tuple(pairings))
        return [row.team for row in standings(t)]

    assert order((2, 1, 10), (4, 3, 10)) == [2, 4, 1, 3]
    assert order((2, 1, 10), (4, 3, 50)) == [4, 2, 1, 3]
    assert order((2, 1, 90), (4, 3, 2), (3, 1, 2))[:3] == [4, 3, 2]


def test_pairs_that_chose_each_other_stay_together_and_the_last_odd_one_is_left_out():
    t = made_up(7, mode=Mode.CLASSIC, stake=100)
    for wisher, wished in ((7, 1), (1, 7), (2, 1)):
        t = signup.wish(t, t.entrant_numbered(wisher), wished)
    for seed in range(5):
        drawn = signup.start(t, Random(seed), signup.Permits())
        assert [1, 7] in [[entrant.id for entrant in team] for team in drawn.teams.values()]
        assert (drawn.entrant_numbered(6).out, drawn.pot) == (Out.NO_PARTNER, 600)


def test_it_takes_from_3_to_64():
    with pytest.raises(Refused, match="It takes"):
        signup.start(made_up(5, mode=Mode.CLASSIC), Random(), signup.Permits())
    with pytest.raises(Refused, match="full"):
        made_up(65)


def test_the_points_that_vueltas_carry_over_count_once():
    rng = Random(0)
    games = (list(played_on(sitting(Mode.GUINOTE, 2, rng, hands=1), rng))[-1] for _ in range(50))
    table = next(table for table in games if table.match.hand.deal.carried)
    t = played(made_up(4, Format.SWISS), 0)
    t = results.record(t.with_pairings(replace(t.pairings[0], table=table.id)), table)
    home, away = table.match.hand.points
    assert t.pairings[0].margin == home - away


def with_results(format, *results):
    pairings = (Pairing(1, n, a, b, None, False, how, a, by) for n, (a, b, how, by) in enumerate(results))
    return replace(played(made_up(4, format), 0), pairings=tuple(pairings))


@pytest.mark.parametrize("how", [Decision.CONCEDED, Decision.NO_SHOW, Decision.WALKOVER])
def test_giving_a_match_up_never_ranks_above_losing_it_by_every_point(how):
    t = with_results(
        Format.SWISS, (3, 1, how, -30 * (how is Decision.CONCEDED)), (4, 2, Decision.PLAYED, 118)
    )
    assert [(row.team, row.wins, row.margin) for row in standings(t)] == [
        (4, 1, 118),
        (3, 1, 0),
        (2, 0, -118),
        (1, 0, -120),
    ]


@pytest.mark.parametrize("count", [3, 4, 5, 8, 19, 20])
def test_in_a_league_everyone_meets_everyone_once_and_nobody_plays_twice_in_a_round(count):
    t = played(made_up(count, Format.LEAGUE))
    assert len({frozenset(p.teams) for p in t.pairings}) == len(t.pairings) == count * (count - 1) // 2
    assert max(Counter((p.round, team) for p in t.pairings for team in p.teams).values()) == 1
    assert t.round == t.rounds == count - 1 + count % 2 and t.champion == standings(t)[0].team


def test_a_leagues_tie_goes_first_to_whoever_won_between_them():
    won = Decision.PLAYED
    t = with_results(Format.LEAGUE, (2, 1, won, 2), (1, 3, won, 90), (1, 4, won, 90), (2, 3, won, 2))
    assert [row.team for row in standings(t)][:2] == [2, 1]


@pytest.mark.parametrize(("count", "wanted", "rounds_played"), [(8, 5, 5), (8, 2, 2), (4, 9, 3), (5, 9, 5)])
def test_swiss_has_the_rounds_that_were_asked_for_unless_all_have_met(count, wanted, rounds_played):
    assert played(replace(made_up(count, Format.SWISS), swiss_rounds=wanted)).round == rounds_played
