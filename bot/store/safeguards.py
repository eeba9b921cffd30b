"""The safeguards file: what going back to an older copy of the database must not undo.

It lies in the backup folder, and mirrors the tables in `MIRRORED` as they change. Both files count the
changes in a `position`, so a database that is behind has gone back, however it got there.
"""

import json
import os
import shutil
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import blake2s
from pathlib import Path
from typing import NamedTuple

from bot.model.people import PersonId
from bot.model.table import OPEN_CLUB
from bot.store import erasures, older_releases, restored
from bot.store.files import Damaged, backup_folder, columns, copy, explained, make_private, reading, writing

POSITION = "position"  # a note
_ENDING = ".safeguards"

Change = tuple[object, ...]  # a mirrored table's name, then a row's primary key


class Mirrored(NamedTuple):
    table: str
    only_grows: bool = False  # a row that one side lacks is never deleted from the other
    goes_back: tuple[str, ...] = ()  # columns that belong with the results, and so stay as the copy has them
    rows: str = "1"  # in SQL, which of them are put back


# Parents come before the tables that refer to them.
MIRRORED = (
    Mirrored("erasures", only_grows=True),
    Mirrored("communities", only_grows=True, goes_back=("season",), rows=f"id != {OPEN_CLUB}"),
    *map(Mirrored, ("people", "barred", "barred_everywhere", "avoided", "kept_out_of_tournaments")),
    *map(Mirrored, ("reminders", "watchers", "tickets", "private_chats", "usernames", "daily_channels")),
    *map(Mirrored, ("community_bars", "community_channels", "organisers", "moderation_log")),
    *map(Mirrored, ("daily_reminders", "duel_pauses")),
    Mirrored("daily_spent", only_grows=True),
)

# The copies of a person's choice of name.
_SHOW_CHOSEN_NAMES = (
    "UPDATE main.players SET name = alias FROM main.people p"
    f" WHERE community = {OPEN_CLUB} AND p.person = players.person AND use_name IS NOT 1 AND alias != ''",
    "UPDATE main.seats SET choices = json_set(choices, '$.use_name', json('false'), '$.alias', alias)"
    " FROM main.people p WHERE p.person = seats.person AND use_name = 0",
)
_ADVANCE = f"UPDATE notes SET value = value + 1 WHERE key = '{POSITION}'"


