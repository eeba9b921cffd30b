"""The one place that says who may play, and with whom: bars, `TUTE_OPEN_PLAY` and Other chats.

`check_table` sees every change to every table, so no feature can seat anyone without it. Chips are switched
off just as low: `communities.stake_in` gives no stake, and the database refuses to take one.
"""

from collections.abc import Sequence

from bot.config import Config
from bot.language.words import Refused, Words, mark
from bot.model.people import Caller, PersonId, Place
from bot.model.table import Seat, Table
from bot.store import communities, moderation, people
from bot.store.database import Reader

_BARRED_THERE = mark("The moderators have barred you from the games of that server or group.")
_TITLES_NAMED = 4


class SeatRefused(Refused):
    """Someone at a table may not play there. Only that person is told why."""

    def __init__(self, table: Table, seat: Seat, cause: Refused) -> None:
        super().__init__(mark("{name}, at that table, can't play it now."), name=seat.outside_name)
        self.table, self.seat, self.cause = table, seat, cause

    def as_told_to(self, reader: PersonId) -> Refused:
        if reader == self.seat.person:
            return self.cause
        return Refused(self.args[0], name=self.table.name_for(self.seat, reader))


class Gate:
    """Checks who may play. Each `require_…` method raises `Refused`, with words for the person concerned."""

    def __init__(self, config: Config) -> None:
        self._config = config

    async def require_play(self, db: Reader, person: PersonId, *homes: int, outside: bool = False) -> None:
        """Require that a person may play at all in these communities: theirs, and the one that hosts them.

        With `outside`, also that they may do so with people of other communities.
        """
        if await people.is_barred_everywhere(db, person):
            raise Refused("My owner has barred you from playing.")
        for community in homes:
            if await moderation.is_barred_in(db, community, person):
                raise Refused(_BARRED_THERE)
        if outside:
            self._require_owners_consent()
            await _require_no_outside_bar(db, person)
            for community in homes:
                await self.require_open_community(db, community)

    async def may_play(self, db: Reader, person: PersonId, *homes: int, outside: bool = False) -> bool:
        try:
            await self.require_play(db, person, *homes, outside=outside)
        except Refused:
            return False
        return True

    async def require_open_community(self, db: Reader, community: int) -> None:
        """Require that a community may host, or be shown, people of other communities."""
        self._require_owners_consent()
        if not await communities.plays_outside(db, community):
            raise Refused("The moderators here have switched off play with other chats.")

    async def require_organiser(self, db: Reader, caller: Caller, community: int) -> None:
        """Require that a person may open a tournament in their community."""
        await self.require_play(db, caller.person.id, community)
        if not (caller.moderator or await moderation.may_organise(db, community, caller.person.id)):
            raise Refused("Here, only moderators and those whom they choose can open a tournament.")

    async def require_own_name(self, db: Reader, person: PersonId) -> None:
        """Require that a person may show their own name to other communities."""
        await _require_no_outside_bar(db, person)

    async def check_table(self, db: Reader, before: Table | None, after: Table) -> None:
        """Check whoever takes a seat, and everyone when the match starts or the first outsider sits down."""
        if after.ending:
            return
        seated_before = {seat.person for seat in before.taken if not seat.has_left} if before else set()
        everyone = before is not None and (
            bool(after.match and not before.match) or (after.in_open_club and not before.in_open_club)
        )
        seats = [s for s in after.taken if not s.has_left and (everyone or s.person not in seated_before)]
        hosts = [s for s in after.taken if after.kind.open_to_all and s.person and s.person == after.host]
        if seats and after.in_open_club:
            seats += [host for host in hosts if host not in seats and not host.has_left]
        # Newcomers first: their own trouble is the more useful answer.
        for seat in sorted(seats, key=lambda seat: seat.person in seated_before):
            if seat.person is None:
                continue
            try:
                await self.require_play(db, seat.person, seat.community, outside=after.in_open_club)
            except Refused as cause:
                raise SeatRefused(after, seat, cause) from None
        if not after.kind.assigns_chats:  # there, a guest's chat must not decide who loses by default
            await _require_welcome(db, after, seats, set(after.places) - set(before.places if before else ()))

    def _require_owners_consent(self) -> None:
        if not self._config.open_play:
            raise Refused("My owner has switched off play between different chats.")


async def require_chosen_chat(db: Reader, place: Place) -> None:
    """Require that the moderators let the bot start something in this channel or topic."""
    titles = [] if place.private else await moderation.chosen_instead_of(db, place)
    if any(titles):
        raise Refused("The moderators keep me to {channels}.", channels=lambda w: list_channels(w, titles))
    if titles:
        raise Refused("The moderators keep me to other topics of this group.")


def list_channels(w: Words, titles: Sequence[str]) -> str:
    named = [title for title in titles if title][:_TITLES_NAMED]
    others = len(titles) - len(named)
    return w.listed([*named, *[w("{n} more", n=others)] * bool(others)])


async def _require_welcome(
    db: Reader, table: Table, new_seats: Sequence[Seat], new_places: set[Place]
) -> None:
    """Refuse to show anyone in a community that has barred them, from whichever chat they play."""
    for seat in table.taken:
        for place in table.places if seat in new_seats else new_places:
            if seat.has_left or place.private or (seat.place and seat.place.same_community(place)):
                continue
            if seat.person and await moderation.is_barred_at(db, place, seat.person):
                raise SeatRefused(table, seat, Refused(_BARRED_THERE))


async def _require_no_outside_bar(db: Reader, person: PersonId) -> None:
    if await people.is_barred(db, person):
        raise Refused("My owner has barred you from play between different chats.")
