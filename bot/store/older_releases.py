"""Making an upgrade's copy safe to go back to, under a release that can't do that for itself."""

import sqlite3
import time

from bot.model.people import PersonId
from bot.store import restored

FIRST, SECOND = 4, 11  # the schemas of 1.0.0 and 1.1.0

_TRANSFER = "INSERT INTO transfers (community, source, target, amount, reason, at)"
_VOID = {
    FIRST: (
        "INSERT INTO matches (table_id, community, mode, room, seats, ended_at)"
        " SELECT id, community, mode, room,"
        " (SELECT group_concat(iif(level IS NULL, 'p', 'c'), '') FROM seats WHERE table_id = id), :now"
        " FROM tables WHERE ending IS NULL AND id IN (SELECT table_id FROM hands)",
        "INSERT INTO transfers (community, source, target, amount, reason, table_id, at)"
        " SELECT community, -1, coalesce(player, 0), amount, 'refund', table_id, :now"
        " FROM stakes WHERE amount",
        "DELETE FROM stakes",
        "UPDATE tables SET ending = 'deserted', deadline = NULL, ended_at = :now WHERE ending IS NULL",
    ),
    # It voids the matches of a marked copy itself.
    SECOND: (
        "UPDATE daily_tries SET ranked = 0 WHERE margin IS NULL",
        "DELETE FROM daily_deals WHERE NOT closed AND day NOT IN (SELECT day FROM daily_tries)",
    ),
}
_COMMUNITIES = "community IN (SELECT id FROM communities WHERE platform = :platform)"
_TABLES = f"(SELECT id FROM tables WHERE {_COMMUNITIES})"
_SIGNING_UP = (
    "person = :person AND tournament IN (SELECT id FROM tournaments WHERE ended_at IS NULL) AND NOT team"
)
_ERASE = {
    FIRST: (
        f"{_TRANSFER} SELECT community, id, 0, chips, 'forgotten', :now FROM players"
        f" WHERE person = :id AND chips AND {_COMMUNITIES}",
        f"DELETE FROM players WHERE person = :id AND {_COMMUNITIES}",
        f"UPDATE seats SET person = NULL, name = '' WHERE person = :id AND table_id IN {_TABLES}",
        f"DELETE FROM windows WHERE person = :id AND table_id IN {_TABLES}",
        f"UPDATE tables SET host = NULL WHERE host = :id AND {_COMMUNITIES}",
        f"UPDATE tables SET invited = '[]' WHERE instr(invited, json_quote(:id)) AND {_COMMUNITIES}",
    ),
    SECOND: (
        f"{_TRANSFER} SELECT community, id, 0, chips, 'forgotten', :now FROM players"
        " WHERE person = :person AND chips",
        f"{_TRANSFER} SELECT (SELECT community FROM tournaments t WHERE t.id = tournament), -2, 0, stake,"
        f" 'forgotten', :now FROM entrants WHERE stake AND {_SIGNING_UP}",
        f"DELETE FROM entrants WHERE {_SIGNING_UP}",
        "UPDATE entrants SET person = NULL, name = '', community = NULL, channel = NULL, topic = NULL,"
        " out = coalesce(out, 'withdrew') WHERE person = :person",
        "UPDATE tournaments SET organiser = NULL WHERE organiser = :person",
        "UPDATE tables SET ending = 'restored', ended_at = :now WHERE ending IS NULL"
        " AND id IN (SELECT table_id FROM seats WHERE person = :person)"
        " AND id NOT IN (SELECT table_id FROM hands)",
        "UPDATE seats SET person = NULL, name = '', choices = '{}', community = NULL, channel = NULL,"
        " topic = NULL, said = NULL, next_card = NULL, presence = 'left' WHERE person = :person",
        "UPDATE tables SET host = NULL WHERE host = :person",
        "UPDATE tables SET invited = '[]' WHERE instr(invited, json_quote(:person))",
        "UPDATE tables SET removed ="
        " (SELECT json_group_array(value) FROM json_each(removed) WHERE value != :person)"
        " WHERE instr(removed, json_quote(:person))",
        "DELETE FROM meetings WHERE person = :person OR instr(others, json_quote(:person))",
        *(
            f"DELETE FROM {table} WHERE person = :person"
            for table in ("players", "windows", "bulletins", "daily_players", "next_chairs")
        ),
    ),
}


def schema_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def void_hands(copy: sqlite3.Connection) -> None:
    """See to it that nothing which is in play now can be played again from this copy."""
    schema = schema_of(copy)
    with copy:
        for sql in _VOID.get(schema, ()):
            copy.execute(sql, {"now": time.time()})
    if schema != FIRST:  # which would never clear the mark
        restored.mark(copy)


def erase(copy: sqlite3.Connection, person: PersonId) -> None:
    """Do what that release's `forget` does, but for the tables that the safeguards replace."""
    who = {"person": str(person), "platform": person.platform, "id": person.id, "now": time.time()}
    for sql in _ERASE[schema_of(copy)]:
        copy.execute(sql, who)
    copy.execute("DELETE FROM communities WHERE platform = :platform AND owner = :id", who)
