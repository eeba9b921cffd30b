"""A voided result leaves the standings as if the match had not been played."""

from random import Random

import pytest

from bot.language.words import Refused
from bot.ledger import winnings
from bot.ledger.voiding import void
from bot.model.rooms import Room
from engine.modes import Mode
from engine.players import Level
from tests.bot.ledger.books import DAY, LADDER, audit, id_of, said, standings

FOUR = ("Ana", "Bruno", "Carla", "Dani")


async def take_back(books, table):
    async with books.db.transaction() as tx:
        return await void(tx, table.id, books.clock.now())


@pytest.mark.parametrize("earlier", [0, 4])
@pytest.mark.parametrize(
    ("who", "how"),
    [
        (FOUR[:2], {}),
        (FOUR[:2], {"gone": [0], "cards": 9}),
        (FOUR, {"winners": (1, 3)}),
        (FOUR, {"gone": [2]}),
        (FOUR, {"mode": Mode.CABRON, "gone": [0], "cards": 3}),
        (("Ana", Level.EASY), {"kind": LADDER}),
        (("Ana", Level.EASY), {"kind": LADDER, "winners": (1,)}),
    ],
)
async def test_every_figure_and_board_goes_back(books, who, how, earlier):
    await books.give(*FOUR, points=75)
    await books.play(*FOUR, room=Room.TOURIST, times=earlier)
    before = standings(books.path)
    table = await books.play(*who, room=Room.TOURIST, **how)
    assert standings(books.path) != before
    assert (await take_back(books, table)).short == 0
    assert standings(books.path) == before
    assert await books.summary(table) == "A moderator has voided this result."
    await books.settle(table)
    with pytest.raises(Refused, match="no result"):
        await take_back(books, table)
    assert standings(books.path) == before


async def test_an_earlier_match_is_taken_out_of_the_streak_the_plot_and_the_boards(books):
    await books.play("Ana", "Bruno", times=2)
    lost = await books.play("Bruno", "Ana")
    books.clock.jump(9 * DAY)
    await books.play("Ana", "Bruno", times=2)
    await take_back(books, lost)
    ana, card = await books.player("Ana"), await books.command("Ana", "profile")
    assert (ana.streak, ana.best_streak, ana.rated, ana.points) == (4, 4, 4, 80)
    ratings = card.page.scene.ratings
    assert (ratings[0], ratings[-1]) == (1500, round(ana.mu)) and list(ratings) == sorted(set(ratings))
    assert f"– Ana · {round(ana.mu)} · provisional" in said(await books.command("Ana", "top"))


async def test_chips_that_the_winner_has_lost_since_are_not_made_anew(books):
    await books.give("Ana", "Bruno", "Carla", points=375)
    first = await books.play("Ana", "Bruno", room=Room.PRIORITY)
    await books.play("Carla", "Ana", room=Room.PRIORITY, times=2)
    await books.play("Carla", "Ana", room=Room.TOURIST, times=3)
    assert (await take_back(books, first)).short == 300
    assert await books.figures("chips", "Ana", "Bruno", "Carla") == [0, 700, 2300]


async def test_the_bank_stands_for_a_winner_who_was_forgotten(books):
    await books.give("Ana", "Bruno", points=75)
    table = await books.play("Ana", "Bruno", room=Room.TOURIST)
    await books.forget(id_of("Ana"))
    await take_back(books, table)
    assert await books.figures("chips", "Bruno") == [1000]


@pytest.mark.parametrize("seed", range(3))
async def test_voiding_everything_in_any_order_leaves_everyone_where_they_began(books, seed):
    rng, tables = Random(seed), []
    await books.give(*FOUR, points=75, days=20)
    before = standings(books.path)
    for _ in range(12):
        who = rng.sample(FOUR, rng.choice((2, 3, 4)))
        tables.append(await books.play(*who, room=Room.TOURIST, gone=rng.choice(([], [0], [1]))))
        books.clock.jump(rng.choice((0, DAY)))
    for table in rng.sample(tables, len(tables)):
        await take_back(books, table)
        assert audit(books.path) == 0
    assert standings(books.path) == before


async def test_a_pot_won_away_from_a_table_is_on_the_boards_of_chips_won(books):
    await books.give("Olga", "Ana")
    olga, ana = await books.player("Olga"), await books.player("Ana")
    async with books.db.transaction() as tx:
        await winnings.record(tx, olga.community, {olga.id: 300, ana.id: -100}, books.clock.now())
    for period in ("today", "week", "month"):
        page = await books.command("Olga", "top", {"by": "chips", "period": period})
        assert "🥇 Olga · +300 👈\n🥈 Ana · −100" in said(page)
