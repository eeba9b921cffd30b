import asyncio
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store.backup import back_up, restore_from
from bot.store.database import Database, write_note
from bot.store.opening import StoreError, prepare


def notes(path):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return dict(connection.execute("SELECT * FROM notes WHERE key != 'ids_used'"))


@pytest.mark.slow
async def test_a_backup_made_during_writes_holds_whole_transactions(tmp_path):
    db = await Database.open(tmp_path / "tute.db")

    async def write(number):
        async with db.transaction() as tx:
            for key in "abcdef":
                await write_note(tx, key, f"{number} " * 5000)

    try:
        await write(0)
        number, seen = 0, set()
        for round_ in range(5):
            copy = tmp_path / f"copy{round_}"
            copying = asyncio.create_task(asyncio.to_thread(back_up, tmp_path / "tute.db", copy))
            while not copying.done():
                await write(number := number + 1)
            await copying
            assert len({notes(copy)[key] for key in "abcdef"}) == 1
            assert list(tmp_path.glob(f"{copy.name}*")) == [copy]
            seen.add(notes(copy)["a"])
        assert len(seen) > 1
    finally:
        await db.close()


async def test_a_restore_is_not_spoilt_by_the_log_of_a_crash_and_keeps_what_it_replaces(tmp_path):
    live, crashed, backup = tmp_path / "live.db", tmp_path / "crashed.db", tmp_path / "backup.db"
    db = await Database.open(live)
    try:
        await db.set_note("when", "before")
        back_up(live, backup)
        await db.set_note("when", "after")
        with pytest.raises(StoreError, match="Another tute"):
            restore_from(backup, live)
        shutil.copy(live, crashed)
        shutil.copy(f"{live}-wal", f"{crashed}-wal")
    finally:
        await db.close()
    kept = restore_from(backup, crashed).replaced
    prepare(crashed).release()
    assert (notes(crashed), notes(kept)) == ({"when": "before", "restored": "1"}, {"when": "after"})
    assert restore_from(backup, crashed).replaced != kept
    assert restore_from(backup, tmp_path / "new.db").replaced is None


def test_nothing_good_is_overwritten(tmp_path):
    database, backup, junk = tmp_path / "tute.db", tmp_path / "backup.db", tmp_path / "junk"
    prepare(database).release()
    back_up(database, backup)
    junk.write_text("not a database")
    (tmp_path / "empty").touch()
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for mistake, said in (
        (lambda: back_up(database, backup), "--force"),
        (lambda: back_up(database, database, replace=True), "database itself"),
        (lambda: back_up(database, tmp_path / "tute.db-wal"), "database itself"),
        (lambda: back_up(database, tmp_path), "is a folder"),
        (lambda: back_up(database, tmp_path / "typo" / "copy"), "does not exist"),
        (lambda: back_up(tmp_path / "typo.db", backup, replace=True), "no database"),
        (lambda: back_up(tmp_path / "empty", backup, replace=True), "no database"),
        (lambda: back_up(junk, backup, replace=True), "damaged"),
        (lambda: restore_from(junk, database), "damaged"),
        (lambda: restore_from(tmp_path / "empty", database), "empty"),
        (lambda: restore_from(database, database), "database itself"),
    ):
        with pytest.raises(StoreError, match=said):
            mistake()
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    back_up(database, junk, replace=True)
    assert notes(junk) == {"restored": "1"}


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give files away")
def test_what_root_restores_belongs_to_the_services_user(tmp_path):
    (home := tmp_path / "home").mkdir()
    prepare(tmp_path / "tute.db").release()
    back_up(tmp_path / "tute.db", tmp_path / "backup.db")
    os.chown(home, 10001, 10002)
    for _ in range(2):
        restore_from(tmp_path / "backup.db", home / "tute.db")
    owners = {file.name: (file.stat().st_uid, file.stat().st_gid) for file in home.rglob("*")}
    assert {"tute.db", "tute.db.lock", "tute.db.replaced-1", "backups"} <= set(owners)
    assert set(owners.values()) == {(10001, 10002)}
