"""Takes one backup a day, and deletes the bot's own copies when they expire."""

import asyncio
import json
import logging
from datetime import UTC, date, datetime

from bot.routing.services import Services
from bot.runtime.alarm import Alarm
from bot.store import backup
from bot.store.errors import StoreError
from bot.store.files import backup_folder, explained
from bot.store.safeguards import Safeguards

log = logging.getLogger(__name__)

_LAST_BACKUP_DAYS = 30  # for the newest backup, while no newer one can be taken
_COPIES = "copies"  # a note, in JSON: the day on which each copy beside the database was first seen


class DailyBackups:
    def __init__(self, services: Services) -> None:
        self._db, self._clock = services.db, services.clock
        self._database, self._wanted = services.config.database, services.config.keep_backups
        self._folder = backup_folder(self._database, services.config.backups)
        self._alarm = Alarm("the daily backup", self._run, services.clock, services.tasks)
        self._done: date | None = None

    def check(self) -> None:
        """Start the day's work in the background, unless it is done."""
        if self._done != _day(self._clock.now()):
            self._alarm.ring()

    async def _run(self) -> None:
        today, noted = _day(self._clock.now()), await self._db.note(_COPIES) or "{}"
        first_seen = json.loads(noted)
        try:
            await asyncio.to_thread(self._back_up_and_expire, today, first_seen)
            self._done = today
        except StoreError as error:
            log.warning("The daily backup failed, and is tried again in an hour. %s", error)
        if json.dumps(first_seen) != noted:
            await self._db.set_note(_COPIES, json.dumps(first_seen))

    def _back_up_and_expire(self, today: date, first_seen: dict[str, str]) -> None:
        try:
            if self._wanted and (made := backup.back_up_daily(self._database, self._folder, today)):
                log.info("Today's backup is %s", made)
        finally:
            with explained(self._database):
                self._expire_side_copies(today, first_seen)
            with explained(self._folder):
                self._expire_backups(today)
                self._expire_retired_safeguards(today)

    def _expire_backups(self, today: date) -> None:
        """Delete old backups, also in the default folder if the owner has since chosen another."""
        folders = {self._folder.resolve(), backup_folder(self._database, None).resolve()}
        days = {
            file: day
            for folder in folders
            for file, day in backup.daily_backups(self._database, folder).items()
        }
        newest = max((file for file in days if file.suffix == ".db"), key=days.__getitem__, default=None)
        for file, day in days.items():
            if (today - day).days >= (_LAST_BACKUP_DAYS if file == newest else backup.KEPT_DAYS):
                file.unlink()

    def _expire_retired_safeguards(self, today: date) -> None:
        """Delete old safeguards files left by a restore, which `forget` no longer reaches."""
        for file in Safeguards(self._database, self._folder).relatives() if self._wanted else ():
            if (today - _day(file.stat().st_mtime)).days >= backup.KEPT_DAYS:
                file.unlink()

    def _expire_side_copies(self, today: date, first_seen: dict[str, str]) -> None:
        """Delete old copies beside the database. Age also counts from when one was first seen."""
        earlier = dict(first_seen)
        first_seen.clear()
        for file in backup.side_copies(self._database):
            written = file.stat()
            name = f"{file.name} {written.st_ino}"  # a name is used again once it is free
            since = min(today, _day(written.st_mtime), date.fromisoformat(earlier.get(name, str(today))))
            if (today - since).days >= backup.KEPT_DAYS:
                file.unlink()
                log.info("Deleted %s, which was %d days old", file, (today - since).days)
            else:
                first_seen[name] = str(since)


def _day(moment: float) -> date:
    return datetime.fromtimestamp(moment, UTC).date()
