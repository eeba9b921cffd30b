"""What each person has chosen for themselves, and who is barred from open play."""

from dataclasses import asdict, replace
from itertools import count
from random import Random

from bot.model.aliases import new_alias
from bot.model.people import Choices, PersonId
from bot.store.database import Reader, Transaction

_ENOUGH_MATCHES = 10
_DRAWS_A_LENGTH = 5  # when so many aliases in a row are taken, the next has one more digit


async def choices_of(db: Reader, person: PersonId) -> Choices:
    """A person's choices. The alias is "" until they have been given one."""
    (row,) = await db.read(
        "SELECT use_name, alias, words_only, plays_forced, language, taught, (SELECT count(*) FROM"
        " (SELECT 1 FROM players JOIN results ON player = id WHERE person = :person LIMIT :enough)"
        ") AS matches FROM (SELECT :person AS person) LEFT JOIN people USING (person)",
        {"person": str(person), "enough": _ENOUGH_MATCHES},
    )
    return Choices(
        use_name=None if row["use_name"] is None else bool(row["use_name"]),
        alias=row["alias"] or "",
        words_only=bool(row["words_only"]),
        plays_forced=bool(row["plays_forced"]),
        matches=row["matches"],
        taught=bool(row["taught"]) and not row["matches"],
        language=row["language"],
    )


async def language_of(db: Reader, person: PersonId) -> str | None:
    """The language that a person has chosen, if they have."""
    rows = await db.read("SELECT language FROM people WHERE person = ?", (str(person),))
    return rows[0][0] if rows else None


async def note_taught(tx: Transaction, person: PersonId) -> None:
    await tx.write("UPDATE people SET taught = 1 WHERE person = ?", (str(person),))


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
        "INSERT INTO people (person, use_name, alias, words_only, plays_forced, language)"
        " VALUES (:person, :use_name, :alias, :words_only, :plays_forced, :language)"
        " ON CONFLICT (person) DO UPDATE SET (use_name, alias, words_only, plays_forced, language)"
        " = (:use_name, :alias, :words_only, :plays_forced, :language)",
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
