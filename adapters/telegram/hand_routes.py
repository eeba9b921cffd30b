"""Chooses how a hand reaches its player: by an ephemeral message, the private chat or an alert."""

import logging
from enum import Enum, auto

from adapters.telegram.expiring import ExpiringSet, SavedExpiringSet
from bot.club import Club, PrivateChat, StoreUnavailable
from bot.model.people import Caller, PersonId, Place
from bot.model.views import Outline
from bot.runtime.clock import DAY, HOUR, MINUTE

log = logging.getLogger(__name__)

_RESTING_AFTER = 3 * MINUTE


class Route(Enum):
    GROUP = auto()  # a message in the group that only the player sees
    PRIVATE_CHAT = auto()
    LINK = auto()  # to the private chat, which only the player can open
    ALERT = auto()  # the hand in words, with nothing to press


class HandRoutes:
    def __init__(self, club: Club, platform: str, *, in_groups: bool) -> None:
        self._club, self._platform = club, platform
        self.in_groups = in_groups  # whether the owner allows ephemeral messages
        self.failing = SavedExpiringSet(club, "failing")  # groups whose ephemeral messages don't work
        self.working = ExpiringSet(club.clock, HOUR)  # groups that have accepted one
        self.linked = ExpiringSet(club.clock, 10 * MINUTE)  # people who were given the link and have not come
        self._refused = ExpiringSet(club.clock, 10 * MINUTE)  # a group, and a person it showed nothing
        self._last_edit_failed = ExpiringSet(club.clock, HOUR)  # groups

    def give_up_on_group(self, group: int) -> None:
        """Use no ephemeral messages in this group for an hour."""
        self.failing.add(group, HOUR)

    def give_up_on_person(self, group: int, user: int) -> None:
        """Send this person no ephemeral message in this group for a few minutes."""
        self._refused.add((group, user))

    def edit_worked(self, group: int) -> None:
        self._last_edit_failed.discard(group)

    def first_edit_failed(self, group: int, user: int) -> None:
        """A new ephemeral message refused its edit. Once may be chance; twice in a row is the group."""
        if group in self._last_edit_failed:
            self.give_up_on_group(group)
        self._last_edit_failed.add(group)
        self.give_up_on_person(group, user)

    async def routes_for(self, caller: Caller, *, crowded: bool = False) -> list[Route]:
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

    async def can_reach(self, caller: Caller) -> bool:
        """Whether a message can get to this person alone, without their help."""
        return (await self.routes_for(caller))[0] in (Route.GROUP, Route.PRIVATE_CHAT)

    def works_for(self, caller: Caller) -> bool:
        """Whether an ephemeral message is expected to reach this person here."""
        refused = (int(caller.place.community), int(caller.person.id.id)) in self._refused
        return self.works_in(caller.place) and not refused

    def works_in(self, place: Place) -> bool:
        return self.in_groups and not place.private and int(place.community) not in self.failing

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
        """Whether it is a lesson or a solo match that was dropped, and sends nothing while it waits."""
        if table.timed or table.awaited is None or table.deadline is None:
            return False
        return self._club.clock.play_time() > table.deadline - DAY + _RESTING_AFTER

    async def private_chat(self, person: PersonId) -> PrivateChat | None:
        try:
            return await self._club.store.private_chat(person)
        except StoreUnavailable:
            return None

    async def chat_opened(
        self, person: PersonId, *, preferred: bool | None = None, topic: str | None = None
    ) -> None:
        """Record that the person is in their private chat. What is None stays as it was."""
        self.linked.discard(person)
        known = await self.private_chat(person)
        old = known or PrivateChat()
        new = PrivateChat(
            old.preferred if preferred is None else preferred, old.topic if topic is None else topic
        )
        if new != known:
            await self._store(person, new)

    async def private_topic(self, person: PersonId) -> str:
        """The topic of their private chat that the person used last, if it has topics."""
        return chat.topic if (chat := await self.private_chat(person)) else ""

    async def chat_closed(self, person: PersonId) -> None:
        await self._store(person, None)

    async def _store(self, person: PersonId, chat: PrivateChat | None) -> None:
        try:
            await self._club.store.save_private_chat(person, chat)
        except StoreUnavailable as error:
            # The hand still gets there: the link works without being remembered.
            log.warning("A private chat was not recorded: %s", error)
