"""What the jobs that send messages share."""

import secrets
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from bot.delivery.composer import Composer
from bot.delivery.surface import Fault, Lane, Surface, overall_lane
from bot.model.choosing import Choosing
from bot.model.people import PersonId, Place
from bot.model.views import Outline
from bot.runtime.clock import Clock
from bot.store import addresses
from bot.store.addresses import Addresses
from bot.store.database import Database


@dataclass(slots=True)
class Sending:
    """The services and callbacks that a job needs."""

    db: Database
    composer: Composer
    clock: Clock
    submit: Callable[..., None]
    place_works: Callable[[int, Place], Awaitable[None]]
    place_failed: Callable[[int, Place, Fault], Awaitable[None]]  # NoPermission, PlaceGone or Moved
    community_moved: Callable[[str, str, str], Awaitable[None]]
    cleared: Callable[[int], None]
    surfaces: Mapping[str, Surface]
    onlookers_wait: float = 0  # see `Config`; with 0, no screen skips a card
    _database_id: str = ""

    def lanes(self, platform: str, own: Lane, *, overall: bool = True) -> tuple[Lane, ...]:
        surface = self.surfaces.get(platform)
        return (own, overall_lane(platform, surface.overall)) if overall and surface else (own,)

    def lanes_of(self, place: Place) -> tuple[Lane, ...]:
        return self.lanes(place.platform, self.surfaces[place.platform].lane(place))

    async def post_key(self, what: str) -> str:
        """The key for `Surface.post`. It survives a crash, and no other database makes the same one."""
        if not self._database_id:
            self._database_id = await addresses.database_id(self.db, if_new=secrets.token_hex(8))
        return f"{self._database_id}:{what}"


class ShownTable(Protocol):
    """What one message may know of the table that it shows."""

    sending: Sending
    now: Outline
    addresses: Addresses
    choosing: dict[PersonId, tuple[int, Choosing]]  # with the step that it is for
    nudge_due: bool

    def has_own_screen(self, person: PersonId) -> bool: ...

    async def after_send(self) -> None:
        """Start the player's clock if they can now see their turn, and store the messages' addresses."""


def chat_name(place: Place) -> str:
    """Name a chat for the log. A private chat's id may be its person's, so that is left out."""
    return (
        f"a private chat on {place.platform}" if place.private else f"{place.platform} chat {place.channel}"
    )
