"""What the page remembers. It is in the database, since a browser's storage is lost with the port."""

import contextlib
import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bot.club import Club, StoreUnavailable
from bot.model.options import Value

_LAST_TABLE = "web.last_table"
_KEPT = "web.kept"


@dataclass(frozen=True, slots=True)
class Kept:
    player: str = ""
    language: str = ""
    options: dict[str, Value] = field(default_factory=dict)  # the form's, where they are not the usual


class PageMemory:
    def __init__(self, club: Club, kept: Kept, last_table: int | None) -> None:
        self._db, self.kept, self.last_table = club.db, kept, last_table

    @classmethod
    async def load(cls, club: Club) -> "PageMemory":
        kept, last = await club.db.note(_KEPT), await club.db.note(_LAST_TABLE)
        return cls(club, Kept(**json.loads(kept or "{}")), int(last) if last else None)

    async def keep(self, **changes: Any) -> None:
        self.kept = replace(self.kept, **changes)
        await self._save(_KEPT, json.dumps(asdict(self.kept)))

    async def keep_table(self, table: int) -> None:
        if table != self.last_table:
            self.last_table = table
            await self._save(_LAST_TABLE, str(table))

    async def _save(self, key: str, value: str) -> None:
        with contextlib.suppress(StoreUnavailable):  # play can do without it
            await self._db.set_note(key, value)
