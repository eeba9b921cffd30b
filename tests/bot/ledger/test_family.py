"""Guiñote, Brisca and Subastado in the standings."""

from random import Random

import pytest

from bot.model.rooms import Room
from engine.actions import Call
from engine.hand import apply
from engine.match import Match
from engine.modes import Mode
from tests.bot.ledger.books import match_where, said

FOUR = ("Ana", "Bruno", "Carla", "Dani")


@pytest.mark.parametrize(
    ("mode", "points", "chips"),
    [
        (Mode.GUINOTE, [40, 10], [100, -100]),
        (Mode.GUINOTE, [40, 10, 40, 10], [100, -100, 100, -100]),
        (Mode.BRISCA, [60, 10, 10], [200, -100, -100]),
        (Mode.BRISCA, [40, 10, 40, 10], [100, -100, 100, -100]),
        (Mode.SUBASTADO, [60, 10, 10], [200, -100, -100]),
    ],
)
async def test_a_room_pays_by_its_usual_columns_and_the_winners_gain_rating(books, mode, points, chips):
    people = FOUR[: len(points)]
    await books.give(*people, points=75)
    await books.play(*people, mode=mode, room=Room.TOURIST)
    assert [total - 75 for total in await books.figures("points", *people)] == points
    assert [held - 1000 for held in await books.figures("chips", *people)] == chips
    assert all(
        mu > 1500 for mu, won in zip(await books.figures("mu", *people), chips, strict=True) if won > 0
    )
    assert (await books.player("Bruno")).mu < (await books.player("Ana")).mu
    pairs = (await books.command("Ana", "top", {"by": "pairs"})).page.scene.rows
    assert len(pairs) == (2 if len(people) == 4 else 0)


@pytest.mark.slow
async def test_equal_totals_share_the_win_in_subastado(books):
    match = match_where(Mode.SUBASTADO, 3, lambda m: m.winners == (0, 1))
    await books.play(*FOUR[:3], mode=Mode.SUBASTADO, match=match)
    assert await books.figures("points", *FOUR[:3]) == [30, 30, 5]


async def test_a_match_in_which_everyone_always_passed_pays_nothing(books):
    match = Match.start(Mode.SUBASTADO, 3, Random(1))
    while match.winners is None:
        match = (
            match.deal_next(Random(1)) if match.hand.over else match.with_hand(apply(match.hand, Call.PASS))
        )
    table = await books.play(*FOUR[:3], mode=Mode.SUBASTADO, match=match)
    assert "no card was played" in await books.summary(table)
    assert await books.figures("points", *FOUR[:3]) == await books.figures("rated", *FOUR[:3]) == [0, 0, 0]


async def test_guinotes_forty_of_rey_and_sota_is_counted(books):
    def forties(match):
        return [sung.seat for hand in match.hands for sung in hand.songs if sung.song.points == 40]

    await books.play(
        "Ana", "Bruno", mode=Mode.GUINOTE, match=match_where(Mode.GUINOTE, 2, lambda m: forties(m) == [1])
    )
    assert await books.figures("forties", "Ana", "Bruno") == [0, 1]
    assert "Guiñote against Bruno" in said(
        await books.press("Ana", "Last matches", await books.command("Ana", "profile"))
    )
