"""Answers that are not a table: notices, pages and documents."""

import logging

from telegram import MaybeInaccessibleMessage, Message

from adapters.telegram import wording as says
from adapters.telegram.api import PrivateMessage
from adapters.telegram.faults import NoPhotos, Rejected
from adapters.telegram.hand_routes import Route
from adapters.telegram.incoming import Incoming
from adapters.telegram.lanes import answers_lane_of
from adapters.telegram.outbox import Outbox
from bot.delivery.surface import Fault, MessageGone
from bot.language.text import text_of
from bot.ui.reply import DocumentReply, PageReply
from bot.ui.screen import Document, Screen

log = logging.getLogger(__name__)

_LINGER = 60.0  # seconds before a public aside is removed
_PATIENCE = 30.0


class Pages:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox, self._api, self._club = outbox, outbox.api, outbox.club
        self._turning: dict[tuple[int, object], Screen] = {}  # the newest page for each message being edited

    async def notify(self, incoming: Incoming, notice: str) -> None:
        """Answer a command: to the caller alone where Telegram allows it, else in a passing reply."""
        screen = Screen(text_of(notice))
        anonymous = incoming.typed and incoming.typed.sender_chat
        for route in () if anonymous else await self._outbox.routes.to(incoming.caller):
            if await self._send(route, incoming, screen, None):
                return
        await self.aside(incoming, screen)

    async def aside(self, incoming: Incoming, screen: Screen) -> None:
        """A public reply that is soon removed."""
        if incoming.caller.place.private or not await self._has_share(incoming.chat, 0):
            return
        more = {"disable_notification": True, **incoming.in_reply()}
        if message := await self._outbox.in_public(incoming.caller.place, screen, None, **more):
            chat, number = incoming.chat, message.message_id
            self._club.clock.call_later(
                _LINGER, lambda: self._outbox.tasks.spawn(self._api.tidy(chat, number), "removing an aside")
            )

    async def show_here(self, incoming: Incoming, page: Screen, *, public: bool) -> None:
        """A page that is no secret. Its buttons act on the chat that they are in, so it stays there."""
        picture = await self._club.picture(page)
        if incoming.caller.place.private:
            await self._send(Route.PRIVATE_CHAT, incoming, page, picture)
        elif public or not await self._send(Route.GROUP, incoming, page, picture):
            await incoming.answer()
            if await self._has_share(incoming.chat, _PATIENCE):
                await self._outbox.in_public(incoming.caller.place, page, picture, **incoming.in_reply())

    async def show_apart(self, incoming: Incoming, reply: PageReply | DocumentReply) -> bool:
        """A new message for the caller alone. False if there is no route for one.

        A secret goes like a hand: edited into a message that has proved private.
        """
        if isinstance(reply, PageReply):
            page, document, secret = reply.page, None, reply.private
        else:
            page, document, secret = Screen(text_of(reply.caption)), reply.document, True
        picture = await self._club.picture(page)
        first, first_picture = page, picture
        if secret:
            first = says.backs(incoming.w)
            first_picture = await self._outbox.backs(incoming.w) if picture or document else None
        routes = await self._outbox.routes.to(incoming.caller)
        if document:  # something to keep, which an ephemeral message is not
            routes.sort(key=lambda route: route is not Route.PRIVATE_CHAT)
        for route in routes:
            if message := await self._send(route, incoming, first, first_picture):
                await incoming.answer(
                    incoming.w(says.SENT_IN_PRIVATE) if message.chat != incoming.chat else ""
                )
                if not secret or await self._edit(message, page, document or picture):
                    return True
        return False

    async def _edit(self, message: PrivateMessage, page: Screen, file: bytes | Document | None) -> bool:
        try:
            await self._outbox.paid(message.chat, lambda: self._api.show_privately(message, page, file))
        except Fault as fault:
            log.info("A private page was not shown: %s", fault)
            if message.group and isinstance(fault, Rejected | MessageGone):
                self._outbox.routes.failing.add(str(message.group))
            await self._api.tidy_private(message)
            return False
        return True

    async def turn(
        self,
        incoming: Incoming,
        pressed: MaybeInaccessibleMessage,
        private: PrivateMessage | None,
        page: Screen,
    ) -> bool:
        """Put a page in place of the pressed one. False if that message takes no more edits.

        Of presses that outrun the budget, the last is shown.
        """
        key = (incoming.chat, private or pressed.message_id)
        busy, self._turning[key] = key in self._turning, page
        if busy:
            return True
        photo = not isinstance(pressed, Message) or bool(pressed.photo)

        async def edit() -> Screen:
            newest = self._turning[key]
            # A photo can't become text.
            picture = await self._club.picture(newest) or (
                await self._outbox.backs(incoming.w) if photo else None
            )
            if private:
                await self._api.show_privately(private, newest, picture)
                return newest
            try:
                await self._api.edit(incoming.chat, pressed.message_id, newest, picture)
            except NoPhotos:
                await self._api.edit(incoming.chat, pressed.message_id, newest, None)
            return newest

        try:
            while await self._has_share(incoming.chat, 60):
                if await self._outbox.paid(incoming.chat, edit) is self._turning[key]:
                    break
        except Fault as fault:
            log.info("A page was not turned in chat %s: %s", incoming.chat, fault)
            return not isinstance(fault, Rejected | MessageGone)
        finally:
            del self._turning[key]
        return True

    async def _send(
        self, route: Route, incoming: Incoming, screen: Screen, picture: bytes | None
    ) -> PrivateMessage | None:
        if route is Route.PRIVATE_CHAT:
            return await self._outbox.in_private(incoming.user, screen, picture, incoming)
        works = route is Route.GROUP and self._outbox.routes.works_in(incoming.caller.place)
        if works and await self._has_share(incoming.chat, 0):
            return await self._outbox.in_group(incoming, screen, picture)
        return None

    async def _has_share(self, chat: int, patience: float) -> bool:
        return chat > 0 or await self._club.budgets.claim(answers_lane_of(chat), patience=patience)
