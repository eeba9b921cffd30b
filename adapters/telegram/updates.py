"""Dispatches Telegram's updates, and follows the bot's own membership of each chat."""

import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress

from telegram import CallbackQuery, Chat, ChatMember, Message, Update

from adapters.telegram import trimming
from adapters.telegram.chatter import topic_of
from adapters.telegram.hands import Hands
from adapters.telegram.incoming import person_id, place_of
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.outbox import Outbox
from adapters.telegram.requests import Requests
from adapters.telegram.surface import TelegramSurface
from adapters.telegram.trimming import Json, is_inside, may_write
from bot.club import StoreUnavailable

log = logging.getLogger(__name__)

# Edited messages are left out: correcting a command does not run it again.
WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)
BATCH = 100  # the most updates that one poll returns

# Telegram keeps messages for a day. Whoever typed one this long ago is no longer waiting for a table.
_STALE = 600.0
# An upgrade to a supergroup looks like joining a new group, until the news of the move arrives.
_BEFORE_GREETING = 2.0
# Telegram does not tell a bot that it has been renamed. So it asks every so many seconds: as a rule, and
# when a command names another bot.
_NAME_KEPT, _NAME_DOUBTED = 600.0, 20.0
_ADDRESSEE = re.compile(r"/\w+@(\w+)")


class Updates:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox, self._club = outbox, outbox.club
        hands = Hands(outbox)
        self.surface = TelegramSurface(outbox, hands)
        self._requests = Requests(outbox, hands)
        self._name_asked: dict[float, float] = {}  # when last, for each of the two reasons

    async def handle(self, update: Json, *, backlog: bool = False) -> None:
        """Act on an update. It is in the `backlog` if it may have waited while the bot was not polling."""
        api = self._outbox.api
        if self._name_is_due(_NAME_KEPT):  # links must not lead to a name that the bot has given up
            self._outbox.tasks.spawn(api.refresh_username(), "asking for the bot's name")
        if press := update.get(Update.CALLBACK_QUERY):
            await self._requests.pressed(
                CallbackQuery.de_json(trimming.press(press), api.bot), maybe_older=backlog
            )
        elif change := update.get(Update.MY_CHAT_MEMBER):
            await self._note(lambda: self._membership(change))
        elif data := update.get(Update.MESSAGE):
            message = Message.de_json(trimming.message(data), api.bot)
            api.chatter.add(message)
            self._club.chatter(place_of(message.chat, message))
            age = self._club.clock.now() + api.skew - data["date"] if data.get("date") else 0
            if age < _STALE:
                if self._names_another(message) and self._name_is_due(_NAME_DOUBTED):
                    await api.refresh_username()
                await self._requests.typed(message, max(age, 0))
            elif message.text and message.text.startswith("/"):
                log.info("A command typed %d minutes ago is ignored", age // 60)
            await self._note(lambda: self._news(message))

    def _names_another(self, message: Message) -> bool:
        named = _ADDRESSEE.match(message.text or "")
        return named is not None and named[1].lower() != self._outbox.api.bot.username.lower()

    def _name_is_due(self, age: float) -> bool:
        now = self._club.clock.monotonic()
        if due := now - self._name_asked.setdefault(age, now - _NAME_DOUBTED) >= age:
            self._name_asked[age] = now
        return due

    async def _note(self, news: Callable[[], Awaitable[None]]) -> None:
        """Record a chat's news, waiting out a locked or full database: Telegram tells it only once."""
        while True:
            with suppress(StoreUnavailable):
                return await news()
            await self._club.clock.sleep(5)

    async def _news(self, message: Message) -> None:
        chat = str(message.chat.id)
        if message.migrate_to_chat_id:
            await self._club.community_moved(PLATFORM, chat, str(message.migrate_to_chat_id))
        elif message.migrate_from_chat_id:
            await self._club.community_moved(PLATFORM, str(message.migrate_from_chat_id), chat)
        elif message.forum_topic_closed and message.from_user:
            self.surface.blames.set_culprit(message.chat.id, topic_of(message), message.from_user.id)
        elif message.forum_topic_reopened or message.general_forum_topic_unhidden:
            self.surface.blames.set_culprit(message.chat.id, topic_of(message), None)
            await self._club.permissions_changed(PLATFORM, chat)

    async def _membership(self, change: Json) -> None:
        chat, inside = Chat.de_json(trimming.chat(change["chat"])), is_inside(change["new_chat_member"])
        if chat.type == Chat.PRIVATE and not inside:
            await self._outbox.routes.chat_closed(person_id(chat.id))
        if chat.type in (Chat.PRIVATE, Chat.CHANNEL):
            return
        culprit = None if may_write(change["new_chat_member"]) else change.get("from", {}).get("id")
        self.surface.blames.set_culprit(chat.id, None, culprit)
        if not inside:
            await self._club.community_left(PLATFORM, str(chat.id))
        elif is_inside(change.get("old_chat_member") or {"status": ChatMember.LEFT}):
            self._outbox.not_admin.discard(chat.id)
            self._outbox.routes.failing.discard(chat.id)
            self._outbox.words_only.discard(chat.id)
            await self._club.permissions_changed(PLATFORM, str(chat.id))
        else:
            await self._greet(chat, change.get("from", {}).get("language_code"))

    async def _greet(self, chat: Chat, locale: str | None) -> None:
        await self._club.clock.sleep(_BEFORE_GREETING)
        place = place_of(chat)
        typed = self._requests.typed_names(
            self._club.languages.first_of(self._club.config.language, locale), place
        )
        if greeting := await self._club.community_joined(place, locale, typed):
            await self._outbox.send_public(place, greeting, await self._club.picture(greeting))
