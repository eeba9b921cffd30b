"""A name never means two people."""

import json
import sqlite3
from contextlib import closing
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.model import aliases
from bot.model.people import PersonId, told_apart
from bot.store import people
from bot.store.opening import MIGRATIONS


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ana", "Bruno", "Ana"], ["Ana (1)", "Bruno", "Ana (2)"]),
        (["Ana", "ANA", "Аna"], ["Ana (1)", "ANA (2)", "Аna (3)"]),  # the last begins in Cyrillic
        (["Ana", "Ana (1)", "Ana"], ["Ana (2)", "Ana (1)", "Ana (3)"]),
        (["María Fernández Gil", "María Fernández Paz"], ["María F… (1)", "María F… (2)"]),
    ],
)
def test_namesakes_are_numbered(names, shown):
    assert list(told_apart(dict(enumerate(names)), 12).values()) == shown


@pytest.mark.slow
@given(st.lists(st.text("Aa (12)", max_size=9), max_size=8), st.integers(6, 10))
def test_no_two_names_are_shown_alike(names, limit):
    shown = told_apart(dict(enumerate(names)), limit).values()
    assert len(set(shown)) == len(names) and all(len(name) <= limit for name in shown)


@pytest.mark.slow
async def test_aliases_stay_unique_when_the_short_ones_run_out(stage, monkeypatch):
    monkeypatch.setattr(aliases, "_BIRDS", ("Cuco",))
    rng = Random(0)
    async with stage.club.db.transaction() as tx:
        given = [(await people.with_alias(tx, PersonId("bare", str(n)), rng)).alias for n in range(1000)]
        assert (await people.with_alias(tx, PersonId("bare", "0"), rng)).alias == given[0]
    assert len(set(given)) == 1000


def test_an_upgrade_parts_those_who_shared_an_alias():
    (unique,) = MIGRATIONS.glob("*_unique_aliases.sql")
    with closing(sqlite3.connect(":memory:")) as db:
        for script in sorted(MIGRATIONS.glob("*.sql")):
            if script < unique:
                db.executescript(script.read_text(encoding="utf-8"))
        for who in "cab":
            db.execute("INSERT INTO people (person, alias) VALUES (?, 'Cuco 807')", (who,))
        for who in "ca":
            db.execute("INSERT INTO players (community, person, name) VALUES (-1, ?, 'Cuco 807')", (who,))
        db.execute(
            "INSERT INTO seats (table_id, number, person, name, presence, misses, wants_end, choices)"
            """ VALUES (1, 0, 'a', 'Ana', 'here', 0, 0, '{"alias": "Cuco 807"}')"""
        )
        db.executescript(unique.read_text(encoding="utf-8"))
        expected = {"c": "Cuco 807", "a": "Cuco 8072"}
        assert dict(db.execute("SELECT person, alias FROM people")) == expected | {"b": "Cuco 8073"}
        assert dict(db.execute("SELECT person, name FROM players")) == expected
        assert json.loads(*db.execute("SELECT choices FROM seats").fetchone()) == {"alias": "Cuco 8072"}
