"""Backups, and the way back from one."""

import sqlite3
from itertools import count
from pathlib import Path

from bot.store import restored
from bot.store.errors import StoreError
from bot.store.files import beside, copy, explained, reading
from bot.store.opening import Claim, check_contents

_PARTS = ("", "-wal", "-shm", "-journal")


def back_up(database: Path, target: Path, *, replace: bool = False) -> None:
    """Copy the database as it is at one moment. The bot may be writing to it meanwhile."""
    with explained(target):
        if not database.is_file() or not database.stat().st_size:
            raise StoreError(f"There is no database at {database.absolute()}. Check TUTE_DATABASE.")
        if target.resolve() in (beside(database, ending) for ending in (*_PARTS, ".lock")):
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


def restore_from(backup: Path, database: Path) -> Path | None:
    """Put a backup in the database's place. Returns where the database that was there has been moved."""
    with explained(backup):
        if not backup.is_file():
            raise StoreError(f"There is no backup at {backup}.")
        if backup.resolve() == database.resolve():
            raise StoreError(f"{backup} is the database itself. Name a backup.")
        if not check_contents(backup, "integrity_check"):
            raise StoreError(f"{backup} is empty. Name a backup.")
    if database.is_dir() or not database.resolve().parent.is_dir():
        raise StoreError(f"{database} is not a place for a file. Check TUTE_DATABASE.")
    claim = Claim(database)
    try:
        with explained(database), reading(backup) as source:
            fresh = beside(database, ".restoring")
            used = _ids_used(source, database)
            copy(source, fresh, lambda connection: restored.mark(connection, used))
            kept = _set_aside(database)
            fresh.replace(database.resolve())
            return kept
    finally:
        claim.release()


def _ids_used(backup: sqlite3.Connection, database: Path) -> restored.LastIds | None:
    try:
        if database.is_file() and check_contents(database, "quick_check"):
            with explained(database), reading(database) as current:
                return restored.ids_used_since(backup, current)
    except StoreError:
        pass  # which may well be why it is being restored
    return None


def _set_aside(database: Path) -> Path | None:
    """The log goes too: left behind, it would be replayed into the restored file and ruin it."""
    names = (beside(database, f".replaced-{number}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for ending in _PARTS:
        if (part := beside(database, ending)).exists():
            part.replace(f"{kept}{ending}")
    return kept if kept.exists() else None
