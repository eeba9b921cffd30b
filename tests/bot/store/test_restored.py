"""After a backup is put back, in any way, no id comes again."""

import shutil
import sqlite3
from contextlib import closing
from random import Random
from types import SimpleNamespace

import pytest

from bot.store import opening, restored
from bot.store.backup import back_up, restore_from
from bot.store.opening import prepare


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=1_800_000_000, time=lambda: clock.now)
    monkeypatch.setattr(restored, "time", clock)
    return clock


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """A short schema, since each opening reads all of it."""
    folder = tmp_path / "migrations"
    folder.mkdir()
    (folder / "001_first.sql").write_text(
        "CREATE TABLE notes (key TEXT PRIMARY KEY, value); CREATE TABLE communities (id);"
        "CREATE TABLE tables (id INTEGER PRIMARY KEY AUTOINCREMENT);"
    )
    monkeypatch.setattr(opening, "MIGRATIONS", folder)
    return (folder / "002_next.sql").write_text


@pytest.fixture
def database(tmp_path, add_migration):
    prepare(tmp_path / "tute.db").release()
    return tmp_path / "tute.db"


def ask(database, sql):
    """Of a bot that has just started."""
    prepare(database).release()
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(sql).fetchall()


def new_id(database, table="tables"):
    return ask(database, f"INSERT INTO {table} DEFAULT VALUES RETURNING id")[0][0]


def test_ids_stay_short_while_the_replaced_database_knows_them(database, tmp_path):
    back_up(database, tmp_path / "copy")
    assert (new_id(database), new_id(database)) == (1, 2)
    restore_from(tmp_path / "copy", database)
    assert new_id(database) == 1003
    restore_from(tmp_path / "copy", database)
    restore_from(tmp_path / "copy", database)
    assert (new_id(database), new_id(database)) == (2004, 2005)


@pytest.mark.parametrize("mishap", ["lost", "damaged", "begun afresh", "copied by hand"])
def test_without_it_the_clock_gives_the_ids_and_the_bot_is_told(database, tmp_path, mishap):
    back_up(database, tmp_path / "copy")
    assert new_id(database) == 1 and not ask(database, "SELECT * FROM notes WHERE key = 'restored'")
    database.unlink()
    if mishap == "damaged":
        database.write_text("ruined")
    elif mishap == "begun afresh":
        prepare(database).release()
    (shutil.copy if mishap == "copied by hand" else restore_from)(tmp_path / "copy", database)
    assert (new_id(database), new_id(database)) == (643_104_001, 643_104_002)
    assert ask(database, "SELECT value FROM notes WHERE key = 'restored'") == [("1",)]


def test_a_table_newer_than_the_backup_is_covered(database, tmp_path, add_migration):
    back_up(database, tmp_path / "copy")
    add_migration("CREATE TABLE rounds (id INTEGER PRIMARY KEY AUTOINCREMENT)")
    assert new_id(database, "rounds") == 1
    restore_from(tmp_path / "copy", database)
    assert new_id(database, "rounds") == 1002


@pytest.mark.parametrize("stopped", [False, True], ids=["a good clock", "a clock stuck in 1970"])
def test_no_order_of_backups_losses_and_restores_repeats_an_id(database, tmp_path, clock, stopped):
    rng, copies, ids = Random(1), [], []
    for step in range(16):
        clock.now = 0 if stopped else clock.now + rng.choice((1, 100))
        if step % 4 == 0:
            copies.append(tmp_path / f"copy{step}")
            back_up(database, copies[-1])
        ids.append(new_id(database))
        if rng.random() < 0.5:
            database.unlink()
        rng.choice((restore_from, restore_from, shutil.copy))(rng.choice(copies), database)
    assert len(set(ids)) == len(ids) and max(ids) < 10**15


def test_every_counted_table_of_the_real_schema_moves_on(tmp_path):
    prepare(tmp_path / "tute.db").release()
    back_up(tmp_path / "tute.db", tmp_path / "copy")
    moved = dict(ask(tmp_path / "copy", "SELECT * FROM sqlite_sequence"))
    assert {"tables", "communities", "players"} <= set(moved) and set(moved.values()) == {643_104_000}
