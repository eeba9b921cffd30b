"""A command or a press that is being answered, and the ways in which it may be."""

import logging
from dataclasses import dataclass
from typing import Any

from telegram import CallbackQuery, Chat, MaybeInaccessibleMessage, Message, User

from adapters.telegram.api import ephemeral_id, with_faults
from adapters.telegram.chatter import topic_of
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.markup import ALERT, shortened, untagged
from bot.delivery.surface import Fault
from bot.language.words import Words
from bot.model.people import Caller, Person, PersonId, Place

log = logging.getLogger(__name__)

# Seconds after a press or a command in which a bot that is no admin may send an ephemeral message.
# Telegram allows 15; the rest is for the way there and back, and for dates in whole seconds.
EPHEMERAL_WINDOW = 12.0


def person_id(user: int) -> PersonId:
    return PersonId(PLATFORM, str(user))


def person_of(user: User) -> Person:
    return Person(person_id(user.id), untagged(user.full_name or ""), user.language_code)


def place_of(chat: Chat, message: MaybeInaccessibleMessage | None = None) -> Place:
    if chat.type == Chat.PRIVATE:
        return Place(PLATFORM, str(chat.id), str(chat.id), private=True)
    topic = topic_of(message) if isinstance(message, Message) else ""
    return Place(PLATFORM, str(chat.id), str(chat.id), topic)


@dataclass(slots=True)
class Incoming:
    caller: Caller
    w: Words
    press: CallbackQuery | None = None
    typed: Message | None = None
    made_at: float = 0  # when it was typed or pressed, by `Clock.monotonic`
    maybe_older: bool = False  # a press has no date, and this one may have waited for the bot to come back
    answered: bool = False
    seated: bool = False  # by this very command or press
    may_need_link: bool = False  # so the press's one answer is not to be spent on "one moment"
    link: str | None = None  # to what was asked for, in the private chat

    @property
    def user(self) -> int:
        return int(self.caller.person.id.id)

    @property
    def chat(self) -> int:
        return int(self.caller.place.channel)

    @property
    def anonymous(self) -> bool:
        """Whether an anonymous admin or a channel sent it, behind a user that they all share."""
        return self.typed is not None and self.typed.sender_chat is not None

    @property
    def private_topic(self) -> str | None:
        """The topic in which it was made, in a private chat. None if it was made elsewhere."""
        message = self.press.message if self.press else self.typed
        return topic_of(message) if self.caller.place.private and isinstance(message, Message) else None

    def allows_ephemeral(self, now: float) -> bool:
        """Whether a bot that is no admin may still answer with an ephemeral message."""
        trigger = self.press or (self.typed and ephemeral_id(self.typed))
        return bool(trigger) and now - self.made_at <= EPHEMERAL_WINDOW

    def ephemeral_parameters(self, now: float) -> dict[str, Any]:
        """The parameters that make a message ephemeral, for this person."""
        to: dict[str, Any] = {"receiver_user_id": self.user}
        parameters = {"ephemeral_message_parameters": to}
        if self.press and self.allows_ephemeral(now):
            to["callback_query_id"] = self.press.id
        elif self.typed and self.allows_ephemeral(now):
            parameters["reply_parameters"] = {"ephemeral_message_id": ephemeral_id(self.typed)}
        return parameters

    def reply_parameters(self) -> dict[str, Any]:
        """The parameters that make a public message a reply. An ephemeral command can have none."""
        if self.typed is None or not self.typed.message_id:
            return {}
        reply = {"message_id": self.typed.message_id, "allow_sending_without_reply": True}
        return {"reply_parameters": reply}

    async def answer(self, text: str = "", *, alert: bool = False, url: str | None = None) -> None:
        """Stop a pressed button's spinner. Only the first answer counts, and it costs no flood budget.

        A link goes without the text, since an answer that has both opens nothing.
        """
        if self.press is None or self.answered:
            return
        self.answered = True
        try:
            if url:
                await with_faults(self.press.answer(url=url))
            else:
                await with_faults(self.press.answer(shortened(untagged(text), ALERT) or None, alert or None))
        except Fault as fault:
            log.info("A press was not answered: %s", fault)
