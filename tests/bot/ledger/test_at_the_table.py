"""The standings behind real tables: people press what they see, and the bot fails and restarts."""

import asyncio
import itertools
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from bot.routing.feature import Feature
from tests.bot.ledger.books import DAY, audit, open_rooms_to, refused
from tests.rigs import play
from tests.rigs.bare import open_stage
from tests.rigs.watching import stored

PAUSE = 10  # holds the last trick back, which would otherwise play itself at once


def read(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def standings(path):
    tables = ("players", "stakes", "transfers", "matches", "results", "scores", "partners", "meetings")
    return {table: read(path, f"SELECT * FROM {table}") for table in tables}


async def up_to_the_last_card(stage):
    people = [stage.person(name) for name in play.NAMES]
    await open_rooms_to(stage, people)
    await play.start(stage, people, room="tourist", tute=False)
    while sum(map(len, (await stored(stage, 1)).match.hand.held)) > 4:
        await play.move(play.in_turn(people))
    await stage.advance(3 * PAUSE)
    assert sum(map(len, (await stored(stage, 1)).match.hand.held)) == 1
    return people


def assert_settled_once(path):
    assert audit(path) == 0
    assert read(path, "SELECT ending FROM tables") == [("played",)]
    assert read(path, "SELECT chips, points, rated FROM players ORDER BY chips") == [
        *[(900, 75 + 10, 1)] * 2,
        *[(1100, 75 + 40, 1)] * 2,
    ]


@pytest.fixture
def watchers(monkeypatch):
    """Each is called with every statement that the bot has just run, and with "COMMIT" before a commit."""
    watchers = []

    def tell(sql):
        for watcher in watchers:
            watcher(sql)

    class Watched(sqlite3.Connection):
        def execute(self, sql, parameters=()):
            cursor = super().execute(sql, parameters)
            try:
                tell(sql)
            except sqlite3.Error:
                cursor.close()
                raise
            return cursor

        def executemany(self, sql, rows):
            super().executemany(sql, rows)
            tell(sql)

        def commit(self):
            tell("COMMIT")
            super().commit()

    def connect(*arguments, connect=sqlite3.connect, **named):
        stores = named.get("isolation_level") == "IMMEDIATE"  # else it is the test that looks
        return connect(*arguments, **named, factory=Watched if stores else sqlite3.Connection)

    monkeypatch.setattr(sqlite3, "connect", connect)
    return watchers


@pytest.mark.slow
async def test_a_failure_at_any_statement_settles_nothing_and_the_retry_settles_once(tmp_path, watchers):
    async with open_stage(tmp_path, computer_pause=PAUSE) as stage:
        await up_to_the_last_card(stage)
        before, left, failed = standings(stage.database), None, []

        def fail(sql):
            nonlocal left
            if left is not None and (left := left - 1) < 0:
                left = None
                failed.append(sql)
                error = sqlite3.OperationalError("disk I/O error")
                error.sqlite_errorcode = sqlite3.SQLITE_IOERR
                raise error
            if sql == "COMMIT":
                left = None

        async def before_settling(tx, table):
            nonlocal left
            left = len(failed)  # each attempt gets one statement further
            assert standings(stage.database) == before and not play.finished(stage)

        watchers.append(fail)
        features = stage.club._features
        features._all = {"first": Feature(on_table_end=before_settling)} | features._all
        await stage.advance(200)
        assert len(failed) > 10 and failed[-1] == "COMMIT"
        assert_settled_once(stage.database)
        assert "+100 chips" in play.board(stage).text


@pytest.mark.slow
async def test_a_crash_at_any_statement_is_settled_once_after_the_restart(tmp_path, watchers):
    """A copy of the files, taken while the bot runs, is what a killed process leaves behind."""
    crashes = {}

    def crash(sql=None):
        files = {file: file.read_bytes() for file in (tmp_path / "tute.db", tmp_path / "tute.db-wal")}
        crashes[tuple(files.values())] = files

    async with open_stage(tmp_path, computer_pause=PAUSE) as stage:
        await up_to_the_last_card(stage)
        watchers.append(crash)
        await stage.advance(PAUSE)
        watchers.clear()
        crash()
    were_settled = set()
    for number, files in enumerate(crashes.values()):
        (folder := tmp_path / str(number)).mkdir()
        for file, content in files.items():
            (folder / file.name).write_bytes(content)
        were_settled.add(audit(folder / "tute.db") == 0)
        async with open_stage(folder) as stage:
            await stage.advance(10 * PAUSE)
            assert_settled_once(stage.database)
    assert were_settled == {False, True}


@pytest.mark.slow
async def test_a_double_press_on_the_last_card_settles_once(tmp_path):
    async with open_stage(tmp_path, computer_pause=PAUSE) as stage:
        people = await up_to_the_last_card(stage)
        (last,) = (person for person in people if any(card.enabled for card in play.cards_on(person.hand())))
        screen = last.hand()
        (card,) = (card for card in play.cards_on(screen) if card.enabled)
        replies = await asyncio.gather(*(stage.club.press(last.caller, card.id) for _ in range(2)))
        assert sorted(refused(reply) for reply in replies) == [False, True]
        await stage.advance(2 * PAUSE)
        await stage.restart()
        await last.press(card.label, screen)
        assert_settled_once(stage.database)


async def test_standings_go_after_30_days_away_but_outlive_their_tables(stage):
    ana, _ = await play.start(stage, 2, mode="habanero")
    await ana.command("leave")
    await stage.restart(downtime=31 * DAY)
    await stage.advance(3600)
    assert not read(stage.database, "SELECT * FROM tables")
    await ana.command("profile")
    await ana.press("Last matches")
    assert "❌ Habanero against Bruno" in ana.sees()[-1].text
    await stage.kick()
    for days, kept in ((29, True), (1, False)):
        await stage.restart(downtime=days * DAY)
        await stage.advance(3600)
        assert any(standings(stage.database).values()) == kept


@pytest.mark.slow
async def test_chips_are_conserved_under_random_matches_leaves_and_restarts(tmp_path):
    rng, mishaps = Random(3), itertools.cycle(MISHAPS)
    async with open_stage(tmp_path) as stage:
        moderator = stage.person("Mod", moderator=True)
        channels = [replace(stage.place, channel=str(n)) for n in range(2)]
        everyone = [[stage.person(n, place=place, person_id=n) for n in play.NAMES] for place in channels]
        for _ in range(len(MISHAPS)):
            await open_rooms_to(stage, everyone[0], points=400)
            tables = []
            for place, people in zip(channels, everyone, strict=True):
                mode, players = rng.choice([("habanero", 2), ("classic", 4), ("cabron", 3), ("cabrero", 4)])
                seated, stage.place = rng.sample(people, players), place
                await seated[0].command("daily")
                if await try_to_start(stage, seated, mode, rng.choice(["tourist", "tourist", "priority"])):
                    tables.append((place, seated))
                audit(stage.database)
            for stage.place, seated in tables:
                for _ in range(rng.randrange(8)):
                    if person := play.in_turn(seated):
                        await play.move(person, rng)
                await next(mishaps)(stage, seated, moderator)
                audit(stage.database)
            await stage.advance(3600)
            assert audit(stage.database) == 0
        endings = Counter(ending for (ending,) in read(stage.database, "SELECT ending FROM tables"))
        assert set(endings) >= {"played", "conceded", "deserted", "agreed"}
        assert {reason for (reason,) in read(stage.database, "SELECT reason FROM transfers")} == {
            "welcome", "daily", "stake", "prize", "refund", "forgotten"
        }  # fmt: skip


async def try_to_start(stage, seated, mode, room):
    """False when someone is short of chips, which may be lying on the other table."""
    refusal = await seated[0].command("play", mode=mode, players=len(seated), room=room)
    for person in seated[1:]:
        if "chips" not in refusal:
            refusal = await person.press("Join", play.board(stage))
    if "chips" in refusal:
        return False
    await seated[0].press("Start", play.board(stage))
    return True


async def leave(person):
    if not await person.command("leave"):  # a stake is at risk, so it asks
        await person.press("Leave and lose")


async def one_leaves(stage, seated, moderator):
    await leave(seated[0])
    await play.play_out(stage, seated[1:])


async def all_leave(stage, seated, moderator):
    for person in seated:
        await leave(person)


async def all_agree(stage, seated, moderator):
    for person in seated:
        await person.command("end")


async def one_is_forgotten(stage, seated, moderator):
    await seated[0].command("forget")
    await seated[0].press("Erase me")
    await play.play_out(stage, seated[1:])


async def the_bot_restarts(stage, seated, moderator):
    await stage.restart(downtime=DAY)
    await all_leave(stage, seated, moderator)


async def a_season_begins(stage, seated, moderator):
    await moderator.command("settings")
    await moderator.press("New season")
    await moderator.press("Begin season")
    await all_leave(stage, seated, moderator)


async def all_fall_asleep(stage, seated, moderator):
    """The clocks will see to it."""


MISHAPS = (
    one_leaves,
    the_bot_restarts,
    all_agree,
    one_is_forgotten,
    all_fall_asleep,
    a_season_begins,
    all_leave,
)


@pytest.mark.parametrize("mode", ["habanero", "cabrero", "classic"])
async def test_giving_up_against_computers_is_a_loss(stage, mode):
    ana = stage.person("Ana")
    await ana.command("solo", mode=mode)
    await ana.command("leave")
    assert [tuple(row) for row in await stage.club.db.read("SELECT won, points FROM results")] == [(0, 0)]


async def test_who_met_whom_is_erased_once_the_day_is_over(tmp_path):
    async with open_stage(tmp_path) as stage:
        ana, _ = await play.start(stage, 2, mode="habanero")
        await ana.command("leave")
        for wait, rows in ((DAY / 2, 2), (DAY, 0)):
            await stage.advance(wait)
            assert len(read(stage.database, "SELECT * FROM meetings")) == rows
