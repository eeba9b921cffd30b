from random import Random
from statistics import correlation

from bot.ledger.ratings import NEWCOMER, Skill, rate
from bot.model.options import Options
from bot.model.people import PersonId
from bot.model.progress import Ending, Presence
from bot.model.table import Seat, Table
from bot.tables.outcome import places
from engine.modes import Mode
from engine.players import Level
from tests.bot.ledger.books import match_where, won_by


def table_of(match, *, gone=(), computers=None):
    seats = tuple(
        Seat(level=computers[n])
        if computers and n in computers
        else Seat(PersonId("web", str(n)), presence=Presence.LEFT if n in gone else Presence.HERE)
        for n in range(match.hand.players)
    )
    options = Options(match.hand.mode, len(seats))
    return Table(1, 1, options, seats, match=match, ending=Ending.PLAYED)


def changes(table, **mus):
    people = [n for n, seat in enumerate(table.seats) if seat.person]
    before = {n: Skill(mus.get(f"seat{n}", NEWCOMER.mu), NEWCOMER.sigma) for n in people}
    return [round(skill.mu - before[n].mu) for n, skill in rate(table, places(table), before).items()]


def test_partners_rise_and_fall_together():
    a, b, c, d = changes(table_of(won_by(Mode.CLASSIC, 4, (1, 3))))
    assert b == d == -a == -c > 0


def test_a_table_of_four_is_rated_by_place():
    match = match_where(Mode.CABRON, 4, lambda m: m.hand.tute_caller is None and len(set(m.hand.points)) == 4)
    by_points = [
        change for _, change in sorted(zip(match.hand.points, changes(table_of(match)), strict=True))
    ]
    assert by_points == sorted(set(by_points)) and by_points[0] < 0 < by_points[-1]


def test_a_leaver_loses_rating_while_the_partner_who_stayed_gains():
    leaver, rival, partner, _ = changes(table_of(won_by(Mode.CLASSIC, 4, (0, 2)), gone=[0]))
    assert leaver == rival < 0 < partner


def test_leaving_costs_even_the_weakest_when_the_strongest_leaves_too():
    assert changes(table_of(won_by(Mode.CABRON, 3, (1,)), gone=[1, 2]), seat1=1000, seat2=2000)[1] < 0


def test_a_shared_win_in_cabrero_costs_the_favourite_nothing():
    assert changes(table_of(won_by(Mode.CABRERO, 3, (0, 1))), seat0=2000)[0] == 0


def test_beating_a_better_computer_earns_more():
    match = won_by(Mode.CLASSIC, 4, (0, 2))
    gains = [changes(table_of(match, computers={3: level}))[0] for level in Level]
    assert gains == sorted(set(gains))


def test_ratings_find_out_who_plays_better():
    rng = Random(5)
    true = [1300 + 40 * n for n in range(11)]
    skills = [NEWCOMER] * len(true)
    table = table_of(won_by(Mode.HABANERO, 2, (0,)))
    for _ in range(500):
        a, b = rng.sample(range(len(true)), 2)
        if rng.random() > 1 / (1 + 10 ** ((true[b] - true[a]) / 400)):
            a, b = b, a
        skills[a], skills[b] = rate(table, places(table), {0: skills[a], 1: skills[b]}).values()
    assert correlation(true, [skill.mu for skill in skills]) > 0.9
