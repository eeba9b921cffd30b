"""Public messages that the bot deletes after a while, even if it is restarted meanwhile."""

from contextlib import suppress

from telegram import Message

from adapters.telegram.api import Api
from bot.club import Club, StoreUnavailable
from bot.runtime.tasks import Tasks

_NOTE = "telegram:temporary"


class TemporaryMessages:
    def __init__(self, club: Club, api: Api, tasks: Tasks) -> None:
        self._club, self._api, self._tasks = club, api, tasks
        self._due: set[tuple[int, int, float]] = set()  # chat, message, and when to delete it

    async def load(self) -> None:
        """Take over the last run's messages. Raises `StoreUnavailable`."""
        for chat, message, at in await self._club.store.load_list(_NOTE):
            self._schedule(chat, message, at)

    async def add(self, message: Message, seconds: float) -> None:
        self._schedule(message.chat.id, message.message_id, self._club.clock.now() + seconds)
        await self._save()

    def _schedule(self, chat: int, message: int, at: float) -> None:
        async def delete() -> None:
            await self._club.clock.sleep(max(at - self._club.clock.now(), 0))
            await self._api.try_delete(chat, message)
            self._due.discard((chat, message, at))
            await self._save()

        self._due.add((chat, message, at))
        self._tasks.spawn(delete(), "deleting a temporary message")

    async def _save(self) -> None:
        with suppress(StoreUnavailable):  # only a restart would then leave the message behind
            await self._club.store.save_list(_NOTE, list(self._due))
