"""How far a message has scrolled up. In privacy mode the bot hears little, but message ids tell."""

from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any

from telegram import Chat, Message

from bot.delivery.public_message import BURIED_UNDER

_CHATS = 4096
_MESSAGES = 40
_COMMENTS = "c"
_GUESSED_AFTER = 180  # seconds, after which a message is taken to be buried where ids can't tell for sure


def topic_of(message: Message) -> str:
    """A forum's topic, or the comments under a channel's post. The General topic has no id."""
    thread, replied = message.message_thread_id, message.reply_to_message
    if message.is_topic_message and thread:
        return str(thread)
    if not thread or message.chat.is_forum or message.chat.type != Chat.SUPERGROUP:
        return ""
    # Any chain of replies has a thread id. Deep in one, nothing tells it from comments, and it does no harm.
    plain_reply = replied and replied.message_id == thread and not replied.is_automatic_forward
    return "" if plain_reply else f"{_COMMENTS}{thread}"


def sent_to(topic: str) -> dict[str, Any]:
    """What puts a new message there. Only a forum takes a thread id; a comment is a reply to its post."""
    if topic.startswith(_COMMENTS):
        post = int(topic.removeprefix(_COMMENTS))
        return {"reply_parameters": {"message_id": post, "allow_sending_without_reply": True}}
    return {"message_thread_id": int(topic)} if topic else {}


@dataclass(slots=True)
class Noted:
    id: int
    date: float
    topic: str | None  # None once deleted


@dataclass(slots=True)
class _Heard:
    chat: Chat
    messages: dict[int, Noted] = field(default_factory=dict)


class Chatter:
    def __init__(self) -> None:
        self._chats: OrderedDict[int, _Heard] = OrderedDict()

    def heard(self, message: Message) -> None:
        chat, number = message.chat, message.message_id
        if chat.type == Chat.PRIVATE or not number:
            return
        heard = self._chats.setdefault(chat.id, _Heard(chat))
        heard.chat = chat
        heard.messages.setdefault(number, Noted(number, message.date.timestamp(), topic_of(message)))
        if len(heard.messages) > _MESSAGES:
            del heard.messages[min(heard.messages)]
        self._chats.move_to_end(chat.id)
        if len(self._chats) > _CHATS:
            self._chats.popitem(last=False)

    def deleted(self, chat: int, message: int) -> None:
        if noted := self._messages(chat).get(message):
            noted.topic = None

    def topic_of(self, chat: int, message: int) -> str | None:
        noted = self._messages(chat).get(message)
        return noted.topic if noted else None

    def newest(self, chat: int) -> Noted | None:
        """None in a basic group, whose ids say nothing: all such chats of the bot share one count."""
        heard = self._chats.get(chat)
        return heard.messages[max(heard.messages)] if heard and heard.chat.type == Chat.SUPERGROUP else None

    def since(self, chat: int, topic: str, message: int) -> int:
        noted = self._messages(chat).get(message)
        return self._since(chat, topic, message, noted.date if noted else 0)

    def buries(self, chat: int, topic: str, date: int) -> bool:
        """For an ephemeral message, which has a date but no place among the ids."""
        messages = self._messages(chat)
        before = [noted.id for noted in messages.values() if noted.date <= date]
        return (
            self._since(chat, topic, max(before, default=min(messages, default=0) - 1), date) >= BURIED_UNDER
        )

    def _since(self, chat: int, topic: str, message: int, date: float) -> int:
        later = [noted for noted in self._messages(chat).values() if noted.id > message]
        if not later:
            return 0
        heard, seen = self._chats[chat], sum(noted.topic == topic for noted in later)
        old = max(noted.date for noted in later) - date >= _GUESSED_AFTER
        if heard.chat.type != Chat.SUPERGROUP:
            return max(seen, BURIED_UNDER) if old and seen else seen
        if (heard.chat.is_forum or topic) and not old:  # the gaps may be other topics'
            return seen
        # Ids below the oldest that is still remembered may have been the bot's own nudges, long deleted.
        start = max(message, min(heard.messages) - 1) if len(heard.messages) == _MESSAGES else message
        # A group that is no forum shows its threads among its other messages.
        seen = seen if heard.chat.is_forum or topic else sum(noted.topic is not None for noted in later)
        return seen + max(noted.id for noted in later) - start - len(later)

    def _messages(self, chat: int) -> dict[int, Noted]:
        return self._chats[chat].messages if chat in self._chats else {}