@dataclass(frozen=True)
class Safeguards:
    """The safeguards file of one database. Every method blocks, and may raise `StoreError`."""

    database: Path
    folder: Path

    @property
    def path(self) -> Path:
        """The file's path. It is named after the database, unless another of that name has taken it."""
        usual, own = self.folder / f"{self.database.name}{_ENDING}", str(self.database.resolve())
        digest = blake2s(os.fsencode(own), digest_size=4).hexdigest()
        second = self.folder / f"{self.database.name}.{digest}{_ENDING}"
        holder = _state_in(usual).get("database", own)
        with suppress(OSError):
            if second.exists() or (holder != own and Path(holder).exists()):
                return second
        return usual

    def relatives(self, *folders: Path) -> dict[Path, int]:
        """The files of this database's other copies, in its folder and these, with their positions."""
        with explained(self.database), reading(self.database) as db:
            lineage = str(restored.lineage(db))
        files = (file for folder in (self.folder, *folders) for file in folder.glob(f"*{_ENDING}"))
        states = {file: _state_in(file) for file in files if file.resolve() != self.path.resolve()}
        return {
            file: int(state[POSITION]) for file, state in states.items() if state.get("lineage") == lineage
        }

    def inherit(self, *folders: Path) -> None:
        """For a backup that was restored under a new path: start from the newest relative's file."""
        relatives = self.relatives(*folders)
        newest = max(relatives, key=relatives.__getitem__, default=None)
        with self._attached() as db:
            ahead = self._ahead_by(db)
            if newest is None or restored.note(db, restored.RESTORED) != "1":
                return
            if ahead is not None and relatives[newest] <= _position(db) + ahead:
                return

        def claim(kept: sqlite3.Connection) -> None:
            with kept:
                kept.execute(
                    "UPDATE state SET value = ? WHERE key = 'database'", (str(self.database.resolve()),)
                )

        with explained(newest), reading(newest) as source:
            copy(source, self.path, claim)

    def compare(self) -> bool:
        """Mark the database if it has gone back. Returns what `knows_what_followed` does.

        A new database in the place of a lost one counts as having gone back to the beginning.
        """
        self._fetch_from_default_folder()
        self._drop_if_damaged()
        self.inherit()
        with self._attached() as db:
            state = _state(db)
            new = not (_position(db) or db.execute("SELECT 1 FROM main.communities WHERE id > 0").fetchone())
            if state and (new or self._ahead_by(db) is not None):
                _adopt_lineage(db, state)
            ahead = self._ahead_by(db)
            marked = restored.note(db, restored.RESTORED) == "1"
            if ahead is not None and ahead > 0 and not marked:
                restored.mark(db, json.loads(state["ids"]))
                restored.settle(db)
            return ahead is not None and ahead >= 0

    def knows_what_followed(self) -> bool:
        """Whether the file is this database's, and no older than it."""
        with self._attached() as db:
            return (ahead := self._ahead_by(db)) is not None and ahead >= 0

    def moved_since(self) -> list[tuple[str, str, str]]:
        """The communities whose id has changed since the database was copied: platform, old id and new."""
        with self._attached() as db:
            return db.execute(
                "SELECT own.platform, own.external, kept.external FROM main.communities own"
                " JOIN kept.communities kept USING (id) WHERE own.external != kept.external"
            ).fetchall()

    def erased_since(self) -> list[PersonId]:
        """The people in the database who were erased after it was copied."""
        with self._attached() as db:
            return _erased_since(db)

    def put_back(self) -> None:
        """Make the database's mirrored tables as the file has them."""
        with self._attached() as db, _transaction(db):
            _put_back(db, MIRRORED)

    def catch_up(self) -> None:
        """Bring the database level with the file, once it has nothing more to learn from it."""
        with self._attached() as db, _transaction(db):
            _put_back(db, MIRRORED[:1])  # a database that comes back from an older release has no erasures
            _set_position(db, max(_position(db), int(_state(db)[POSITION])))

    def record(self, changes: Collection[Change] | None = None) -> None:
        """Mirror these changes, or with None everything, and note the position."""
        with self._attached() as db:
            with _transaction(db, "kept.state"):
                ahead = self._ahead_by(db)
                if changes is None or ahead is None:
                    _mirror_all(db, afresh=ahead is None)
                else:
                    _mirror(db, changes)
                self._note_state(db)
            if changes is None:
                db.execute("VACUUM kept")

    def record_before_restoring(self, backup: sqlite3.Connection) -> None:
        """Mirror a database that is about to be replaced, unless it is itself an older copy."""
        self._drop_if_damaged()
        with self._attached() as db:
            if restored.note(db, restored.RESTORED) == "1" or (self._ahead_by(db) or 0) > 0:
                return
            restored.name_lineage(db)
            erased = _erased_by_older_release(db, backup)
        self.record()
        with self._attached() as db, _transaction(db, "kept.state"):
            marks = ((erasures.mark_of(person),) for person in erased)
            db.executemany("INSERT OR IGNORE INTO kept.erasures VALUES (?, 1)", marks)

    def put_back_early(self, *tables: str) -> None:
        """Put these tables back now, if the database has gone back and the bot has yet to start on it."""
        with self._attached() as db, _transaction(db):
            if (self._ahead_by(db) or 0) > 0:
                _put_back(db, map(Mirrored, tables))

    def record_tables(self, *tables: str) -> None:
        """Mirror tables that a command has changed, whether or not the bot runs."""
        with self._attached() as db:
            if (ahead := self._ahead_by(db)) is None:
                return  # the next start mirrors everything
            if ahead <= 0:
                db.execute(_ADVANCE)
            with _transaction(db, "kept.state"):
                for table in tables:
                    _mirror_table(db, table)
                if ahead <= 0:
                    self._note_state(db)

    def bring_up_to_date(self, upgrade_copy: Path) -> None:
        """Apply the safeguards to an upgrade's copy, if its release would not."""
        with self._attached(upgrade_copy) as db:
            schema, ahead = older_releases.schema_of(db), self._ahead_by(db)
            if schema not in (older_releases.FIRST, older_releases.SECOND) or ahead is None or ahead <= 0:
                return
            state, erased = _state(db), _erased_since(db)
            used = json.loads(state["ids"])
            _adopt_lineage(db, state)
            older_releases.void_hands(db)
            with _transaction(db):
                for person in erased:
                    older_releases.erase(db, person)
                _put_back(db, MIRRORED)
                if used.get("tables", 0) > restored.last_ids(db).get("tables", 0):
                    restored.move_ids_on(db, used)
                _set_position(db, int(state[POSITION]))
            if erased:
                db.execute("VACUUM")

    @contextmanager
    def _attached(self, database: Path | None = None) -> Iterator[sqlite3.Connection]:
        """A connection to the database, with this file as `kept`."""
        path = self.path
        with writing(database or self.database) as db, explained(path):
            make_folder(self.folder, self.database)
            db.execute("ATTACH ? AS kept", (str(path.resolve()),))
            make_private(path, self.database)
            db.execute("PRAGMA kept.secure_delete = ON")
            db.execute("CREATE TABLE IF NOT EXISTS kept.state (key TEXT PRIMARY KEY, value TEXT)")
            yield db

    def _fetch_from_default_folder(self) -> None:
        """Move the file to a newly chosen folder, since `forget` would not reach one left behind."""
        left = backup_folder(self.database, None) / self.path.name
        with explained(self.path):
            if left.exists() and not (self.path.exists() and self.path.samefile(left)):
                make_folder(self.folder, self.database)
                if self.path.exists():
                    left.unlink()
                else:
                    shutil.move(left, self.path)

    def _drop_if_damaged(self) -> None:
        try:
            with explained(self.path):
                if self.path.exists():
                    with reading(self.path) as kept:
                        if kept.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                            raise Damaged(self.path)
        except Damaged:
            with explained(self.path):
                self.path.unlink()

    def _ahead_by(self, db: sqlite3.Connection) -> int | None:
        """How many changes the file has that the database lacks. None if it is not this database's."""
        state = _state(db)
        if not state or not _same_lineage(db, int(state["lineage"])):
            return None
        return int(state[POSITION]) - _position(db)

    def _note_state(self, db: sqlite3.Connection) -> None:
        state = {
            "database": str(self.database.resolve()),
            "lineage": restored.lineage(db),
            POSITION: _position(db),
            "ids": json.dumps(restored.last_ids(db)),
        }
        db.executemany("INSERT OR REPLACE INTO kept.state VALUES (?, ?)", state.items())


