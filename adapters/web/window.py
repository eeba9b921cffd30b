"""The page as the bot sees it: one private window, and no public side."""

import asyncio
import base64
import contextlib
import hashlib
import json
from typing import Any

from bot.delivery.surface import Lane, Rate, Window
from bot.model.people import PersonId, Place
from bot.ui.screen import Screen
from render.painter import card_spots

PLACE = Place("web", "practice", "page", private=True)
PLAYER = PersonId(PLACE.platform, "player")

_LANE = Lane("web")


def as_json(screen: Screen, picture: bytes | None) -> dict[str, Any]:
    """The picture travels with its buttons, so that the page never shows one without the other."""
    return {
        "text": [{"text": span.text, "bold": span.bold} for span in screen.text],
        "picture": f"data:image/png;base64,{base64.b64encode(picture).decode()}" if picture else None,
        "alt": screen.alt,
        "spots": card_spots(screen.scene) if screen.scene else (),
        "buttons": [
            [{"label": b.label, "id": b.id, "tone": b.tone.name.lower(), "enabled": b.enabled} for b in row]
            for row in screen.buttons
        ],
    }


class PageWindow:
    """Holds the newest screen for every tab that asks."""

    key = address = "page"
    lane = _LANE
    counts_overall = False

    def __init__(self) -> None:
        self.screen: dict[str, Any] | None = None
        self.version = "none"
        self._changed = asyncio.Event()

    async def show(self, screen: Screen, picture: bytes | None) -> None:
        self.screen = as_json(screen, picture)
        # A digest, since a counter would start again after a restart.
        self.version = hashlib.sha256(json.dumps(self.screen).encode()).hexdigest()[:16]
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def wait_past(self, version: str | None, seconds: float) -> None:
        if version == self.version:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)

    def close(self) -> None:
        """Lets go of the tabs that are waiting."""
        self._changed.set()


class PageSurface:
    """There is no channel to post in: a reminder to play has nobody else to reach, and is dropped."""

    platform = PLACE.platform
    overall: tuple[Rate, ...] = ()
    tables_per_channel = tables_per_community = 1
    brisk_tables: int | None = None

    def __init__(self, window: PageWindow) -> None:
        self._window = window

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
        return self._window

    async def place_for_table(self, place: Place, title: str, showing: int) -> Place | None:
        return place

    async def private_place(self, person: PersonId) -> Place | None:
        return None
