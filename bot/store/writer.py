"""Commits transactions in order. Those that wait behind one commit share the next one's wait for the disk."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from bot.store.connection import StoreConnection, Work, is_passing, to_its_end

T = TypeVar("T")


@dataclass(eq=False)
class Writes:
    """Those of one transaction."""

    brief: bool  # its statements may run on the event loop
    unsent: list[tuple[str, list[Any]]] = field(default_factory=list)  # each statement with its rows
    begun: bool = False  # the database has seen some of the transaction
    failure: "asyncio.Future[Exception | None]" = field(default_factory=asyncio.Future)  # set as it ends


class Writer:
    """From a transaction's first read until it has ended, the caller keeps all others away."""

    def __init__(self, connection: StoreConnection) -> None:
        self._connection = connection
        self._waiting: list[Writes] = []
        self._committing: asyncio.Task[None] | None = None

    async def read(self, sql: str, parameters: Any, after: Writes) -> list[sqlite3.Row]:
        def read(connection: sqlite3.Connection) -> list[sqlite3.Row]:
            _send([after], connection)
            after.unsent.clear()
            return connection.execute(sql, parameters).fetchall()

        await self._earlier_commits()
        after.begun = True
        return await self._runner([after])(read)

    async def commit(self, writes: Writes) -> None:
        """Returns once they are on disk."""
        self._waiting.append(writes)
        self._committing = self._committing or asyncio.create_task(self._commit_all())
        if failure := await to_its_end(writes.failure):
            raise failure

    async def rollback(self) -> None:
        await self._connection.at_once(lambda connection: connection.rollback())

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
            await self._runner(batch)(partial(_or_undo, partial(_send, batch)))
            await self._connection.in_thread(partial(_or_undo, lambda connection: connection.commit()))
        except Exception as error:
            failure = error
        if failure and len(batch) > 1 and not is_passing(failure):  # one is at fault, and only it may fail
            for writes in batch:
                await self._commit_together([writes])
        else:
            for writes in batch:
                writes.failure.set_result(failure)

    def _runner(self, batch: list[Writes]) -> Callable[[Work[T]], Awaitable[T]]:
        brief = all(writes.brief for writes in batch)
        return self._connection.at_once if brief else self._connection.in_thread


def _or_undo(work: Work[None], connection: sqlite3.Connection) -> None:
    try:
        work(connection)
    except Exception:
        connection.rollback()
        raise


def _send(batch: list[Writes], connection: sqlite3.Connection) -> None:
    # BEGIN IMMEDIATE goes with the first write.
    for writes in batch:
        for sql, rows in writes.unsent:
            if len(rows) == 1:
                connection.execute(sql, rows[0]).fetchall()
            else:
                connection.executemany(sql, rows)
