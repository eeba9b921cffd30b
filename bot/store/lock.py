"""One process at a time for each database."""

import errno
import os
import sqlite3
import struct
import sys
from contextlib import ExitStack
from pathlib import Path

from bot.store.errors import StoreError
from bot.store.files import beside, explained, make_private

_LOCKED_BYTE = 2**40  # far from the bytes that SQLite locks


class InUse(StoreError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"Another tute is already using {path}. Stop it first.")


class DatabaseLock:
    """Keeps a second process off a database until it is released, or this process dies.

    It locks `NAME.lock`, which works on every system and before the database exists. On Linux it also locks
    the database itself, so that deleting that file lets nobody in. Release it only after the last connection
    has closed: closing any handle of a file drops the locks that SQLite holds on it.
    """

    def __init__(self, path: Path) -> None:
        self._path, self._held = path, ExitStack()
        try:
            self._lock_side_file()
            self.lock_database()
        except BaseException:
            self.release()
            raise

    def lock_database(self) -> None:
        """Lock the database's own file, if it exists. Call it again after creating that."""
        if sys.platform == "linux" and os.access(self._path, os.W_OK):
            import fcntl

            with explained(self._path):
                file = self._held.enter_context(self._path.open("r+b"))
                request = struct.pack("hhqqi0q", fcntl.F_WRLCK, os.SEEK_SET, _LOCKED_BYTE, 1, 0)
                try:
                    fcntl.fcntl(file, fcntl.F_OFD_SETLK, request)
                except OSError as error:
                    # Any other error comes from a file system that has no such locks.
                    if error.errno in (errno.EAGAIN, errno.EACCES):
                        raise InUse(self._path) from None

    def release(self) -> None:
        self._held.close()

    def _lock_side_file(self) -> None:
        name = beside(self._path, ".lock")
        with explained(name):
            # The short wait lets `in_use`, in another process, finish its look.
            lock = sqlite3.connect(name, timeout=0.2, isolation_level=None, check_same_thread=False)
            self._held.callback(lock.close)
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                    raise InUse(self._path) from None
                raise StoreError(f"Can't lock {name}: {error}. Delete that file, and try again.") from None
            make_private(name, self._path)


def in_use(path: Path) -> bool:
    """Whether a tute has this database open. It leaves no new file behind."""
    side_file = beside(path, ".lock")
    existed = side_file.exists()
    if not (existed or path.is_file()):
        return False
    try:
        DatabaseLock(path).release()
    except InUse:
        return True
    finally:
        if not existed:
            side_file.unlink(missing_ok=True)
    return False
