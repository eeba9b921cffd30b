"""Makes the seat with which a person sits down."""

from random import Random

from bot.model.people import Choices, Person, PersonId, Place
from bot.model.table import Seat
from bot.store import communities, people
from bot.store.database import Database


class Seats:
    def __init__(self, db: Database) -> None:
        # Its own luck, so that deals don't depend on who is new.
        self._db, self._rng = db, Random()

    async def choices(self, person: PersonId) -> Choices:
        """A person's choices, with an alias drawn the first time. Not for use inside a transaction."""
        choices = await people.choices_of(self._db, person)
        if not choices.alias:
            async with self._db.transaction() as tx:
                choices = await people.with_alias(tx, person, self._rng)
        return choices

    async def seat(self, person: Person, place: Place, language: str, *, stake: int | None = 0) -> Seat:
        """A seat for a person who has agreed to at most `stake`. Not for use inside a transaction."""
        home = await communities.enter(self._db, place, person.id)
        choices = await self.choices(person.id)
        return Seat(
            person.id, person.name, place, language, community=home.id, choices=choices, stake_agreed=stake
        )
