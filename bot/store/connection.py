"""A SQLite connection with a thread of its own, on which several statements can run in one trip."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from sqlite3 import connect
from typing import TypeVar

T = TypeVar("T")

# Short, because every press that writes queues behind the one that is waiting.
_BUSY_SECONDS = 0.25


class ThreadedConnection:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> "ThreadedConnection":
        return cls(await asyncio.to_thread(_connect, path))

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Trips are made in order, and even when their caller is cancelled. Raises ValueError once closed."""
        if self._closed:
            raise ValueError("the connection is closed")
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()  # from now on it can't be cancelled

        def trip() -> None:
            try:
                outcome.set_result(work(self._connection))
            except BaseException as error:
                outcome.set_exception(error)

        self._thread.submit(trip)
        return await asyncio.wrap_future(outcome)

    async def close(self) -> None:
        """After the trips that are waiting."""
        if not self._closed:
            self._closed = True
            closing = self._thread.submit(self._connection.close)
            self._thread.shutdown(wait=False)
            await asyncio.shield(asyncio.wrap_future(closing))


def _connect(path: Path) -> sqlite3.Connection:
    connection = connect(path, timeout=_BUSY_SECONDS, isolation_level="IMMEDIATE", check_same_thread=False)
    connection.row_factory = sqlite3.Row
    # FULL: a move that was shown survives a power cut too. secure_delete: what is erased is overwritten.
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
    return connection
