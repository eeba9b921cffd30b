"""Database files: reading one without changing it, copying one, and keeping them private."""

import os
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.store.errors import StoreError

PARTS = ("", "-wal", "-shm", "-journal")  # the endings of the files that make up one database
_MEND = "Put a backup in its place with `tute restore FILE`, or move it away to start afresh."


class Damaged(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} is damaged, or is not a database. {_MEND}")


def beside(path: Path, ending: str) -> Path:
    """The name of a side file. Links are followed, as SQLite does for its own."""
    return Path(f"{path.resolve()}{ending}")


def backup_folder(database: Path, chosen: Path | None) -> Path:
    return chosen or database.resolve().parent / "backups"


def writable(path: Path) -> bool:
    """Whether we may write to it. A file that is marked read-only counts as such for root too."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def service_user(database: Path) -> tuple[int, int]:
    """The user and group that the bot runs as: the owner of the database's folder, or else of the file."""
    owners = [place.stat() for place in (database.resolve().parent, database) if place.exists()]
    return next(((owner.st_uid, owner.st_gid) for owner in owners if owner.st_uid), (0, 0))


def make_private(path: Path, database: Path) -> None:
    """Let only the bot's user at this file or folder. Root hands it over, or the service can't open it."""
    if sys.platform == "win32" or path.is_symlink():
        return
    with suppress(OSError):  # it is gone, or another user's, or its file system has no modes
        if os.geteuid() == 0:
            os.chown(path, *service_user(database), follow_symlinks=False)
    with suppress(OSError):
        path.chmod(path.stat().st_mode & 0o700)


def has_foreign_log(path: Path) -> bool:
    """Whether a backup was copied over a crashed database, whose log would now ruin it.

    A running bot must not ask: closing the file would drop SQLite's locks on it.
    """
    if not (path.is_file() and beside(path, "-wal").exists()):
        return False
    with path.open("rb") as file:
        return file.read(20)[18:] == b"\1\1"  # the header of a database that keeps no log


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure with this file into a line for the owner."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"Can't use {path}: {error.strerror}. Check its path and permissions.") from None
    except UnicodeDecodeError:  # SQLite's complaint quoted the damage
        raise Damaged(path) from None
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise Damaged(path) from None
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StoreError(f"Another program has locked {path}. Close it, and try again.") from None
        raise StoreError(f"Can't use {path}: {error}. Check its permissions and the free space.") from None


@contextmanager
def reading(path: Path, *, ignore_log: bool = False) -> Iterator[sqlite3.Connection]:
    """A connection that leaves the file and its folder as they were."""
    if ignore_log:
        how = "immutable=1"
    elif beside(path, "-wal").exists():
        how = "mode=ro"  # a writer would fold the log into the file as it closed
    elif writable(path) and writable(path.resolve().parent):
        how = "mode=rw"  # a mere reader would leave its side files behind
    else:
        how = "immutable=1"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True, timeout=2)) as connection:
        yield connection


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection to an existing database, outside the bot's own. Statements commit one by one."""
    address = f"{path.resolve().as_uri()}?mode=rw"
    with explained(path), closing(sqlite3.connect(address, uri=True, isolation_level=None)) as connection:
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        yield connection


def columns(connection: sqlite3.Connection, table: str, schema: str = "main") -> list[str]:
    """The names of a table's columns; none if there is no such table."""
    return [
        name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?, ?)", (table, schema))
    ]


def copy(
    source: sqlite3.Connection, target: Path, amend: Callable[[sqlite3.Connection], None] | None = None
) -> None:
    """Write a snapshot to one file that only its owner can read. It appears whole or not at all."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f"{target.name}.", suffix=".part")
    os.close(handle)
    draft = Path(name)
    try:
        with closing(sqlite3.connect(draft)) as connection:
            source.backup(connection)
            connection.execute("PRAGMA journal_mode = DELETE")
            if amend:
                amend(connection)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
