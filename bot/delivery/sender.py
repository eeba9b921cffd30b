"""Keeps every table's screens showing its stored state. Any failure here is healed by showing again."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

from bot.delivery.dispatcher import Dispatcher, Job
from bot.delivery.hand_message import HandMessage
from bot.delivery.nudge import NUDGE_AFTER, Nudge
from bot.delivery.public_message import PublicMessage
from bot.delivery.surface import Fault, Lane, Surface, Window
from bot.delivery.table_messages import Drawn, Moment, Sending, TableMessages
from bot.model.people import Person, Place
from bot.model.table import Table
from bot.runtime.tasks import Tasks
from bot.store import addresses as stored
from bot.store.addresses import Addresses
from bot.store.database import Row, StoreUnavailable
from engine.cards import Card

REDRAWS_A_SECOND = 10  # after a restart; a table that someone uses goes ahead of these
_RESUME_SECONDS = 2


@dataclass(frozen=True, slots=True)
class _Staged:
    show: TableMessages
    board: PublicMessage
    nudge: Nudge


class Sender:
    def __init__(self, crew: Sending, dispatcher: Dispatcher, tasks: Tasks) -> None:
        self._crew, self._dispatcher, self._tasks = crew, dispatcher, tasks
        self.surfaces: dict[str, Surface] = {}
        self._undrawn_since: dict[int, float] = {}  # tables that wait for their redraw after a restart
        self._staged: dict[int, _Staged] = {}
        self._on_lane: dict[str, set[int]] = {}
        self._loading: dict[int, list[Callable[[_Staged], None]]] = {}
        self._opening: dict[int, dict[str, Window]] = {}  # by person, at the tables that are loading
        self._panes: WeakValueDictionary[tuple[str, str], HandMessage] = WeakValueDictionary()

    def connect(self, surface: Surface) -> None:
        platform = surface.platform
        if self.surfaces.get(platform) is not surface:
            self.drop(*(n for n, staged in self._staged.items() if staged.show.surface.platform == platform))
        self.surfaces[platform] = surface

    async def redraw_all(self, platform: str) -> None:
        tables = [n for n in await stored.on_show(self._crew.db, platform) if n not in self._staged]
        self._undrawn_since |= dict.fromkeys(tables, self._crew.clock.now())
        self._redraw_some(deque(tables))

    def changed(self, table: Table) -> None:
        if staged := self._staged.get(table.id):
            self._follow(staged, table)
        else:
            self.restage(table.id)

    def restage(self, table: int) -> None:
        """Look up a table's messages, unless they are known, and draw them."""
        self._with(table, lambda staged: None)

    def moved(self, table: Table) -> None:
        """Its chat has a new id, and none of the old messages. The news may come more than once."""
        staged = self._staged.get(table.id)
        if staged and staged.show.lane != staged.show.surface.lane(table.place):
            self.drop(table.id)
        self.restage(table.id)

    def open_hand(self, table: int, person: Person, window: Window) -> None:
        def open_in(staged: _Staged) -> None:
            pane = staged.show.panes.get(person.id)
            if pane is None or pane.window.key != window.key:
                pane = self._add_pane(staged, person.id, person.locale, window)
                pane.asked = True
            pane.window, pane.locale = window, person.locale
            self._dispatcher.submit(pane)

        if table not in self._staged:
            self._opening.setdefault(table, {})[person.id] = window
        self._with(table, open_in)

    def window_of(self, table: int, person: str) -> Window | None:
        if table not in self._staged:
            return self._opening.get(table, {}).get(person)
        pane = self._staged[table].show.panes.get(person)
        return pane.window if pane else None

    def redraw(self, table: Table, person: str) -> None:
        """Their screen is not what was last sent, whatever the bot believes."""
        if table.id in self._staged and (pane := self._staged[table.id].show.panes.get(person)):
            pane.drawn.digest, pane.asked = None, True
            self._dispatcher.submit(pane)

    def ask_first(self, table: Table, person: str, card: Card) -> None:
        def doubt(staged: _Staged) -> None:
            staged.show.doubts[person] = (table.step, card)
            if pane := staged.show.panes.get(person):
                self._dispatcher.submit(pane)

        self._with(table.id, doubt)

    def check_board(self, table: int) -> None:
        """It may be deleted, buried, or barred to the bot, or no longer barred."""
        self._with(table, lambda staged: None if staged.show.private else staged.board.check())

    async def try_to_resume(self, table: Table) -> bool:
        """Try the public table of a paused match once more. True if the match now goes on."""
        if staged := self._staged.get(table.id):
            staged.board.attempted.clear()
            self._dispatcher.submit(staged.board)
            with suppress(TimeoutError):
                await asyncio.wait_for(staged.board.attempted.wait(), _RESUME_SECONDS)
        else:
            self.check_board(table.id)
        return not (await self._crew.tables.get(table.id, table.place.platform)).paused

    def chatter(self, place: Place) -> None:
        for staged in self._near(place):
            staged.board.chatter(place)

    def message_deleted(self, place: Place, message: str) -> None:
        for staged in self._near(place):
            if staged.show.addresses.board == message:
                staged.show.move(board=None)
                self._dispatcher.submit(staged.board)

    def pressed(self, table: Table, message: str) -> None:
        """A press reveals the twin that a timed-out post left behind, so that it can be removed."""
        staged = self._staged.get(table.id)
        if staged and staged.board.twinned and not staged.board.posting and message not in staged.board.ours:
            staged.board.ours.add(message)
            self._tasks.spawn(_remove(staged.show.surface, table.place, message), f"table {table.id}: a twin")

    def held(self, lane: Lane, seconds: float) -> None:
        for staged in self._sharing(lane):
            if staged.show.delivered:  # else the wait is being counted already
                staged.show.delay += seconds

    def not_saved(self, table: int, person: str) -> None:
        """The player in turn moved in time, and it was the bot that failed: their clock starts again."""
        if (staged := self._staged.get(table)) and staged.show.moment.awaited == person:
            staged.show.delay = max(staged.show.delay, self._crew.clock.now() - staged.show.changed_at)

    def delay(self, table: Table) -> float:
        if staged := self._staged.get(table.id):
            return staged.show.held_up()
        self.restage(table.id)
        return max(0, self._crew.clock.now() - (table.deadline or 0)) + 1  # ask again in a second

    def falling_behind(self, table: Table) -> bool:
        staged = self._staged.get(table.id)
        if staged is None:
            return False
        show = staged.show
        screens: list[tuple[Job, Drawn]] = [
            (staged.board, show.board),
            *((p, p.drawn) for p in show.panes.values()),
        ]
        return any(
            drawn.overdue(show.moment) and self._dispatcher.short_of_budget(job) for job, drawn in screens
        )

    def drop(self, *tables: int) -> None:
        """Forget what is on screen. It is looked up in the store if the table is shown again."""
        for number in tables:
            if staged := self._staged.pop(number, None):
                show = staged.show
                show.drop()
                self._on_lane[show.lane.key].discard(number)
                if not self._on_lane[show.lane.key]:
                    del self._on_lane[show.lane.key]

    def close(self) -> None:
        self.drop(*self._staged)
        self._dispatcher.close()

    def _near(self, place: Place) -> list[_Staged]:
        surface = self.surfaces.get(place.platform)
        return self._sharing(surface.lane(place)) if surface else []

    def _sharing(self, lane: Lane) -> list[_Staged]:
        return [self._staged[number] for number in self._on_lane.get(lane.key, ())]

    def _redraw_some(self, tables: deque[int]) -> None:
        for _ in range(min(REDRAWS_A_SECOND, len(tables))):
            self.restage(tables.popleft())
        if tables and not self._tasks.stopped:
            self._crew.clock.call_later(1, lambda: self._redraw_some(tables))

    def _follow(self, staged: _Staged, table: Table) -> None:
        show, before = staged.show, staged.show.moment
        now = show.moment = Moment.of(table)
        if (now.step, now.awaited) != (before.step, before.awaited):
            show.changed_at, show.delay, show.delivered = self._crew.clock.now(), 0, False
        if (now.turn, now.awaited) != (before.turn, before.awaited):
            self._time_nudge(staged)
        jobs: list[Job] = [*show.panes.values()]
        if not show.private and (before.paused or not now.paused):
            jobs.append(staged.board)
        if show.nudge_due or staged.nudge.outdated():
            jobs.append(staged.nudge)
        self._dispatcher.submit(*jobs)
        if not jobs and table.ending:
            self._tasks.spawn(show.save_if_possible(), f"table {table.id}: clearing")

    def _time_nudge(self, staged: _Staged) -> None:
        show = staged.show
        if show.nudge_timer:
            show.nudge_timer.cancel()
        calling = show.moment.awaited is not None and not show.private
        show.nudge_due = calling and (show.moment.slow or show.moment.awaited not in show.panes)
        if calling and not show.nudge_due:
            show.nudge_timer = self._crew.clock.call_later(NUDGE_AFTER, lambda: self._nudge_if_idle(staged))

    def _nudge_if_idle(self, staged: _Staged) -> None:
        """The 15 seconds are the player's, and start once they could see their turn."""
        show, clock = staged.show, self._crew.clock
        left = show.changed_at + show.held_up() + NUDGE_AFTER - clock.now()
        if left > 0.5:
            show.nudge_timer = clock.call_later(left, lambda: self._nudge_if_idle(staged))
        else:
            self._nudge(staged)

    def _nudge(self, staged: _Staged) -> None:
        if not staged.show.private:
            staged.show.nudge_due = True
            self._dispatcher.submit(staged.board, staged.nudge)

    def _add_pane(self, staged: _Staged, person: str, locale: str | None, window: Window) -> HandMessage:
        def lost() -> None:
            if person == staged.show.moment.awaited:
                self._nudge(staged)

        key = (staged.show.surface.platform, window.key)
        if earlier := self._panes.get(key):
            earlier.close()
        pane = self._panes[key] = staged.show.panes[person] = HandMessage(
            staged.show, person, locale, window, lost
        )
        return pane

    def _with(self, table: int, then: Callable[[_Staged], None]) -> None:
        if table in self._staged:
            then(self._staged[table])
            return
        if table not in self._loading:
            self._tasks.spawn(self._stage(table), f"table {table}: finding its messages")
        self._loading.setdefault(table, []).append(then)

    async def _stage(self, number: int) -> None:
        crew = self._crew
        try:
            while True:
                with suppress(StoreUnavailable):
                    addresses, windows = await stored.load(crew.db, number)
                    table = await crew.tables.find(number)
                    break
                await crew.clock.sleep(2)
        finally:
            waiting = self._loading.pop(number)
            self._opening.pop(number, None)
        if table is None or table.place.platform not in self.surfaces:
            return
        staged = self._set_up(table, addresses, windows)
        # The nudge is timed last, since what waited may bring the window of the player in turn.
        for then in waiting:
            then(staged)
        self._time_nudge(staged)
        self._follow(staged, table)

    def _set_up(self, table: Table, addresses: Addresses, windows: list[Row]) -> _Staged:
        crew, number, place = self._crew, table.id, table.place
        surface = self.surfaces[place.platform]
        show = TableMessages(
            number,
            crew,
            surface,
            surface.lane(place),
            place.private,
            Moment.of(table),
            addresses,
            crew.clock.now(),
        )
        board = PublicMessage(show)
        staged = self._staged[number] = _Staged(show, board, Nudge(show, board))
        self._on_lane.setdefault(show.lane.key, set()).add(number)
        show.changed_at = self._undrawn_since.pop(number, show.changed_at)
        for person, locale, address in windows:
            if window := surface.window(number, place, person, address):
                self._add_pane(staged, person, locale or None, window)
        show.mark_saved()
        return staged


async def _remove(surface: Surface, place: Place, message: str) -> None:
    with suppress(Fault):
        await surface.delete(place, message)
