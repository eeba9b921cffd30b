"""Keeps one hand message for each player at a table, and keeps it below the table's own."""

import contextlib
from weakref import WeakValueDictionary

import discord

from adapters.discord.callers import is_direct
from adapters.discord.direct import DirectMessage
from adapters.discord.response import Response
from adapters.discord.server_clock import ServerClock
from adapters.discord.window import HandWindow, OwnMessage
from bot.club import Club
from bot.delivery.surface import Fault
from bot.model.people import Person, PersonId

_FORMER_KEPT = 8


class HandWindows:
    def __init__(self, client: discord.Client, club: Club, time: ServerClock) -> None:
        self._client, self._club, self._time = client, club, time
        # The club owns the windows; this finds them by message, also by one that they have replaced.
        self._windows: WeakValueDictionary[int, HandWindow] = WeakValueDictionary()

    def holds(self, message: int | None) -> bool:
        """Whether this message is, or lately was, a hand."""
        return message is not None and message in self._windows

    def open(self, table: int, person: Person, response: Response) -> HandWindow:
        """Have the person's hand drawn in this response's message."""
        window = self._windows.get(response.message or 0)
        if window is None:
            pressed = response.interaction.message
            content = pressed.content if pressed and pressed.id == response.message else ""
            window = HandWindow(self._message_of(response), person, self._time, content)
        elif window.message == response.message:
            window.renew(self._message_of(response))
        # Otherwise the press was on its way while its message was replaced, and the new one answers.
        window.person = person
        self._install(table, window)
        return window

    def open_direct(self, table: int, person: Person, message: discord.Message) -> HandWindow:
        """Have the person's hand drawn in a direct message that the bot has just sent them."""
        window = HandWindow(self._direct(message.channel.id, message.id), person, self._time)
        self._install(table, window)
        return window

    def restore(self, person: PersonId, address: str) -> HandWindow | None:
        """Find a hand in a direct message again, after a restart."""
        try:
            channel, message = map(int, address.split(":"))
        except ValueError:
            return None
        window = HandWindow(self._direct(channel, message), Person(person, ""), self._time)
        return self._windows.setdefault(message, window)

    def _message_of(self, response: Response) -> OwnMessage:
        if response.channel and is_direct(response.interaction):
            return self._direct(response.channel, response.message, response)
        return response

    def _direct(self, channel: int, message: int | None, response: Response | None = None) -> DirectMessage:
        chat = self._client.get_partial_messageable(channel)
        return DirectMessage(chat, self._club.clock, message, response)

    async def move_below_table(self, table_id: int, channel: int) -> None:
        """Move the players' hands below a table that has been posted anew, or they would be off screen."""
        table = await self._club.table(table_id)
        for person in table.attending if table else ():
            window = None if self._club.is_live(table_id, person) else self._club.window_of(table_id, person)
            if isinstance(window, HandWindow) and window.channel == channel:
                self._club.tasks.spawn(self._move(table_id, window), f"table {table_id}: moving a hand")

    async def _move(self, table: int, old: HandWindow) -> None:
        with contextlib.suppress(Fault):  # the hand stays where it is
            new = await old.new_below()
            if self._club.window_of(table, old.person.id) is old:
                self._install(table, new)
            else:
                await new.close()

    def _install(self, table: int, window: HandWindow) -> None:
        old = self._club.window_of(table, window.person.id)
        if isinstance(old, HandWindow) and old.message and old.message != window.message:
            window.former = (old.message, *old.former)[:_FORMER_KEPT]
            self._club.tasks.spawn(old.close(), f"table {table}: deleting an old hand")
        for message in filter(None, (window.message, *window.former)):
            self._windows[message] = window
        self._club.open_hand(table, window.person, window)
