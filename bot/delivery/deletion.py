"""Deleting a message that has been replaced, so that no stale copy with buttons stays in the chat."""

from contextlib import suppress

from bot.delivery.dispatcher import Prepare
from bot.delivery.priority import Priority
from bot.delivery.sending import Sending, chat_name
from bot.delivery.surface import (
    Fault,
    Flooded,
    Lane,
    MessageGone,
    Moved,
    NoPermission,
    PlaceGone,
    TransientFault,
)
from bot.model.people import Place


async def delete(sending: Sending, place: Place, *messages: str | None) -> None:
    """Delete these messages. After a transient fault that goes on in the background, so it never raises."""
    for message in filter(None, messages):
        try:
            await sending.surfaces[place.platform].delete(place, message)
        except (Flooded, TransientFault):
            sending.submit(_Retry(sending, place, message))
        except Fault:
            continue


class _Retry:
    def __init__(self, sending: Sending, place: Place, message: str) -> None:
        self._sending, self._place, self._message = sending, place, message
        self.name = f"deleting an old message in {chat_name(place)}"

    def lanes(self) -> tuple[Lane, ...]:
        return self._sending.lanes_of(self._place)

    def priority(self) -> Priority:
        return Priority.REST

    async def run(self, prepare: Prepare) -> bool:
        with suppress(MessageGone, NoPermission, PlaceGone, Moved):
            await self._sending.surfaces[self._place.platform].delete(self._place, self._message)
        return False
