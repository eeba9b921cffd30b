"""One edit of a finished table's last message. It is never posted anew."""

from contextlib import suppress

from bot.delivery.dispatcher import Prepare, Rank
from bot.delivery.surface import Barred, Lane, MessageGone, Moved, PlaceGone
from bot.delivery.table_messages import Sending
from bot.model.people import Place


class Retouch:
    def __init__(self, sending: Sending, table: int, place: Place, message: str) -> None:
        self._sending, self._table, self._place, self._message = sending, table, place, message
        self._surface = sending.surfaces[place.platform]
        self.name = f"table {table}: its last message"

    def lanes(self) -> tuple[Lane, ...]:
        return self._sending.lanes(self._place.platform, self._surface.lane(self._place))

    def rank(self) -> Rank:
        return Rank.REST

    async def run(self, prepare: Prepare) -> bool:
        if newest := await self._sending.composer.public(self._table, self._place):
            with suppress(MessageGone, Barred, PlaceGone, Moved):
                await self._surface.edit(
                    self._place, self._message, newest.screen, await prepare(newest.screen)
                )
        return False
