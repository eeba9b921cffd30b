"""A connection that does a transaction's waiting writes in the trip that reads or commits."""

import asyncio
import sqlite3
from collections import deque
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from typing import Any, cast

import aiosqlite

# Short, because every press that writes queues behind the one that is waiting.
_BUSY_SECONDS = 0.25
_PASSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


@dataclass(eq=False)
class Writes:
    """Those of one transaction."""

    unsent: list[tuple[str, list[Any]]] = field(default_factory=list)  # each statement with its rows
    begun: bool = False  # the database has seen some of the transaction
    ended: bool = False
    failure: Exception | None = None


class StoreConnection:
    """Trips to its thread are made in order, and even when their caller is cancelled."""

    def __init__(self, connection: aiosqlite.Connection, batching: "BatchingConnection") -> None:
        self._connection, self._batching = connection, batching

    @classmethod
    async def open(cls, path: Path) -> "StoreConnection":
        connection = await aiosqlite.connect(
            path, timeout=_BUSY_SECONDS, isolation_level="IMMEDIATE", factory=BatchingConnection
        )
        connection.row_factory = sqlite3.Row
        # FULL: a move that was shown survives a power cut too. secure_delete: what is erased is overwritten.
        pragmas = "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
        async with connection.executescript(pragmas) as cursor:
            return cls(connection, cast(BatchingConnection, cursor.connection))

    async def read(self, sql: str, parameters: Any, after: Writes | None = None) -> list[sqlite3.Row]:
        self._batching.before_reading.append(after or Writes())
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def commit(self, writes: Writes) -> None:
        self._batching.to_commit.append(writes)
        try:
            await self._connection.commit()
        except asyncio.CancelledError:
            await (
                self._connection.cursor()
            )  # it can't be called back, and whoever reads next must find it done
            raise
        if writes.failure:
            raise writes.failure

    async def rollback(self) -> None:
        await self._connection.rollback()

    async def close(self) -> None:
        await self._connection.close()


class BatchingConnection(sqlite3.Connection):
    """For sqlite3's `factory`. The caller queues one `Writes` before each `execute` or `commit`."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.before_reading: deque[Writes] = deque()
        self.to_commit: deque[Writes] = deque()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        writes = self.before_reading.popleft()
        self._send(writes)
        writes.unsent.clear()
        return super().execute(sql, parameters)

    def commit(self) -> None:
        """Those behind it that only write share the wait for the disk. Each learns of its own failure."""
        writes = self.to_commit.popleft()
        if not writes.ended:
            behind = () if writes.begun else takewhile(lambda other: not other.begun, self.to_commit.copy())
            self._commit_together([writes, *behind])

    def _send(self, writes: Writes) -> None:
        # BEGIN IMMEDIATE goes with the first write.
        for sql, rows in writes.unsent:
            if len(rows) == 1:
                super().execute(sql, rows[0]).fetchall()
            else:
                self.executemany(sql, rows)

    def _commit_together(self, batch: list[Writes]) -> None:
        for writes in batch:
            writes.ended, writes.failure = True, None
        try:
            for writes in batch:
                self._send(writes)
            super().commit()
        except Exception as error:
            for writes in batch:
                writes.failure = error
            self.rollback()
            if len(batch) > 1 and not is_passing(error):  # one is at fault, and only it may fail
                for writes in batch:
                    self._commit_together([writes])


def is_passing(error: BaseException) -> bool:
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode & 0xFF in _PASSING
