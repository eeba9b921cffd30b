"""The owner's list of people barred from play across chats. The bot may be running meanwhile."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.model.people import PersonId
from bot.model.table import OPEN_CLUB
from bot.store.errors import StoreError
from bot.store.files import explained
from bot.store.opening import check_file, newest_version

_NAMES = """
    SELECT person, name FROM players WHERE community = :club
    UNION SELECT person, alias FROM people
    UNION SELECT person, name FROM seats JOIN tables ON id = table_id
        WHERE tables.community = :club AND person IS NOT NULL
    ORDER BY 1, 2
"""
_KNOWN = """
    SELECT person FROM players UNION SELECT person FROM people UNION SELECT person FROM barred
    UNION SELECT person FROM seats WHERE person IS NOT NULL
"""


class Bars:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def names(self) -> dict[PersonId, list[str]]:
        """Those under which each person can have been seen from another chat."""
        names: dict[PersonId, list[str]] = {}
        for person, name in self._connection.execute(_NAMES, {"club": OPEN_CLUB}):
            names.setdefault(PersonId.parse(person), []).append(name)
        return names

    def known(self) -> list[PersonId]:
        return [PersonId.parse(person) for (person,) in self._connection.execute(_KNOWN)]

    def barred(self) -> list[PersonId]:
        return [PersonId.parse(person) for (person,) in self._connection.execute("SELECT person FROM barred")]

    def bar(self, person: PersonId) -> bool:
        """False if they already were."""
        return bool(
            self._connection.execute("INSERT OR IGNORE INTO barred VALUES (?)", (str(person),)).rowcount
        )

    def unbar(self, person: PersonId) -> bool:
        """False if they were not barred."""
        return bool(self._connection.execute("DELETE FROM barred WHERE person = ?", (str(person),)).rowcount)


@contextmanager
def open_bars(database: Path) -> Iterator[Bars]:
    """Raises `StoreError`."""
    version = check_file(database)
    if not version:
        raise StoreError(f"There is no database at {database.absolute()}. Check TUTE_DATABASE.")
    if version < newest_version():
        raise StoreError(f"{database} is from an older release. Start tute once, which upgrades it.")
    with explained(database), closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("PRAGMA secure_delete = ON")
        yield Bars(connection)
