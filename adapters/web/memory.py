"""What the page remembers. It is in the database, since a browser's storage is lost with the port."""

import contextlib
import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from adapters.web.window import PLACE, PLAYER
from bot.model.options import Value
from bot.store import communities
from bot.store.database import Database, StoreUnavailable

_LAST_TABLE = "web.last_table"
_KEPT = "web.kept"


@dataclass(frozen=True, slots=True)
class Kept:
    player: str = ""
    language: str = ""
    options: dict[str, Value] = field(default_factory=dict)  # the form's, where they are not the usual


class PageMemory:
    def __init__(self, db: Database, kept: Kept, last_table: int | None) -> None:
        self._db, self.kept, self.last_table = db, kept, last_table

    @classmethod
    async def load(cls, db: Database) -> "PageMemory":
        kept, last = await db.note(_KEPT), await db.note(_LAST_TABLE)
        return cls(db, Kept(**json.loads(kept or "{}")), int(last) if last else None)

    async def keep(self, **changes: Any) -> None:
        self.kept = replace(self.kept, **changes)
        await self._note(_KEPT, json.dumps(asdict(self.kept)))

    async def keep_table(self, table: int) -> None:
        self.last_table = table
        await self._note(_LAST_TABLE, str(table))

    async def set_community(self, **settings: Any) -> None:
        """The player is the whole community, so the page's language and house rules are its settings."""
        before = await communities.enter(self._db, PLACE, PLAYER)
        if replace(before, **settings) != before:
            async with self._db.transaction() as tx:
                await communities.save(tx, replace(await communities.by_id(tx, before.id), **settings))

    async def _note(self, key: str, value: str) -> None:
        with contextlib.suppress(StoreUnavailable):  # play can do without it
            await self._db.set_note(key, value)
