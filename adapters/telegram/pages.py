"""Answers that are not a table: notices, pages and documents."""

import logging

from telegram import MaybeInaccessibleMessage, Message

from adapters.telegram.api import PrivateMessage
from adapters.telegram.asker import Asker
from adapters.telegram.courier import Courier
from adapters.telegram.faults import NoPhotos, Rejected
from adapters.telegram.lanes import answers_lane_of
from bot.hand_routes import Route
from bot.screen import Document, Reply, Screen
from bot.screens import private_chats as says
from bot.surface import Fault, MessageGone
from bot.text import text_of

log = logging.getLogger(__name__)

_LINGER = 60.0  # seconds before a public aside is removed
_PATIENCE = 30.0


class Pages:
    def __init__(self, courier: Courier) -> None:
        self._courier, self._api, self._club = courier, courier.api, courier.club
        self._turning: dict[tuple[int, object], Screen] = {}  # the newest page for each message being edited

    async def notify(self, asker: Asker, notice: str) -> None:
        """Answer a command: to the caller alone where Telegram allows it, else in a passing reply."""
        screen = Screen(text_of(notice))
        anonymous = asker.typed and asker.typed.sender_chat
        for route in () if anonymous else await self._courier.routes.to(asker.caller):
            if await self._send(route, asker, screen, None):
                return
        await self.aside(asker, screen)

    async def aside(self, asker: Asker, screen: Screen) -> None:
        """A public reply that is soon removed."""
        if asker.caller.place.private or not await self._has_share(asker.chat, 0):
            return
        more = {"disable_notification": True, **asker.in_reply()}
        if message := await self._courier.in_public(asker.caller.place, screen, None, **more):
            chat, number = asker.chat, message.message_id
            self._club.clock.call_later(
                _LINGER, lambda: self._courier.tasks.spawn(self._api.tidy(chat, number), "removing an aside")
            )

    async def show_here(self, asker: Asker, page: Screen, *, public: bool) -> None:
        """A page that is no secret. Its buttons act on the chat that they are in, so it stays there."""
        picture = await self._club.picture(page)
        if asker.caller.place.private:
            await self._send(Route.PRIVATE_CHAT, asker, page, picture)
        elif public or not await self._send(Route.GROUP, asker, page, picture):
            await asker.answer()
            if await self._has_share(asker.chat, _PATIENCE):
                await self._courier.in_public(asker.caller.place, page, picture, **asker.in_reply())

    async def show_apart(self, asker: Asker, reply: Reply) -> bool:
        """A new message for the caller alone. False if there is no route for one.

        A secret goes like a hand: edited into a message that has proved private.
        """
        page = reply.page or Screen(text_of(reply.notice))
        picture = await self._club.picture(page)
        secret = reply.private or reply.document is not None
        first, first_picture = page, picture
        if secret:
            first = says.backs(asker.w)
            first_picture = await self._courier.backs(asker.w) if picture or reply.document else None
        routes = await self._courier.routes.to(asker.caller)
        if reply.document:  # something to keep, which an ephemeral message is not
            routes.sort(key=lambda route: route is not Route.PRIVATE_CHAT)
        for route in routes:
            if message := await self._send(route, asker, first, first_picture):
                await asker.answer(asker.w(says.SENT_IN_PRIVATE) if message.chat != asker.chat else "")
                if not secret or await self._edit(message, page, reply.document or picture):
                    return True
        return False

    async def _edit(self, message: PrivateMessage, page: Screen, file: bytes | Document | None) -> bool:
        try:
            await self._courier.paid(message.chat, lambda: self._api.show_privately(message, page, file))
        except Fault as fault:
            log.info("A private page was not shown: %s", fault)
            if message.group and isinstance(fault, Rejected | MessageGone):
                self._courier.routes.failing.add(str(message.group))
            await self._api.tidy_private(message)
            return False
        return True

    async def turn(
        self, asker: Asker, pressed: MaybeInaccessibleMessage, private: PrivateMessage | None, page: Screen
    ) -> bool:
        """Put a page in place of the pressed one. False if that message takes no more edits.

        Of presses that outrun the budget, the last is shown.
        """
        key = (asker.chat, private or pressed.message_id)
        busy, self._turning[key] = key in self._turning, page
        if busy:
            return True
        photo = not isinstance(pressed, Message) or bool(pressed.photo)

        async def edit() -> Screen:
            newest = self._turning[key]
            # A photo can't become text.
            picture = await self._club.picture(newest) or (
                await self._courier.backs(asker.w) if photo else None
            )
            if private:
                await self._api.show_privately(private, newest, picture)
                return newest
            try:
                await self._api.edit(asker.chat, pressed.message_id, newest, picture)
            except NoPhotos:
                await self._api.edit(asker.chat, pressed.message_id, newest, None)
            return newest

        try:
            while await self._has_share(asker.chat, 60):
                if await self._courier.paid(asker.chat, edit) is self._turning[key]:
                    break
        except Fault as fault:
            log.info("A page was not turned in chat %s: %s", asker.chat, fault)
            return not isinstance(fault, Rejected | MessageGone)
        finally:
            del self._turning[key]
        return True

    async def _send(
        self, route: Route, asker: Asker, screen: Screen, picture: bytes | None
    ) -> PrivateMessage | None:
        if route is Route.PRIVATE_CHAT:
            return await self._courier.in_private(asker.user, screen, picture, asker)
        works = route is Route.GROUP and self._courier.routes.works_in(asker.caller.place)
        if works and await self._has_share(asker.chat, 0):
            return await self._courier.in_group(asker, screen, picture)
        return None

    async def _has_share(self, chat: int, patience: float) -> bool:
        return chat > 0 or await self._club.budgets.claim(answers_lane_of(chat), patience=patience)
