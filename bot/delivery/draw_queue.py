"""Screens that can wait are drawn one at a time, so that they never crowd out the others."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from bot.runtime.tasks import Tasks

T = TypeVar("T", bound=Hashable)

# A picture that comes slowly shows that the processor is short. If a crowd is waiting the queue then rests,
# which leaves the processor to the players in turn. These are real seconds, whatever the tables' clock says.
_CROWD = 8
_PROMPT = 0.012
_REST = 2.0  # for each second more than that
_LONGEST_REST = 0.1
_SECOND_LINES_TURN = 3  # one in so many, or a first line that never empties would freeze its screens


class DrawQueue(Generic[T]):
    def __init__(self, lines: int, offer: Callable[[T], None], tasks: Tasks) -> None:
        """When it is free it is offered to those who wait, the lowest line first, until one takes it."""
        self._lines: list[OrderedDict[T, None]] = [OrderedDict() for _ in range(lines)]
        self._offer, self._tasks = offer, tasks
        self._free = True
        self._holder: T | None = None
        self._taken_at, self._turns = 0.0, 0

    def take(self, who: T, line: int) -> bool:
        """If it is not free, they wait in that line."""
        for number, waiting in enumerate(self._lines):
            if number != line or self._free:
                waiting.pop(who, None)
        if not self._free:
            self._lines[line][who] = None
            return False
        self._free, self._holder, self._taken_at = False, who, time.perf_counter()
        self._turns += 1
        return True

    def give_up(self, who: T) -> None:
        for waiting in self._lines:
            waiting.pop(who, None)

    def leave(self, who: T) -> None:
        if self._holder is not who:
            return
        self._holder, late = None, time.perf_counter() - self._taken_at - _PROMPT
        if late > 0 and sum(map(len, self._lines)) > _CROWD:
            self._tasks.spawn(self._rest(min(late * _REST, _LONGEST_REST)), "resting between pictures")
        else:
            self._pass_on()

    async def _rest(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._pass_on()

    def _pass_on(self) -> None:
        self._free = True
        first, second, *others = self._lines
        order = (first, second, *others) if self._turns % _SECOND_LINES_TURN else (second, first, *others)
        while self._free and (waiting := next(filter(None, order), None)):
            self._offer(waiting.popitem(last=False)[0])
