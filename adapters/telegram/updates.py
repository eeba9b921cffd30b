"""Sorts Telegram's updates, and follows the bot's own standing in each chat."""

from contextlib import suppress
from typing import Any

from telegram import Chat, ChatMember, ChatMemberRestricted, ChatMemberUpdated, Update

from adapters.telegram.hands import Hands
from adapters.telegram.incoming import place_of
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.outbox import Outbox
from adapters.telegram.requests import Requests
from adapters.telegram.surface import TelegramSurface
from bot.store.database import StoreUnavailable

# Edited messages are left out: correcting a command does not run it again.
WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)

# Telegram keeps messages for a day. Whoever typed one this long ago is no longer waiting for a table.
_STALE = 600.0
# An upgrade to a supergroup looks like joining a new group, until the news of the move arrives.
_BEFORE_GREETING = 2.0


class Updates:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox, self._club = outbox, outbox.club
        hands = Hands(outbox)
        self.surface = TelegramSurface(outbox, hands)
        self._requests = Requests(outbox, hands)

    async def handle(self, data: dict[str, Any]) -> None:
        # The pressed message's keyboard is of no use, and is most of the cost of reading a press.
        data.get("callback_query", {}).get("message", {}).pop("reply_markup", None)
        update = Update.de_json(data, self._outbox.api.bot)
        if update.callback_query:
            await self._requests.pressed(update.callback_query)
            return None
        if message := update.message:
            self._outbox.api.chatter.heard(message)
            self._club.chatter(place_of(message.chat, message))
            if self._club.clock.now() - message.date.timestamp() < _STALE:
                await self._requests.typed(message)
        # Telegram tells a chat's news only once, so it waits for a database that is locked or full.
        while True:
            with suppress(StoreUnavailable):
                return await self._news(update)
            await self._club.clock.sleep(5)

    async def _news(self, update: Update) -> None:
        if update.my_chat_member:
            await self._membership(update.my_chat_member)
        elif message := update.message:
            chat = str(message.chat.id)
            if message.migrate_to_chat_id:
                await self._club.community_moved(PLATFORM, chat, str(message.migrate_to_chat_id))
            elif message.migrate_from_chat_id:
                await self._club.community_moved(PLATFORM, str(message.migrate_from_chat_id), chat)
            elif message.forum_topic_reopened or message.general_forum_topic_unhidden:
                await self._club.permissions_changed(PLATFORM, chat)

    async def _membership(self, change: ChatMemberUpdated) -> None:
        chat, inside = change.chat, _inside(change.new_chat_member)
        if chat.type == Chat.PRIVATE:
            if not inside:
                await self._outbox.routes.chat_closed(str(chat.id))
        elif chat.type == Chat.CHANNEL:
            return
        elif not inside:
            await self._club.community_left(PLATFORM, str(chat.id))
        elif _inside(change.old_chat_member):
            self._outbox.not_admin.discard(chat.id)
            self._outbox.routes.failing.discard(str(chat.id))
            self.surface.words_only.discard(chat.id)
            await self._club.permissions_changed(PLATFORM, str(chat.id))
        else:
            await self._greet(chat, change.from_user.language_code)

    async def _greet(self, chat: Chat, locale: str | None) -> None:
        await self._club.clock.sleep(_BEFORE_GREETING)
        place, typed = place_of(chat), self._requests.typed_names(private=False)
        if greeting := await self._club.community_joined(place, locale, typed):
            await self._outbox.in_public(place, greeting, await self._club.picture(greeting))


def _inside(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)
