"""How many tables a chat and a community can carry."""

from collections.abc import Mapping

from bot.delivery.surface import Surface
from bot.language.words import Refused
from bot.model.options import Pace
from bot.model.people import Place
from bot.model.table import Table
from bot.store import communities, live
from bot.store.database import Transaction
from bot.store.live import Listed


class TableLimits:
    def __init__(self, surfaces: Mapping[str, Surface]) -> None:
        self._surfaces = surfaces

    async def require_space(self, tx: Transaction, table: Table) -> None:
        for place in table.places:
            surface = self._surfaces.get(place.platform)
            if surface is None:
                raise Refused("I am still starting up. Try again in a moment.")
            others = await _others(tx, table, place)
            here = sum((other.channel, other.topic) == (place.channel, place.topic) for other in others)
            if here >= surface.tables_per_channel:
                raise Refused(
                    "This chat already has {n} tables, its limit. Join one, or wait for one to end.", n=here
                )
            if len(others) >= surface.tables_per_community:
                raise Refused(
                    "There are already {n} tables around here, the limit. Wait for one to end.", n=len(others)
                )
        await self.require_budget(tx, table)

    async def require_budget(self, tx: Transaction, table: Table) -> None:
        for place in table.places if table.options.pace is not Pace.SLOW else ():
            most = self._surfaces[place.platform].brisk_tables if place.platform in self._surfaces else None
            if most and sum(other.pace != Pace.SLOW for other in await _others(tx, table, place)) >= most:
                raise Refused(
                    "This group's message limit carries {n} tables at once. Wait for one to end, "
                    "choose the slow pace, or play solo in a private chat with me.",
                    n=most,
                )


async def _others(tx: Transaction, table: Table, place: Place) -> list[Listed]:
    community = await communities.find(tx, place.platform, place.community)
    listed = await live.in_community(tx, community.id) if community else []
    return [other for other in listed if other.id != table.id]
