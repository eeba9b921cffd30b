"""Forgetting a person, and the walls between communities."""

import pytest

from bot.ledger.periods import Period
from bot.ledger.store.boards import Measure
from bot.model.people import PersonId, Place
from bot.model.rooms import Room
from bot.model.table import OPEN_CLUB
from bot.store import communities
from tests.bot.ledger.books import HERE, notice, said

SAME_PLATFORM = Place("discord", "200", "1")
SAME_IDS = Place("telegram", HERE.community, HERE.channel)


async def everything_seen(books, who, place):
    boards = [{"by": str(by), "period": str(period)} for by in Measure for period in Period]
    pages = [await books.command(who, "top", options, place=place) for options in boards]
    return [*pages, await books.command(who, "profile", place=place)]


async def results(books, who):
    card = await books.command(who, "profile")
    return said(card) + said(await books.press(who, "Last matches", card))


async def test_forget_asks_once_and_only_the_asker_can_answer(books):
    await books.play("Ana", "Bruno")
    question = await books.command("Ana", "forget")
    for label in ("Erase me", "Keep my record"):
        assert notice(await books.press("Bruno", label, question)) == "That question is for someone else."
    assert said(await books.press("Ana", "Keep my record", question)) == "Nothing was erased."
    books.clock.jump(3600)
    assert "too old" in notice(await books.press("Ana", "Erase me", question))
    assert await books.player("Ana") and await books.player("Bruno")
    assert "Erased" in said(await books.press("Ana", "Erase me", await books.command("Ana", "forget")))
    assert await books.player("Ana") is None and await books.player("Bruno")


async def test_forget_covers_the_platform_and_leaves_the_others_whole(books):
    for place in (HERE, SAME_PLATFORM, SAME_IDS):
        await books.play("Bruno", "Ana", "Carla", "Dani", place=place)
    await books.set("New season", "Begin season 2")
    before = await results(books, "Bruno")
    abroad = await everything_seen(books, "Ana", SAME_IDS)
    await books.forget(PersonId("discord", "ana"))
    assert "Ana" in before and await results(books, "Bruno") == before.replace("Ana", "Someone")
    for place in (HERE, SAME_PLATFORM):
        assert "Ana" not in repr(await everything_seen(books, "Dani", place))
    assert "Ana" not in said(
        await books.page("Dani", "top", "Other boards", "‹ Season 1", options={"by": "rating"})
    )
    assert await everything_seen(books, "Ana", SAME_IDS) == abroad


@pytest.mark.slow
async def test_nothing_crosses_between_communities_or_platforms_with_equal_ids(books):
    others = (SAME_PLATFORM, SAME_IDS)
    for place in others:
        await books.play("Bruno", "Ana", place=place)
    before = [await everything_seen(books, "Ana", place) for place in others]
    await books.give("Ana", "Bruno", points=75)
    await books.play("Ana", "Bruno", room=Room.TOURIST, times=10)
    await books.command("Ana", "daily")
    await books.set("New season", "Begin season 2")
    await books.set("Chips", "Switched off")
    assert [await everything_seen(books, "Ana", place) for place in others] == before
    for place in others:
        assert "+20 XP" in await books.summary(await books.play("Ana", "Bruno", place=place))
        assert "1,200" in notice(await books.command("Ana", "daily", place=place))


async def test_a_community_s_standings_go_with_it(books):
    await books.give("Ana", "Bruno", points=75)
    await books.play("Ana", "Carla", "Bruno", "Dani")
    await books.start("Ana", "Bruno", room=Room.TOURIST)
    await books.set("New season", "Begin season 2")
    listed = await books.db.read(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )

    async def in_use():
        return {name for (name,) in listed if await books.db.read(f"SELECT 1 FROM {name}")}

    assert await in_use() >= {
        "players",
        "transfers",
        "stakes",
        "results",
        "scores",
        "partners",
        "pair_scores",
        "meetings",
        "seasons",
    }
    community = (await books.community()).id
    async with books.db.transaction() as tx:
        await communities.mark_left(tx, community, 0)
        await communities.erase_left_before(tx, 1)
    assert await in_use() == {"communities"}
    assert [row["id"] for row in await books.db.read("SELECT id FROM communities")] == [OPEN_CLUB]
