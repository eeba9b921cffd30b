"""What an adapter may read and save, as `Club.store`. Every method can raise `StoreUnavailable`."""

import json
from dataclasses import replace
from typing import Any

from bot.model.people import PersonId, Place
from bot.store import bulletins, communities, live, private_chats, usernames
from bot.store.database import Database
from bot.store.private_chats import PrivateChat


class AdapterStore:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def private_chat(self, person: PersonId) -> PrivateChat | None:
        return await private_chats.find(self._db, person)

    async def save_private_chat(self, person: PersonId, chat: PrivateChat | None) -> None:
        """Record that the person has opened their chat with the bot or, with None, closed it."""
        async with self._db.transaction() as tx:
            if chat is None:
                await private_chats.erase(tx, person)
            else:
                await private_chats.save(tx, person, chat)

    async def username_owner(self, platform: str, username: str) -> PersonId | None:
        return await usernames.owner(self._db, platform, username)

    async def save_username(self, person: PersonId, username: str) -> None:
        if await self.username_owner(person.platform, username) != person:
            async with self._db.transaction() as tx:
                await usernames.save(tx, person, username)

    async def is_bulletin(self, place: Place, message: str) -> bool:
        """Whether the bot sent this message unasked, and may still edit or delete it."""
        return await bulletins.stands(self._db, place, message)

    async def tables_by_kind(self, person: PersonId, place: Place) -> dict[str, int]:
        """The newest table of each kind that the person is playing from this chat."""
        return {table.kind: table.id for table in await live.seats_of(self._db, person, place)}

    async def configure(self, place: Place, person: PersonId, **settings: Any) -> int:
        """Set fields of the `Community` of a person's private chat, and return its id."""
        before = await communities.enter(self._db, place, person)
        if replace(before, **settings) != before:
            async with self._db.transaction() as tx:
                await communities.save(tx, replace(await communities.by_id(tx, before.id), **settings))
        return before.id

    async def load_list(self, key: str) -> list[Any]:
        """Read what `save_list` saved under this key; empty if nothing was."""
        return list(json.loads(await self._db.note(key) or "[]"))

    async def save_list(self, key: str, items: list[Any]) -> None:
        """Save JSON values. They must name no person, since `forget` does not look here."""
        await self._db.set_note(key, json.dumps(items))
