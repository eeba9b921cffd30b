"""The connections: one that writes, a transaction at a time, and those that read what is committed."""

import asyncio
import secrets
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Protocol

from bot.runtime.errors import TransientError
from bot.store.connection import Readers, StoreConnection, is_passing
from bot.store.lock import DatabaseLock
from bot.store.opening import prepare
from bot.store.writer import Writer, Writes

Parameters = Sequence[Any] | Mapping[str, Any]
Row = sqlite3.Row

_PROBE_BYTES = 64 * 1024


class StoreUnavailable(TransientError):
    """The database is locked, or its disk is full or failing. Nothing was written."""


class Reader(Protocol):
    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]: ...


class Transaction:
    """One transaction. Its writes are sent at its next read or at its end, and fail there."""

    def __init__(self, writer: Writer, *, brief: bool) -> None:
        self._writer = writer
        self.writes = Writes(brief)

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Run a query, or a write that ends in RETURNING, after the writes so far."""
        return await self._writer.read(sql, parameters, after=self.writes)

    async def write(self, sql: str, parameters: Parameters = ()) -> None:
        self.writes.unsent.append((sql, [parameters]))

    async def write_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self.writes.unsent.append((sql, list(rows)))


class Database:
    def __init__(self, lock: DatabaseLock, writer: Writer, reader: Readers) -> None:
        self._lock, self._writer, self._reader = lock, writer, reader
        self._writing = asyncio.Lock()
        self._inside: set[object] = set()  # the tasks that are in a transaction
        self.failed_writes = 0
        self._written_at_failure: int | None = None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Lock, migrate and connect. Raises `StoreError`."""
        lock = await asyncio.to_thread(prepare, path)
        writing, *reading = [await StoreConnection.open(path) for _ in range(3)]
        return cls(lock, Writer(writing), Readers(*reading))

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await self._writer.close()
        self._lock.release()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return await self._reader.read(sql, parameters)
        except sqlite3.OperationalError as error:
            _raise_if_passing(error)
            raise

    @asynccontextmanager
    async def transaction(self, *, brief: bool = False) -> AsyncIterator[Transaction]:
        """Begin a transaction, which is on disk when the block ends. Transactions don't nest.

        One that has read keeps the others out until it is committed. One that only writes keeps its place
        in the order, but lets the next begin, so that those of a busy moment share one wait for the disk.

        A `brief` one touches few rows, whatever the database holds. Its statements run on the event loop.
        """
        tx, task = Transaction(self._writer, brief=brief), asyncio.current_task()
        if task in self._inside:  # it would wait for itself, and every table with it
            raise RuntimeError("a transaction was begun inside another")
        self._inside.add(task)
        try:
            async with self._writing:
                try:
                    yield tx
                except BaseException:
                    if tx.writes.begun:
                        await self._writer.rollback()
                    raise
                if tx.writes.begun:
                    await self._writer.commit(tx.writes)
            if not tx.writes.begun:
                await self._writer.commit(tx.writes)
        except sqlite3.OperationalError as error:
            if is_passing(error):
                self.failed_writes += 1
                self._written_at_failure = self._writer.commits
            _raise_if_passing(error)
            raise
        finally:
            self._inside.remove(task)

    async def note(self, key: str) -> str | None:
        """Read a small fact that the bot keeps about itself."""
        rows = await self.read("SELECT value FROM notes WHERE key = ?", (key,))
        return rows[0]["value"] if rows else None

    async def set_note(self, key: str, value: str) -> None:
        async with self.transaction() as tx:
            await write_note(tx, key, value)

    async def can_write(self) -> bool:
        """Whether moves can be saved. After a failure it tries a write as large as any move's."""
        if self._written_at_failure == self._writer.commits:
            try:
                await self.set_note("probe", secrets.token_hex(_PROBE_BYTES // 2))
                async with self.transaction() as tx:
                    await tx.write("DELETE FROM notes WHERE key = 'probe'")
            except StoreUnavailable:
                return False
        return True

    async def watch(
        self, triggers: Iterable[str], changed: Callable[..., None], committed: Callable[[], None]
    ) -> None:
        """Create temporary triggers, which may call `changed(...)` in SQL, from any thread.

        `committed` is called on the event loop after each commit.
        """
        await self._writer.define("changed", changed)
        async with self.transaction() as tx:
            for trigger in triggers:
                await tx.read(trigger)
        self._writer.on_commit = committed

    async def flush_log(self) -> None:
        """Empty the write-ahead log, which would otherwise keep copies of erased rows for a while."""
        async with self.transaction() as tx:
            await tx.read("PRAGMA wal_checkpoint(TRUNCATE)")

    async def scrub(self, note: str) -> bool:
        """Rewrite the file from its rows, so that no unused part of it keeps a copy of an erased one.

        Then set the note to "0", unless a reader kept the log from being emptied. Returns whether it did.
        """
        async with self.transaction() as tx:
            await tx.read("VACUUM")
            (row,) = await tx.read("PRAGMA wal_checkpoint(TRUNCATE)")
            if not row["busy"]:
                await write_note(tx, note, "0")
        return not row["busy"]


async def write_note(tx: Transaction, key: str, value: str) -> None:
    await tx.write("INSERT OR REPLACE INTO notes VALUES (?, ?)", (key, value))


def _raise_if_passing(error: BaseException) -> None:
    if is_passing(error):
        raise StoreUnavailable(str(error)) from error
