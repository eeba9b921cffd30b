"""Finds out whether talk that the bot can't hear has buried a table. Only a new message's id tells."""

from adapters.telegram.api import BLANK
from adapters.telegram.expiring import ExpiringSet
from adapters.telegram.outbox import Outbox
from bot.delivery.priority import Priority
from bot.language.text import text_of
from bot.model.people import Place
from bot.ui.screen import Screen

_UNHEARD = 60  # seconds without seeing any id, after which a table in use is checked
_STILL = 240  # seconds between two checks, in a chat where the last one found no talk


class BurialCheck:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox, self._api, self._club = outbox, outbox.api, outbox.club
        self._still = ExpiringSet(self._club.clock, _STILL)  # groups that were quiet at their last check

    def run_if_due(self, place: Place) -> None:
        chat = int(place.channel)
        newest = self._api.chatter.newest(chat)
        if self._api.bot.bot.can_read_all_group_messages or chat in self._still or newest is None:
            return
        if self._club.clock.now() + self._api.skew - newest.date >= _UNHEARD:
            self._still.add(chat)
            self._outbox.tasks.spawn(self._look(place, newest.id), "looking whether a table is buried")

    async def _look(self, place: Place, newest: int) -> None:
        """Post a silent message to learn the next id, and delete it at once."""
        if sign := await self._outbox.send_silent(place, Screen(text_of(BLANK)), Priority.REST):
            await self._api.try_delete(sign.chat.id, sign.message_id)
            self._club.chatter(place)
            if sign.message_id > newest + 1 and not sign.chat.is_forum:  # a forum's talk may be elsewhere
                self._still.discard(sign.chat.id)
