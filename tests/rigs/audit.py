"""Reads a database from outside the bot, and says what is wrong with it."""

import json
import sqlite3
from contextlib import closing

# Each finds the rows that break one promise.
_PROMISES = {
    "the file is damaged": "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "a row points at nothing": "SELECT * FROM pragma_foreign_key_check",
    "a table was set aside": "SELECT id FROM tables WHERE ending = 'set_aside'",
    "a live table has no deadline": "SELECT id FROM tables WHERE ending IS NULL AND deadline IS NULL",
    "a match is not settled exactly when it is over": """
        SELECT id FROM tables t WHERE EXISTS (SELECT 1 FROM hands WHERE table_id = t.id)
        AND kind NOT IN ('daily', 'duel', 'lesson')
        AND (SELECT count(*) FROM matches WHERE table_id = t.id) != (ending IS NOT NULL)""",
    "a balance differs from its transfers": """
        SELECT p.id FROM players p LEFT JOIN (
            SELECT account, sum(amount) AS balance FROM (
                SELECT target AS account, amount FROM transfers
                UNION ALL SELECT source, -amount FROM transfers
            ) GROUP BY account
        ) ON account = p.id WHERE p.chips IS NOT balance""",
    "a table has paid out more or less than was staked": """
        SELECT table_id FROM transfers t WHERE -1 IN (source, target) GROUP BY table_id
        HAVING sum(iif(target = -1, amount, -amount))
            != (SELECT coalesce(sum(amount), 0) FROM stakes WHERE table_id = t.table_id)""",
    "stakes lie on a table that is over": """
        SELECT table_id FROM stakes WHERE table_id NOT IN (SELECT id FROM tables WHERE ending IS NULL)""",
    "someone staked or won twice at one table": """
        SELECT table_id FROM transfers WHERE table_id IS NOT NULL AND 0 NOT IN (source, target)
        GROUP BY table_id, source, target, reason = 'void' HAVING count(*) > 1""",
    "chips have appeared or vanished": """
        SELECT c.id FROM communities c WHERE
            (SELECT coalesce(sum(chips), 0) FROM players WHERE community = c.id)
            + (SELECT coalesce(sum(amount), 0) FROM stakes WHERE community = c.id)
            + (SELECT coalesce(sum(e.stake), 0) FROM entrants e JOIN tournaments t ON t.id = tournament
                WHERE t.community = c.id AND ended_at IS NULL)
            != (SELECT coalesce(sum(iif(source = 0, amount, -amount)), 0) FROM transfers
                WHERE community = c.id AND 0 IN (source, target))""",
}


def rows(database, sql, *parameters):
    # Not read-only, for then the integrity check would pass over CHECK constraints.
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(sql, parameters).fetchall()


def faults_in(database):
    try:
        broken = {fault: rows(database, sql) for fault, sql in _PROMISES.items()}
    except sqlite3.DatabaseError as error:
        return [f"the file is damaged: {error}"]
    return [f"{fault}: {found[:5]}" for fault, found in broken.items() if found]


def endings(database):
    """By table; None while it is live."""
    return dict(rows(database, "SELECT id, ending FROM tables"))


def records(database):
    """Each table's hand records, in order."""
    found = {}
    for table, record in rows(database, "SELECT table_id, record FROM hands ORDER BY table_id, number"):
        found.setdefault(table, []).append(json.loads(record))
    return found
