"""New messages that the adapter sends by itself, outside the tables' queue but inside the flood budget."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from telegram import Message

from adapters.telegram import wording as says
from adapters.telegram.allowance import EphemeralAllowance
from adapters.telegram.api import Api, PrivateMessage
from adapters.telegram.faults import NoEphemerals, NoPhotos, Rejected, TooLate
from adapters.telegram.hand_routes import HandRoutes, Recent
from adapters.telegram.incoming import Incoming, person_id
from adapters.telegram.lanes import OVERALL, PLATFORM, lane_of
from bot.club import Club
from bot.delivery.budgets import Need
from bot.delivery.surface import Fault, Flooded, Hiccup, Moved, PlaceGone, overall_lane
from bot.language.words import Words
from bot.model.people import Place
from bot.runtime.tasks import Tasks
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

_INVITATION = 12.0  # of the 15 s in which an ephemeral message must follow its press or command
_PATIENCE = 45.0


class Outbox:
    def __init__(self, club: Club, api: Api, routes: HandRoutes, tasks: Tasks) -> None:
        self.club, self.api, self.routes, self.tasks = club, api, routes, tasks
        self.allowance = EphemeralAllowance(club)
        api.watching = self.allowance.watching
        self.not_admin = Recent(club.clock, 3600)  # groups
        self.words_only = Recent(club.clock, 600)  # groups
        self._backs: bytes | None = None

    async def backs(self, w: Words) -> bytes | None:
        self._backs = self._backs or await self.club.picture(says.backs(w))
        if self._backs:
            self.api.reused.setdefault(self._backs, None)
        return self._backs

    async def in_group(
        self, incoming: Incoming, screen: Screen, picture: bytes | None
    ) -> PrivateMessage | None:
        """Send an ephemeral message. It may come out public, so it holds no secret; it is then deleted."""
        place = incoming.caller.place
        if not self.routes.works_for(incoming.caller) or (picture and incoming.chat in self.words_only):
            return None
        if not incoming.invited and incoming.chat in self.not_admin:
            return None
        try:
            message = await self.paid(
                incoming.chat,
                lambda: self.api.send(incoming.chat, place.topic, screen, picture, **incoming.ephemerally()),
                incoming=incoming,
                patience=_INVITATION,
            )
        except Fault as fault:
            log.info("No ephemeral message in chat %s: %s", incoming.chat, fault)
            self._remember(incoming, fault)
            return None
        private = PrivateMessage.proven(message, incoming.user)
        if private is None:
            log.warning("Ephemeral messages come out public in chat %s: using private chats", incoming.chat)
            self.routes.failing.add(place.community)
            await self.api.tidy(incoming.chat, message.message_id)
        else:
            self.routes.working.add(place.community)
        return private

    def _remember(self, incoming: Incoming, fault: Fault) -> None:
        """So that the next press goes straight to a route that works."""
        community = incoming.caller.place.community
        if isinstance(fault, NoPhotos):
            self.words_only.add(incoming.chat)
        elif isinstance(fault, Rejected) and not incoming.invited:
            self.not_admin.add(incoming.chat)
        elif isinstance(fault, NoEphemerals):
            self.routes.failing.add(community)
        elif isinstance(fault, Rejected) and not isinstance(fault, TooLate):
            self.routes.refused.add((community, incoming.caller.person.id))

    async def in_private(
        self, user: int, screen: Screen, picture: bytes | None, incoming: Incoming | None = None
    ) -> PrivateMessage | None:
        try:
            message = await self.paid(
                user, lambda: self.api.send(user, "", screen, picture), incoming=incoming
            )
        except Fault as fault:
            log.info("No message in a private chat: %s", fault)
            if isinstance(fault, PlaceGone):
                await self.routes.chat_closed(person_id(user))
            return None
        return PrivateMessage.proven(message, user)

    async def in_public(
        self, place: Place, screen: Screen, picture: bytes | None, **more: Any
    ) -> Message | None:
        chat = int(place.channel)
        try:
            return await self.paid(chat, lambda: self.api.send(chat, place.topic, screen, picture, **more))
        except Fault as fault:
            if isinstance(fault, NoPhotos) and picture:
                return await self.in_public(place, screen, None, **more)
            log.info("No message in chat %s: %s", chat, fault)
            return None

    async def unasked(self, place: Place, screen: Screen, need: Need) -> Message | None:
        """A silent message in public, which leaves the players in turn their share of the budget."""
        chat = int(place.channel)
        send = partial(self.api.send, chat, place.topic, screen, None, disable_notification=True)
        try:
            return await self.paid(chat, send, need=need)
        except Fault as fault:
            log.info("No message in chat %s: %s", chat, fault)
            return None

    def in_passing(self, message: Message, seconds: float) -> None:
        """Remove a public message after a while."""
        chat, number = message.chat.id, message.message_id
        self.club.clock.call_later(
            seconds, lambda: self.tasks.spawn(self.api.tidy(chat, number), "removing a passing message")
        )

    def _sure_of(self, chat: int, incoming: Incoming) -> bool:
        return not incoming.may_need_link or chat > 0 or str(chat) in self.routes.working

    async def paid(
        self,
        chat: int,
        request: Callable[[], Awaitable[T]],
        *,
        incoming: Incoming | None = None,
        patience: float = _PATIENCE,
        need: Need = Need.NOW,
    ) -> T:
        """Make a request once the chat's budget allows. A press that needs no link is answered first."""
        budgets, lane = self.club.budgets, lane_of(chat)
        end, tries = self.club.clock.monotonic() + patience, 2
        while True:
            left = max(end - self.club.clock.monotonic(), 0)
            # Past all patience the press stays unanswered, since the next route may need its answer.
            if incoming and 0 < budgets.wait(lane, Need.NOW) <= left and self._sure_of(chat, incoming):
                await incoming.answer(incoming.w(says.ON_ITS_WAY))
            if not await budgets.claim(lane, overall_lane(PLATFORM, OVERALL), patience=left, need=need):
                raise Flooded(patience)
            try:
                return await request()
            except Flooded as flooded:
                budgets.hold(lane, flooded.seconds)
            except Hiccup as hiccup:
                # Nobody else will try again, and a twin of a page or of card backs does no harm.
                tries -= 1
                if isinstance(hiccup, Rejected) or not tries or self.club.clock.monotonic() > end:
                    raise
            except Moved as moved:
                await self.club.community_moved(PLATFORM, str(chat), moved.community)
                raise
