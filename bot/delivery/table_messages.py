"""All of one table's messages, and how long the platforms have kept its player waiting."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from bot.delivery.hand_message import HandMessage
from bot.delivery.nudge import NUDGE_AFTER, Nudge
from bot.delivery.public_message import PublicMessage
from bot.delivery.sending import Sending
from bot.delivery.surface import Surface, Window
from bot.model.choosing import Choosing
from bot.model.people import PersonId, Place
from bot.model.progress import Phase
from bot.model.views import Outline
from bot.runtime.clock import HOUR, MINUTE, Timer
from bot.store import addresses as stored
from bot.store.addresses import Addresses, HandAddress
from bot.store.database import StoreUnavailable

LONGEST_DELAY = HOUR  # for one turn, so that a screen that can never be sent does not hang its table
SPECTATORS_WAIT = MINUTE  # between pictures of a hand, in a chat whose players are all at the live table

Message = HandMessage | PublicMessage


@dataclass(slots=True, eq=False)
class TableMessages:
    sending: Sending
    now: Outline
    changed_at: float
    addresses: Addresses  # of the hands, only those whose platform is not connected
    live: Collection[PersonId] = ()  # those who are looking at the live table, and not at the chat
    public: dict[Place, PublicMessage] = field(default_factory=dict)
    nudges: dict[Place, Nudge] = field(default_factory=dict)  # one for each public message
    hands: dict[PersonId, HandMessage] = field(default_factory=dict)
    lanes: set[str] = field(default_factory=set)  # those of its chats
    delay: float = 0  # seconds for which the platform has held up this step
    delivered: bool = False  # those who must act have been shown this step
    choosing: dict[PersonId, tuple[int, Choosing]] = field(default_factory=dict)
    nudge_due: bool = False
    _dropped: bool = False
    _nudge_timer: Timer | None = None
    _onlookers_timer: Timer | None = None
    _spectators_timer: Timer | None = None
    _saved: Addresses | None = None

    def __post_init__(self) -> None:
        self._saved = self._to_store()

    # Its messages

    def add_public(self, surface: Surface, place: Place) -> None:
        self.public[place] = PublicMessage(self, surface, place)
        self.nudges[place] = Nudge(self.public[place])

    def close_public(self, place: Place) -> PublicMessage:
        del self.nudges[place]
        self.public[place].closed = True
        return self.public.pop(place)

    def add_hand(self, person: PersonId, locale: str | None, window: Window) -> HandMessage:
        def nudge_instead() -> None:
            if person == self.now.awaited:
                self._nudge()

        if old := self.hands.get(person):
            old.close()
        remove = partial(self.hands.pop, person)
        self.hands[person] = HandMessage(
            self, person, locale, window, on_close=remove, on_unreachable=nudge_instead
        )
        return self.hands[person]

    def has_own_screen(self, person: PersonId) -> bool:
        return person in self.hands or person in self.live

    def release(self, platform: str) -> None:
        """Stop updating one platform's messages, and keep their addresses."""
        self.addresses.hands |= {who: at for who, at in self._windows().items() if who.platform == platform}
        for hand in [hand for person, hand in self.hands.items() if person.platform == platform]:
            hand.close()
        for place in [place for place in self.public if place.platform == platform]:
            self.close_public(place)

    def drop(self) -> None:
        """Stop updating all its messages. Jobs that are still queued will do nothing."""
        self._dropped = True
        self._close_hands()
        for place in list(self.public):
            self.close_public(place)
        for timer in filter(None, (self._nudge_timer, self._onlookers_timer, self._spectators_timer)):
            timer.cancel()

    def _close_hands(self) -> None:
        for hand in list(self.hands.values()):
            hand.close()

    # Messages that skip a change

    def catch_up_later(self, messages: Collection[Message]) -> None:
        """Redraw these once the table has been still for a while. The next call replaces them."""
        if self._onlookers_timer:
            self._onlookers_timer.cancel()
        wait, submit = self.sending.onlookers_wait, partial(self.sending.submit, *messages)
        self._onlookers_timer = self.sending.clock.call_later(wait, submit) if messages else None

    def unwatched(self) -> Iterator[Message]:
        """The messages that need no redrawing now, since their players are at the live table."""
        now = self.now
        if not self.live or now.phase is Phase.OVER:
            return
        yield from (hand for who, hand in self.hands.items() if who in self.live and who in now.seated)
        for place, public in self.public.items():
            if now.phase is Phase.PLAYING and public.sent.same_phase(now) and not public.paused:
                players = [person for person in now.attending if now.seated.get(person) == place]
                if players and all(person in self.live for person in players):
                    yield public

    def show_spectators_later(self) -> None:
        """Redraw the unwatched public tables in a while, however many moves come first."""

        def redraw() -> None:
            self._spectators_timer = None
            self.sending.submit(*(m for m in self.unwatched() if isinstance(m, PublicMessage)))

        if self._spectators_timer is None:
            self._spectators_timer = self.sending.clock.call_later(SPECTATORS_WAIT, redraw)

    # The nudge

    def time_nudge(self) -> None:
        """Decide when the player in turn is nudged: at once if they may not be looking, else when idle."""
        if self._nudge_timer:
            self._nudge_timer.cancel()
        self.nudge_due = self._can_nudge() and (self.now.slow or self.now.awaited not in self.hands)
        if self._can_nudge() and not self.nudge_due:
            self._nudge_timer = self.sending.clock.call_later(NUDGE_AFTER, self._nudge_if_idle)

    def _can_nudge(self) -> bool:
        return self.now.timed and self.now.awaited_in in self.public and self.now.awaited not in self.live

    def _nudge_if_idle(self) -> None:
        """Nudge the player once they have had their time, which starts when they could see their turn."""
        clock = self.sending.clock
        left = self.changed_at + self.held_up() + NUDGE_AFTER - clock.monotonic()
        if left > 0.5:
            self._nudge_timer = clock.call_later(left, self._nudge_if_idle)
        else:
            self._nudge()

    def _nudge(self) -> None:
        if (place := self.now.awaited_in) and self._can_nudge():
            self.nudge_due = True
            self.sending.submit(self.public[place], self.nudges[place])

    # The player's clock

    def note_delivery(self) -> None:
        """Start the player's time, if they can now see that it is their turn."""
        if not self.delivered and not self._unseen():
            self.delivered = True
            self.delay += self.sending.clock.monotonic() - self.changed_at

    def held_up(self) -> float:
        """Seconds of this step that must not count against the player."""
        unseen = not self.delivered and self._unseen()
        return min(self.delay + (self.sending.clock.monotonic() - self.changed_at) * unseen, LONGEST_DELAY)

    def _unseen(self) -> bool:
        now = self.now
        must_see = (now.awaited,) if now.awaited else now.attending
        if self.live and all(person in self.live for person in must_see):
            return False
        if now.awaited:
            public = self.public.get(now.awaited_in) if now.awaited_in else None
            message = self.hands.get(now.awaited) or public
            return message is not None and message.sent.behind(now)
        if self.public:
            return all(message.sent.behind(now) for message in self.public.values())
        return any(hand.sent.behind(now) for who, hand in self.hands.items() if who not in self.live)

    # Storing

    async def after_send(self) -> None:
        """Note delivery, and store the addresses if they changed. If that fails, the job runs again."""
        if self._dropped:
            return
        self.note_delivery()
        if self._ending_shown():
            self.addresses.cleared = True
            self._close_hands()
        addresses = self._to_store()
        if addresses != self._saved:
            await stored.save(self.sending.db, self.now.id, addresses)
            self._saved = addresses
        if self._ending_shown() and not self._dropped:
            self.sending.cleared(self.now.id)

    async def clear_if_possible(self) -> None:
        with suppress(StoreUnavailable):
            await self.after_send()

    def _ending_shown(self) -> bool:
        now, at = self.now, self.addresses
        if now.phase is not Phase.OVER or at.hands or any(shown.nudge for shown in at.public.values()):
            return False
        shown = sum(not message.sent.behind(now) for message in self.public.values())
        hands_owed = any(hand.sent.behind(now) or hand.asked for hand in self.hands.values())
        return (at.cleared or shown == len(now.displays)) and not hands_owed

    def _windows(self) -> dict[PersonId, HandAddress]:
        return {
            who: HandAddress(hand.locale or "", address, self.choosing.get(who))
            for who, hand in self.hands.items()
            if (address := hand.window.address)
        }

    def _to_store(self) -> Addresses:
        at = self.addresses
        return Addresses(at.cleared, dict(at.public), at.hands | self._windows())
