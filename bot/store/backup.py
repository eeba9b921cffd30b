"""Taking backups, restoring one, and finding the copies that the bot has made by itself."""

import glob
import re
import sqlite3
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import NamedTuple

from bot.store import restored
from bot.store.errors import StoreError
from bot.store.files import PARTS, backup_folder, beside, copy, explained, make_private, reading
from bot.store.lock import DatabaseLock
from bot.store.opening import check_contents
from bot.store.safeguards import Safeguards, make_folder

KEPT_DAYS = 7  # for every copy that the bot makes by itself

_SIDE_COPY = re.compile(r"\.(schema-\d+\.backup|replaced-\d+|restoring)(\.\w+\.part)?(-wal|-shm|-journal)?")
_DAILY = re.compile(r"-(\d{4}-\d\d-\d\d)\.db(\.\w+\.part(-\w+)?)?")


class Restored(NamedTuple):
    replaced: Path | None  # where the database that was there has been moved
    safeguarded: bool  # erasures, bars and choices made since the backup will stand


def back_up(database: Path, target: Path, *, replace: bool = False) -> None:
    """Copy the database as it is at one moment. The bot may be writing to it meanwhile."""
    with explained(target):
        if not database.is_file() or not database.stat().st_size:
            raise StoreError(f"There is no database at {database.absolute()}. Check TUTE_DATABASE.")
        if target.resolve() in (beside(database, ending) for ending in (*PARTS, ".lock")):
            raise StoreError(f"{target} is part of the database itself. Choose another name.")
        if target.is_dir():
            raise StoreError(f"{target} is a folder. Name a file, such as {target / 'tute-backup.db'}.")
        if not target.resolve().parent.is_dir():
            raise StoreError(f"The folder {target.resolve().parent} does not exist. Create it first.")
        if target.exists() and not (replace and target.is_file()):
            raise StoreError(f"{target} exists already. Choose another name, or add --force to replace it.")
        if beside(target, "-wal").exists():
            raise StoreError(f"{target} is a database in use. Choose another name.")
        # A good backup must never be replaced by a copy of a damaged database.
        check_contents(database, "quick_check")
        with reading(database) as source:
            copy(source, target.resolve(), restored.mark)  # marked now, in case it is put back by hand


def back_up_daily(database: Path, folder: Path, day: date) -> Path | None:
    """Take the day's backup, unless there is one. Returns the new file."""
    target = folder / f"{database.stem}-{day}.db"
    with explained(folder):
        if target.exists():
            return None
        make_folder(folder, database)
    back_up(database, target)
    make_private(target, database)
    return target


def daily_backups(database: Path, folder: Path) -> dict[Path, date]:
    """The daily backups with their days, oldest first. What a crash left of one is among them."""
    found = {}
    for file in sorted(folder.glob(f"{glob.escape(database.stem)}-*")):
        if named := _DAILY.fullmatch(file.name.removeprefix(database.stem)):
            with suppress(ValueError):
                found[file] = date.fromisoformat(named[1])
    return found


def side_copies(database: Path) -> list[Path]:
    """The copies that upgrades and restores have left beside the database."""
    real = database.resolve()
    beside_it = sorted(real.parent.glob(f"{glob.escape(real.name)}.*"))
    return [file for file in beside_it if _SIDE_COPY.fullmatch(file.name.removeprefix(real.name))]


def update_upgrade_copies(safeguards: Safeguards) -> None:
    for file in side_copies(safeguards.database):
        if file.suffix == ".backup":
            safeguards.bring_up_to_date(file)


def restore_from(backup: Path, database: Path, folder: Path | None = None) -> Restored:
    """Put a backup in the database's place. `folder` is the backup folder, if the owner has chosen one."""
    with explained(backup):
        if not backup.is_file():
            raise StoreError(f"There is no backup at {backup}.")
        if backup.resolve() == database.resolve():
            raise StoreError(f"{backup} is the database itself. Name a backup.")
        if not check_contents(backup, "integrity_check"):
            raise StoreError(f"{backup} is empty. Name a backup.")
    if database.is_dir() or not database.resolve().parent.is_dir():
        raise StoreError(f"{database} is not a place for a file. Check TUTE_DATABASE.")
    safeguards, lock = Safeguards(database, backup_folder(database, folder)), DatabaseLock(database)
    try:
        with explained(database), reading(backup) as source:
            used = _learn_from_replaced(safeguards, source)
            fresh = beside(database, ".restoring")
            copy(source, fresh, lambda connection: restored.mark(connection, used))
            make_private(fresh, database)
            replaced = _set_aside(database)
            fresh.replace(database.resolve())
        with suppress(StoreError):
            safeguards.inherit(backup.parent)
            return Restored(replaced, safeguards.knows_what_followed())
        return Restored(replaced, safeguarded=False)
    finally:
        lock.release()


def _learn_from_replaced(safeguards: Safeguards, backup: sqlite3.Connection) -> restored.LastIds | None:
    """Record the safeguards of the database that is there, and return its last ids, if it can be read."""
    database, used = safeguards.database, None
    with suppress(StoreError):  # which may well be why it is being restored
        if database.is_file() and check_contents(database, "quick_check"):
            with explained(database), reading(database) as current:
                used = restored.ids_used_since(backup, current)
            safeguards.record_before_restoring(backup)
    return used


def _set_aside(database: Path) -> Path | None:
    """Rename the database, with its log: left behind, that would be replayed into the restored file."""
    names = (beside(database, f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for ending in PARTS:
        if (part := beside(database, ending)).exists():
            moved = part.replace(f"{kept}{ending}")
            make_private(moved, database)
            with suppress(OSError):
                moved.touch()  # its days are counted from now
    return kept if kept.exists() else None
