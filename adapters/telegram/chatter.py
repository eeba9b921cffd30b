"""Estimates how far a message has scrolled up. In privacy mode, only gaps in message ids show that."""

from dataclasses import dataclass, field
from typing import Any

from cachetools import LRUCache
from telegram import Chat, Message

from bot.delivery.public_message import BURIED_UNDER

_CHATS = 4096
_MESSAGES = 40
_COMMENTS = "c"
_GUESSED_AFTER = 180  # seconds, after which a message is taken to be buried where ids can't tell for sure


def topic_of(message: Message) -> str:
    """The message's topic, or the channel post that it comments on. Empty for General and for no topic."""
    thread, replied = message.message_thread_id, message.reply_to_message
    if message.is_topic_message and thread:
        return str(thread)
    if not thread or message.chat.is_forum or message.chat.type != Chat.SUPERGROUP:
        return ""
    # Any chain of replies has a thread id. Deep in one, nothing tells it from comments, and it does no harm.
    plain_reply = replied and replied.message_id == thread and not replied.is_automatic_forward
    return "" if plain_reply else f"{_COMMENTS}{thread}"


def topic_parameters(topic: str) -> dict[str, Any]:
    """The parameters that send a message to this topic. A comment is sent as a reply to its post."""
    if topic.startswith(_COMMENTS):
        post = int(topic.removeprefix(_COMMENTS))
        return {"reply_parameters": {"message_id": post, "allow_sending_without_reply": True}}
    return {"message_thread_id": int(topic)} if topic else {}


@dataclass(slots=True)
class SeenMessage:
    id: int
    date: float
    topic: str | None  # None once deleted


@dataclass(slots=True)
class _History:
    chat: Chat
    messages: dict[int, SeenMessage] = field(default_factory=dict)


class Chatter:
    """The last few messages that the bot has seen in each group."""

    def __init__(self) -> None:
        self._chats: LRUCache[int, _History] = LRUCache(_CHATS)

    def add(self, message: Message) -> None:
        chat, number = message.chat, message.message_id
        if chat.type == Chat.PRIVATE or not number:
            return
        history = self._chats.setdefault(chat.id, _History(chat))
        history.chat = chat
        history.messages.setdefault(number, SeenMessage(number, message.date.timestamp(), topic_of(message)))
        if len(history.messages) > _MESSAGES:
            del history.messages[min(history.messages)]

    def mark_deleted(self, chat: int, message: int) -> None:
        if known := self._messages(chat).get(message):
            known.topic = None

    def topic_of(self, chat: int, message: int) -> str | None:
        known = self._messages(chat).get(message)
        return known.topic if known else None

    def newest(self, chat: int) -> SeenMessage | None:
        """The last message seen in a supergroup. Basic groups share one count, so their ids say nothing."""
        history = self._chats.get(chat)
        return (
            history.messages[max(history.messages)]
            if history and history.chat.type == Chat.SUPERGROUP
            else None
        )

    def since(self, chat: int, topic: str, message: int) -> int:
        """How many messages have come after this one, as far as can be told."""
        known = self._messages(chat).get(message)
        return self._since(chat, topic, message, known.date if known else 0)

    def buries(self, chat: int, topic: str, date: int) -> bool:
        """Whether an ephemeral message is buried. It has a date, but no place among the ids."""
        messages = self._messages(chat)
        before = [known.id for known in messages.values() if known.date <= date]
        return (
            self._since(chat, topic, max(before, default=min(messages, default=0) - 1), date) >= BURIED_UNDER
        )

    def _since(self, chat: int, topic: str, message: int, date: float) -> int:
        later = [known for known in self._messages(chat).values() if known.id > message]
        if not later:
            return 0
        history, seen = self._chats[chat], sum(known.topic == topic for known in later)
        old = max(known.date for known in later) - date >= _GUESSED_AFTER
        if history.chat.type != Chat.SUPERGROUP:
            return max(seen, BURIED_UNDER) if old and seen else seen
        if (history.chat.is_forum or topic) and not old:  # the gaps may be other topics'
            return seen
        # Ids below the oldest that is still remembered may have been the bot's own nudges, long deleted.
        start = max(message, min(history.messages) - 1) if len(history.messages) == _MESSAGES else message
        # A group that is no forum shows its threads among its other messages.
        seen = seen if history.chat.is_forum or topic else sum(known.topic is not None for known in later)
        return seen + max(known.id for known in later) - start - len(later)

    def _messages(self, chat: int) -> dict[int, SeenMessage]:
        return self._chats[chat].messages if chat in self._chats else {}
