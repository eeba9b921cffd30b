"""Someone who typed a command or pressed a button, and what that lets the bot do in return."""

import logging
from dataclasses import dataclass
from typing import Any

from telegram import CallbackQuery, Chat, MaybeInaccessibleMessage, Message, User

from adapters.telegram.api import called
from adapters.telegram.chatter import topic_of
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.markup import ALERT, shortened, untagged
from bot.delivery.surface import Fault
from bot.language.words import Words
from bot.model.people import Caller, Person, PersonId, Place

log = logging.getLogger(__name__)


def person_id(user: int) -> PersonId:
    return PersonId(PLATFORM, str(user))


def person_of(user: User) -> Person:
    return Person(person_id(user.id), untagged(user.full_name), user.language_code)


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
        """An admin or a channel, behind a stand-in user that they all share."""
        return self.typed is not None and self.typed.sender_chat is not None

    @property
    def invited(self) -> bool:
        """Whether a bot that is no admin may send this person an ephemeral message, within 15 s."""
        return self.press is not None or self._ephemeral_command is not None

    @property
    def _ephemeral_command(self) -> int | None:
        return self.typed.api_kwargs.get("ephemeral_message_id") if self.typed else None

    def ephemerally(self) -> dict[str, Any]:
        to: dict[str, Any] = {"receiver_user_id": self.user}
        parameters = {"ephemeral_message_parameters": to}
        if self.press:
            to["callback_query_id"] = self.press.id
        elif self._ephemeral_command:
            parameters["reply_parameters"] = {"ephemeral_message_id": self._ephemeral_command}
        return parameters

    def in_reply(self) -> dict[str, Any]:
        """For a public message, which may not reply to an ephemeral command."""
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
                await called(self.press.answer(url=url))
            else:
                await called(self.press.answer(shortened(untagged(text), ALERT) or None, alert or None))
        except Fault as fault:
            log.info("A press was not answered: %s", fault)