def make_folder(folder: Path, database: Path) -> None:
    """Create the backup folder. Its parent must exist, or a disk that is not mounted would go unnoticed."""
    if not folder.is_dir():
        folder.mkdir(mode=0o700)
        make_private(folder, database)


def triggers(database: Path) -> list[str]:
    """For `Database.watch`: each move and each change to a mirrored row advances the position."""
    found = [
        f"INSERT OR IGNORE INTO notes VALUES ('{POSITION}', 1)",
        *(
            f"CREATE TEMP TRIGGER watch_{table} AFTER INSERT ON main.{table}"
            f" BEGIN {_ADVANCE}; SELECT changed(); END"
            for table in ("hands", "tables")
        ),
    ]
    with explained(database), reading(database) as db:
        for table, *_ in MIRRORED:
            for event, rows in (("INSERT", ["NEW"]), ("UPDATE", ["OLD", "NEW"]), ("DELETE", ["OLD"])):
                keys = (", ".join(f"{row}.{column}" for column in _key(db, table)) for row in rows)
                calls = ", ".join(f"changed('{table}', {key})" for key in keys)
                found.append(
                    f"CREATE TEMP TRIGGER watch_{table}_{event} AFTER {event} ON main.{table}"
                    f" BEGIN {_ADVANCE}; SELECT {calls}; END"
                )
    return found


@contextmanager
def _transaction(db: sqlite3.Connection, writes_to: str = "main.notes") -> Iterator[None]:
    """Lock only the file that holds this table, so that recording never holds up a move."""
    with db:
        db.execute("BEGIN")
        db.execute(f"DELETE FROM {writes_to} WHERE 0")
        yield


def _state(db: sqlite3.Connection) -> dict[str, str]:
    return dict(db.execute("SELECT key, value FROM kept.state"))


def _state_in(file: Path) -> dict[str, str]:
    """The state of any safeguards file; nothing if it is missing or can't be read."""
    with suppress(OSError, sqlite3.Error):
        if file.is_file():
            with reading(file) as kept:
                return dict(kept.execute("SELECT key, value FROM state"))
    return {}


def _position(db: sqlite3.Connection) -> int:
    return int(restored.note(db, POSITION) or 0)


def _set_position(db: sqlite3.Connection, position: int) -> None:
    db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (POSITION, position))


