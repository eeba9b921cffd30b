"""Where a match is played: which chats show its table, and from which each person plays."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from bot.features.tournaments import store as stored
from bot.features.tournaments import wording
from bot.features.tournaments.model import TOURNAMENT, Pairing, Tournament
from bot.language.words import Languages
from bot.model.people import PersonId, Place
from bot.model.rooms import Room
from bot.model.table import Seat, TableSpec
from bot.model.views import Display
from bot.store import communities, people, private_chats
from bot.store.database import Database


class FindsRoom(Protocol):
    """The part of a platform's `Surface` that finds room for a table."""

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None: ...

    async def private_place(self, person: PersonId) -> Place | None: ...


class Venues:
    def __init__(self, db: Database, platforms: Mapping[str, FindsRoom], languages: Languages) -> None:
        self._db, self._platforms, self._languages = db, platforms, languages

    async def has_private_chat(self, person: PersonId | None) -> bool:
        """One that they opened themselves: nobody is written to unasked."""
        return person is not None and await private_chats.find(self._db, person) is not None

    async def neediest_first(self, t: Tournament, pairings: Sequence[Pairing]) -> list[Pairing]:
        """A chat that shows few tables should show those of the people who have no private chat."""
        reached = {p: [await self.has_private_chat(seat.person) for seat in _seats(t, p)] for p in pairings}
        return sorted(pairings, key=lambda pairing: sum(reached[pairing]))

    async def table_for(self, t: Tournament, pairing: Pairing) -> TableSpec:
        """Not for use inside a transaction: a platform may be asked for a thread."""
        seats = _seats(t, pairing)
        displays = {}
        for place, language in {
            s.place: s.language for s in seats if s.place and not s.place.private
        }.items():
            title = wording.table_title(self._languages.first_of(language), t, pairing)
            showing = await stored.tables_showing(self._db, place)
            if found := await self._platforms[place.platform].place_for_table(place, title, showing):
                displays[place] = Display(found, language)
        at_home = len({seat.community for seat in seats}) == 1
        return TableSpec(
            community=t.community,
            options=replace(t.options, room=Room.PASSPORT),
            seats=tuple([await self._seated(seat, displays, at_home=at_home) for seat in seats]),
            displays=tuple(displays.values()),
            start=True,
            kind=TOURNAMENT,
            event=t.id,
        )

    async def _seated(self, seat: Seat, displays: Mapping[Place, Display], *, at_home: bool) -> Seat:
        assert seat.person is not None
        assert seat.place is not None
        choices = await people.choices_of(self._db, seat.person)
        if at_home:  # they are no strangers, even if each plays from a private chat
            choices = replace(choices, use_name=True)
        place = displays[seat.place].place if seat.place in displays else await self._own_chat(seat.person)
        return replace(seat, place=place or seat.place, choices=choices, stake_agreed=0)

    async def _own_chat(self, person: PersonId) -> Place | None:
        if not await self.has_private_chat(person):
            return None
        if place := await self._platforms[person.platform].private_place(person):
            await communities.enter(self._db, place, person)
        return place


def _seats(t: Tournament, pairing: Pairing) -> list[Seat]:
    """Round the table, where partners face each other."""
    facing = zip(*(t.teams[team] for team in pairing.teams), strict=True)
    return [entrant.seat for rivals in facing for entrant in rivals]
