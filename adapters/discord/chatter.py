"""Counts the messages that have pushed a table up its channel."""

from collections import deque

from cachetools import LRUCache

_CHANNELS = 20_000
_DEPTH = 40  # counting further changes nothing


class ChannelChatter:
    def __init__(self) -> None:
        self._messages = LRUCache[int, deque[int] | None](_CHANNELS)  # None until someone writes

    def watch(self, channel: int) -> None:
        """Start counting in a channel, or go on doing so."""
        self._messages.setdefault(channel, None)

    def add(self, channel: int, message: int) -> None:
        if channel in self._messages:
            messages = self._messages[channel] = self._messages[channel] or deque(maxlen=_DEPTH)
            messages.append(message)

    def remove(self, channel: int, message: int) -> None:
        if (messages := self._messages.get(channel)) and message in messages:
            messages.remove(message)

    def since(self, channel: int, message: int) -> int:
        self.watch(channel)
        return sum(later > message for later in self._messages[channel] or ())  # ids grow with time
