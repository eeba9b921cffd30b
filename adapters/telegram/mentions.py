"""Finds the person whom a command names. A bot can't look up an @username, so players' are stored."""

import logging

from telegram import Message, User

from adapters.telegram.incoming import person_id
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.typed_options import LONGEST_ECHO
from bot.club import Club, StoreUnavailable
from bot.language.words import Refused

log = logging.getLogger(__name__)


class Mentions:
    def __init__(self, club: Club) -> None:
        self._store = club.store

    async def remember(self, user: User) -> None:
        """Store the username of someone who has taken a seat."""
        try:
            if user.username:
                await self._store.save_username(person_id(user.id), user.username)
        except StoreUnavailable as error:
            log.warning("A username was not recorded: %s", error)

    async def person_in(self, message: Message, typed: str) -> str | None:
        """The id of whoever is mentioned, else of whoever is replied to. Raises `Refused`."""
        if mentioned := next((entity.user for entity in message.entities if entity.user), None):
            return str(mentioned.id)
        if not typed:
            return _replied_to(message)
        username, sender = typed.split()[0].removeprefix("@"), message.from_user
        if sender and username.lower() == (sender.username or "").lower():
            return str(sender.id)
        if person := await self._store.username_owner(PLATFORM, username):
            return person.id
        raise Refused(
            "I know no player called {name}. Send the command as a reply to one of their messages.",
            name=typed[: 2 * LONGEST_ECHO],
        )


def _replied_to(message: Message) -> str | None:
    replied = message.reply_to_message
    # Everything in a topic is a reply to the message that opened it.
    if replied is None or (message.is_topic_message and replied.message_id == message.message_thread_id):
        return None
    author = replied.from_user
    return str(author.id) if author and not author.is_bot and not replied.sender_chat else None
