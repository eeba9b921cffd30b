"""Commands and presses: from Telegram to the club, and the reply back."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from telegram import CallbackQuery, Chat, ChatMember, Message

from adapters.telegram import wording as says
from adapters.telegram.api import PrivateMessage, called
from adapters.telegram.hands import Hands
from adapters.telegram.incoming import Incoming, person_of, place_of
from adapters.telegram.links import JUST_OPEN, link_to_press, press_in
from adapters.telegram.menu import TYPED
from adapters.telegram.outbox import Outbox
from adapters.telegram.pages import Pages
from adapters.telegram.route_choice import RouteChoice
from adapters.telegram.typed_options import TypedOptions, command_button, command_in
from bot.delivery.surface import Fault
from bot.handlers.commands import COMMANDS
from bot.language.text import text_of
from bot.language.words import Refused, Words
from bot.model.options import Value
from bot.model.people import Caller
from bot.store.database import StoreUnavailable
from bot.teaching.rules import greeting
from bot.ui.buttons import Answer, answer_to, asks_rank, only_shows
from bot.ui.reply import DocumentReply, HandReply, Notice, PageReply, Rejection, Toast, remark_of
from bot.ui.screen import Screen

_SLOW = 0.7  # seconds, after which a press is answered and its result follows
_LONGEST_TOAST = 70  # a longer notice vanishes unread, so it gets a dialog


def _first_word(text: str) -> tuple[str, str]:
    first, rest = [*text.split(maxsplit=1), "", ""][:2]
    return first, rest


class Requests:
    def __init__(self, outbox: Outbox, hands: Hands) -> None:
        self._club, self._api, self._routes = outbox.club, outbox.api, outbox.routes
        self._hands, self._pages, self._tasks = hands, Pages(outbox), outbox.tasks
        self._club.add_handlers(RouteChoice(self._club, self._routes))
        self._options = TypedOptions(self._club.languages)

    def typed_names(self, *, private: bool) -> dict[str, str]:
        """In privacy mode, only a command that names the bot is sure to arrive."""
        return {n: f"/{t}" if private else f"/{t}@{self._api.bot.username}" for n, t in TYPED.items()}

    async def typed(self, message: Message) -> None:
        if message.from_user is None or not message.text or message.forward_origin:
            return
        head, words = _first_word(message.text)
        word, _, addressee = head.lower().removeprefix("/").partition("@")
        private = message.chat.type == Chat.PRIVATE
        ours = head.startswith("/") and addressee in ("", self._api.bot.username.lower())
        # In a group, these may be meant for any bot unless they name this one.
        ours = ours and bool(private or addressee or word not in ("play", "start", "help"))
        name, words = self._command_in(word, words) if ours else (None, words)
        asks_help = ours and word in ("start", "help") and (private or not words)
        if not (private or name or asks_help):
            return
        caller = Caller(person_of(message.from_user), place_of(message.chat, message))
        incoming = Incoming(caller, await self._words_for(caller), typed=message)
        if private:
            await self._routes.chat_opened(caller.person.id)
        if name:
            await self._typed_command(incoming, name, words, anonymous=message.sender_chat is not None)
        elif not asks_help:
            await self._tell(incoming, says.what_to_type(incoming.w, self.typed_names(private=True)))
        elif not (private and await self._follow_link(incoming, words.strip())):
            welcome = greeting(incoming.w, self.typed_names(private=private))
            await self._pages.show_here(incoming, welcome, public=False)

    def _command_in(self, word: str, words: str) -> tuple[str | None, str]:
        """A command and its options. As on Discord, another command's name may follow /tute."""
        if word != TYPED["play"]:
            return self._options.command(word), words
        second, rest = _first_word(words)
        name = self._options.command(second)
        return (name, rest) if name else ("play", words)

    async def pressed(self, press: CallbackQuery) -> None:
        chat = press.message.chat if press.message else Chat(press.from_user.id, Chat.PRIVATE)
        caller = Caller(person_of(press.from_user), place_of(chat, press.message))
        incoming = Incoming(caller, await self._words_for(caller), press=press)
        button = press.data or ""
        late = self._club.clock.call_later(
            _SLOW,
            lambda: self._tasks.spawn(incoming.answer(incoming.w(says.ONE_MOMENT)), "answering a slow press"),
        )
        try:
            if command := command_in(button):
                await self._command(incoming, *command)
            else:
                await self._press(incoming, button)
        except Exception:
            await incoming.answer()
            raise
        finally:
            late.cancel()
        await incoming.answer()

    async def _typed_command(self, incoming: Incoming, name: str, words: str, *, anonymous: bool) -> None:
        try:
            options = self._options.read(name, words)
        except Refused as refused:
            await self._tell(incoming, refused.reason(incoming.w))
            return
        if anonymous:  # an admin or a channel, behind a stand-in user that they all share
            await self._ask_for_press(incoming, command_button(name, options))
        else:
            await self._command(incoming, name, options)

    async def _command(self, incoming: Incoming, name: str, options: Mapping[str, Value]) -> None:
        command = COMMANDS[name]
        caller = await self._ranked(incoming) if command.asks_rank else incoming.caller
        match reply := await self._club.command(caller, name, options):
            case HandReply(table, remark):
                sought = command.name == "hand"
                if not await self._hands.open(incoming, table, sought=sought) and sought:
                    await self._pages.aside(incoming, says.pointer_to_hand(incoming.w, table))
                if isinstance(remark, Notice):
                    await self._tell(incoming, remark.text)
            case PageReply(page, private=False):
                await self._pages.show_here(incoming, page, public=command.public)
            case PageReply() | DocumentReply():
                if not await self._pages.show_apart(incoming, reply):
                    await self._ask_for_press(incoming, command_button(name, options))
            case _ if reply.text:
                await self._tell(incoming, reply.text)

    async def _press(self, incoming: Incoming, button: str) -> None:
        where, link = answer_to(button), partial(link_to_press, self._api.bot, button)
        if where is Answer.APART and not await self._routes.reach(incoming.caller):
            await incoming.answer(url=link())
            return
        pressed = incoming.press.message if incoming.press else None
        private = PrivateMessage.proven(pressed, incoming.user) if isinstance(pressed, Message) else None
        public = str(pressed.message_id) if pressed and not private and pressed.message_id else None
        caller = await self._ranked(incoming) if asks_rank(button) else incoming.caller
        reply = await self._club.press(caller, button, None if caller.place.private else public)
        if isinstance(reply, HandReply) and where is Answer.PRIVATE_CHAT and not caller.place.private:
            self._routes.linked.add(caller.person.id)
            await incoming.answer(url=link())
            return
        if isinstance(reply, HandReply) and private:
            self._hands.keep_in(reply.table, caller.person, private)
        if isinstance(said := remark_of(reply), Notice):
            await self._tell(incoming, said.text, refused=isinstance(said, Rejection))
        toast = said.text if isinstance(said, Toast) and not isinstance(reply, DocumentReply) else ""
        match reply:
            case HandReply(table) if not private and where in (Answer.HAND, Answer.PRIVATE_CHAT):
                await self._hands.open(incoming, table, sought=only_shows(button))
            case PageReply(page) if pressed and where is Answer.HERE and (private or not reply.private):
                await incoming.answer(toast)
                if not await self._pages.turn(incoming, pressed, private, page):
                    await self._show_anew(incoming, reply)
            case PageReply() | DocumentReply():
                if not await self._pages.show_apart(incoming, reply) and where is Answer.APART:
                    if incoming.answered:
                        await self._ask_for_press(incoming, button)
                    await incoming.answer(url=link())
        await incoming.answer(toast)

    async def _show_anew(self, incoming: Incoming, reply: PageReply) -> None:
        if reply.private:
            await self._pages.show_apart(incoming, reply)
        else:
            await self._pages.show_here(incoming, reply.page, public=False)

    async def _follow_link(self, incoming: Incoming, payload: str) -> bool:
        if payload == JUST_OPEN and incoming.typed:
            await self._api.tidy(incoming.chat, incoming.typed.message_id)
        elif button := press_in(payload):
            await self._press(incoming, button)
        else:
            return False
        return True

    async def _ask_for_press(self, incoming: Incoming, button: str) -> None:
        await self._pages.aside(incoming, says.one_tap_more(incoming.w, button))

    async def _tell(self, incoming: Incoming, notice: str, *, refused: bool = False) -> None:
        if incoming.press is None:
            await self._pages.notify(incoming, notice)
        elif not incoming.answered:
            await incoming.answer(notice, alert=not refused or len(notice) > _LONGEST_TOAST)
        else:  # too late for a toast, and it may name a card
            await self._pages.show_apart(incoming, PageReply(Screen(text_of(notice)), private=True))

    async def _words_for(self, caller: Caller) -> Words:
        try:
            return await self._club.words_for(caller)
        except StoreUnavailable:
            return self._club.languages.first_of(caller.person.locale)

    async def _ranked(self, incoming: Incoming) -> Caller:
        if incoming.caller.place.private:
            return incoming.caller
        bot, admins = self._api.bot, (ChatMember.OWNER, ChatMember.ADMINISTRATOR)
        with suppress(Fault):
            member = await called(bot.get_chat_member(incoming.chat, incoming.user))
            return replace(incoming.caller, moderator=member.status in admins)
        with suppress(Fault):  # getChatMember is promised only to a bot that is an admin
            listed = await called(bot.get_chat_administrators(incoming.chat))
            return replace(incoming.caller, moderator=any(admin.user.id == incoming.user for admin in listed))
        return incoming.caller
