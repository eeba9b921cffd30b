"""A group is used under its new id before the bot hears that it has moved."""

import pytest

from bot.model.people import Place
from bot.model.rooms import Room
from bot.store import moving
from engine.players import Level
from tests.bot.ledger.books import DAY, HERE, LADDER, audit, open_books, said, standings

NEW = Place("discord", "555", "1")
FOUR = ("Ana", "Bruno", "Carla", "Dani")


async def hear_of_the_move(books):
    async with books.db.transaction() as tx:
        move = await moving.begin(tx, HERE.platform, HERE.community, NEW.community)
        await books.ledger.move(tx, move)
        await moving.finish(tx, move)


async def story(folder, *, late, new_season):
    folder.mkdir()
    async with open_books(folder) as books:
        await books.set("New season", "Begin season 2")
        await books.play("Ana", "Bruno", "Carla", "Dani", times=2)
        await books.play("Ana", Level.EASY)
        await books.command("Ana", "daily")
        if not late:
            await hear_of_the_move(books)
        books.clock.jump(DAY)
        await books.command("Ana", "daily", place=NEW)
        await books.play("Carla", "Eva", "Ana", "Bruno", place=NEW, times=3)
        await books.play("Eva", Level.EASY, place=NEW)
        await books.play("Eva", Level.EASY, place=NEW, room=Room.TOURIST, kind=LADDER)
        if new_season:
            await books.set("New season", "Begin season", place=NEW)
            await books.play("Bruno", "Ana", place=NEW)
        if late:
            await hear_of_the_move(books)
        ana, card = await books.player("Ana", NEW), await books.command("Ana", "profile", place=NEW)
        assert (ana.chips, card.page.scene.ratings[0]) == (1400, 1500)
        assert f"Ana · {round(ana.mu)}" in said(await books.command("Ana", "top", place=NEW))
        return (await books.community(NEW)).season, standings(books.path, estimates=False)


@pytest.mark.parametrize("new_season", [False, True])
async def test_the_standings_are_those_of_a_move_that_was_heard_of_in_time(tmp_path, new_season):
    late = await story(tmp_path / "late", late=True, new_season=new_season)
    assert late == await story(tmp_path / "in time", late=False, new_season=new_season)


async def test_stakes_that_lie_under_either_id_are_paid_to_the_one_player(books):
    for place in (HERE, NEW):
        await books.give("Ana", "Bruno", points=75, place=place)
    tables = [await books.start("Ana", "Bruno", room=Room.TOURIST, place=place) for place in (HERE, NEW)]
    await hear_of_the_move(books)
    assert audit(books.path) == 400
    for table in tables:
        await books.finish(table, community=tables[0].community)
    assert [(await books.player(name, NEW)).chips for name in FOUR[:2]] == [1200, 800]
