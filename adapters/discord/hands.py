"""Keeps one hand message for each player at a table, and keeps it below the table's own."""

import contextlib
from weakref import WeakValueDictionary

from adapters.discord.response import Response
from adapters.discord.server_clock import ServerClock
from adapters.discord.window import HandWindow
from bot.club import Club
from bot.delivery.surface import Fault
from bot.model.people import Person

_FORMER_KEPT = 8


class HandWindows:
    def __init__(self, club: Club, time: ServerClock) -> None:
        self._club, self._time = club, time
        # The club owns the windows; this finds them by message, also by one that they have replaced.
        self._windows: WeakValueDictionary[int, HandWindow] = WeakValueDictionary()

    def holds(self, message: int | None) -> bool:
        return message is not None and message in self._windows

    def open(self, table: int, person: Person, response: Response) -> HandWindow:
        """Have the person's hand drawn in this response's message."""
        window = self._windows.get(response.message or 0)
        if window is None:
            window = HandWindow(response, person, self._time)
        elif window.message == response.message:
            window.renew(response)
        # Otherwise the press was on its way while its message was replaced, and the new one answers.
        window.person = person
        self._install(table, window)
        return window

    async def bring_down(self, table_id: int) -> None:
        """The table has been posted anew, which leaves its players' hands above it and off a phone."""
        table = await self._club.table(table_id)
        for person in table.attending if table else ():
            if isinstance(window := self._club.window_of(table_id, person), HandWindow):
                self._club.tasks.spawn(self._move(table_id, window), f"moving a hand at table {table_id}")

    async def _move(self, table: int, old: HandWindow) -> None:
        with contextlib.suppress(Fault):  # the hand stays where it is
            new = await old.successor()
            if self._club.window_of(table, old.person.id) is old:
                self._install(table, new)
            else:
                await new.close()

    def _install(self, table: int, window: HandWindow) -> None:
        old = self._club.window_of(table, window.person.id)
        if isinstance(old, HandWindow) and old.message and old.message != window.message:
            window.former = (old.message, *old.former)[:_FORMER_KEPT]
            self._club.tasks.spawn(old.close(), f"removing an old hand at table {table}")
        for message in filter(None, (window.message, *window.former)):
            self._windows[message] = window
        self._club.open_hand(table, window.person, window)
