"""A connection, used on the event loop for brief work and in aiosqlite's thread for whatever may wait.

A trip to the thread costs many times what a brief statement does.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

T = TypeVar("T")

# Short, because every press that writes queues behind the one that is waiting.
_BUSY_MS = 250
_BRIEF_STEPS, _STEPS_A_TICK = 20_000, 1000  # about a millisecond in all
_TRANSIENT = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


class StoreConnection:
    """One SQLite connection. Its statements run in order, even when the caller is cancelled."""

    def __init__(self, threaded: aiosqlite.Connection, direct: sqlite3.Connection) -> None:
        self._threaded, self._direct = threaded, direct
        self._trips = self._trips_seen_to_end = self._changes = 0
        self._busy_ms, self._closed = _BUSY_MS, False

    @classmethod
    async def open(cls, path: Path) -> "StoreConnection":
        connection = await aiosqlite.connect(
            path, timeout=_BUSY_MS / 1000, isolation_level="IMMEDIATE", check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        # FULL: a move that was shown survives a power cut too. secure_delete: what is erased is overwritten.
        # recursive_triggers: a row that REPLACE removes counts as deleted.
        pragmas = (
            "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
            " PRAGMA recursive_triggers = ON"
        )
        async with connection.executescript(pragmas) as cursor:
            return cls(connection, cursor.connection)

    async def run(self, sql: str, rows: Sequence[Any], *, brief: bool) -> list[sqlite3.Row]:
        """Run a statement once for each row of parameters. Any wait for a lock happens in the thread."""
        if brief and self._idle:
            self._wait_for_locks(0)
            try:
                if len(rows) == 1:
                    return self._direct.execute(sql, rows[0]).fetchall()
                self._direct.executemany(sql, rows)
                return []
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY:
                    raise
        if self._idle:
            self._wait_for_locks(_BUSY_MS)
        if len(rows) == 1:
            return list(await self._trip(self._threaded.execute_fetchall(sql, rows[0])))
        await self._trip(self._threaded.executemany(sql, rows))
        return []

    def interrupt_after(self, steps: int) -> None:
        """Interrupt whatever runs next after this many steps of SQLite's virtual machine."""
        if self._idle:
            ticks = iter(range(steps // _STEPS_A_TICK))
            self._direct.set_progress_handler(lambda: next(ticks, None) is None, _STEPS_A_TICK)

    async def define(self, name: str, function: Callable[..., None]) -> None:
        """Let SQL call a function."""
        await self._trip(self._threaded.create_function(name, -1, function))

    async def commit(self) -> bool:
        """Commit, and say whether any row changed."""
        await self._trip(self._threaded.commit())
        before, self._changes = self._changes, self._direct.total_changes
        return self._changes != before

    async def rollback(self) -> None:
        await self._trip(self._threaded.rollback())
        self._changes = self._direct.total_changes

    async def close(self) -> None:
        self._closed = True
        await self._threaded.close()

    @property
    def _idle(self) -> bool:
        return self._trips == self._trips_seen_to_end and not self._closed

    def _wait_for_locks(self, ms: int) -> None:
        if ms != self._busy_ms:
            self._direct.execute(f"PRAGMA busy_timeout = {ms}").close()
            self._busy_ms = ms

    async def _trip(self, work: Awaitable[T]) -> T:
        """Await work in the thread. Cancelled work goes on, so the thread is busy until later work ends."""
        trip = self._trips = self._trips + 1
        try:
            result = await work
        except Exception:
            self._trips_seen_to_end = trip
            raise
        self._trips_seen_to_end = trip
        return result


class Readers:
    """The connections that read what is committed. A read that proves slow starts again in a thread."""

    def __init__(self, brief: StoreConnection, long: StoreConnection) -> None:
        self._brief, self._long = brief, long

    async def read(self, sql: str, parameters: Any) -> list[sqlite3.Row]:
        await asyncio.sleep(0)  # or a loop of reads would hold up every table
        self._brief.interrupt_after(_BRIEF_STEPS)
        try:
            return await self._brief.run(sql, [parameters], brief=True)
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_INTERRUPT:
                raise
        return await self._long.run(sql, [parameters], brief=False)

    async def close(self) -> None:
        await self._brief.close()
        await self._long.close()


def is_passing(error: BaseException) -> bool:
    return isinstance(error, sqlite3.OperationalError) and _code(error) in _TRANSIENT


def _code(error: sqlite3.OperationalError) -> int:
    return error.sqlite_errorcode & 0xFF
