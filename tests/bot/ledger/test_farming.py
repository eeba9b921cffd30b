"""The day's caps can't be dodged by being forgotten, or by moving between a community and the open club."""

import sqlite3
from contextlib import closing

import pytest

from bot.model.people import Place
from bot.store.opening import MIGRATIONS
from engine.players import Level
from tests.bot.ledger.books import DAY, id_of, open_books, said

CAPPED = "the same people"


async def test_an_opponent_who_is_forgotten_does_not_reset_the_cap(books):
    await books.play("Dani", Level.EASY)
    await books.play("Ana", "Bea", times=10)
    before = await books.player("Ana")
    for _ in range(2):
        await books.forget(id_of("Bea"))
        assert "bea" not in repr([tuple(row) for row in await books.db.read("SELECT * FROM meetings")])
        await books.play("Bea", Level.EASY, place=Place("discord", "200", "1"))
        assert CAPPED in await books.summary(await books.play("Ana", "Bea"))
    after = await books.player("Ana")
    assert (after.mu, after.points) == (before.mu, before.points)
    assert CAPPED not in await books.summary(await books.play("Ana", "Dani"))
    books.clock.jump(DAY)
    assert CAPPED not in await books.summary(await books.play("Ana", "Bea"))


async def test_matches_before_and_after_a_forgetting_add_up(books):
    await books.play("Ana", "Bea", "Carla", times=5)
    await books.forget(id_of("Bea"))
    await books.play("Ana", "Bea", "Carla", times=2)
    await books.forget(id_of("Carla"))
    assert CAPPED not in await books.summary(await books.play("Ana", "Bea", "Carla", times=3))
    assert CAPPED in await books.summary(await books.play("Ana", "Bea", "Carla"))


async def test_a_community_and_the_open_club_share_the_cap(books):
    await books.play("Ana", "Bea", times=6)
    assert CAPPED not in await books.summary(await books.play("Ana", "Bea", abroad=[1], times=4))
    for abroad in ([1], []):
        assert CAPPED in await books.summary(await books.play("Ana", "Bea", abroad=abroad))


async def test_they_share_the_points_against_computers_too(books):
    await books.play("Ana", Level.EASY, times=4)
    await books.play("Ana", Level.EASY, Level.EASY, winners=(1,))
    table = await books.play("Ana", Level.EASY, "Bea", Level.EASY, abroad=[2])
    assert (await books.summary(table)).splitlines()[:2] == ["Ana: +15 XP", "aeB: +20 XP"]
    await books.play("Ana", Level.EASY)
    assert await books.figures("points", "Ana") == [85]


@pytest.mark.slow
async def test_the_days_count_and_the_pairs_come_through_the_upgrade(tmp_path):
    async with open_books(tmp_path) as books:
        today = int(books.clock.now() // DAY)
    folder = tmp_path / "old"
    folder.mkdir()
    with closing(sqlite3.connect(folder / "tute.db")) as old:
        for script in sorted(MIGRATIONS.glob("00[1-6]_*.sql")):
            old.executescript(script.read_text())
        old.executescript(f"""
            PRAGMA user_version = 6;
            INSERT INTO communities (id, platform, external) VALUES (1, 'discord', '100');
            INSERT INTO players (community, person, name)
                VALUES (1, 'discord:ana', 'Ana'), (1, 'discord:bea', 'Bea');
            INSERT INTO meetings VALUES (1, {today}, '1 2', 9);
            INSERT INTO matches VALUES (1, 91, 1, 'classic', 'passport', 'pppc', 0, NULL, {today * DAY}),
                (2, 92, 1, 'classic', 'passport', 'pcpc', 0, NULL, {today * DAY});
            INSERT INTO results SELECT players.id, matches.id, 1, 4 - 2 * players.id, 1, 0, 0, 0, NULL, 0
                FROM players, matches;
        """)
    async with open_books(folder) as books:
        assert [CAPPED in await books.summary(await books.play("Ana", "Bea")) for _ in range(2)] == [
            False,
            True,
        ]
        for period in ("all", "month"):
            page = await books.command("Ana", "top", {"by": "pairs", "period": period})
            assert "🥇 Ana + Bea · 1 · 1 match 👈" in said(page)
