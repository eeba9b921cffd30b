"""What the owner's commands ask of the database. The bot may be running meanwhile."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.model.people import PersonId
from bot.store.erasures import people_in
from bot.store.files import columns, explained, reading
from bot.store.opening import check_current

_OTHER_NAMES = (
    "SELECT person, alias FROM people",
    "SELECT other, name FROM avoided",
    "SELECT person, name FROM daily_members JOIN daily_players ON id = player",
)
_PLACE = "platform, external, owner IS NOT NULL, channel, topic"


class Chat(NamedTuple):
    platform: str
    community: str
    private: bool
    channel: str
    topic: str
    message: str | None  # the table's public message there


class Sitter(NamedTuple):
    number: int
    person: str | None
    name: str
    level: str | None
    presence: str


class TableRow(NamedTuple):
    id: int
    mode: str
    kind: str
    ending: str | None
    ended_at: float | None
    started: bool


class Lookups:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def names(self) -> dict[PersonId, list[str]]:
        """Everyone the bot knows, with each name and alias under which it has shown them."""
        tables = self._db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        queries = [
            f"SELECT person, name FROM {table}"
            for (table,) in tables
            if table != "avoided" and {"person", "name"} <= set(columns(self._db, table))
        ]
        names: dict[PersonId, list[str]] = {person: [] for person in (*people_in(self._db), *self.bars())}
        for person, name in self._db.execute(" UNION ".join((*queries, *_OTHER_NAMES)) + " ORDER BY 1, 2"):
            if person and name and ":" in person:
                names.setdefault(PersonId.parse(person), []).append(name)
        return names

    def bars(self) -> dict[PersonId, bool]:
        """Those whom the owner has barred, and whether from all play."""
        rows = self._db.execute("SELECT person, person IN barred_everywhere FROM barred")
        return {PersonId.parse(person): bool(everywhere) for person, everywhere in rows}

    def tables_of(self, person: PersonId) -> list[TableRow]:
        """A person's tables, newest first."""
        return self._tables("id IN (SELECT table_id FROM seats WHERE person = ?)", str(person))

    def table(self, table: int) -> TableRow | None:
        return next(iter(self._tables("id = ?", table)), None)

    def sitters(self, table: int) -> list[Sitter]:
        sql = "SELECT number, person, name, level, presence FROM seats WHERE table_id = ? ORDER BY number"
        return [Sitter(*row) for row in self._db.execute(sql, (table,))]

    def chats(self, table: int) -> list[Chat]:
        """Where a table shows, and any other chat that someone plays it from."""
        rows = self._db.execute(
            f"SELECT {_PLACE}, max(message) FROM ("
            " SELECT community, channel, topic, message FROM displays WHERE table_id = :table UNION"
            " SELECT community, channel, topic, NULL FROM seats WHERE table_id = :table"
            ") JOIN communities c ON c.id = community GROUP BY community, channel, topic",
            {"table": table},
        )
        return [Chat(*row) for row in rows]

    def records(self, table: int) -> list[str]:
        sql = "SELECT CAST(record AS TEXT) FROM hands WHERE table_id = ? ORDER BY number"
        return [record for (record,) in self._db.execute(sql, (table,))]

    def deal_in_use(self, table: int) -> bool:
        return (
            self._db.execute("SELECT 1 FROM deals_in_use WHERE table_id = ?", (table,)).fetchone() is not None
        )

    def totals(self) -> dict[str, int]:
        """People who have a standing, servers and groups that the bot is in, and tables in play."""
        people, communities, live = self._db.execute(
            "SELECT"
            " (SELECT count(*) FROM (SELECT person FROM players UNION SELECT person FROM daily_players)),"
            " (SELECT count(*) FROM communities WHERE id > 0 AND owner IS NULL AND left_at IS NULL),"
            " (SELECT count(*) FROM tables WHERE ending IS NULL)"
        ).fetchone()
        return {"people": people, "communities": communities, "live_tables": live}

    def activity(self, by: str) -> dict[str, dict[str, int]]:
        """Count matches with a result, their people and communities, by "week" (its Monday) or "game"."""
        group = {"week": "date(ended_at, 'unixepoch', '-6 days', 'weekday 1')", "game": "m.mode"}[by]
        rows = self._db.execute(
            f"SELECT {group}, json_object('matches', count(DISTINCT m.id), 'people', count(DISTINCT person),"
            " 'communities', count(DISTINCT iif(c.id > 0 AND owner IS NULL, c.id, NULL)))"
            " FROM matches m JOIN results ON match = m.id JOIN players p ON p.id = player"
            " JOIN communities c ON c.id = m.community GROUP BY 1 ORDER BY 1"
        )
        return {name: json.loads(counts) for name, counts in rows}

    def _tables(self, where: str, parameter: object) -> list[TableRow]:
        rows = self._db.execute(
            "SELECT id, mode, kind, ending, ended_at, EXISTS (SELECT 1 FROM hands WHERE table_id = id)"
            f" FROM tables WHERE {where} ORDER BY id DESC",
            (parameter,),
        )
        return [TableRow(*row) for row in rows]


@contextmanager
def look_up(database: Path) -> Iterator[Lookups]:
    """One moment of the database, which is left as it is. Raises `StoreError`."""
    check_current(database)
    with explained(database), reading(database) as connection:
        connection.execute("BEGIN")
        yield Lookups(connection)
