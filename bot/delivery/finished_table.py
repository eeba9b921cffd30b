"""Redrawing the last message of a finished table, as when a name on it has been erased."""

from contextlib import suppress

from bot.delivery.deletion import delete
from bot.delivery.dispatcher import Prepare
from bot.delivery.priority import Priority
from bot.delivery.sending import Sending, chat_name
from bot.delivery.surface import Lane, MessageGone, Moved, NoPermission, PlaceGone
from bot.model.people import Place


class FinishedTable:
    """One edit. A message that takes no more edits is deleted, and not posted again."""

    def __init__(self, sending: Sending, table: int, place: Place, message: str) -> None:
        self._sending, self._table, self._place, self._message = sending, table, place, message
        self.name = f"table {table}: its last message in {chat_name(place)}"

    def lanes(self) -> tuple[Lane, ...]:
        return self._sending.lanes_of(self._place)

    def priority(self) -> Priority:
        return Priority.REST

    async def run(self, prepare: Prepare) -> bool:
        place, surface = self._place, self._sending.surfaces[self._place.platform]
        if newest := await self._sending.composer.public(self._table, place):
            with suppress(NoPermission, PlaceGone, Moved):
                try:
                    await surface.edit(place, self._message, newest.screen, await prepare(newest.screen))
                except MessageGone:
                    await delete(self._sending, place, self._message)
        return False
