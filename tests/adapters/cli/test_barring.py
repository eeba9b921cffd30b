from pathlib import Path

import pytest

from adapters.cli.problems import Problem
from adapters.cli.settings import load_settings
from bot.model.people import PersonId
from bot.store.database import Database
from bot.store.people import is_barred, is_barred_everywhere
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


@pytest.mark.slow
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
    assert "Nobody is called 'Cruz'" in tute("bar", "Cruz").err
    assert "is not barred" in tute("unbar", "discord:22").err
    assert tute("bar").out == "Nobody is barred.\n"


async def known_as(db, *names):
    async with db.transaction() as tx:
        await tx.write_many("INSERT INTO players (community, person, name) VALUES (-1, ?, ?)", names)


async def test_only_whoever_bears_the_name_is_barred(tute, db):
    await known_as(db, ("discord:44", "Ana'"), ("discord:55", '"Begoña"'), ("discord:66", "telegram:77"))
    assert tute("bar", "Ana'").out.startswith("discord:44 (Ana') is now")
    assert tute("bar", "telegram:77").out.startswith("discord:66 (telegram:77) is now")
    assert tute("bar", '"Quiet Heron"').out.startswith("discord:11 ")
    both = tute("bar", '"Begoña"')
    assert both.status == 1 and "discord:11" in both.err and "discord:55" in both.err
    assert "2 people" in tute("bar", "Ana (2)").err


async def test_taking_someones_id_as_a_name_shields_neither(tute, db):
    await known_as(db, ("discord:66", "discord:22"))
    assert "2 people" in tute("bar", "discord:22").err
    assert tute("bar", "--id", "discord:22").out.startswith("discord:22 (Ana) is now")
    assert "is not an id" in tute("bar", "--id", "Ana").err


async def test_a_name_is_found_wherever_it_was_shown_and_however_it_was_cut(tute, db):
    async with db.transaction() as tx:
        await tx.write(
            "INSERT INTO tournaments"
            " (community, topic, language, format, options, stake, status, undated_since)"
            " VALUES (-1, '', 'en', 'knockout', '{}', 0, 'signing_up', 0)"
        )
        await tx.write(
            "INSERT INTO entrants (tournament, person, name, language, stake, checked_in, team)"
            " VALUES (1, 'telegram:99', 'Rude Words', 'en', 0, 0, 0)"
        )
    assert tute("bar", "Rude Words").out.startswith("telegram:99 (Rude Words) is now")
    assert "was already" in tute("bar", "Rude W…").out


async def test_a_bar_from_all_play_is_listed_and_only_unbar_eases_it(tute, db):
    tute("bar", "Begoña")
    assert "is now barred from all play" in tute("bar", "--everywhere", "Begoña").out
    assert "was already barred from all play" in tute("bar", "Begoña").out
    assert tute("bar").out.endswith("from all play\n") and await is_barred_everywhere(db, BEGONA)
    assert tute("unbar", "Begoña").status == 0 and not await is_barred_everywhere(db, BEGONA)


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
