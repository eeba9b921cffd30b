"""Whatever table a feature adds, a move must carry its rows along and `forget` must reach them.

The statements that the real hooks run are compared with the schema. A table counts if any code names it.
"""

import re
from functools import cache
from pathlib import Path

import pytest

from bot.model.people import Place
from bot.store.database import Transaction
from tests.rigs.audit import rows
from tests.rigs.play import play_moves, start

ROOT = Path(__file__).parents[3]
PERSON_COLUMNS = {"person", "host", "organiser", "owner", "other"}
# What outlasts `forget` on purpose, as docs/privacy.md says.
OUTLASTS_FORGET = {"barred", "barred_everywhere", "community_bars"}


@cache
def source():
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "bot").rglob("*.py"))


def schema(database):
    """Each table's columns, with the table that a column refers to, and what a delete there does."""
    names = rows(database, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    links = 'SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)'
    return {
        name: dict.fromkeys(
            column for (column,) in rows(database, "SELECT name FROM pragma_table_info(?)", name)
        )
        | {column: (parent, action) for column, parent, action in rows(database, links, name)}
        for (name,) in names
        if re.search(rf"INTO {name}\b", source())
    }


@pytest.fixture
def named(monkeypatch):
    """The tables that statements have named since it was last cleared."""
    tables = set()
    for method in ("read", "write", "write_many"):

        def spy(tx, sql, *values, run=getattr(Transaction, method)):  # noqa: B008
            tables.update(re.findall(r"(?:UPDATE(?: OR \w+)?|INTO|FROM|JOIN) (\w+)", sql))
            return run(tx, sql, *values)

        monkeypatch.setattr(Transaction, method, spy)
    return tables


async def known_in(stage, place):
    people = [stage.person(name, place=place, person_id=name) for name in ("Ana", "Bruno")]
    stage.place = place
    await people[0].command("daily")
    await play_moves(await start(stage, people, mode="habanero"), 2)
    return people[0].caller.person.id


@pytest.mark.slow
async def test_every_table_with_a_community_or_a_player_is_moved(stage, named):
    await known_in(stage, Place("bare", "old", "old"))
    await known_in(stage, Place("bare", "new", "new"))
    named.clear()
    await stage.club._upkeep.community_moved("bare", "old", "new")
    owed = {
        table
        for table, columns in schema(stage.database).items()
        if "community" in columns
        or any(link and link[0] in ("communities", "players") for link in columns.values())
    }
    assert {"tables", "players", "transfers"} <= owed
    assert owed - named == set()


@pytest.mark.slow
async def test_every_table_with_a_person_is_erased(stage, named):
    ana = await known_in(stage, stage.place)
    named.clear()
    await stage.club._upkeep.erase(ana)
    tables = schema(stage.database)
    owed = {table for table, columns in tables.items() if PERSON_COLUMNS & columns.keys()}
    assert {"seats", "players", "people"} <= owed
    assert owed - named - OUTLASTS_FORGET == set()
    for table, columns in tables.items():
        for column, link in columns.items():
            if link and link[0] in ("players", "daily_players"):
                assert link[1] in ("CASCADE", "SET NULL"), f"{table}.{column} outlives its player"
    for table in tables:
        assert str(ana) not in str(rows(stage.database, f"SELECT * FROM {table}")), table


def test_the_manual_lists_every_table_with_its_columns(stage):
    page = (ROOT / "docs/schema.md").read_text(encoding="utf-8")
    listed = {
        name: columns.split(", ") for name, columns in re.findall(r"^\| `(\w+)` \|.*\| (.+) \|$", page, re.M)
    }
    names = rows(
        stage.database, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    sql = "SELECT name FROM pragma_table_info(?)"
    assert listed == {name: [column for (column,) in rows(stage.database, sql, name)] for (name,) in names}
