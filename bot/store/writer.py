"""Commits transactions in order. Those that wait behind one commit share the next one's wait for the disk."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from bot.store.connection import StoreConnection, is_passing


@dataclass(eq=False)
class Writes:
    """The statements of one transaction, and its outcome."""

    brief: bool  # its statements may run on the event loop
    unsent: list[tuple[str, list[Any]]] = field(default_factory=list)  # each statement with its rows
    begun: bool = False  # the database has seen some of the transaction
    failure: "asyncio.Future[Exception | None]" = field(default_factory=asyncio.Future)  # set as it ends


class Writer:
    """The connection that writes. From a transaction's first read to its end, the caller keeps others out."""

    def __init__(self, connection: StoreConnection) -> None:
        self._connection = connection
        self._waiting: list[Writes] = []
        self._committing: asyncio.Task[None] | None = None
        self.commits = 0  # those that changed something
        self.on_commit: Callable[[], None] = lambda: None

    async def define(self, name: str, function: Callable[..., None]) -> None:
        await self._connection.define(name, function)

    async def read(self, sql: str, parameters: Any, after: Writes) -> list[sqlite3.Row]:
        await self._earlier_commits()
        after.begun = True
        await self._send(after)
        after.unsent.clear()
        return await self._connection.run(sql, [parameters], brief=after.brief)

    async def commit(self, writes: Writes) -> None:
        """Commit them, and return once they are on disk."""
        self._waiting.append(writes)
        self._committing = self._committing or asyncio.create_task(self._commit_all())
        try:
            failure = await asyncio.shield(writes.failure)
        except asyncio.CancelledError:
            # It can't be called back, and the next read must find it done.
            await asyncio.wait([writes.failure])
            raise
        if failure:
            raise failure

    async def rollback(self) -> None:
        await self._connection.rollback()

    async def close(self) -> None:
        await self._earlier_commits()
        await self._connection.close()

    async def _earlier_commits(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])

    async def _commit_all(self) -> None:
        batch: list[Writes] = []
        try:
            while batch := self._waiting:
                self._waiting = []
                await self._commit_together(batch)
        finally:
            for writes in (*batch, *self._waiting):  # only when the loop itself is closing
                writes.failure.cancel()
            self._waiting, self._committing = [], None

    async def _commit_together(self, batch: list[Writes]) -> None:
        failure = None
        try:
            for writes in batch:
                await self._send(writes)
            self.commits += await self._connection.commit()
            self.on_commit()
        except Exception as error:
            failure = error
            with suppress(Exception):  # the first failure is the one to tell of
                await self._connection.rollback()
        if failure and len(batch) > 1 and not is_passing(failure):  # one is at fault, and only it may fail
            for writes in batch:
                await self._commit_together([writes])
        else:
            for writes in batch:
                writes.failure.set_result(failure)

    async def _send(self, writes: Writes) -> None:
        # BEGIN IMMEDIATE goes with the first write.
        for sql, rows in writes.unsent:
            await self._connection.run(sql, rows, brief=writes.brief)