def _key(db: sqlite3.Connection, table: str) -> list[str]:
    sql = "SELECT name FROM pragma_table_info(?, 'main') WHERE pk ORDER BY pk"
    return [name for (name,) in db.execute(sql, (table,))]


def _adopt_lineage(db: sqlite3.Connection, state: dict[str, str]) -> None:
    db.execute(f"PRAGMA application_id = {int(state['lineage'])}")


def _same_lineage(db: sqlite3.Connection, lineage: int) -> bool:
    if restored.lineage(db) == lineage:
        return True
    # A backup by 1.0.0 has none until it is opened, and is known by its communities.
    shared = (
        "SELECT 1 FROM main.communities JOIN kept.communities USING (id, platform, external) WHERE id > 0"
    )
    unnamed = not restored.lineage(db) or (not _position(db) and restored.note(db, restored.HAD_NO_LINEAGE))
    return bool(unnamed and db.execute(shared).fetchone())


def _mirror_all(db: sqlite3.Connection, *, afresh: bool) -> None:
    if afresh:
        for table, *_ in MIRRORED:
            db.execute(f"DROP TABLE IF EXISTS kept.{table}")
    db.execute("CREATE TABLE IF NOT EXISTS kept.erasures (mark TEXT PRIMARY KEY, times INTEGER)")
    if columns(db, "erasures"):
        db.execute("INSERT OR REPLACE INTO kept.erasures SELECT * FROM main.erasures")
    for table, *_ in MIRRORED[1:]:
        if columns(db, table):
            _mirror_table(db, table)


def _mirror_table(db: sqlite3.Connection, table: str) -> None:
    db.execute(f"DROP TABLE IF EXISTS kept.{table}")
    db.execute(f"CREATE TABLE kept.{table} AS SELECT * FROM main.{table}")
    db.execute(f"CREATE INDEX kept.{table}_by_key ON {table} ({', '.join(_key(db, table))})")


def _mirror(db: sqlite3.Connection, changes: Iterable[Change]) -> None:
    for table, *key in changes:
        row = " AND ".join(f"{column} = ?" for column in _key(db, str(table)))
        db.execute(f"DELETE FROM kept.{table} WHERE {row}", key)
        db.execute(f"INSERT INTO kept.{table} SELECT * FROM main.{table} WHERE {row}", key)


def _put_back(db: sqlite3.Connection, tables: Iterable[Mirrored]) -> None:
    for table, only_grows, goes_back, rows in tables:
        kept = columns(db, table, "kept")
        if not (shared := [name for name in columns(db, table) if name in kept and name not in goes_back]):
            continue
        key, names = ", ".join(_key(db, table)), ", ".join(shared)
        if not only_grows:
            db.execute(f"DELETE FROM main.{table} WHERE ({key}) NOT IN (SELECT {key} FROM kept.{table})")
        # A group's move is more than its new id: see `moved_since`.
        updates = ", ".join(f"{name} = excluded.{name}" for name in shared if name != "external")
        upsert = (
            f"INSERT INTO main.{table} ({names}) VALUES ({', '.join('?' * len(shared))})"
            f" ON CONFLICT ({key}) DO UPDATE SET {updates}"
        )
        differing = f"SELECT {names} FROM kept.{table} WHERE {rows} EXCEPT SELECT {names} FROM main.{table}"
        for row in db.execute(differing).fetchall():
            with suppress(sqlite3.IntegrityError):  # it is about something that the copy never had
                db.execute(upsert, row)
        for sql in _SHOW_CHOSEN_NAMES if table == "people" else ():
            db.execute(sql)


def _erased_since(db: sqlite3.Connection) -> list[PersonId]:
    own = dict(db.execute("SELECT mark, times FROM main.erasures")) if columns(db, "erasures") else {}
    since = {mark for mark, times in db.execute("SELECT * FROM kept.erasures") if times > own.get(mark, 0)}
    return sorted(p for p in erasures.people_in(db) if erasures.mark_of(p) in since) if since else []


def _erased_by_older_release(db: sqlite3.Connection, backup: sqlite3.Connection) -> set[PersonId]:
    """The people whom an older release erased after the backup. It kept no list, so they are inferred."""
    ids = restored.last_ids(db)
    later = all(ids.get(table, 0) >= last for table, last in restored.last_ids(backup).items())
    if columns(backup, "erasures") or not later or restored.note(db, restored.RESTORED):
        return set()
    return erasures.people_in(backup) - erasures.people_in(db)
