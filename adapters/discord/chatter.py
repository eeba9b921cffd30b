"""How far a message has been pushed up, in the channels that have a table."""

from collections import OrderedDict, deque

_CHANNELS = 20_000
_DEPTH = 40  # counting further changes nothing


class ChannelChatter:
    def __init__(self) -> None:
        self._heard: OrderedDict[int, deque[int] | None] = OrderedDict()

    def watch(self, channel: int) -> None:
        self._heard.setdefault(channel, None)
        self._heard.move_to_end(channel)
        if len(self._heard) > _CHANNELS:
            self._heard.popitem(last=False)

    def hear(self, channel: int, message: int) -> None:
        if channel in self._heard:
            heard = self._heard[channel] = self._heard[channel] or deque(maxlen=_DEPTH)
            heard.append(message)

    def deleted(self, channel: int, message: int) -> None:
        if (heard := self._heard.get(channel)) and message in heard:
            heard.remove(message)

    def since(self, channel: int, message: int) -> int:
        self.watch(channel)
        # Ids grow with time.
        return sum(later > message for later in self._heard[channel] or ())
