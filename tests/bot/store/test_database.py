"""Transactions that share a commit still stand or fall alone, and keep their order."""

import asyncio
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from bot.store.database import Database, StoreUnavailable
from tests.rigs import audit


@pytest.fixture(params=["brief", "in the thread"])
async def db(tmp_path, request):
    opened = await Database.open(tmp_path / "tute.db")
    opened.transaction = partial(opened.transaction, brief=request.param == "brief")
    yield opened
    await opened.close()


async def insert(db, *keys):
    async with db.transaction() as tx:
        for key in keys:
            await tx.write("INSERT INTO notes VALUES (?, '')", (key,))


def on_disk(folder):
    return {key for (key,) in audit.rows(folder / "tute.db", "SELECT key FROM notes")}


async def test_one_that_fails_takes_no_other_with_it(db, tmp_path):
    wanted = [(f"a{n}", f"b{n}") for n in range(30)]
    wanted[20] = ("half", "a3")
    outcomes = await asyncio.gather(*(insert(db, *keys) for keys in wanted), return_exceptions=True)
    assert isinstance(outcomes.pop(20), sqlite3.IntegrityError) and not any(outcomes)
    assert on_disk(tmp_path) == {key for keys in wanted for key in keys} - {"half"}


async def test_one_that_reads_sees_those_before_it_and_its_rollback_spares_them(db, tmp_path):
    async def count_and_give_up():
        async with db.transaction() as tx:
            await tx.write("INSERT INTO notes VALUES ('own', '')")
            raise LookupError(len(await tx.read("SELECT * FROM notes")))

    work = insert(db, "a"), insert(db, "b"), count_and_give_up(), insert(db, "c")
    assert (await asyncio.gather(*work, return_exceptions=True))[2].args == (3,)
    assert on_disk(tmp_path) == {"a", "b", "c"}


async def test_a_locked_database_refuses_all_that_wait(db, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tute.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        outcomes = await asyncio.gather(*(insert(db, key) for key in "abc"), return_exceptions=True)
    assert all(isinstance(outcome, StoreUnavailable) for outcome in outcomes)
    await insert(db, "d")
    assert on_disk(tmp_path) == {"d"}


async def test_a_cancelled_commit_is_over_before_its_caller_goes_on(db, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tute.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(insert(db, "a"))
        await asyncio.sleep(0)
        writing.cancel()
        asyncio.get_running_loop().call_later(0.02, other.rollback)
        await asyncio.wait([writing])
        assert writing.cancelled() and on_disk(tmp_path) == {"a"}


async def test_a_commit_cancelled_while_it_waits_its_turn_is_still_made(db, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tute.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        first = asyncio.create_task(insert(db, "a"))
        await asyncio.sleep(0.01)
        second = asyncio.create_task(insert(db, "b"))
        await asyncio.sleep(0)
        second.cancel()
        await asyncio.sleep(0)
        other.rollback()
        await asyncio.wait([first, second])
    assert second.cancelled() and "b" in on_disk(tmp_path)


async def test_a_closed_database_says_so(db):
    await db.close()
    with pytest.raises(ValueError):
        await db.note("a")


async def test_those_that_wait_behind_a_commit_share_the_next(db, tmp_path):
    log = tmp_path / "tute.db-wal"
    await insert(db, "first")
    before = log.stat().st_size
    await insert(db, "second")
    one_commit = log.stat().st_size - before
    with closing(sqlite3.connect(tmp_path / "tute.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.gather(*(insert(db, f"{n}") for n in range(20)))
        await asyncio.sleep(0)
    await waiting
    assert len(on_disk(tmp_path)) == 22 and log.stat().st_size <= before + 3 * one_commit


async def test_a_transaction_inside_another_fails_and_holds_up_no_later_one(db, tmp_path):
    with pytest.raises(RuntimeError, match="inside another"):
        async with db.transaction():
            await insert(db, "inner")
    await insert(db, "later")
    assert on_disk(tmp_path) == {"later"}


async def test_a_long_read_leaves_the_event_loop_free_and_brief_ones_pass_it(db):
    counting = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) SELECT max(i) FROM n"
    )
    long = asyncio.create_task(db.read(counting, (300_000,)))
    for _ in range(3):
        assert (await db.read(counting, (5,)))[0][0] == 5
    assert not long.done()
    assert (await long)[0][0] == 300_000


async def test_waiting_for_another_process_leaves_the_event_loop_free(db, tmp_path):
    async def write_and_read():
        async with db.transaction() as tx:
            await tx.write("INSERT INTO notes VALUES ('a', '')")
            await tx.read("SELECT 1")

    with closing(sqlite3.connect(tmp_path / "tute.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.02, other.rollback)
        await write_and_read()
    assert on_disk(tmp_path) == {"a"}
