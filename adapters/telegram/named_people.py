"""Whom a command is about. Telegram tells a bot nothing of an @username, so the players' are kept."""

import logging

from telegram import Message, User

from adapters.telegram.incoming import person_id
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.typed_options import LONGEST_ECHO
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.store import usernames
from bot.store.database import Database, StoreUnavailable, Transaction

log = logging.getLogger(__name__)


class NamedPeople:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        await usernames.erase(tx, person)

    async def remember(self, user: User) -> None:
        """For someone who has taken a seat: nobody else has a profile to ask for."""
        person = person_id(user.id)
        try:
            if user.username and await usernames.owner(self._db, PLATFORM, user.username) != person:
                async with self._db.transaction() as tx:
                    await usernames.save(tx, person, user.username)
        except StoreUnavailable as error:
            log.warning("A username was not recorded: %s", error)

    async def meant(self, message: Message, typed: str) -> str | None:
        """The id of whoever is mentioned, else of whoever is replied to. Raises `Refused`."""
        if mentioned := next((entity.user for entity in message.entities if entity.user), None):
            return str(mentioned.id)
        if not typed:
            return _replied_to(message)
        username, sender = typed.split()[0].removeprefix("@"), message.from_user
        if sender and username.lower() == (sender.username or "").lower():
            return str(sender.id)
        if person := await usernames.owner(self._db, PLATFORM, username):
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
