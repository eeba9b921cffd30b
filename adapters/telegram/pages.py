"""Answers that are not a table: notices, pages and documents."""

import logging
from dataclasses import replace
from typing import Any

from telegram import MaybeInaccessibleMessage, Message

from adapters.telegram import wording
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

_LINGER = 60.0  # seconds before a brief public reply is removed
_LINGER_LONG = 600.0  # and before one that takes longer to find, or to answer
_PATIENCE = 30.0
_LONGEST_TOAST = 70  # a longer notice vanishes unread, so it gets a dialog


class Pages:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox, self._api, self._club = outbox, outbox.api, outbox.club
        self._turning: dict[tuple[int, object], Screen] = {}  # the newest page for each message being edited

    async def tell(self, incoming: Incoming, notice: str, *, refused: bool = False) -> None:
        """Get a few words to the caller, as a toast, an alert or a message."""
        if incoming.press is None:
            await self._notify(incoming, Screen(text_of(notice)))
        elif not incoming.answered:
            await incoming.answer(notice, alert=not refused or len(notice) > _LONGEST_TOAST)
        else:  # too late for a toast, and it may name a card
            await self.show_to_caller(incoming, PageReply(Screen(text_of(notice)), private=True))

    async def ask_for_press(self, incoming: Incoming, button: str) -> None:
        await self.reply_briefly(incoming, wording.one_tap_more(incoming.w, button))

    async def _notify(self, incoming: Incoming, screen: Screen) -> None:
        """Answer a command: to the caller alone where Telegram allows it, else in a passing reply."""
        for route in () if incoming.anonymous else await self._outbox.routes.routes_for(incoming.caller):
            if await self._send(route, incoming, screen, None):
                return
        await self.reply_briefly(incoming, screen)

    async def reply_briefly(self, incoming: Incoming, screen: Screen) -> None:
        """Reply in public, and delete the reply after a minute."""
        if incoming.caller.place.private:
            return
        if message := await self._in_public(incoming, screen, None, disable_notification=True):
            await self._outbox.temporary.add(message, _LINGER)

    async def show_here(
        self, incoming: Incoming, page: Screen, *, public: bool, again: str = "", passing: bool = False
    ) -> None:
        """Show a page whose buttons act on the chat that they are in, so that it has to stay there.

        If a press of `again` would let it be ephemeral, that is asked for. A `passing` page that has to be
        public is deleted after a while.
        """
        picture = await self._club.picture(page)
        if incoming.caller.place.private:
            await self._send(Route.PRIVATE_CHAT, incoming, page, picture)
        elif not public and await self._send(Route.GROUP, incoming, page, picture):
            return
        elif again and not incoming.press and self._outbox.routes.works_for(incoming.caller):
            await self.ask_for_press(incoming, again)
        elif (message := await self._in_public(incoming, page, picture)) and passing:
            await self._outbox.temporary.add(message, _LINGER_LONG)

    async def _in_public(
        self, incoming: Incoming, screen: Screen, picture: bytes | None, **more: Any
    ) -> Message | None:
        """Post in the group. This is the last route there, so if it fails the caller is told elsewhere."""
        message, place = None, incoming.caller.place
        if await self._claim_share(incoming.chat, _PATIENCE):
            message = await self._outbox.send_public(
                place, screen, picture, **more, **incoming.reply_parameters()
            )
        if message is None:
            await self._say_not_posted(incoming)
        return message

    async def _say_not_posted(self, incoming: Incoming) -> None:
        """Tell the caller by an alert, else in their private chat, else in the forum's General topic."""
        words, place = incoming.w(wording.NOT_POSTED), incoming.caller.place
        if incoming.press and not incoming.answered:
            await incoming.answer(words, alert=True)
            return
        if not incoming.anonymous and await self._outbox.send_private(
            incoming.user, Screen(text_of(words)), None
        ):
            return
        if place.topic and await self._claim_share(incoming.chat, 0):
            notice = wording.topic_refused(incoming.w, None if incoming.anonymous else incoming.caller.person)
            if message := await self._outbox.send_public(replace(place, topic=""), notice, None):
                await self._outbox.temporary.add(message, _LINGER_LONG)

    async def show_to_caller(self, incoming: Incoming, reply: PageReply | DocumentReply) -> bool:
        """Send a new message to the caller alone. False if there is no route for one.

        A secret goes like a hand: edited into a message that has proved private.
        """
        if isinstance(reply, PageReply):
            page, document, secret = reply.page, None, reply.private
        else:
            page, document, secret = Screen(text_of(reply.caption)), reply.document, True
        picture = await self._club.picture(page)
        first, first_picture = page, picture
        if secret:
            first = wording.backs(incoming.w)
            first_picture = await self._outbox.backs(incoming.w) if picture or document else None
        routes = await self._outbox.routes.routes_for(incoming.caller)
        if document:  # something to keep, which an ephemeral message is not
            routes.sort(key=lambda route: route is not Route.PRIVATE_CHAT)
        for route in routes:
            if message := await self._send(route, incoming, first, first_picture):
                await incoming.answer(
                    incoming.w(wording.SENT_IN_PRIVATE) if message.chat != incoming.chat else ""
                )
                if not secret or await self._edit(message, page, document or picture):
                    return True
        return False

    async def _edit(self, message: PrivateMessage, page: Screen, file: bytes | Document | None) -> bool:
        try:
            await self._outbox.within_budget(
                message.chat, lambda: self._api.edit_private(message, page, file)
            )
        except Fault as fault:
            log.info("A private page was not shown: %s", fault)
            if message.group and isinstance(fault, Rejected | MessageGone):
                self._outbox.routes.first_edit_failed(message.group, message.user)
            await self._api.try_delete_private(message)
            return False
        if message.group:
            self._outbox.routes.edit_worked(message.group)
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
                await self._api.edit_private(private, newest, picture)
                return newest
            try:
                await self._api.edit(incoming.chat, pressed.message_id, newest, picture)
            except NoPhotos:
                await self._api.edit(incoming.chat, pressed.message_id, newest, None)
            return newest

        try:
            while await self._claim_share(incoming.chat, 60):
                if await self._outbox.within_budget(incoming.chat, edit) is self._turning[key]:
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
            return await self._outbox.send_private(incoming.user, screen, picture, incoming)
        works = route is Route.GROUP and self._outbox.routes.works_for(incoming.caller)
        if works and await self._claim_share(incoming.chat, 0):
            return await self._outbox.send_ephemeral(incoming, screen, picture)
        return None

    async def _claim_share(self, chat: int, patience: float) -> bool:
        """Take one call from the part of a group's budget that pages and notices may use."""
        return chat > 0 or await self._club.budgets.claim(answers_lane_of(chat), patience=patience)
