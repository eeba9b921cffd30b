"""Passes a command or a press to the club, and delivers its reply."""

from collections.abc import Mapping
from dataclasses import replace

from telegram import MaybeInaccessibleMessage, Message

from adapters.telegram import wording
from adapters.telegram.api import PrivateMessage
from adapters.telegram.command_buttons import button_to_repeat
from adapters.telegram.hands import Hands
from adapters.telegram.incoming import Incoming
from adapters.telegram.links import link_to_press
from adapters.telegram.outbox import Outbox
from adapters.telegram.pages import Pages
from bot.club import COMMANDS
from bot.model.options import Value
from bot.model.people import Caller
from bot.routing.commands import Command
from bot.ui.buttons import Answer, Verb, parse_button
from bot.ui.reply import (
    DocumentReply,
    HandReply,
    Notice,
    OpenPrivateChat,
    PageReply,
    Rejection,
    Reply,
    Toast,
    remark_of,
)


class Replies:
    def __init__(self, outbox: Outbox, hands: Hands, pages: Pages) -> None:
        self._club, self._api, self._routes = outbox.club, outbox.api, outbox.routes
        self._hands, self._pages = hands, pages

    async def command(self, incoming: Incoming, name: str, options: Mapping[str, Value]) -> None:
        command = COMMANDS[name]
        caller = await self._with_moderator(incoming) if command.asks_moderator else incoming.caller
        reply = await self._club.command(caller, name, options)
        again = button_to_repeat(name, options)
        await self._answer_command(incoming, reply, again, command)

    async def _answer_command(
        self, incoming: Incoming, reply: Reply, again: str, command: Command | None
    ) -> None:
        """Deliver a reply in new messages. `again` is a button that asks for the same."""
        sought = command is not None and command.name == "hand"
        if not sought:
            reply = await self._after_first_post(incoming, reply)
        match reply:
            case HandReply(table, remark):
                await self._open_hand(incoming, table, sought=sought)
                if isinstance(remark, Notice):
                    await self._pages.tell(incoming, remark.text)
            # In their private chat a moderator moderates nothing, so such a page stays in the group.
            case PageReply(page, private) if not private or (command and command.asks_moderator):
                public = bool(command and command.public and incoming.typed)
                secret = bool(command and command.confidential)
                await self._pages.show_here(
                    incoming, page, public=public, again=again if secret else "", passing=private or secret
                )
            case PageReply() | DocumentReply():
                if await self._pages.show_to_caller(incoming, reply):
                    return
                if incoming.press:
                    await self._pages.tell(incoming, incoming.w(wording.ASK_IN_PRIVATE))
                else:
                    await self._pages.ask_for_press(incoming, again)
            case _ if reply.text:
                await self._pages.tell(incoming, reply.text)

    async def press(self, incoming: Incoming, button: str) -> None:
        where = self._club.buttons.answer_to(button)
        if where is Answer.APART and not await self._routes.can_reach(incoming.caller):
            await incoming.answer(url=link_to_press(self._api.bot, button))
            return
        pressed = incoming.press.message if incoming.press else None
        private = PrivateMessage.proven(pressed, incoming.user) if isinstance(pressed, Message) else None
        if private and await self._hands.is_bulletin(incoming.caller, private):
            private = None
        public = str(pressed.message_id) if pressed and not private and pressed.message_id else None
        caller = (
            await self._with_moderator(incoming)
            if self._club.buttons.asks_moderator(button)
            else incoming.caller
        )
        reply = await self._club.press(caller, button, None if caller.place.private else public)
        verb, arguments = parse_button(button) or ("", ())
        if verb == Verb.SHORTCUT:
            await self._answer_command(incoming, reply, button, COMMANDS.get("".join(arguments[:1])))
            return
        if verb == Verb.HOME and isinstance(reply, PageReply) and pressed:
            await self._turn_home(incoming, pressed, private, reply)
            return
        if where is Answer.HAND and not self._club.buttons.only_shows(button):
            reply = await self._after_first_post(incoming, reply)
        if isinstance(reply, HandReply) and where is Answer.PRIVATE_CHAT and not caller.place.private:
            self._routes.linked.add(caller.person.id)
            await incoming.answer(url=link_to_press(self._api.bot, button))
            return
        if isinstance(reply, OpenPrivateChat) and incoming.press and not incoming.answered:
            await incoming.answer(url=link_to_press(self._api.bot, reply.button))
            return
        if isinstance(reply, HandReply) and private and where is not Answer.APART:
            self._hands.keep_in(reply.table, caller.person, private)
        if isinstance(said := remark_of(reply), Notice):
            await self._pages.tell(incoming, said.text, refused=isinstance(said, Rejection))
        toast = said.text if isinstance(said, Toast) and not isinstance(reply, DocumentReply) else ""
        match reply:
            case HandReply(table) if where is Answer.APART or (not private and where is not Answer.HERE):
                await self._open_hand(incoming, table, sought=self._club.buttons.only_shows(button))
            case HandReply(table) if private and private.group:
                await incoming.answer(toast)
                await self._hands.pressed_in_group(incoming, table)
            case PageReply(page) if pressed and where is Answer.HERE and (private or not reply.private):
                await incoming.answer(toast)
                if not await self._pages.turn(incoming, pressed, private, page):
                    await self._show_anew(incoming, reply)
            case PageReply() | DocumentReply():
                await self._show_apart(incoming, reply, button)
        await incoming.answer(toast)

    async def _turn_home(
        self,
        incoming: Incoming,
        pressed: MaybeInaccessibleMessage,
        private: PrivateMessage | None,
        reply: PageReply,
    ) -> None:
        """Turn the presser's own home screen. A public one turns only if they can't be given their own."""
        if private or not (reply.private or self._routes.works_for(incoming.caller)):
            await incoming.answer()
            if await self._pages.turn(incoming, pressed, private, reply.page):
                return
        await self._show_anew(incoming, reply)

    async def _open_hand(self, incoming: Incoming, table: int, *, sought: bool) -> None:
        outline = await self._club.table(table)
        # Where the chat does not show the table, no button of its own leads to the hand.
        sought = sought or (outline is not None and outline.display_in(incoming.caller.place) is None)
        if not await self._hands.open(incoming, table, sought=sought) and sought:
            await self._pages.reply_briefly(incoming, wording.pointer_to_hand(incoming.w, table))

    async def _after_first_post(self, incoming: Incoming, reply: Reply) -> Reply:
        """Wait for a new table's post, so that the hand comes below it. Refuse if it can't be posted."""
        if not isinstance(reply, HandReply):
            return reply
        if reason := await self._club.first_showing(reply.table, incoming.caller):
            return Rejection(reason)
        incoming.seated = True
        return reply

    async def _show_apart(self, incoming: Incoming, reply: PageReply | DocumentReply, button: str) -> None:
        if self._club.buttons.answer_to(button) is Answer.APART:
            incoming.link = link_to_press(self._api.bot, button)
        if await self._pages.show_to_caller(incoming, reply):
            return
        if incoming.link and incoming.answered:
            await self._pages.ask_for_press(incoming, button)
        await incoming.answer(incoming.w(wording.ASK_IN_PRIVATE), alert=True, url=incoming.link)

    async def _show_anew(self, incoming: Incoming, reply: PageReply) -> None:
        if reply.private:
            if not await self._pages.show_to_caller(incoming, reply):
                await incoming.answer(incoming.w(wording.ASK_IN_PRIVATE), alert=True)
        else:
            await self._pages.show_here(incoming, reply.page, public=False)

    async def _with_moderator(self, incoming: Incoming) -> Caller:
        if incoming.caller.place.private:
            return incoming.caller
        return replace(incoming.caller, moderator=await self._api.is_admin(incoming.chat, incoming.user))
