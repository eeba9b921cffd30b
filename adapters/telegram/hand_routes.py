"""Which way a hand reaches its player, where a group's own private messages are scarce and unsure."""

import logging
from collections.abc import Hashable
from enum import Enum, auto

from bot.club import Club
from bot.model.people import Caller, PersonId, Place
from bot.model.views import Outline
from bot.runtime.clock import DAY, MINUTE, Clock
from bot.store import private_chats
from bot.store.database import StoreUnavailable
from bot.store.private_chats import PrivateChat

log = logging.getLogger(__name__)

_RESTING_AFTER = 3 * MINUTE


class Route(Enum):
    GROUP = auto()  # a message in the group that only the player sees
    PRIVATE_CHAT = auto()
    LINK = auto()  # to the private chat, which only the player can open
    ALERT = auto()  # the hand in words, with nothing to press


class Recent:
    """Things that are taken to be so for a while."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        self._until: dict[Hashable, float] = {}  # soonest first

    def __contains__(self, key: Hashable) -> bool:
        return self._until.get(key, 0) > self._clock.monotonic()

    def add(self, key: Hashable) -> None:
        self.discard(key)
        self._until[key] = self._clock.monotonic() + self._seconds
        while (oldest := next(iter(self._until))) not in self:
            del self._until[oldest]

    def discard(self, key: Hashable) -> None:
        self._until.pop(key, None)


class HandRoutes:
    def __init__(self, club: Club, platform: str, *, in_groups: bool) -> None:
        self._club, self._platform = club, platform
        self.in_groups = in_groups
        self.failing = Recent(club.clock, 3600)  # groups whose private messages don't work
        self.working = Recent(club.clock, 3600)  # groups whose private messages have been seen to work
        self.refused = Recent(club.clock, 600)  # a group, and a person for whom it took no private message
        self.linked = Recent(club.clock, 600)  # people who were given the link and have not come

    async def to(self, caller: Caller, *, crowded: bool = False) -> list[Route]:
        """The routes to try, in order. None of them is public."""
        if caller.place.private:
            return [Route.PRIVATE_CHAT]
        chat = await self.private_chat(caller.person.id)
        routes = [Route.GROUP] if self.works_for(caller) and not crowded else []
        if chat:
            routes.insert(0 if chat.preferred else len(routes), Route.PRIVATE_CHAT)
        if caller.person.id in self.linked:
            routes.append(Route.ALERT)
        return [*routes, Route.LINK]

    async def reach(self, caller: Caller) -> bool:
        """Whether a message can get to this person alone, without their help."""
        return (await self.to(caller))[0] in (Route.GROUP, Route.PRIVATE_CHAT)

    def works_for(self, caller: Caller) -> bool:
        return self.works_in(caller.place) and (caller.place.community, caller.person.id) not in self.refused

    def works_in(self, place: Place) -> bool:
        return self.in_groups and not place.private and place.community not in self.failing

    async def crowded(self, table: Outline, place: Place, lane: str) -> bool:
        """Whether another table's hands already fill the group's lane. Slow tables cost next to nothing."""
        if not self._club.config.rate_limits or table.slow:
            return False
        showing = {
            other.id
            for other in await self._club.live_tables(self._platform, place.community)
            for person in other.attending
            if not other.slow
            and not self._resting(other)
            and (window := self._club.window_of(other.id, person))
            and window.lane.key == lane
        }
        return bool(showing) and table.id not in showing

    def _resting(self, table: Outline) -> bool:
        """A lesson or a solo match that was dropped waits a day, and sends nothing meanwhile."""
        if table.timed or table.awaited is None or table.deadline is None:
            return False
        return self._club.clock.play_time() > table.deadline - DAY + _RESTING_AFTER

    async def private_chat(self, person: PersonId) -> PrivateChat | None:
        try:
            return await private_chats.find(self._club.db, person)
        except StoreUnavailable:
            return None

    async def chat_opened(self, person: PersonId, *, preferred: bool | None = None) -> None:
        """The person is in their private chat. With None, their preference stays as it is."""
        self.linked.discard(person)
        known = await self.private_chat(person)
        if known is None or preferred not in (None, known.preferred):
            await self._store(person, PrivateChat(bool(preferred)))

    async def chat_closed(self, person: PersonId) -> None:
        await self._store(person, None)

    async def _store(self, person: PersonId, chat: PrivateChat | None) -> None:
        try:
            async with self._club.db.transaction() as tx:
                if chat is None:
                    await private_chats.erase(tx, person)
                else:
                    await private_chats.save(tx, person, chat)
        except StoreUnavailable as error:
            # The hand still gets there: the link works without being remembered.
            log.warning("A private chat was not recorded: %s", error)
