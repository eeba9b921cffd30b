"""Answers that took a search, kept so that asking again costs nothing and says the same."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

Found = TypeVar("Found")


class Recall(Generic[Found]):
    def __init__(self, most: int) -> None:
        self._most = most
        self._found: OrderedDict[Hashable, Found] = OrderedDict()
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def of(self, key: Hashable, search: Callable[[], Awaitable[Found]]) -> Found:
        """A double tap waits for the first tap's search. A search that fails leaves nothing behind."""
        async with self._locks.setdefault(key, asyncio.Lock()):
            found = self._found.pop(key) if key in self._found else await search()
            self._found[key] = found
            if len(self._found) > self._most:
                self._found.popitem(last=False)
            return found
