"""New messages that the adapter sends by itself, outside the tables' queue but inside the flood budget."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from telegram import Message

from adapters.telegram import wording
from adapters.telegram.allowance import EphemeralAllowance
from adapters.telegram.api import Api, PrivateMessage
from adapters.telegram.expiring import ExpiringSet, SavedExpiringSet
from adapters.telegram.faults import NoEphemerals, NoPhotos, Rejected, TooLate
from adapters.telegram.hand_routes import HandRoutes
from adapters.telegram.incoming import EPHEMERAL_WINDOW, Incoming, person_id
from adapters.telegram.lanes import OVERALL, PLATFORM, lane_of
from adapters.telegram.temporary import TemporaryMessages
from bot.club import Club
from bot.delivery.priority import Priority
from bot.delivery.surface import Fault, Flooded, Moved, PlaceGone, TransientFault, overall_lane
from bot.language.words import Words
from bot.model.people import Place
from bot.runtime.clock import HOUR, MINUTE
from bot.runtime.tasks import Tasks
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

_PATIENCE = 45.0


class Outbox:
    def __init__(self, club: Club, api: Api, routes: HandRoutes, tasks: Tasks) -> None:
        self.club, self.api, self.routes, self.tasks = club, api, routes, tasks
        self.allowance = EphemeralAllowance(club)
        api.observe = self.allowance.observe
        self.temporary = TemporaryMessages(club, api, tasks)
        self.not_admin = ExpiringSet(club.clock, HOUR)  # groups
        self.words_only = ExpiringSet(club.clock, 10 * MINUTE)  # groups that take no photos
        self.offered_private_chats = SavedExpiringSet(club, "offered")  # tables

    async def load(self) -> None:
        """Read what the last run found out and left to do. Raises `StoreUnavailable`."""
        for saved in (self.allowance, self.routes.failing, self.offered_private_chats, self.temporary):
            await saved.load()

    async def backs(self, w: Words) -> bytes | None:
        """The picture of card backs."""
        self.api.backs = self.api.backs or await self.club.picture(wording.backs(w))
        return self.api.backs

    async def send_ephemeral(
        self, incoming: Incoming, screen: Screen, picture: bytes | None
    ) -> PrivateMessage | None:
        """Send an ephemeral message. It may come out public, so it holds no secret; it is then deleted."""
        group, now = incoming.chat, self.club.clock.monotonic
        if not self.routes.works_for(incoming.caller) or (picture and group in self.words_only):
            return None
        in_time = incoming.allows_ephemeral(now())
        if not in_time and group in self.not_admin:
            return None

        def send() -> Awaitable[Message]:
            to = incoming.ephemeral_parameters(now())
            return self.api.send(group, incoming.caller.place.topic, screen, picture, **to)

        patience = incoming.made_at + EPHEMERAL_WINDOW - now() if in_time else EPHEMERAL_WINDOW
        try:
            message = await self.within_budget(group, send, incoming=incoming, patience=patience)
        except Fault as fault:
            log.info("No ephemeral message in chat %s: %s", group, fault)
            self._note_refusal(incoming, fault, as_admin=not in_time)
            return None
        private = PrivateMessage.proven(message, incoming.user)
        if private is None:
            log.warning("Ephemeral messages come out public in chat %s: using private chats", group)
            self.routes.give_up_on_group(group)
            await self.api.try_delete(group, message.message_id)
        else:
            self.routes.working.add(group)
        return private

    def _note_refusal(self, incoming: Incoming, fault: Fault, *, as_admin: bool) -> None:
        """Remember a refusal that will last, so that the next press goes straight to a route that works."""
        maybe_late = incoming.maybe_older or not incoming.allows_ephemeral(self.club.clock.monotonic())
        if isinstance(fault, NoPhotos):
            self.words_only.add(incoming.chat)
        elif isinstance(fault, NoEphemerals) and as_admin:
            self.not_admin.add(incoming.chat)
        elif maybe_late or isinstance(fault, TooLate):
            return
        elif isinstance(fault, NoEphemerals):
            self.routes.give_up_on_group(incoming.chat)
        elif isinstance(fault, Rejected):
            self.routes.give_up_on_person(incoming.chat, incoming.user)

    async def send_private(
        self, user: int, screen: Screen, picture: bytes | None, incoming: Incoming | None = None
    ) -> PrivateMessage | None:
        """Send a message to the user's own chat with the bot."""
        topic = incoming.private_topic if incoming else None
        if topic is None:
            topic = await self.routes.private_topic(person_id(user))
        try:
            message = await self.within_budget(
                user, partial(self.api.send, user, topic, screen, picture), incoming=incoming
            )
        except Fault as fault:
            log.info("No message in a private chat: %s", fault)
            if isinstance(fault, PlaceGone):
                await self.routes.chat_closed(person_id(user))
            return None
        return PrivateMessage.proven(message, user)

    async def send_public(
        self,
        place: Place,
        screen: Screen,
        picture: bytes | None,
        *,
        priority: Priority = Priority.ASKED,
        **more: Any,
    ) -> Message | None:
        chat = int(place.channel)
        send = partial(self.api.send, chat, place.topic, screen, picture, **more)
        try:
            return await self.within_budget(chat, send, priority=priority)
        except Fault as fault:
            if isinstance(fault, NoPhotos) and picture:
                return await self.send_public(place, screen, None, priority=priority, **more)
            log.info("No message in chat %s: %s", chat, fault)
            return None

    async def send_silent(self, place: Place, screen: Screen, priority: Priority) -> Message | None:
        """Send a public message that notifies nobody, and leaves the players their share of the budget."""
        return await self.send_public(place, screen, None, priority=priority, disable_notification=True)

    def _needs_no_link(self, chat: int, incoming: Incoming) -> bool:
        return not incoming.may_need_link or chat > 0 or chat in self.routes.working

    async def within_budget(
        self,
        chat: int,
        request: Callable[[], Awaitable[T]],
        *,
        incoming: Incoming | None = None,
        patience: float = _PATIENCE,
        priority: Priority = Priority.ASKED,
    ) -> T:
        """Make a request once the chat's budget allows. A press that needs no link is answered first."""
        budgets, lane = self.club.budgets, lane_of(chat)
        end, tries = self.club.clock.monotonic() + patience, 2
        while True:
            left = max(end - self.club.clock.monotonic(), 0)
            # Past all patience the press stays unanswered, since the next route may need its answer.
            if (
                incoming
                and 0 < budgets.wait(lane, Priority.ASKED) <= left
                and self._needs_no_link(chat, incoming)
            ):
                await incoming.answer(incoming.w(wording.ON_ITS_WAY))
            if not await budgets.claim(
                lane, overall_lane(PLATFORM, OVERALL), patience=left, priority=priority
            ):
                raise Flooded(patience)
            try:
                return await request()
            except Flooded as flooded:
                budgets.hold(lane, flooded.seconds)
            except TransientFault as fault:
                # Nobody else will try again, and a twin of a page or of card backs does no harm.
                tries -= 1
                if isinstance(fault, Rejected) or not tries or self.club.clock.monotonic() > end:
                    raise
            except Moved as moved:
                await self.club.community_moved(PLATFORM, str(chat), moved.community)
                raise
