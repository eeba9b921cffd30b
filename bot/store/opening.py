"""Getting a database file ready for use: checked, locked, private and at the newest schema."""

import functools
import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal

from bot.store import older_releases, restored
from bot.store.errors import StoreError
from bot.store.files import (
    PARTS,
    Damaged,
    beside,
    copy,
    explained,
    has_foreign_log,
    make_private,
    reading,
    writable,
)
from bot.store.lock import DatabaseLock, InUse, in_use

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
Check = Literal["quick_check", "integrity_check"]

_OLDEST_SQLITE = (3, 35)  # for RETURNING


def prepare(path: Path) -> DatabaseLock:
    """Lock the database, creating or migrating it as needed. One that is refused is left untouched."""
    check_file(path, "quick_check")
    lock = DatabaseLock(path)
    try:
        with explained(path):
            if not path.exists():
                path.resolve().touch(mode=0o600)
                lock.lock_database()
            if has_foreign_log(path):
                for ending in ("-wal", "-shm"):
                    beside(path, ending).unlink(missing_ok=True)
            for ending in PARTS:  # they hold everyone's cards
                make_private(beside(path, ending), path)
            with closing(sqlite3.connect(path, isolation_level=None, timeout=2)) as connection:
                _migrate(connection, path)
                restored.settle(connection)
    except BaseException:
        lock.release()
        raise
    return lock


def check_free(path: Path) -> None:
    """Raise `StoreError` if `prepare` is sure to fail. It is quick, and changes nothing."""
    check_file(path)
    if in_use(path):
        raise InUse(path)


def check_file(path: Path, check: Check | None = None) -> int:
    """Raise `StoreError` unless the bot could keep its tables here. Returns the version: 0 when new."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StoreError(f"SQLite {sqlite3.sqlite_version} is too old. Install a Python with 3.35 or later.")
    with explained(path):
        folder = path.resolve().parent
        if path.is_dir():
            raise StoreError(f"{path} is a folder. Set TUTE_DATABASE to a file, such as {path / 'tute.db'}.")
        if not folder.is_dir():
            raise StoreError(f"The folder {folder} does not exist. Create it, or change TUTE_DATABASE.")
        for part in (path, folder, *(beside(path, ending) for ending in ("-wal", "-shm", ".lock"))):
            if part.exists() and not writable(part):
                raise StoreError(f"{part} is read-only. Let this user write to it, or change TUTE_DATABASE.")
        return check_contents(path, check, ignore_log=has_foreign_log(path)) if path.exists() else 0


def check_current(path: Path) -> None:
    """Raise `StoreError` unless there is a database here, at the newest schema."""
    with explained(path):
        version = check_contents(path, None) if path.is_file() else 0
    if not version:
        raise StoreError(f"There is no database at {path.absolute()}. Check TUTE_DATABASE.")
    if version < newest_version():
        raise StoreError(f"{path} is from an older release. Start tute once, which upgrades it.")


def check_contents(path: Path, check: Check | None, *, ignore_log: bool = False) -> int:
    """Raise `StoreError` unless this is a database that this release can read. Returns its version."""
    with explained(path), reading(path, ignore_log=ignore_log) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        names = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if version > newest_version():
            raise StoreError(
                f"{path} is from a newer release of tute (schema {version}; this one reads up to"
                f" {newest_version()}). Upgrade tute, or restore an older backup."
            )
        if (version or names) and not (version > 0 and {"communities", "tables"} <= names):
            raise StoreError(f"{path} is another program's database. Choose another file.")
        # SQLite takes a file of a single byte for an empty database.
        if path.stat().st_size == 1 or (
            check and connection.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",)
        ):
            raise Damaged(path)
        if not _tables_of(version) <= names:
            raise Damaged(path)
        return int(version)


def newest_version() -> int:
    return max(_migrations())


def _migrations() -> dict[int, Path]:
    scripts = {int(script.name[:3]): script for script in sorted(MIGRATIONS.glob("[0-9][0-9][0-9]_*.sql"))}
    if not scripts:
        raise StoreError(f"{MIGRATIONS} is missing from this installation. Install tute again.")
    return scripts


def _tables_of(version: int) -> frozenset[str]:
    return _tables_made_by(tuple(script for number, script in _migrations().items() if number <= version))


@functools.cache
def _tables_made_by(scripts: tuple[Path, ...]) -> frozenset[str]:
    with closing(sqlite3.connect(":memory:")) as model:
        for script in scripts:
            model.executescript(script.read_text(encoding="utf-8"))
        return frozenset(
            name for (name,) in model.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        )


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    due = [script for number, script in _migrations().items() if number > version]
    if due and version:
        backup = beside(path, f".schema-{version}.backup")
        copy(connection, backup, older_releases.void_hands)
        make_private(backup, path)
        log.info("Upgrading the database. A copy from before is in %s", backup)
    connection.execute("PRAGMA journal_mode = WAL")
    if not due:
        return
    sql = "\n;".join(script.read_text(encoding="utf-8") for script in due)
    if version and not restored.lineage(connection):
        sql += f"\n; INSERT OR REPLACE INTO notes VALUES ('{restored.HAD_NO_LINEAGE}', '1')"
    try:
        # One transaction for all, so that a failure leaves the database as the last release knew it.
        connection.executescript(f"BEGIN; {sql}\n; PRAGMA user_version = {newest_version()}; COMMIT;")
    except sqlite3.Error as error:
        raise StoreError(f"{path} could not be upgraded ({error}), and is as it was.") from None
