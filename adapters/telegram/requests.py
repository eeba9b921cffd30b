"""Reads a message or a press: who asks, where, and for what."""

from contextlib import suppress
from dataclasses import replace

from telegram import CallbackQuery, Chat, Message

from adapters.telegram import wording
from adapters.telegram.command_buttons import AS_TYPED, button_to_repeat, command_in
from adapters.telegram.hands import Hands
from adapters.telegram.incoming import Incoming, person_of, place_of
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.links import JUST_OPEN, code_in, press_in
from adapters.telegram.mentions import Mentions
from adapters.telegram.outbox import Outbox
from adapters.telegram.pages import Pages
from adapters.telegram.replies import Replies
from adapters.telegram.route_choice import RouteChoice
from adapters.telegram.typed_commands import SENTENCE, START, UNKNOWN, TypedCommands, typed_names
from adapters.telegram.typed_options import TypedOptions
from bot.club import COMMANDS, StoreUnavailable
from bot.language.words import Refused, Words
from bot.model.people import Caller, Place
from bot.model.views import Outline
from bot.routing.commands import Free
from bot.routing.sentences import read_sentence
from bot.ui.buttons import Answer

# Seconds, after which a press is answered and its result follows. A press has only one answer, so one that
# may need it for a link, or that waits for Telegram itself, keeps it for nearly as long as Telegram allows.
_SLOW, _LATEST = 0.7, 8.0


class Requests:
    def __init__(self, outbox: Outbox, hands: Hands) -> None:
        self._club, self._api, self._routes = outbox.club, outbox.api, outbox.routes
        self._pages, self._tasks = Pages(outbox), outbox.tasks
        self._replies = Replies(outbox, hands, self._pages)
        self._options = TypedOptions(self._club.languages)
        self._commands = TypedCommands(self._club.languages, self._options)
        self._people = Mentions(self._club)
        self._club.add_feature(PLATFORM, RouteChoice(self._club, self._routes).feature())

    def typed_names(self, w: Words, place: Place) -> dict[str, str]:
        return typed_names(w, self._suffix(place))

    def _suffix(self, place: Place) -> str:
        """What follows a command's name here. In a group, only one that names the bot is sure to arrive."""
        return "" if place.private else f"@{self._api.bot.username}"

    async def typed(self, message: Message, age: float) -> None:
        place = place_of(message.chat, message)
        typed = message.text and self._commands.read(
            message.text, self._api.bot.username, private=place.private
        )
        if message.from_user is None or not typed:
            return
        incoming = await self._incoming(Caller(person_of(message.from_user), place), typed=message)
        incoming.made_at -= age
        w, (name, words) = incoming.w, typed
        if place.private:
            await self._routes.chat_opened(incoming.caller.person.id, topic=incoming.private_topic)
        if name == UNKNOWN:
            correction = self._commands.correction(w, words, self._suffix(place))
            await self._pages.tell(
                incoming, correction or wording.what_to_type(w, self.typed_names(w, place))
            )
        elif name == SENTENCE:
            await self._replies.command(incoming, *read_sentence(words, self._club.languages))
        elif name != START:
            await self._typed_command(incoming, message, name, words)
        elif not await self._follow_link(incoming, message, words.strip()):
            await self._typed_command(incoming, message, "help", "")
        if incoming.seated:
            await self._people.remember(message.from_user)

    async def pressed(self, press: CallbackQuery, *, maybe_older: bool) -> None:
        incoming = await self._incoming(
            Caller(person_of(press.from_user), await self._place_of(press)), press
        )
        incoming.maybe_older = maybe_older
        if topic := incoming.private_topic:
            await self._routes.chat_opened(incoming.caller.person.id, topic=topic)
        button = press.data or ""
        command = command_in(button)
        incoming.may_need_link = (
            bool(command) or button == AS_TYPED or self._club.buttons.answer_to(button) is not Answer.HERE
        )
        late = self._club.clock.call_later(
            _SLOW, lambda: self._tasks.spawn(self._answer_late(incoming, button), "answering a slow press")
        )
        try:
            if command:
                await self._replies.command(incoming, *command)
            elif button == AS_TYPED:
                await self._repeat_typed(incoming, press)
            else:
                await self._replies.press(incoming, button)
        except Exception:
            await incoming.answer()
            raise
        finally:
            late.cancel()
        await incoming.answer()
        if incoming.seated:
            await self._people.remember(press.from_user)

    async def _answer_late(self, incoming: Incoming, button: str) -> None:
        keeps_answer = incoming.may_need_link or self._club.buttons.asks_moderator(button)
        # A press at a paused table tries its chat again, and must still be able to say how that went.
        if keeps_answer or ((table := await self._table_in(button)) and table.paused):
            await self._club.clock.sleep(_LATEST - _SLOW)
        await incoming.answer(incoming.w(wording.ONE_MOMENT), url=incoming.link)

    async def _table_in(self, button: str) -> Outline | None:
        if number := self._club.buttons.table_in(button):
            with suppress(StoreUnavailable):
                return await self._club.table(number)
        return None

    async def _place_of(self, press: CallbackQuery) -> Place:
        """Where a press was made. An inaccessible message names no topic, so that is looked up."""
        pressed = press.message
        place = place_of(pressed.chat if pressed else Chat(press.from_user.id, Chat.PRIVATE), pressed)
        if pressed is None or pressed.is_accessible or place.private:
            return place
        if (topic := self._api.chatter.topic_of(pressed.chat.id, pressed.message_id)) is not None:
            return replace(place, topic=topic)
        table = await self._table_in(press.data or "")
        return (
            next((d.place for d in table.displays if d.place.same_community(place)), place)
            if table
            else place
        )

    async def _typed_command(self, incoming: Incoming, message: Message, name: str, words: str) -> None:
        try:
            options = self._options.read(name, words)
            for option in (option for option in COMMANDS[name].options if option.free is Free.PERSON):
                if person := await self._people.person_in(message, str(options.pop(option.name, ""))):
                    options[option.name] = person
        except Refused as refused:
            await self._pages.tell(incoming, refused.reason(incoming.w))
            return
        if incoming.anonymous:
            await self._pages.ask_for_press(incoming, button_to_repeat(name, options))
        else:
            await self._replies.command(incoming, name, options)

    async def _repeat_typed(self, incoming: Incoming, press: CallbackQuery) -> None:
        """Run, for the presser, the command that the pressed message replies to."""
        message = press.message.reply_to_message if isinstance(press.message, Message) else None
        typed = message and self._commands.read(message.text or "", self._api.bot.username, private=False)
        if message and typed and typed.name in COMMANDS:
            await self._typed_command(incoming, message, *typed)
        else:
            await self._pages.tell(incoming, incoming.w(wording.TYPE_AGAIN))

    async def _follow_link(self, incoming: Incoming, message: Message, payload: str) -> bool:
        if not incoming.caller.place.private:
            return bool(payload)  # the link that adds the bot sends this, and the group has its greeting
        if payload == JUST_OPEN:
            await self._api.try_delete(incoming.chat, message.message_id)
        elif button := press_in(self._club.buttons, payload):
            await self._replies.press(incoming, button)
        elif code := code_in(payload):
            await self._replies.command(incoming, "join", {"code": code})
        else:
            return False
        return True

    async def _incoming(
        self, caller: Caller, press: CallbackQuery | None = None, typed: Message | None = None
    ) -> Incoming:
        now = self._club.clock.monotonic()
        try:
            w = await self._club.words_for(caller)
        except StoreUnavailable:
            w = self._club.languages.first_of(caller.person.locale)
        return Incoming(caller, w, press, typed, made_at=now)
