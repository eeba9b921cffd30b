"""Screens that can wait are drawn one at a time, so that they never crowd out the others."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


class Easel(Generic[T]):
    def __init__(self, lines: int, offer: Callable[[T], None]) -> None:
        """When it is free it is offered to those who wait, the lowest line first, until one takes it."""
        self._lines: list[OrderedDict[T, None]] = [OrderedDict() for _ in range(lines)]
        self._offer = offer
        self._holder: T | None = None

    def take(self, who: T, line: int) -> bool:
        """If it is not free, they wait in that line."""
        for number, waiting in enumerate(self._lines):
            if number != line or self._holder is None:
                waiting.pop(who, None)
        if self._holder is not None:
            self._lines[line][who] = None
            return False
        self._holder = who
        return True

    def leave(self, who: T) -> None:
        if self._holder is not who:
            return
        self._holder = None
        while self._holder is None and (waiting := next(filter(None, self._lines), None)):
            self._offer(waiting.popitem(last=False)[0])
