"""Getting a database file ready for use: sound, with one owner, and at the newest schema."""

import functools
import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal

from bot.store import restored
from bot.store.errors import StoreError
from bot.store.files import beside, copy, damaged, explained, reading, writable

__all__ = [
    "Claim",
    "StoreError",
    "check_contents",
    "check_file",
    "check_free",
    "in_use",
    "newest_version",
    "prepare",
]

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).with_name("migrations")
Check = Literal["quick_check", "integrity_check"]

_OLDEST_SQLITE = (3, 35)  # for RETURNING


class _Taken(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"Another tute is already using {path}. Stop it first.")


class Claim:
    """Keeps a second process off a database until released. The system lets go if this process dies."""

    def __init__(self, path: Path) -> None:
        lock = beside(path, ".lock")
        with explained(lock):
            # The short wait lets `in_use`, in another process, finish its look.
            self._lock = sqlite3.connect(lock, timeout=0.2, isolation_level=None, check_same_thread=False)
            try:
                self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                self._lock.close()
                if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                    raise _Taken(path) from None
                raise StoreError(f"Can't lock {lock}: {error}. Delete that file, and try again.") from None

    def release(self) -> None:
        self._lock.close()


def prepare(path: Path) -> Claim:
    """Claim the database, creating or migrating it as needed. One that is refused is left untouched."""
    check_file(path, "quick_check")
    claim = Claim(path)
    try:
        with explained(path):
            if not path.exists():
                path.resolve().touch(mode=0o600)  # it will hold everyone's cards
            with closing(sqlite3.connect(path, isolation_level=None, timeout=2)) as connection:
                _migrate(connection, path)
                restored.settle(connection)
    except BaseException:
        claim.release()
        raise
    return claim


def in_use(path: Path) -> bool:
    if not beside(path, ".lock").exists():
        return False
    try:
        Claim(path).release()
    except _Taken:
        return True
    return False


def check_free(path: Path) -> None:
    """A quick look at whether `prepare` is likely to succeed."""
    check_file(path)
    if in_use(path):
        raise _Taken(path)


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
        return check_contents(path, check) if path.exists() else 0


def check_contents(path: Path, check: Check | None) -> int:
    """Raise `StoreError` unless this is a database that this release can read. Returns its version."""
    with explained(path), reading(path) as connection:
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
            raise damaged(path)
        if not _tables_of(version) <= names:
            raise damaged(path)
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
        copy(connection, backup)
        log.info("Upgrading the database. A copy from before is in %s", backup)
    connection.execute("PRAGMA journal_mode = WAL")
    if not due:
        return
    sql = "\n;".join(script.read_text(encoding="utf-8") for script in due)
    try:
        # One transaction for all, so that a failure leaves the database as the last release knew it.
        connection.executescript(f"BEGIN; {sql}\n; PRAGMA user_version = {newest_version()}; COMMIT;")
    except sqlite3.Error as error:
        raise StoreError(f"{path} could not be upgraded ({error}), and is as it was.") from None
