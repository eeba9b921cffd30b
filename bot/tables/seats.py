"""How a person comes by a seat, and whether they may take it among people of other communities."""

from random import Random

from bot.config import Config
from bot.language.words import Refused
from bot.model.people import Choices, Person, PersonId, Place
from bot.model.table import Seat
from bot.store import communities, people
from bot.store.database import Database, Reader


class Seats:
    def __init__(self, db: Database, config: Config) -> None:
        # Its own luck, so that deals don't depend on who is new.
        self._db, self._config, self._rng = db, config, Random()

    async def choices(self, person: PersonId) -> Choices:
        """With an alias, drawn and stored the first time. Not for use inside a transaction."""
        choices = await people.choices_of(self._db, person)
        if not choices.alias:
            async with self._db.transaction() as tx:
                choices = await people.with_alias(tx, person, self._rng)
        return choices

    async def seat(self, person: Person, place: Place, language: str, *, stake: int | None = 0) -> Seat:
        """`stake` is the most that they have agreed to. Not for use inside a transaction."""
        home = await communities.enter(self._db, place, person.id)
        choices = await self.choices(person.id)
        return Seat(
            person.id, person.name, place, language, community=home.id, choices=choices, stake_agreed=stake
        )

    async def require_open_play(self, db: Reader, person: PersonId, community: int) -> None:
        if not self._config.open_play:
            raise Refused("My owner has switched off play between different chats.")
        if await people.is_barred(db, person):
            raise Refused("My owner has barred you from play between different chats.")
        if not await communities.plays_outside(db, community):
            raise Refused("The moderators here have switched off play with other chats.")
