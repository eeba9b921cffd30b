"""Rooms, stakes, pots and the daily claim. The `books` fixture audits the ledger after each test."""

import asyncio
import sqlite3

import pytest

from bot.language.words import Refused
from bot.ledger.store.chips import BANK, Cause, Transfer, transfer
from bot.model.people import PersonId, Place
from bot.model.progress import Ending, Presence
from bot.model.rooms import Room
from bot.model.table import Seat
from engine.modes import Mode
from tests.bot.ledger.books import DAY, audit, id_of, languages, notice, refused, said

FOUR = ("Ana", "Bruno", "Carla", "Dani")


async def refusal(books, name, room):
    community = (await books.community()).id
    try:
        async with books.db.transaction() as tx:
            await books.ledger.admit(tx, community, id_of(name), name, room)
    except Refused as refused:
        return refused.reason(languages()["en"])


async def test_a_locked_room_says_what_is_missing(books):
    assert await refusal(books, "Ana", Room.PASSPORT) is None
    assert await refusal(books, "Ana", Room.BUSINESS) == (
        "To play in Business, Ana needs level 10 (1,125 XP more) and 2,000 chips (1,000 more)."
        " A solo win in Priority opens it too."
    )
    await books.give("Ana", points=1124, days=5)
    assert (
        await refusal(books, "Ana", Room.BUSINESS)
        == "To play in Business, Ana needs level 10 (1 XP more). A solo win in Priority opens it too."
    )
    await books.give("Ana", points=1125)
    assert await refusal(books, "Ana", Room.BUSINESS) is None


async def test_the_same_chips_cannot_be_staked_at_two_tables(books):
    await books.give("Ana", "Bruno", "Carla", points=1125, days=5)
    starts = (books.start(other, "Ana", room=Room.BUSINESS) for other in ("Bruno", "Carla"))
    started = await asyncio.gather(*starts, return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in started) == ["Refused", "Table"]
    assert sorted(await books.figures("chips", "Ana", "Bruno", "Carla")) == [0, 0, 2000]
    assert {"Chips: 0", "2,000 chips at stake"} < set(
        said(await books.page("Ana", "profile", "Level and chips")).splitlines()
    )


@pytest.mark.parametrize(
    ("mode", "end", "chips"),
    [
        (Mode.CLASSIC, {}, [1100, 900, 1100, 900]),
        (Mode.CLASSIC, {"gone": [0]}, [900, 900, 1300, 900]),
        (Mode.CLASSIC, {"gone": [0, 2]}, [900, 1100, 900, 1100]),
        (Mode.CABRON, {"winners": (3,)}, [900, 900, 900, 1300]),
        (Mode.CABRON, {"gone": [0], "cards": 3}, [900, 1034, 1033, 1033]),
        (Mode.CABRERO, {"winners": (1, 2)}, [900, 1100, 1100, 900]),
    ],
)
async def test_the_best_placed_people_who_stayed_share_the_pot(books, mode, end, chips):
    await books.give(*FOUR, points=75)
    await books.play(*FOUR, mode=mode, room=Room.TOURIST, **end)
    assert await books.figures("chips", *FOUR) == chips


async def test_a_match_without_a_result_returns_the_stakes_and_counts_for_nothing(books):
    await books.give("Ana", "Bruno", points=75)
    before = await books.player("Ana")
    for ending in (ending for ending in Ending if not ending.has_result):
        table = await books.start("Ana", "Bruno", room=Room.TOURIST)
        assert audit(books.path) == 200
        table = await books.finish(table, ending=ending, gone=[0])
        assert await books.player("Ana") == before
        assert await books.summary(table) == "The stakes have been returned."
    assert await books.summary(await books.play("Ana", "Bruno", ending=Ending.AGREED)) == ""


@pytest.mark.parametrize(("ending", "chips"), [(Ending.PLAYED, 1100), (Ending.AGREED, 1000)])
async def test_the_stake_of_someone_forgotten_mid_match_is_not_lost(books, ending, chips):
    await books.give("Ana", "Bruno", points=75)
    table = await books.start("Ana", "Bruno", room=Room.TOURIST)
    await books.forget(PersonId("discord", "ana"))
    await books.give("Ana")
    await books.finish(table.with_seat(0, Seat(presence=Presence.LEFT)), ending=ending)
    assert await books.figures("chips", "Ana", "Bruno") == [1000, chips]
    assert audit(books.path) == 0


async def test_switching_chips_or_seasons_mid_match_neither_loses_nor_mints_any(books):
    await books.give("Ana", "Bruno", points=3000)
    staked = await books.start("Ana", "Bruno", room=Room.TOURIST)
    await books.set("Chips", "Switched off")
    free = await books.start("Ana", "Bruno", room=Room.LUXURY)
    await books.set("New season", "Begin season 2")
    await books.finish(staked)
    await books.set("Chips", "Switched on")
    assert "chips" not in await books.summary(await books.finish(free))
    assert await books.figures("chips", "Ana", "Bruno") == [1100, 900]


async def test_with_chips_off_nothing_offers_them_and_rooms_still_need_their_level(books):
    await books.set("Chips", "Switched off")
    assert notice(await books.command("Ana", "daily")) == "Chips are switched off here."
    assert refused(await books.command("Ana", "top", {"by": "chips"}))
    for path in (["top"], ["profile"], ["profile", "Level"]):
        assert "chips" not in repr(await books.page("Ana", *path)).lower()
    assert (
        await refusal(books, "Ana", Room.LUXURY)
        == "To play in Luxury, Ana needs level 15 (2,625 XP more). A solo win in Business opens it too."
    )


async def test_daily_chips_come_once_a_utc_day(books):
    books.clock.jump(DAY - 90 * 60)
    replies = await asyncio.gather(books.command("Ana", "daily"), books.command("Ana", "daily"))
    assert sorted(notice(reply) for reply in replies) == [
        "You have had today's chips. The next come in 1 h 30 min, at midnight UTC.",
        "🪙 +200 chips! You now have 1,200.",
    ]
    books.clock.jump(90 * 60 - 1)
    assert "0 h 1 min" in notice(await books.command("Ana", "daily"))
    books.clock.jump(1)
    assert "1,400" in notice(await books.command("Ana", "daily"))


async def test_the_database_itself_refuses_an_overdraft_and_a_transfer_between_communities(books):
    elsewhere = Place("discord", "200", "1")
    await books.give("Ana")
    await books.give("Ana", place=elsewhere)
    here, there = await books.player("Ana"), await books.player("Ana", elsewhere)
    for target, amount in ((BANK, 1001), (there.id, 1), (BANK, -1)):
        with pytest.raises(sqlite3.IntegrityError):
            async with books.db.transaction() as tx:
                await transfer(tx, 0, [Transfer(here.community, here.id, target, amount, Cause.STAKE)])
