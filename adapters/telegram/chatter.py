"""How far a message has scrolled up. In privacy mode the bot hears little, but message ids tell."""

from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Any

from telegram import Chat, Message

_CHATS = 4096
_MESSAGES = 40
_COMMENTS = "c"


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
class _Heard:
    # Only a supergroup numbers its messages by itself, and a forum's gaps may be other topics'.
    numbered: bool
    topics: dict[int, str | None] = field(default_factory=dict)  # by message; None once deleted


class Chatter:
    def __init__(self) -> None:
        self._chats: OrderedDict[int, _Heard] = OrderedDict()

    def heard(self, message: Message) -> None:
        chat = message.chat
        if chat.type == Chat.PRIVATE or not message.message_id:
            return
        heard = self._chats.setdefault(chat.id, _Heard(False))
        heard.numbered = chat.type == Chat.SUPERGROUP and not chat.is_forum
        heard.topics.setdefault(message.message_id, topic_of(message))
        if len(heard.topics) > _MESSAGES:
            del heard.topics[min(heard.topics)]
        self._chats.move_to_end(chat.id)
        if len(self._chats) > _CHATS:
            self._chats.popitem(last=False)

    def deleted(self, chat: int, message: int) -> None:
        if (heard := self._chats.get(chat)) and message in heard.topics:
            heard.topics[message] = None

    def since(self, chat: int, topic: str, message: int) -> int:
        heard = self._chats.get(chat)
        later = {n: where for n, where in heard.topics.items() if n > message} if heard else {}
        seen = sum(where == topic for where in later.values())
        if not (heard and heard.numbered and later):
            return seen
        # Ids below the oldest that is still remembered may have been the bot's own nudges, long deleted.
        start = max(message, min(heard.topics) - 1) if len(heard.topics) == _MESSAGES else message
        return seen + max(later) - start - len(later)
