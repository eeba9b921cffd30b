"""Keeps every table's screens showing its stored state. Any failure here is healed by showing again."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.delivery.dispatcher import Dispatcher, Job
from bot.delivery.finished_table import FinishedTable
from bot.delivery.hand_message import HandMessage
from bot.delivery.onlookers import onlookers
from bot.delivery.public_message import PublicMessage
from bot.delivery.sending import Sending
from bot.delivery.surface import Lane, Window
from bot.delivery.table_messages import Message, TableMessages
from bot.model.choosing import Choosing
from bot.model.people import Person, PersonId, Place
from bot.model.progress import Phase
from bot.model.views import Outline
from bot.runtime.tasks import Tasks
from bot.store import addresses as stored
from bot.store.database import StoreUnavailable
from bot.tables.viewing import Views

REDRAWS_A_SECOND = 10  # after a restart; a table that someone uses goes ahead of these
_RESUME_SECONDS, _FIRST_POST_SECONDS = 2, 6
_WORTH_WAITING = 10  # seconds, for one chat's budget while others share the table


class Sender:
    def __init__(self, sending: Sending, views: Views, dispatcher: Dispatcher, tasks: Tasks) -> None:
        self._sending, self._views, self._dispatcher, self._tasks = sending, views, dispatcher, tasks
        self._clock, self._surfaces = sending.clock, sending.surfaces
        self._undrawn_since: dict[int, float] = {}  # tables that wait for their redraw after a restart
        self._shown: dict[int, TableMessages] = {}
        self._on_lane: dict[str, set[int]] = {}
        self._loading: dict[int, list[Callable[[TableMessages], None]]] = {}
        self._opening: dict[int, dict[PersonId, Window]] = {}  # at the tables that are loading
        self._live: dict[int, set[PersonId]] = {}
        self._hands: WeakValueDictionary[tuple[str, str], HandMessage] = WeakValueDictionary()

    def release(self, platform: str) -> None:
        """Stop updating a platform's messages, before its surface is replaced."""
        for table in list(self._shown.values()):
            self._release(table, platform)

    async def redraw_all(self, platform: str) -> None:
        listed = await stored.on_show(self._sending.db, platform)
        for table in filter(None, map(self._shown.get, listed)):
            if not table.delivered and table.now.awaited and table.now.awaited.platform == platform:
                table.changed_at = self._clock.monotonic()  # the outage itself has been given back
            if self._connect(table):
                table.time_nudge()
            self._follow(table, table.now)
        unknown = [number for number in listed if number not in self._shown]
        self._undrawn_since |= dict.fromkeys(unknown, self._clock.monotonic())
        self._redraw_some(deque(unknown))

    def changed(self, now: Outline) -> None:
        if table := self._shown.get(now.id):
            self._follow(table, now)
        else:
            self._look_up(now.id)

    def chat_moved(self, now: Outline, platform: str) -> None:
        """Post the table anew in a chat that has a new id. Doing so twice changes nothing."""
        if (table := self._shown.get(now.id)) and table.now.places != now.places:
            self._release(table, platform)
        self.changed(now)

    async def redraw_finished(self, number: int) -> None:
        """Draw a finished table's last messages again, where they still stand."""
        for place, at in (await stored.load(self._sending.db, number)).public.items():
            if at.message and place.platform in self._surfaces:
                self._dispatcher.submit(FinishedTable(self._sending, number, place, at.message))

    def open_hand(self, number: int, person: Person, window: Window) -> None:
        def open_in(table: TableMessages) -> None:
            hand = table.hands.get(person.id)
            if hand is None or hand.window.key != window.key:
                hand = self._add_hand(table, person.id, person.locale, window)
                hand.asked = True
            # After a move it is already on its way, and need not be looked up twice.
            moved = table.now.mover == person.id and hand.sent.behind(table.now)
            on_its_way = moved and hand.locale == person.locale and self._dispatcher.is_pending(hand)
            hand.window, hand.locale = window, person.locale
            if not on_its_way:
                self._dispatcher.submit(hand)

        if number not in self._shown:
            self._opening.setdefault(number, {})[person.id] = window
        self._when_loaded(number, open_in)

    def window_of(self, number: int, person: PersonId) -> Window | None:
        if number not in self._shown:
            return self._opening.get(number, {}).get(person)
        hand = self._shown[number].hands.get(person)
        return hand.window if hand else None

    def redraw(self, number: int, person: PersonId) -> None:
        """Send the person's screen again, since a press has shown that it is out of date."""
        if number in self._shown and (hand := self._shown[number].hands.get(person)):
            hand.sent.invalidate()
            if not self.is_live(number, person):
                hand.asked = True
                self._dispatcher.submit(hand)

    def show_choosing(self, number: int, person: PersonId, step: int, choosing: Choosing) -> None:
        def note(table: TableMessages) -> None:
            table.choosing[person] = (step, choosing)
            if (hand := table.hands.get(person)) and person not in table.live:
                self._dispatcher.submit(hand)

        self._when_loaded(number, note)

    def choosing_of(self, number: int, person: PersonId) -> tuple[int, Choosing] | None:
        """How far the person has come in choosing a move, and at which step."""
        return self._shown[number].choosing.get(person) if number in self._shown else None

    def set_live(self, number: int, person: PersonId, live: bool) -> None:
        """Say whether the person is looking at the live table. While they are, the chat leaves them alone."""
        if live == self.is_live(number, person):
            return
        people = self._live[number] = self._live.get(number, set()) ^ {person}
        if not people:
            del self._live[number]
        if table := self._shown.get(number):
            table.live = frozenset(people)
            if person == table.now.awaited:
                table.time_nudge()
            self._follow(table, table.now)

    def is_live(self, number: int, person: PersonId) -> bool:
        return person in self._live.get(number, ())

    def recheck(self, number: int, place: Place | None = None) -> None:
        """Recheck the table's public messages, or the one in `place`, and repost any gone or buried."""

        def recheck(table: TableMessages) -> None:
            for public in list(table.public.values()):
                if place in (None, public.place):
                    public.recheck()

        self._when_loaded(number, recheck)

    async def try_to_resume(self, number: int) -> None:
        """Try a match's paused displays once more."""
        if number not in self._shown:
            self.recheck(number)
            return
        paused = [public for public in self._shown[number].public.values() if public.paused]
        for public in paused:
            public.attempted.clear()
        self._dispatcher.submit(*paused)
        with suppress(TimeoutError):
            async with asyncio.timeout(_RESUME_SECONDS):
                for public in paused:
                    await public.attempted.wait()

    async def first_post_refused(self, number: int, place: Place) -> bool:
        """Wait a little for the table's first post in a chat. True if it was refused."""
        loaded: asyncio.Future[TableMessages] = asyncio.get_running_loop().create_future()
        self._when_loaded(number, lambda table: None if loaded.done() else loaded.set_result(table))
        with suppress(TimeoutError):
            async with asyncio.timeout(_FIRST_POST_SECONDS):
                table = await loaded
                public = table.public.get(place)
                if public is None or public.address.messages or self._dispatcher.budget_wait(public):
                    return False
                await public.attempted.wait()
                return not public.address.messages and (public.paused or table.now.phase is Phase.OVER)
        return False

    def repost_if_buried(self, place: Place) -> None:
        for public in self._public_near(place):
            public.repost_if_buried()

    def message_deleted(self, place: Place, message: str) -> None:
        for public in self._public_near(place):
            if public.address.message == message:
                public.update_address(message=None)
                self._dispatcher.submit(public)

    def delete_if_duplicate(self, number: int, place: Place, message: str) -> None:
        """Delete the pressed message, if it is a duplicate that a timed-out post left behind."""
        public = self._shown[number].public.get(place) if number in self._shown else None
        if public and public.is_duplicate(message):
            self._tasks.spawn(public.delete(message), f"table {number}: deleting a duplicate")

    def add_rate_limit_wait(self, lane: Lane, seconds: float) -> None:
        """Add a rate limit's wait to the clocks of the players whom it holds up."""
        for table in self._tables_on(lane.key):
            awaited, place = table.now.awaited, table.now.awaited_in
            elsewhere = awaited in table.live or (place and self._lane_of(place) != lane.key)
            if table.delivered and not elsewhere:  # until it is delivered, the wait is counted anyway
                table.delay += seconds

    def restart_clock(self, number: int, person: PersonId) -> None:
        """Restart the clock of a player who moved in time, when the bot could not save the move."""
        if (table := self._shown.get(number)) and table.now.awaited == person:
            table.delay = max(table.delay, self._clock.monotonic() - table.changed_at)

    def delay(self, number: int) -> float | None:
        """Seconds of this step that must not count against the player. None until that is known."""
        self._look_up(number)
        return self._shown[number].held_up() if number in self._shown else None

    def falling_behind(self, number: int) -> bool:
        """Whether the next card should wait for a screen that is about to miss a trick."""
        table = self._shown.get(number)
        if table is None:
            return False
        messages: set[Message] = {*table.public.values(), *table.hands.values()}
        messages.difference_update(table.unwatched())
        waits = [self._dispatcher.budget_wait(m) for m in messages if m.sent.overdue(table.now)]
        return any(wait and (wait < _WORTH_WAITING or len(table.lanes) == 1) for wait in waits)

    def drop(self, *numbers: int) -> None:
        """Forget what is on screen. It is looked up in the store if the table is shown again."""
        for number in numbers:
            if table := self._shown.pop(number, None):
                table.drop()
                self._index(table, set())

    def close(self) -> None:
        self.drop(*self._shown)
        self._dispatcher.close()

    def _lane_of(self, place: Place) -> str:
        return self._surfaces[place.platform].lane(place).key if place.platform in self._surfaces else ""

    def _tables_on(self, lane: str) -> list[TableMessages]:
        return [self._shown[number] for number in self._on_lane.get(lane, ())]

    def _public_near(self, place: Place) -> list[PublicMessage]:
        shown = (
            public for table in self._tables_on(self._lane_of(place)) for public in table.public.values()
        )
        return [public for public in shown if public.place.same_community(place)]

    def _index(self, table: TableMessages, lanes: set[str]) -> None:
        for lane in table.lanes - lanes:
            self._on_lane[lane].discard(table.now.id)
            if not self._on_lane[lane]:
                del self._on_lane[lane]
        for lane in lanes:
            self._on_lane.setdefault(lane, set()).add(table.now.id)
        table.lanes = lanes

    def _release(self, table: TableMessages, platform: str) -> None:
        if all(place.platform == platform for place in table.now.places):
            self.drop(table.now.id)
        else:
            table.release(platform)

    def _redraw_some(self, numbers: deque[int]) -> None:
        for _ in range(min(REDRAWS_A_SECOND, len(numbers))):
            self._look_up(numbers.popleft())
        if numbers and not self._tasks.stopped:
            self._clock.call_later(1, lambda: self._redraw_some(numbers))

    def _follow(self, table: TableMessages, now: Outline) -> None:
        """Queue the messages that this change makes stale."""
        before, table.now = table.now, now
        if (now.displays, now.seated) != (before.displays, before.seated):
            self._connect(table)
        if (now.step, now.awaited) != (before.step, before.awaited):
            table.changed_at, table.delay, table.delivered = self._clock.monotonic(), 0, False
        if (now.turn, now.awaited) != (before.turn, before.awaited):
            table.time_nudge()
        jobs: list[Job] = [*table.hands.values()]
        stalled = before.paused or (now.paused and now.step != before.step)
        for public in table.public.values():
            # A paused chat is tried again only while the table can't go on without it, and at the end.
            if not public.paused or stalled or now.phase is Phase.OVER:
                jobs.append(public)
            nudge = table.nudges[public.place]
            if (table.nudge_due and public.place == now.awaited_in) or nudge.outdated():
                jobs.append(nudge)
        unwatched = set(table.unwatched())
        skipping = set(onlookers(table, before)) - unwatched
        table.catch_up_later(skipping)
        if any(isinstance(message, PublicMessage) for message in unwatched):
            table.show_spectators_later()
        if table.live:
            table.note_delivery()
        self._dispatcher.submit(*(job for job in jobs if job not in skipping and job not in unwatched))
        if not jobs and now.phase is Phase.OVER:
            self._tasks.spawn(table.clear_if_possible(), f"table {now.id}: clearing")

    def _connect(self, table: TableMessages) -> bool:
        """Add and remove messages to match the table's chats and live platforms. True if any was added."""
        now, at, had = table.now, table.addresses, {*table.public.values(), *table.hands.values()}
        for place in [place for place in {*table.public, *at.public} if not now.display_in(place)]:
            if place in table.public:
                public = table.close_public(place)
                self._tasks.spawn(
                    public.delete(public.address.message, public.address.nudge), f"table {now.id}: tidying"
                )
            at.public.pop(place, None)
        for display in now.displays:
            if display.place not in table.public and (surface := self._surfaces.get(display.place.platform)):
                table.add_public(surface, display.place)
        for person in [person for person in at.hands if person.platform in self._surfaces]:
            (locale, address, choosing), surface = at.hands.pop(person), self._surfaces[person.platform]
            if person not in table.hands and (window := surface.window(now.id, person, address)):
                self._add_hand(table, person, locale or None, window)
            if choosing:
                table.choosing.setdefault(person, choosing)
        self._index(table, {self._lane_of(place) for place in now.places})
        return not had >= {*table.public.values(), *table.hands.values()}

    def _add_hand(
        self, table: TableMessages, person: PersonId, locale: str | None, window: Window
    ) -> HandMessage:
        key = (person.platform, window.key)
        if earlier := self._hands.get(key):
            earlier.close()
        hand = self._hands[key] = table.add_hand(person, locale, window)
        return hand

    def _look_up(self, number: int) -> None:
        """Find a table's messages, unless they are known, and draw them."""
        self._when_loaded(number, lambda table: None)

    def _when_loaded(self, number: int, then: Callable[[TableMessages], None]) -> None:
        """Call `then` with the table's messages: now, or once they have been loaded."""
        if number in self._shown:
            then(self._shown[number])
            return
        if number not in self._loading:
            self._tasks.spawn(self._load(number), f"table {number}: finding its messages")
        self._loading.setdefault(number, []).append(then)

    async def _load(self, number: int) -> None:
        try:
            while True:
                with suppress(StoreUnavailable):
                    addresses = await stored.load(self._sending.db, number)
                    now = await self._views.outline(number)
                    break
                await self._clock.sleep(2)
        finally:
            waiting = self._loading.pop(number)
            self._opening.pop(number, None)
        if now is None or (now.places and not any(map(self._lane_of, now.places))):
            return
        since = self._undrawn_since.pop(number, self._clock.monotonic())
        live = frozenset(self._live.get(number, ()))
        table = self._shown[number] = TableMessages(self._sending, now, since, addresses, live)
        self._connect(table)
        # The nudge is timed last, since what waited may bring the window of the player in turn.
        for then in waiting:
            then(table)
        table.time_nudge()
        self._follow(table, now)
