"""Where a match is played: which chats show its table, and from which each person plays."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Protocol

from bot.features.tournaments import store, wording
from bot.features.tournaments.model import TOURNAMENT, Pairing, Tournament
from bot.language.words import Languages
from bot.model.people import PersonId, Place
from bot.model.rooms import Room
from bot.model.table import Seat, TableSpec
from bot.model.views import Display
from bot.store import communities, people, private_chats
from bot.store.database import Database

_LOST_PLACES = 2  # after this many, a match is played only in its players' hands, which nobody can delete


class FindsRoom(Protocol):
    """The part of a platform's `Surface` that finds room for a table."""

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None: ...

    async def private_place(self, person: PersonId) -> Place | None: ...


class Venues:
    def __init__(self, db: Database, platforms: Mapping[str, FindsRoom], languages: Languages) -> None:
        self._db, self._platforms, self._languages = db, platforms, languages

    async def has_private_chat(self, person: PersonId | None) -> bool:
        """Whether they have opened a private chat with the bot. Nobody is written to unasked."""
        return person is not None and await private_chats.find(self._db, person) is not None

    async def neediest_first(self, t: Tournament, pairings: Sequence[Pairing]) -> list[Pairing]:
        """Put first the matches of people with no private chat, since a group may show only one table."""
        reached = {p: [await self.has_private_chat(seat.person) for seat in _seats(t, p)] for p in pairings}
        return sorted(pairings, key=lambda pairing: sum(reached[pairing]))

    async def table_for(self, t: Tournament, pairing: Pairing) -> TableSpec:
        """Find a match its chats. Don't call it inside a transaction: it may ask a platform for a thread."""
        seats = _seats(t, pairing)
        displays = {}
        shared = {seat.place: seat.language for seat in seats if seat.place and not seat.place.private}
        for place, language in shared.items() if pairing.interruptions < _LOST_PLACES else ():
            title = wording.table_title(self._languages.first_of(language), t, pairing)
            showing = await store.tables_showing(self._db, place)
            if found := await self._platforms[place.platform].place_for_table(place, title, showing):
                displays[place] = Display(found, language)
        return TableSpec(
            community=t.community,
            options=replace(t.options, room=Room.PASSPORT),
            seats=tuple([await self._seated(seat, displays) for seat in seats]),
            displays=tuple(displays.values()),
            start=True,
            kind=TOURNAMENT,
            event=t.id,
        )

    async def _seated(self, seat: Seat, displays: Mapping[Place, Display]) -> Seat:
        assert seat.person is not None
        assert seat.place is not None
        choices = await people.choices_of(self._db, seat.person)
        place = displays[seat.place].place if seat.place in displays else await self._own_chat(seat.person)
        return replace(seat, place=place or seat.place, choices=choices, stake_agreed=0)

    async def _own_chat(self, person: PersonId) -> Place | None:
        if not await self.has_private_chat(person):
            return None
        if place := await self._platforms[person.platform].private_place(person):
            await communities.enter(self._db, place, person)
        return place


def _seats(t: Tournament, pairing: Pairing) -> list[Seat]:
    """The match's players in their order round the table, where partners face each other."""
    facing = zip(*(t.teams[team] for team in pairing.teams), strict=True)
    return [entrant.seat for rivals in facing for entrant in rivals]
