"""What is on screen for one table, and what that still owes to the table as it is now."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from bot.delivery.composer import Composer
from bot.delivery.surface import Fault, Lane, Surface, overall_lane
from bot.model.choosing import Choosing
from bot.model.people import PersonId, Place
from bot.model.progress import Phase
from bot.model.views import Outline
from bot.runtime.clock import HOUR, Clock, Timer
from bot.store import addresses as stored
from bot.store.addresses import Addresses, HandAddress
from bot.store.database import Database, StoreUnavailable

if TYPE_CHECKING:
    from bot.delivery.hand_message import HandMessage
    from bot.delivery.public_message import PublicMessage

LONGEST_DELAY = HOUR  # for one turn, so that a screen that can never be sent does not hang its table


@dataclass(frozen=True, slots=True)
class Sending:
    """What every message is sent with."""

    db: Database
    composer: Composer
    clock: Clock
    submit: Callable[..., None]
    place_works: Callable[[int, Place], Awaitable[None]]
    place_failed: Callable[[int, Place, Fault], Awaitable[None]]  # Barred, PlaceGone or Moved
    community_moved: Callable[[str, str, str], Awaitable[None]]
    cleared: Callable[[int], None]
    surfaces: Mapping[str, Surface]
    onlookers_wait: float = 0  # see `Config`; with 0, no screen skips a card

    def lanes(self, platform: str, own: Lane, *, overall: bool = True) -> tuple[Lane, ...]:
        surface = self.surfaces.get(platform)
        return (own, overall_lane(platform, surface.overall)) if overall and surface else (own,)


@dataclass(slots=True, eq=False)
class TableMessages:
    sending: Sending
    now: Outline
    changed_at: float
    addresses: Addresses  # of the hands, only those whose platform is not connected
    public: dict[Place, "PublicMessage"] = field(default_factory=dict)
    hands: dict[PersonId, "HandMessage"] = field(default_factory=dict)
    lanes: set[str] = field(default_factory=set)  # those of its chats
    delay: float = 0  # for which the platform has held up this step
    delivered: bool = False
    choosing: dict[PersonId, tuple[int, Choosing]] = field(default_factory=dict)
    dropped: bool = False
    displays_lost: int = 0
    nudge_due: bool = False
    nudge_timer: Timer | None = None
    _catching_up: Timer | None = None
    _saved: Addresses | None = None

    def __post_init__(self) -> None:
        self._saved = self._stored_form()

    @property
    def awaited_public(self) -> "PublicMessage | None":
        """The table's message in the chat of the player in turn."""
        return self.public.get(place) if (place := self.now.awaited_in) else None

    def catch_up_later(self, messages: "set[HandMessage | PublicMessage]") -> None:
        """Unless the table changes first, which names its own."""
        if self._catching_up:
            self._catching_up.cancel()
        wait, submit = self.sending.onlookers_wait, partial(self.sending.submit, *messages)
        self._catching_up = self.sending.clock.call_later(wait, submit) if messages else None

    def note_delivery(self) -> None:
        """A player's time starts once they could see that it is their turn."""
        if not self.delivered and not self._unseen():
            self.delivered = True
            self.delay += self.sending.clock.monotonic() - self.changed_at

    def held_up(self) -> float:
        unseen = not self.delivered and self._unseen()
        return min(self.delay + (self.sending.clock.monotonic() - self.changed_at) * unseen, LONGEST_DELAY)

    def _unseen(self) -> bool:
        now = self.now
        if now.awaited:
            message = self.hands.get(now.awaited) or self.awaited_public
            return message is not None and message.drawn.behind(now)
        if self.public:
            return all(message.drawn.behind(now) for message in self.public.values())
        return any(hand.drawn.behind(now) for hand in self.hands.values())

    async def save(self) -> None:
        """Store the addresses if they have changed. If this fails, the job that called it runs again."""
        if self.dropped:
            return
        if self._all_said():
            self.addresses.cleared = True
            self.hands.clear()
        form = self._stored_form()
        if form != self._saved:
            await stored.save(self.sending.db, self.now.id, form)
            self._saved = form
        if self._all_said() and not self.dropped:
            self.sending.cleared(self.now.id)

    async def save_if_possible(self) -> None:
        with suppress(StoreUnavailable):
            await self.save()

    def release(self, platform: str) -> None:
        """Let go of one platform's messages, keeping their addresses."""
        self.addresses.hands |= {who: at for who, at in self._windows().items() if who.platform == platform}
        self.hands = {person: hand for person, hand in self.hands.items() if person.platform != platform}
        for place in [place for place in self.public if place.platform == platform]:
            del self.public[place]

    def drop(self) -> None:
        """Jobs that are still queued will do nothing."""
        self.dropped = True
        self.hands.clear()
        self.public.clear()
        self.catch_up_later(set())
        if self.nudge_timer:
            self.nudge_timer.cancel()

    def _all_said(self) -> bool:
        now, at = self.now, self.addresses
        if now.phase is not Phase.OVER or at.hands or any(shown.nudge for shown in at.public.values()):
            return False
        shown = sum(not message.drawn.behind(now) for message in self.public.values())
        hands_owed = any(hand.drawn.behind(now) or hand.asked for hand in self.hands.values())
        return (at.cleared or shown == len(now.displays)) and not hands_owed

    def _windows(self) -> dict[PersonId, HandAddress]:
        hands = self.hands.items()
        return {who: HandAddress(hand.locale or "", at) for who, hand in hands if (at := hand.window.address)}

    def _stored_form(self) -> Addresses:
        at = self.addresses
        return Addresses(at.cleared, dict(at.public), at.hands | self._windows())
