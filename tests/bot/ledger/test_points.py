"""Points, levels, and the rules against farming."""

import pytest

from bot.model.progress import Ending
from bot.model.rooms import Room
from bot.model.terms import level_at, points_for
from engine.modes import Mode
from engine.players import Level
from tests.bot.ledger.books import DAY

FOUR = ("Ana", "Bruno", "Carla", "Dani")


def test_level_n_needs_25_n_times_n_less_one_halved():
    assert [points_for(level) for level in (1, 2, 3, 6, 10, 15)] == [0, 25, 75, 375, 1125, 2625]
    for points in range(6000):
        assert points_for(level_at(points)) <= points < points_for(level_at(points) + 1)


async def test_points_follow_the_room_and_the_number_of_players(books):
    paid = {
        Room.PASSPORT: (20, 30, 40, 5),
        Room.TOURIST: (40, 60, 80, 10),
        Room.PRIORITY: (60, 90, 120, 15),
        Room.BUSINESS: (100, 150, 200, 25),
        Room.LUXURY: (160, 240, 320, 40),
    }
    for room, (two, three, four, lost) in paid.items():
        books.clock.jump(DAY)
        for mode, expected in (
            (Mode.HABANERO, [two, lost]),
            (Mode.CLASSIC, [two, lost, two, lost]),
            (Mode.CABRON, [three, lost, lost]),
            (Mode.CABRON, [four, lost, lost, lost]),
        ):
            people = FOUR[: len(expected)]
            await books.give(*people, points=3000, days=50)
            await books.play(*people, mode=mode, room=room)
            assert [points - 3000 for points in await books.figures("points", *people)] == expected


async def test_a_leaver_earns_nothing_though_the_stand_in_won(books):
    await books.play("Ana", "Bruno", "Carla", "Dani", gone=[0])
    assert await books.figures("points", *FOUR) == [0, 5, 20, 5]
    assert await books.figures("streak", *FOUR) == [0, 0, 1, 0]


@pytest.mark.parametrize(("cards", "points"), [(0, 0), (4, 0), (5, 20)])
async def test_a_match_conceded_before_its_third_trick_pays_no_points(books, cards, points):
    table = await books.play("Ana", "Bruno", gone=[1], cards=cards)
    assert await books.figures("points", "Ana", "Bruno") == [points, 0]
    assert ("before the third trick" in await books.summary(table)) == (not points)
    assert await books.figures("rated", "Ana", "Bruno") == [1, 1]


async def test_computers_alone_pay_100_points_a_day_and_no_rating(books):
    await books.play("Ana", Level.EASY, Level.EASY, times=3)
    last = await books.play("Ana", Level.EASY, Level.EASY)
    assert await books.summary(last) == ("Ana: +10 XP\nMatches against computers pay at most 100 XP a day.")
    await books.play("Ana", Level.EASY, winners=(1,))
    assert await books.figures("points", "Ana") == [100]
    assert await books.figures("rated", "Ana") == [0]
    await books.play("Ana", "Bruno")
    books.clock.jump(DAY)
    await books.play("Ana", Level.EASY)
    assert await books.figures("points", "Ana") == [140]


async def test_two_partners_against_computers_are_against_computers_alone(books):
    await books.play("Ana", Level.EASY, "Bruno", Level.EASY, times=6)
    assert await books.figures("points", "Ana", "Bruno") == [100, 100]
    assert await books.figures("rated", "Ana", "Bruno") == [0, 0]


async def test_a_hint_costs_the_points(books):
    table = await books.play("Ana", Level.EXPERT, hinted=True)
    assert await books.summary(table) == "Ana: 0 XP\nNo XP: a hint was used."


async def test_the_same_people_earn_for_ten_matches_a_day_however_they_sit(books):
    await books.give("Ana", "Bruno", points=75)
    await books.play("Ana", "Bruno", times=5)
    await books.play("Bruno", Level.EASY, "Ana", times=5)
    before = await books.player("Ana")
    table = await books.play("Ana", "Bruno", room=Room.TOURIST)
    after = await books.player("Ana")
    assert (after.points, after.mu, after.rated, after.chips) == (before.points, before.mu, 10, 1100)
    assert "the same people" in await books.summary(table)
    await books.play("Ana", "Bruno", "Carla")
    books.clock.jump(DAY)
    await books.play("Ana", "Bruno")
    assert await books.figures("rated", "Ana") == [12]


async def test_the_end_of_a_match_tells_each_change_and_each_new_level_or_room(books):
    await books.give("Ana", points=370)
    await books.give("Bruno", points=145)
    table = await books.play("Ana", "Bruno", room=Room.TOURIST)
    assert (await books.summary(table)).splitlines() == [
        "Ana: rating 1522 (+22) · +40 XP · +100 chips · 🎉 level 6, Priority opens",
        "Bruno: rating 1478 (−22) · +10 XP · −100 chips · 🎉 level 4",
    ]


async def test_a_match_is_settled_once_however_often_it_is_asked(books):
    await books.give("Ana", "Bruno", points=75)
    table = await books.play("Ana", "Bruno", room=Room.TOURIST)
    once = await books.player("Ana"), await books.player("Bruno")
    await books.settle(table)
    await books.finish(table, ending=Ending.AGREED)
    async with books.db.transaction() as tx:
        await books.ledger.refund(tx, table.id)
    assert (await books.player("Ana"), await books.player("Bruno")) == once
