"""Getting a database file ready for use: one owner, and the newest schema."""

import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = Path(__file__).with_name("migrations")


class StoreError(Exception):
    """The database can't be opened. The text is one line for the owner, and says what to do."""


class Claim:
    """Keeps a second process off a database until released. The system lets go if this process dies."""

    def __init__(self, path: Path) -> None:
        self._lock = sqlite3.connect(f"{path}.lock", timeout=0, isolation_level=None, check_same_thread=False)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            self._lock.close()
            raise StoreError(f"Another tute is already using {path}. Stop it first.") from None

    def release(self) -> None:
        self._lock.close()


def prepare(path: Path) -> Claim:
    """Claim the database, creating or migrating it as needed."""
    claim = Claim(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for script in sorted(MIGRATIONS.glob("*.sql")):
            if (number := int(script.name[:3])) > version:
                sql = script.read_text(encoding="utf-8")
                connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
    return claim
