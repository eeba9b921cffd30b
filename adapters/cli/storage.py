"""What `tute doctor` finds around the database: its disk, its permissions and its copies."""

import os
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from adapters.cli.environment import lost_with_container
from adapters.cli.settings import Settings
from adapters.errors import Finding, Mark
from bot.store.backup import KEPT_DAYS, daily_backups, side_copies
from bot.store.files import PARTS, beside, service_user, writable

_LEAST_FREE_MB = 20


def disk(settings: Settings) -> Iterator[Finding]:
    free = shutil.disk_usage(settings.database.resolve().parent).free // 2**20
    if free < _LEAST_FREE_MB:
        yield Finding(Mark.FAIL, f"Its disk has {free} MB free. On a full one no move is saved: make room.")
    if refusal := settings.database_refusal:
        yield Finding(Mark.FAIL, refusal)
    elif warning := lost_with_container(settings.database):
        yield Finding(Mark.NOTE, warning)


def permissions(database: Path) -> Iterator[Finding]:
    if os.name != "posix" or not database.exists():
        return
    if database.stat().st_mode & 0o077:
        yield Finding(Mark.NOTE, f"Other users can read it until the next start. Run `chmod 600 {database}`.")
    # Root can write anything, so its own success would say nothing about the service.
    user, _ = service_user(database)
    parts = (beside(database, ending) for ending in (*PARTS, ".lock"))
    if roots := [str(part) for part in parts if user and part.exists() and not part.stat().st_uid]:
        yield Finding(
            Mark.FAIL, f"It belongs to root, in another user's folder. Run `chown {user} {' '.join(roots)}`."
        )


def backups(settings: Settings) -> Iterator[Finding]:
    folder = settings.backups.absolute()
    place = folder if folder.exists() else folder.parent
    days = [day for file, day in daily_backups(settings.database, folder).items() if file.suffix == ".db"]
    if not (place.is_dir() and writable(place)):
        yield Finding(Mark.FAIL, f"{place} is not a folder that can be written to. Change TUTE_BACKUP_DIR.")
    elif not days:
        yield Finding(Mark.OK, f"The running bot takes one a day, in {folder}.")
    elif (datetime.now(UTC).date() - days[-1]).days > 1:
        yield Finding(
            Mark.NOTE, f"The newest in {folder} is of {days[-1]}. If the bot has run since, see its log."
        )
    else:
        yield Finding(Mark.OK, f"{len(days)} in {folder}, the newest of {days[-1]}.")
    for copy in side_copies(settings.database):
        yield Finding(
            Mark.NOTE, f"{copy} is an old copy. The running bot deletes it at {KEPT_DAYS} days old."
        )
