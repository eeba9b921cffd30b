"""Looking into a database file without changing it, and copying one."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.errors import StoreError

_MEND = "Put a backup in its place with `tute restore FILE`, or move it away to start afresh."


def beside(path: Path, ending: str) -> Path:
    """Links are followed, as SQLite does for its own side files."""
    return Path(f"{path.resolve()}{ending}")


def writable(path: Path) -> bool:
    """Root may write anything, but is held to what the file's owner has marked."""
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a failure with this file into a line for the owner."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"Can't use {path}: {error.strerror}. Check its path and permissions.") from None
    except UnicodeDecodeError:  # SQLite's complaint quoted the damage
        raise damaged(path) from None
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path) from None
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise StoreError(f"Another program has locked {path}. Close it, and try again.") from None
        raise StoreError(f"Can't use {path}: {error}. Check its permissions and the free space.") from None


def damaged(path: Path) -> StoreError:
    return StoreError(f"{path} is damaged, or is not a database. {_MEND}")


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection that leaves the file and its folder as they were."""
    if beside(path, "-wal").exists():
        how = "mode=ro"  # a writer would fold the log into the file as it closed
    elif writable(path) and writable(path.resolve().parent):
        how = "mode=rw"  # a mere reader would leave its side files behind
    else:
        how = "immutable=1"
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True, timeout=2)) as connection:
        yield connection


def copy(
    source: sqlite3.Connection, target: Path, amend: Callable[[sqlite3.Connection], None] | None = None
) -> None:
    """One snapshot, in one file that only its owner can read. It appears whole or not at all."""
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
