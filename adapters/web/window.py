"""The page as the bot sees it: one private window, and no public side."""

import asyncio
import contextlib
import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from adapters.web.screens import as_json
from bot.delivery.surface import Lane, Rate, Window
from bot.model.people import Blame, PersonId, Place
from bot.ui.screen import Screen

PLACE = Place("web", "practice", "page", private=True)
PLAYER = PersonId(PLACE.platform, "player")

_LANE = Lane("web")


class Showing:
    """The newest screen of one table, for every tab that asks."""

    def __init__(self, wanted: int | None) -> None:
        self.wanted = wanted  # the table to show
        self.table: int | None = None  # the one on `screen`, which may be a moment behind
        self.screen: dict[str, Any] | None = None
        self.version = "none"
        self._changed = asyncio.Condition()
        self._closed = False

    async def show(self, table: int, screen: dict[str, Any]) -> None:
        if table == self.wanted:
            self.table, self.screen = table, screen
            # A digest, since a counter would start again after a restart.
            self.version = hashlib.sha256(json.dumps([table, screen]).encode()).hexdigest()[:16]
            await self._wake()

    async def wait_for(self, done: Callable[[], bool], seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds), self._changed:
                await self._changed.wait_for(lambda: self._closed or done())

    async def close(self) -> None:
        """Lets go of the tabs that are waiting."""
        self._closed = True
        await self._wake()

    async def _wake(self) -> None:
        async with self._changed:
            self._changed.notify_all()


@dataclass
class PageWindow:
    """All tables' windows share a key, so that opening one closes the one before."""

    showing: Showing
    table: int

    key = address = "page"
    lane = _LANE
    counts_overall = False

    async def show(self, screen: Screen, picture: bytes | None) -> None:
        await self.showing.show(self.table, as_json(screen, picture))


class PageSurface:
    """There is no channel to post in: a reminder to play has nobody else to reach, and is dropped."""

    platform = PLACE.platform
    overall: tuple[Rate, ...] = ()
    tables_per_channel = tables_per_community = 8  # a match waits while a lesson is played
    shows_solo = True
    brisk_tables: int | None = None

    def __init__(self, showing: Showing) -> None:
        self._showing = showing

    def lane(self, place: Place) -> Lane:
        return _LANE

    async def post(self, place: Place, screen: Screen, picture: bytes | None, key: str) -> str:
        return key

    async def edit(self, place: Place, message: str, screen: Screen, picture: bytes | None) -> None:
        pass

    async def delete(self, place: Place, message: str) -> None:
        pass

    def messages_since(self, place: Place, message: str) -> int:
        return 0

    def window(self, table: int, person: PersonId, address: str) -> Window | None:
        return PageWindow(self._showing, table) if table == self._showing.wanted else None

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None:
        return place

    async def blame(self, place: Place, person: PersonId) -> Blame:
        return Blame.CLEAR

    async def private_place(self, person: PersonId) -> Place | None:
        return None
