"""The connections: one that writes, a transaction at a time, and one that reads what is committed."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Protocol

import aiosqlite

from bot.store.opening import Claim, prepare

Parameters = Sequence[Any] | Mapping[str, Any]
Row = sqlite3.Row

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


class StoreUnavailable(Exception):
    """The database is locked, or its disk is full or failing. Nothing was written."""


class Reader(Protocol):
    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]: ...


class Transaction:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Also for a write that ends in RETURNING."""
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def write(self, sql: str, parameters: Parameters = ()) -> None:
        await self._connection.execute_fetchall(sql, parameters)

    async def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        await self._connection.executemany(sql, list(rows))


class Database:
    def __init__(self, claim: Claim, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._claim, self._writer, self._reader = claim, writer, reader
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Raises `StoreError`."""
        claim = await asyncio.to_thread(prepare, path)
        return cls(claim, await _connect(path), await _connect(path))

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await self._writer.close()
        self._claim.release()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return list(await self._reader.execute_fetchall(sql, parameters))
        except sqlite3.OperationalError as error:
            _raise_if_passing(error)
            raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """All or nothing. It does not nest."""
        async with self._writing:
            try:
                # BEGIN IMMEDIATE goes with the first write, which saves a trip to the database's thread.
                yield Transaction(self._writer)
                await self._writer.commit()
            except BaseException as error:
                await self._writer.rollback()
                _raise_if_passing(error)
                raise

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


async def _connect(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, timeout=_BUSY_SECONDS, isolation_level="IMMEDIATE")
    connection.row_factory = sqlite3.Row
    # FULL: a move that was shown survives a power cut too. secure_delete: what is erased is overwritten.
    await connection.executescript(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
    )
    return connection


def _raise_if_passing(error: BaseException) -> None:
    if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode & 0xFF in _PASSING:
        raise StoreUnavailable(str(error)) from error
