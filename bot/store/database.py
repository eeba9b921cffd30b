"""The connections: one that writes, a transaction at a time, and one that reads what is committed."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Protocol

from bot.store.connection import ThreadedConnection
from bot.store.opening import Claim, prepare

Parameters = Sequence[Any] | Mapping[str, Any]
Row = sqlite3.Row

_PASSING = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
}


class StoreUnavailable(Exception):
    """The database is locked, or its disk is full or failing. Nothing was written."""


class Reader(Protocol):
    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]: ...


class Transaction:
    """Writes wait for the next read, or for the end, and fail there: each trip to the thread is dear."""

    def __init__(self, connection: ThreadedConnection) -> None:
        self._connection = connection
        self._unsent: list[tuple[str, list[Parameters]]] = []
        self.begun = False  # the database has seen some of it
        self.failure: Exception | None = None

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Also for a write that ends in RETURNING."""

        def send_and_read(connection: sqlite3.Connection) -> list[Row]:
            self.send(connection)
            self._unsent.clear()
            return connection.execute(sql, parameters).fetchall()

        self.begun = True
        return await self._connection.run(send_and_read)

    async def write(self, sql: str, parameters: Parameters = ()) -> None:
        self._unsent.append((sql, [parameters]))

    async def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._unsent.append((sql, list(rows)))

    def send(self, connection: sqlite3.Connection) -> None:
        # BEGIN IMMEDIATE goes with the first write.
        for sql, rows in self._unsent:
            if len(rows) == 1:
                connection.execute(sql, rows[0]).fetchall()
            else:
                connection.executemany(sql, rows)


class Database:
    def __init__(self, claim: Claim, writer: ThreadedConnection, reader: ThreadedConnection) -> None:
        self._claim, self._writer, self._reader = claim, writer, reader
        self._writing = asyncio.Lock()
        self._to_commit: deque[Transaction] = deque()  # the writer's thread takes them from here

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Raises `StoreError`."""
        claim = await asyncio.to_thread(prepare, path)
        return cls(claim, await ThreadedConnection.open(path), await ThreadedConnection.open(path))

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await self._writer.close()
        self._claim.release()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return await self._reader.run(lambda connection: connection.execute(sql, parameters).fetchall())
        except sqlite3.OperationalError as error:
            _raise_if_passing(error)
            raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing, and on disk when it ends. It does not nest.

        One that has read keeps the others out until it is committed. One that only writes keeps its place
        in the order, but lets the next begin, so that those of a busy moment share one wait for the disk.
        """
        tx = Transaction(self._writer)
        try:
            async with self._writing:
                try:
                    yield tx
                except BaseException:
                    if tx.begun:
                        await self._writer.run(lambda connection: connection.rollback())
                    raise
                if tx.begun:
                    await self._commit(tx)
            if not tx.begun:
                await self._commit(tx)
        except sqlite3.OperationalError as error:
            _raise_if_passing(error)
            raise

    async def _commit(self, tx: Transaction) -> None:
        def commit_waiting(connection: sqlite3.Connection) -> None:
            _commit_together(connection, [self._to_commit.popleft() for _ in range(len(self._to_commit))])

        try:
            if tx.begun:
                await self._writer.run(lambda connection: _commit_together(connection, [tx]))
            else:
                self._to_commit.append(tx)
                await self._writer.run(commit_waiting)
        except asyncio.CancelledError:
            # It can't be called back. Whoever reads next must find it done.
            await self._writer.run(lambda connection: None)
            raise
        if tx.failure:
            raise tx.failure

    async def note(self, key: str) -> str | None:
        """A small fact that the bot keeps about itself."""
        rows = await self.read("SELECT value FROM notes WHERE key = ?", (key,))
        return rows[0]["value"] if rows else None

    async def set_note(self, key: str, value: str) -> None:
        async with self.transaction() as tx:
            await write_note(tx, key, value)

    async def flush_log(self) -> None:
        """Empty the write-ahead log, which would otherwise keep copies of erased rows for a while."""
        async with self.transaction() as tx:
            await tx.read("PRAGMA wal_checkpoint(TRUNCATE)")


async def write_note(tx: Transaction, key: str, value: str) -> None:
    await tx.write("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, value))


def _commit_together(connection: sqlite3.Connection, transactions: list[Transaction]) -> None:
    try:
        for tx in transactions:
            tx.send(connection)
        connection.commit()
    except Exception as error:
        for tx in transactions:
            tx.failure = error
        connection.rollback()
        if len(transactions) > 1 and not _is_passing(error):  # one is at fault, and only it may fail
            for tx in transactions:
                tx.failure = None
                _commit_together(connection, [tx])


def _is_passing(error: BaseException) -> bool:
    return isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode & 0xFF in _PASSING


def _raise_if_passing(error: BaseException) -> None:
    if _is_passing(error):
        raise StoreUnavailable(str(error)) from error
