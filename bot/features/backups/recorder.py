"""Keeps the safeguards file in step with the database, and scrubs the files after an erasure."""

import asyncio
import logging
import threading
from collections.abc import Collection

from bot.routing.services import Services
from bot.runtime.alarm import Alarm
from bot.runtime.clock import MINUTE
from bot.store import backup, safeguards
from bot.store.erasures import UNSCRUBBED
from bot.store.errors import StoreError
from bot.store.safeguards import Change, Safeguards

log = logging.getLogger(__name__)

_MOVES_SECONDS = 30  # while only moves are made, the position is recorded this often
# Rewriting the database holds up every move, so a larger one rests longer between two rewrites.
_REST_SECONDS_A_MB = 30


class Recorder:
    def __init__(self, services: Services, file: Safeguards) -> None:
        self._db, self._clock, self._file = services.db, services.clock, file
        self._alarm = Alarm("recording the safeguards", self._keep_up, services.clock, services.tasks)
        self._scrubber = Alarm("scrubbing the database", self._scrub, services.clock, services.tasks)
        self._uncommitted: set[Change] = set()  # an empty one stands for a move
        self._changes: set[Change] = set()
        self._everything = True  # the next recording must mirror all
        self._started = self._waiting = False
        self._recorded_at = self._rewritten_at = float("-inf")
        self._complaint = ""
        self._thread = threading.Lock()  # a recording that was cancelled runs on in its thread

    async def start(self) -> None:
        triggers = await asyncio.to_thread(safeguards.triggers, self._file.database)
        await self._db.watch(triggers, lambda *change: self._uncommitted.add(change), self._committed)
        await self._record()
        self._started, self._recorded_at = True, float("-inf")
        self._alarm.ring()
        self._scrubber.ring()

    async def close(self) -> None:
        if self._started:
            await self._record()
            await asyncio.to_thread(self._update_upgrade_copies)

    def _committed(self) -> None:
        changes, self._uncommitted = self._uncommitted, set()
        self._changes |= changes
        if any(changes) or (changes and not self._waiting):
            self._alarm.ring()
        if any(change[:1] == ("erasures",) for change in changes):
            self._everything = True
            self._scrubber.ring()

    async def _keep_up(self) -> float | None:
        self._waiting = False
        if not (self._changes or self._everything):
            return None
        rest = self._recorded_at + _MOVES_SECONDS - self._clock.monotonic()
        if rest > 0.001 and not any(self._changes) and not self._everything:
            self._waiting = True
            return rest
        self._waiting = not await self._record()
        return MINUTE if self._waiting else None

    async def _record(self) -> bool:
        changes, self._changes = self._changes, set()
        everything, self._everything = self._everything, False
        self._recorded_at = self._clock.monotonic()
        try:
            await asyncio.to_thread(self._write, None if everything else [c for c in changes if c])
        except StoreError as error:
            self._everything = True
            if str(error) != self._complaint:
                log.warning("Erasures, bars and choices would not outlast a restore. %s", error)
            self._complaint = str(error)
            return False
        except BaseException:
            self._everything = True
            raise
        self._complaint = ""
        return True

    def _write(self, changes: Collection[Change] | None) -> None:
        with self._thread:
            self._file.record(changes)
        if changes is None:
            self._update_upgrade_copies()

    def _update_upgrade_copies(self) -> None:
        with self._thread:
            try:
                backup.update_upgrade_copies(self._file)
            except StoreError as error:
                log.warning("An upgrade's copy is not safe to go back to. %s", error)

    async def _scrub(self) -> float | None:
        if await self._db.note(UNSCRUBBED) != "1":
            return None
        rest = _REST_SECONDS_A_MB * (self._file.database.stat().st_size // 2**20)
        if (left := self._rewritten_at + rest - self._clock.monotonic()) > 0.001:
            return left
        self._rewritten_at = self._clock.monotonic()
        return None if await self._db.scrub(UNSCRUBBED) else MINUTE
