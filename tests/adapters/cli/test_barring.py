from pathlib import Path

import pytest

from adapters.cli.problems import Problem
from adapters.cli.settings import load_settings
from bot.model.people import PersonId
from bot.store.database import Database
from bot.store.people import is_barred
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T

BEGONA = PersonId("discord", "11")


@pytest.fixture
async def db(home):
    """As a running bot holds it."""
    db = await Database.open(home / "tute.db")
    async with db.transaction() as tx:
        players = [("discord:11", "Begoña"), ("discord:22", "Ana"), ("telegram:33", "ana")]
        await tx.write_many("INSERT INTO players (community, person, name) VALUES (-1, ?, ?)", players)
        await tx.write("INSERT INTO people (person, alias) VALUES ('discord:11', 'Quiet Heron')")
    yield db
    await db.close()


@pytest.mark.parametrize("who", [["BEGONA"], ["quiet", "heron"], ["Discord:11"], ["<@11>"]])
async def test_a_person_is_barred_by_name_alias_or_id_while_the_bot_runs(tute, db, who):
    assert "is now barred" in tute("bar", *who).out and await is_barred(db, BEGONA)
    assert "was already barred" in tute("bar", *who).out
    assert tute("bar").out == "discord:11 (Begoña, Quiet Heron)\n"
    assert tute("unbar", *who).status == 0 and not await is_barred(db, BEGONA)
    assert tute("bar").out == "Nobody is barred.\n"


async def test_nobody_is_barred_on_a_guess(tute, db):
    shared = tute("bar", "Ana")
    assert shared.status == 1 and "discord:22 (Ana)" in shared.err and "telegram:33 (ana)" in shared.err
    assert "Nobody who plays across chats is called 'Cruz'" in tute("bar", "Cruz").err
    assert "is not barred" in tute("unbar", "discord:22").err
    assert tute("bar").out == "Nobody is barred.\n"


def test_without_a_database_none_is_made(tute, home):
    assert "There is no database" in tute("bar", "Ana").err and not list(home.iterdir())


@pytest.mark.parametrize(
    ("saved", "given"),
    [
        ('TUTE_CONTACT="#help on our server"', {}),
        ("", {"TUTE_CONTACT": "#help on our server"}),
        ("", {"TUTE_CONTACT": "#help on our server  # mine"}),
    ],
)
def test_the_contact_may_name_a_channel(saved, given):
    Path(".env").write_text(f"TUTE_OPEN_PLAY=off\n{saved}")
    config = load_settings(given).config
    assert (config.contact, config.open_play) == ("#help on our server", False)


@pytest.mark.parametrize("contact", ["x" * 201, f"write to {T}", "two\nlines"], ids=range(3))
def test_a_contact_that_players_should_not_see_is_refused(contact):
    with pytest.raises(Problem, match="TUTE_CONTACT must be"):
        load_settings({"TUTE_CONTACT": contact})
