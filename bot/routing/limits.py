"""How many tables a chat, a community and a person can carry."""

from collections.abc import Callable, Mapping

from bot.delivery.surface import Surface
from bot.language.words import Refused, mark
from bot.model.kinds import Kind
from bot.model.options import Pace
from bot.model.people import PersonId, Place
from bot.model.table import Table
from bot.runtime.clock import MINUTE, Clock
from bot.store import communities, live
from bot.store.database import Reader
from bot.store.live import Listed
from bot.tables.gate import require_chosen_chat

_RESTING_AFTER = 10 * MINUTE  # a match against computers that has waited this long takes up no room


class AlreadySeated(Refused):
    def __init__(self, table: int) -> None:
        super().__init__(
            mark("You already sit at table {number} here. Finish it, or leave it, first."), number=table
        )
        self.table = table


async def require_one_seat(db: Reader, table: Table, person: PersonId) -> None:
    """Refuse a seat that the person can't attend to beside their others in that chat.

    They may have one fast table with people, one of each kind against computers, and any slow ones.
    """
    place = next(seat.place for seat in table.taken if seat.person == person)
    for other in await live.seats_of(db, person, place):
        if other.id != table.id and other.alone != table.timed:
            fast = Pace.SLOW not in (other.pace, table.options.pace)
            if fast if table.timed else other.kind == table.kind.name:
                raise AlreadySeated(other.id)


class TableLimits:
    def __init__(self, surfaces: Mapping[str, Surface], clock: Clock, kind: Callable[[str], Kind]) -> None:
        self._surfaces, self._clock, self._kind = surfaces, clock, kind

    async def require_space(self, tx: Reader, table: Table, place: Place) -> None:
        """Refuse a table that is new to a chat if the chat or its community has no room for it."""
        if not table.kind.assigns_chats:
            await require_chosen_chat(tx, place)
        surface = self._surfaces.get(place.platform)
        if surface is None and table.follows:
            return  # its platform has yet to connect, and a rematch takes the room that its match left
        if surface is None:
            raise Refused("I am still starting up. Try again in a moment.")
        if table.match and table.against_computers and not table.displays and not place.private:
            return  # only its player sees it
        around = await self._others(tx, table, place)
        here = [other for other in around if (other.channel, other.topic) == (place.channel, place.topic)]
        if len(here) >= surface.tables_per_channel:
            raise Refused(
                "This chat already has {n} tables, its limit. Join one, or wait for one to end.", n=len(here)
            )
        if len(around) >= surface.tables_per_community:
            raise Refused(
                "There are already {n} tables around here, the limit. Wait for one to end.", n=len(around)
            )
        _require_share(table, place, here, surface.tables_per_channel)
        _require_share(table, place, around, surface.tables_per_community)
        await self.require_budget(tx, table, place)

    def shows_solo(self, place: Place) -> bool:
        surface = self._surfaces.get(place.platform)
        return surface is None or surface.shows_solo

    async def require_budget(self, tx: Reader, table: Table, place: Place) -> None:
        most = self._surfaces[place.platform].fast_tables if place.platform in self._surfaces else None
        if most is None or place.private or table.options.pace is Pace.SLOW:
            return
        fast = [other for other in await self._others(tx, table, place) if other.pace != Pace.SLOW]
        if len(fast) >= most:
            raise Refused(
                "This group's message limit carries {n} tables at once. Wait for one to end, "
                "choose the slow pace, or play solo in a private chat with me.",
                n=most,
            )
        _require_share(table, place, fast, most)

    async def _others(self, tx: Reader, table: Table, place: Place) -> list[Listed]:
        community = await communities.find(tx, place.platform, place.community)
        listed = await live.in_community(tx, community.id) if community else []
        resting = self._clock.play_time() - _RESTING_AFTER
        shown = (o for o in listed if o.id != table.id and self._kind(o.kind).takes_room)
        return [o for o in shown if not o.alone or (o.armed_at >= resting and (o.shown or place.private))]


def _require_share(table: Table, place: Place, others: list[Listed], allowance: int) -> None:
    """Refuse a host more than half of an allowance, so that they can't keep the others out."""
    hosted = sum(other.host == str(table.host) for other in others)
    if not place.private and 2 * hosted >= allowance:
        raise Refused("You already host {n} tables here. Finish or end one first.", n=hosted)
