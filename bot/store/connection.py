"""A connection, used on the event loop for brief work and in its own thread for whatever may wait.

The thread is dear. It has to win the interpreter back several times for each statement, which on a busy
loop takes milliseconds where the statement takes microseconds.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

# Short, because every press that writes queues behind the one that is waiting.
_BUSY_MS = 250
_BRIEF_STEPS, _STEPS_A_TICK = 20_000, 1000  # of SQLite's virtual machine: about a millisecond in all
_PASSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


class StoreConnection:
    """Its work is done in order, and even when the caller is cancelled."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="store")
        self._last_trip: Future[Any] | None = None
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> "StoreConnection":
        return cls(await asyncio.to_thread(_connect, path))

    async def at_once(self, work: Work[T]) -> T:
        """On the event loop, unless the thread is at work or another process holds the database."""
        self._require_open()
        if self._last_trip is None or self._last_trip.done():
            try:
                return work(self._connection)
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
        return await self.in_thread(work)

    async def in_thread(self, work: Work[T]) -> T:
        self._require_open()
        self._last_trip = self._thread.submit(self._patiently, work)
        return await to_its_end(asyncio.wrap_future(self._last_trip))

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            closing = self._thread.submit(self._connection.close)
            self._thread.shutdown(wait=False)
            await to_its_end(asyncio.wrap_future(closing))

    def _require_open(self) -> None:
        if self._closed:
            raise ValueError("the database is closed")

    def _patiently(self, work: Work[T]) -> T:
        if self._connection.in_transaction:  # it has the lock, and nobody to wait for
            return work(self._connection)
        self._connection.execute(f"PRAGMA busy_timeout = {_BUSY_MS}")
        try:
            return work(self._connection)
        finally:
            self._connection.execute("PRAGMA busy_timeout = 0")


class Readers:
    """They see what is committed. A read that turns out not to be brief starts again in a thread."""

    def __init__(self, brief: StoreConnection, long: StoreConnection) -> None:
        self._brief, self._long = brief, long

    async def read(self, sql: str, parameters: Any) -> list[sqlite3.Row]:
        def read(connection: sqlite3.Connection) -> list[sqlite3.Row]:
            return connection.execute(sql, parameters).fetchall()

        def read_briefly(connection: sqlite3.Connection) -> list[sqlite3.Row]:
            ticks = iter(range(_BRIEF_STEPS // _STEPS_A_TICK))
            connection.set_progress_handler(lambda: next(ticks, None) is None, _STEPS_A_TICK)
            return read(connection)

        await asyncio.sleep(0)  # or a loop of reads would hold up every table
        try:
            return await self._brief.at_once(read_briefly)
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_INTERRUPT:
                raise
        return await self._long.in_thread(read)

    async def close(self) -> None:
        await self._brief.close()
        await self._long.close()


async def to_its_end(work: asyncio.Future[T]) -> T:
    """It can't be called back, and whoever reads next must find it done: so a cancellation waits for it."""
    try:
        return await asyncio.shield(work)
    except asyncio.CancelledError:
        await asyncio.gather(asyncio.shield(work), return_exceptions=True)
        raise


def is_passing(error: BaseException) -> bool:
    return isinstance(error, sqlite3.OperationalError) and _code(error) in _PASSING


def _code(error: sqlite3.OperationalError) -> int:
    return error.sqlite_errorcode & 0xFF


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(
        path, timeout=_BUSY_MS / 1000, isolation_level="IMMEDIATE", check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    # FULL: a move that was shown survives a power cut too. secure_delete: what is erased is overwritten.
    connection.executescript(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
        " PRAGMA busy_timeout = 0"
    )
    return connection
