"""Marking a copy as one, and keeping it from reusing ids that buttons in the chats already name.

A copy carries two notes. `restored` tells the bot to void the hands in progress. `ids_used` is spent when the
copy is opened, by moving every AUTOINCREMENT id past any that can have been used since.
"""

import json
import secrets
import sqlite3
import time

RESTORED = "restored"
HAD_NO_LINEAGE = "had_no_lineage"  # it was upgraded from 1.0.0
_IDS_USED = "ids_used"  # JSON: the last id by table, or null when nobody knows

# When the ids used are lost, only the clock has moved on. No id is ever above this count of tenths of a
# second, since no bot sustains ten new tables a second.
_EPOCH = 1_735_689_600  # 2025-01-01
_IDS_A_SECOND = 10
_MARGIN = 1000  # for the ids of a log that was lost with a crash

LastIds = dict[str, int]


def mark(copy: sqlite3.Connection, used: LastIds | None = None) -> None:
    """Note that this is a copy, and the last ids used since it was made, if they are known."""
    with copy:
        notes = ((RESTORED, "1"), (_IDS_USED, json.dumps(used)))
        copy.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?)", notes)


def ids_used_since(backup: sqlite3.Connection, database: sqlite3.Connection) -> LastIds | None:
    """The last ids that the database has used; None unless the backup came from it."""
    if not lineage(backup) or lineage(backup) != lineage(database):
        return None
    # It may itself be a copy that has not been opened yet.
    before: LastIds | None = json.loads(note(database, _IDS_USED) or "{}")
    if before is None:
        return None
    last = last_ids(database)
    return {table: max(before.get(table, 0), last.get(table, 0)) for table in {*before, *last}}


def settle(connection: sqlite3.Connection) -> None:
    """Move a copy's ids on. It runs after the migrations, so that tables newer than the copy are covered."""
    name_lineage(connection)
    if used := note(connection, _IDS_USED):
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            move_ids_on(connection, json.loads(used))
            connection.execute("DELETE FROM notes WHERE key = ?", (_IDS_USED,))


def move_ids_on(connection: sqlite3.Connection, used: LastIds | None) -> None:
    last, highest = last_ids(connection), int((time.time() - _EPOCH) * _IDS_A_SECOND)
    counted = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'"
    for (table,) in connection.execute(counted).fetchall():
        own = last.get(table, 0)
        if used is not None:
            known = max(own, used.get(table, 0))
            moved = max(known, min(known + _MARGIN, highest))
        elif highest > own:
            moved = highest
        else:  # the clock is wrong, which leaves only chance
            moved = own + 10**9 + secrets.randbelow(10**10)
        connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
        connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, moved))


def name_lineage(connection: sqlite3.Connection) -> None:
    if not lineage(connection):
        connection.execute(f"PRAGMA application_id = {1 + secrets.randbelow(2**31 - 1)}")


def lineage(connection: sqlite3.Connection) -> int:
    """A number in the file's header, which a database shares with all its copies. 0 before it has one."""
    return int(connection.execute("PRAGMA application_id").fetchone()[0])


def last_ids(connection: sqlite3.Connection) -> LastIds:
    return dict(connection.execute("SELECT name, seq FROM main.sqlite_sequence"))


def note(connection: sqlite3.Connection, key: str) -> str | None:
    row = connection.execute("SELECT value FROM notes WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else None
