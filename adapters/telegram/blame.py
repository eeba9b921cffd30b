"""Finds out who took a chat away from the bot, so that no player gains by doing so."""

from contextlib import suppress

from cachetools import LRUCache

from adapters.telegram.expiring import ExpiringSet
from adapters.telegram.outbox import Outbox
from bot.delivery.surface import Fault
from bot.model.people import Blame, PersonId, Place
from bot.runtime.clock import HOUR

_GROUPS = 4096
# Every anonymous admin, and every channel, acts behind one of these users.
_SHARED_USERS = (1087968824, 136817688)


class Blames:
    def __init__(self, outbox: Outbox) -> None:
        self._api, self._tasks = outbox.api, outbox.tasks
        self._culprits: LRUCache[tuple[int, str | None], int] = LRUCache(
            _GROUPS
        )  # by group, and topic if any
        self._admins: LRUCache[int, set[int]] = LRUCache(_GROUPS)
        self._listed = ExpiringSet(outbox.club.clock, HOUR)  # groups

    def set_culprit(self, group: int, topic: str | None, user: int | None) -> None:
        """Record who closed a topic or, with no topic, removed or muted the bot. With no user, forget it."""
        if user is None or user in _SHARED_USERS:
            self._culprits.pop((group, topic), None)
        else:
            self._culprits[group, topic] = user

    def list_admins_if_due(self, group: int) -> None:
        """Learn the admins of a group that has a table: once the bot is removed, it can't ask."""
        if group not in self._listed:
            self._listed.add(group)
            self._tasks.spawn(self._list_admins(group), "listing a group's admins")

    async def blame(self, place: Place, person: PersonId) -> Blame:
        group, user = int(place.channel), int(person.id)
        if culprit := self._culprits.get((group, None)) or self._culprits.get((group, place.topic)):
            return Blame.CAUSED if culprit == user else Blame.CLEAR
        await self._list_admins(group)
        admins = self._admins.get(group)
        return Blame.MAYBE if admins is None or user in admins else Blame.CLEAR

    async def _list_admins(self, group: int) -> None:
        with suppress(Fault):
            self._admins[group] = await self._api.admins(group)
