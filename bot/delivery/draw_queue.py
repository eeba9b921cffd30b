"""Screens that can wait are drawn a few at a time, so that they never crowd out the others."""

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from bot.runtime.tasks import Tasks

T = TypeVar("T", bound=Hashable)

# One at a time can't keep up with a crowd, since each picture also waits for the event loop to come round.
_CROWD, _AT_ONCE_IN_A_CROWD = 8, 4
# A picture that comes slowly shows that the processor is short. If a crowd is waiting its slot then rests,
# which leaves the processor to the players in turn. These are real seconds, whatever the tables' clock says.
_PROMPT = 0.025
_REST = 6.0  # for each second more than that
_LONGEST_REST = 0.4
_SECOND_LINES_TURN = 3  # one in so many, or a first line that never empties would freeze its screens


class DrawQueue(Generic[T]):
    """A semaphore with several lines. A free slot goes to `offer`, lowest line first, until it is taken."""

    def __init__(self, lines: int, offer: Callable[[T], None], tasks: Tasks) -> None:
        self._lines: list[OrderedDict[T, None]] = [OrderedDict() for _ in range(lines)]
        self._offer, self._tasks = offer, tasks
        self._taken_at: dict[T, float] = {}
        self._slots, self._resting, self._turns = 1, 0, 0

    @property
    def _free(self) -> bool:
        return len(self._taken_at) + self._resting < self._slots

    @property
    def _crowded(self) -> bool:
        return sum(map(len, self._lines)) > _CROWD

    def acquire(self, who: T, line: int) -> bool:
        """Take a slot, or else join that line and return False."""
        for number, waiting in enumerate(self._lines):
            if number != line or self._free:
                waiting.pop(who, None)
        if not self._free:
            self._lines[line][who] = None
            return False
        self._taken_at[who] = time.perf_counter()
        self._turns += 1
        return True

    def cancel(self, who: T) -> None:
        for waiting in self._lines:
            waiting.pop(who, None)

    def release(self, who: T) -> None:
        if who not in self._taken_at:
            return
        late = time.perf_counter() - self._taken_at.pop(who) - _PROMPT
        if late > 0 and self._crowded:
            self._resting += 1
            self._tasks.spawn(self._rest(min(late * _REST, _LONGEST_REST)), "resting between pictures")
        else:
            self._offer_free_slots()

    async def _rest(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._resting -= 1
        self._offer_free_slots()

    def _offer_free_slots(self) -> None:
        self._slots = _AT_ONCE_IN_A_CROWD if self._crowded else 1
        while self._free and (waiting := next(filter(None, self._in_order()), None)):
            self._offer(waiting.popitem(last=False)[0])

    def _in_order(self) -> tuple[OrderedDict[T, None], ...]:
        first, second, *others = self._lines
        return (first, second, *others) if self._turns % _SECOND_LINES_TURN else (second, first, *others)
