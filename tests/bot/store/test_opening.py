import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.store import opening
from bot.store.backup import back_up, restore_from
from bot.store.database import Database
from bot.store.lock import in_use
from bot.store.opening import StoreError, check_file, check_free, newest_version, prepare


@pytest.fixture
def path(tmp_path):
    """A database with a thousand notes, under a name that needs quoting in a URI."""
    path = tmp_path / "data" / "peña #1 100%.db"
    path.parent.mkdir()
    prepare(path).release()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany("INSERT INTO notes VALUES (?, ?)", ((n, "x" * 99) for n in range(1000)))
    path.with_name(f"{path.name}.lock").unlink()
    return path


def ask(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchone()


def files(folder):
    return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()}


def test_a_new_database_is_private_current_and_needs_no_backup(tmp_path):
    prepare(tmp_path / "tute.db").release()
    assert set(files(tmp_path)) == {"tute.db", "tute.db.lock"}
    assert check_file(tmp_path / "tute.db", "integrity_check") == newest_version()
    assert os.name != "posix" or (tmp_path / "tute.db").stat().st_mode & 0o077 == 0


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:-8192] + b"\xff" * 8192)


def replace_with_another_programs(path):
    path.unlink()
    ask(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda path: path.write_text("shopping list\n" * 100), "damaged"),
        (lambda path: path.write_text("\n"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (scribble, "damaged"),
        (lambda path: ask(path, "DROP TABLE seats"), "damaged"),
        (lambda path: ask(path, "PRAGMA user_version = 999"), "newer release"),
        (lambda path: path.chmod(0o444), "read-only"),
        (replace_with_another_programs, "another program's"),
    ],
)
def test_a_database_that_is_refused_is_left_untouched(path, harm, said):
    harm(path)
    before = files(path.parent)
    with pytest.raises(StoreError, match=said):
        prepare(path)
    assert files(path.parent) == before


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(StoreError, match="is a folder"):
        prepare(tmp_path)
    with pytest.raises(StoreError, match="does not exist"):
        prepare(tmp_path / "typo" / "tute.db")
    assert not files(tmp_path)


@pytest.mark.slow
def test_a_second_process_is_refused_until_the_first_is_killed(path):
    code = "import sys, pathlib, bot.store.opening as o; c = o.prepare(pathlib.Path(sys.argv[1]));"
    command = [sys.executable, "-c", f"{code} print(flush=True); input()", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        assert in_use(path)
        with pytest.raises(StoreError, match="Another tute"):
            prepare(path.parent / ".." / "data" / path.name)
        first.kill()
    assert not in_use(path)
    prepare(path).release()


@pytest.fixture
def next_release(path, tmp_path, monkeypatch):
    folder = shutil.copytree(opening.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(opening, "MIGRATIONS", folder)
    return lambda sql: (folder / f"{newest_version() + 1:03}_next.sql").write_text(sql)


def test_a_backup_is_taken_before_a_migration(path, next_release):
    old = newest_version()
    next_release("DELETE FROM notes -- all of them")
    prepare(path).release()
    (backup,) = path.parent.glob("*.backup")
    state = "SELECT count(*), (SELECT * FROM pragma_user_version) FROM notes WHERE value LIKE 'x%'"
    assert (ask(backup, state), ask(path, state)) == ((1000, old), (0, old + 1))


def test_a_migration_that_fails_changes_nothing_and_lets_go(path, next_release):
    old = newest_version()
    next_release("DELETE FROM notes;")
    next_release("DROP TABLE nothing_of_the_kind;")
    with pytest.raises(StoreError, match="could not be upgraded"):
        prepare(path)
    assert (check_file(path), ask(path, "SELECT count(*) FROM notes"), in_use(path)) == (old, (1000,), False)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, only the lock file is locked")
def test_deleting_the_lock_file_lets_nobody_in(path):
    back_up(path, backup := path.with_name("monday.db"))
    lock = prepare(path)
    for intruder in (prepare, check_free, lambda path: restore_from(backup, path)):
        path.with_name(f"{path.name}.lock").unlink(missing_ok=True)
        with pytest.raises(StoreError, match="Another tute"):
            intruder(path)
    lock.release()
    prepare(path).release()


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
@pytest.mark.parametrize("came", ["by touch", "from another computer"])
async def test_a_database_is_made_private_whatever_mode_it_came_with(path, came):
    if came == "by touch":
        path.write_bytes(b"")
    path.chmod(0o644)
    db = await Database.open(path)
    await db.set_note("any", "thing")
    modes = {file.name.removeprefix(path.name): file.stat().st_mode & 0o777 for file in path.parent.iterdir()}
    await db.close()
    assert modes == dict.fromkeys(("", "-wal", "-shm", ".lock"), 0o600)


async def test_a_backup_copied_over_a_crashed_database_is_not_ruined_by_its_log(path):
    back_up(path, backup := path.with_name("monday.db"))
    db = await Database.open(path)
    await db.set_note("500", "after the backup")
    log = path.with_name(f"{path.name}-wal")
    crashed = log.read_bytes()
    await db.close()
    log.write_bytes(crashed)
    shutil.copy(backup, path)
    prepare(path).release()
    assert ask(path, "SELECT value FROM notes WHERE key = '500'") == ("x" * 99,)
