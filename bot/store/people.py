"""What each person has chosen for themselves, and who is barred from open play."""

from dataclasses import asdict, replace
from itertools import count
from random import Random

from bot.model.aliases import new_alias
from bot.model.people import Choices, PersonId
from bot.model.progress import Ending
from bot.store.database import Reader, Transaction

_ENOUGH_MATCHES = 10
_DRAWS_A_LENGTH = 5  # when so many aliases in a row are taken, the next has one more digit


async def choices_of(db: Reader, person: PersonId) -> Choices:
    """The alias is "" until one has been saved."""
    (row,) = await db.read(
        "SELECT use_name, alias, words_only, plays_forced, (SELECT count(*) FROM"
        " (SELECT 1 FROM players JOIN results ON player = id WHERE person = :person LIMIT :enough)"
        ") FROM (SELECT :person AS person) LEFT JOIN people USING (person)",
        {"person": str(person), "enough": _ENOUGH_MATCHES},
    )
    use_name, alias, words_only, plays_forced, matches = row
    answer = None if use_name is None else bool(use_name)
    taught = not matches and await _finished_lesson(db, person)
    return Choices(answer, alias or "", bool(words_only), bool(plays_forced), matches, taught)


async def _finished_lesson(db: Reader, person: PersonId) -> bool:
    sql = (
        "SELECT 1 FROM seats CROSS JOIN tables ON id = table_id WHERE person = ? AND kind = ? AND ending = ?"
    )
    return bool(await db.read(sql, (str(person), "lesson", Ending.PLAYED)))


async def with_alias(tx: Transaction, person: PersonId, rng: Random) -> Choices:
    """A person's choices, after giving them an alias that nobody else has, if they had none."""
    choices, draws = await choices_of(tx, person), count()
    while not choices.alias:
        alias = new_alias(rng, 3 + next(draws) // _DRAWS_A_LENGTH)
        if not await tx.read("SELECT 1 FROM people WHERE alias = ? AND alias != ''", (alias,)):
            choices = replace(choices, alias=alias)
            await save(tx, person, choices)
    return choices


async def save(tx: Transaction, person: PersonId, choices: Choices) -> None:
    await tx.write(
        "INSERT INTO people (person, use_name, alias, words_only, plays_forced)"
        " VALUES (:person, :use_name, :alias, :words_only, :plays_forced) ON CONFLICT (person) DO UPDATE"
        " SET (use_name, alias, words_only, plays_forced) = (:use_name, :alias, :words_only, :plays_forced)",
        asdict(choices) | {"person": str(person)},
    )


async def erase(tx: Transaction, person: PersonId) -> None:
    await tx.write("DELETE FROM people WHERE person = ?", (str(person),))


async def is_barred(db: Reader, person: PersonId) -> bool:
    return bool(await db.read("SELECT 1 FROM barred WHERE person = ?", (str(person),)))


async def is_barred_everywhere(db: Reader, person: PersonId) -> bool:
    return bool(await db.read("SELECT 1 FROM barred_everywhere WHERE person = ?", (str(person),)))


async def barred_and_named(db: Reader) -> list[PersonId]:
    """Those who are barred, and still show their own name to other communities."""
    rows = await db.read("SELECT person FROM barred CROSS JOIN people USING (person) WHERE use_name")
    return [PersonId.parse(row[0]) for row in rows]
