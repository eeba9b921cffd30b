"""Decides what is sent next: on each lane the most pressing job, when the budget and the processor allow."""

import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import Protocol

from bot.delivery.budgets import Budgets, Need
from bot.delivery.draw_queue import DrawQueue
from bot.delivery.renderer import Renderer
from bot.delivery.shared_line import SharedLine
from bot.delivery.surface import Flooded, Hiccup, Lane
from bot.runtime.clock import Clock, Timer
from bot.runtime.tasks import Tasks
from bot.store.database import StoreUnavailable
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_LONGEST_BACK_OFF = 60
_TRIES = 70  # over an hour's worth; after that a message waits for its table's next change

# Draws a screen's picture, and counts a call against the lane. The job must then make that one call.
Prepare = Callable[[Screen], Awaitable[bytes | None]]


class Rank(IntEnum):
    ASKED = 0  # a hand that has just been opened
    TURN = 1  # what the player in turn needs, or news that the whole table waits for
    NUDGE = 2
    OVERDUE = 3  # about to miss a trick altogether
    NEWS = 4  # has missed a deal, or the end of a hand or of the table
    MOVER = 5  # the screen of the player who has just played
    TABLE = 6
    REST = 7


_NEEDS = (
    {Rank.ASKED: Need.NOW}
    | dict.fromkeys((Rank.TURN, Rank.NUDGE, Rank.OVERDUE), Need.SOON)
    | dict.fromkeys((Rank.NEWS, Rank.MOVER), Need.OWED)
    | dict.fromkeys((Rank.TABLE, Rank.REST), Need.SPARE)
)
# When a whole platform's budget is short: for how many seconds a job lets later turns go ahead of it.
GIVES_WAY = (
    {Rank.ASKED: -60, Rank.TURN: 0, Rank.NUDGE: 0}
    | dict.fromkeys((Rank.OVERDUE, Rank.NEWS, Rank.MOVER), 90)
    | dict.fromkeys((Rank.TABLE, Rank.REST), 120)
)
# The order when it is the processor that is short. Other ranks don't wait: no table can go on without them.
_IN_THE_DRAW_QUEUE = (Rank.MOVER, Rank.OVERDUE, Rank.TABLE, Rank.REST)


class Job(Protocol):
    """Brings one message up to date. It is stale or not; what to show is looked up when it runs."""

    name: str

    def rank(self) -> Rank: ...

    def lanes(self) -> tuple[Lane, ...]:
        """The lane that it queues on, then its platform's if it spends that budget too."""

    async def run(self, prepare: Prepare) -> bool:
        """Make at most one counted call. True if there is more to do."""


@dataclass(slots=True, eq=False)
class _Queue:
    key: str
    jobs: dict[Job, float] = field(default_factory=dict)  # and when each is due in the shared line
    running: Job | None = None
    timer: Timer | None = None
    line: "SharedLine[_Queue] | None" = None  # the last that it stood in


class Dispatcher:
    def __init__(self, budgets: Budgets, renderer: Renderer, clock: Clock, tasks: Tasks) -> None:
        self._budgets, self._renderer, self._clock, self._tasks = budgets, renderer, clock, tasks
        self._queues: dict[str, _Queue] = {}
        self._homes: dict[Job, _Queue] = {}
        self._draw_queue = DrawQueue(len(_IN_THE_DRAW_QUEUE), self._advance, tasks)
        self._lines: dict[Lane, SharedLine[_Queue]] = {}
        self._failures: dict[Job, int] = {}
        self._backing_off: dict[Job, Timer] = {}
        self.faults = 0

    def submit(self, *jobs: Job) -> None:
        jobs = tuple(job for job in jobs if job not in self._backing_off)
        for job in jobs:
            if job not in self._homes:
                key = job.lanes()[0].key
                self._homes[job] = self._queues.get(key) or self._queues.setdefault(key, _Queue(key))
                self._homes[job].jobs[job] = math.inf
        for queue in dict.fromkeys(self._homes[job] for job in jobs):
            self._advance(queue)

    def has_in_hand(self, job: Job) -> bool:
        queue = self._queues.get(job.lanes()[0].key)
        return queue is not None and (queue.running is job or job in queue.jobs)

    def budget_wait(self, job: Job) -> float:
        """On its own lane. Holding one table up frees nothing of a budget that all tables share."""
        return self._budgets.wait(job.lanes()[0], Need.SOON) if job in self._homes else 0

    def close(self) -> None:
        for timer in self._backing_off.values():
            timer.cancel()
        for line in self._lines.values():
            line.close()
        for queue in self._queues.values():
            queue.jobs.clear()
            if queue.timer:
                queue.timer.cancel()

    def _advance(self, queue: _Queue, *, called: bool = False) -> None:
        """`called`: its turn in the shared line has come."""
        if queue.running:
            return
        if queue.line:
            queue.line.leave(queue)
        if queue.timer:
            queue.timer.cancel()
            queue.timer = None
        if not queue.jobs:
            self._draw_queue.give_up(queue)
            if self._queues.get(queue.key) is queue:
                del self._queues[queue.key]
            return
        ranks = {job: job.rank() for job in queue.jobs}
        job, rank = self._next_job(ranks)
        need, (own, *shared) = _NEEDS[rank], job.lanes()
        if wait := self._budgets.wait(own, need):
            queue.timer = self._clock.call_later(wait, lambda: self._advance(queue))
            return
        if shared and (called or self._line(*shared).in_the_way(need)):
            job, need = self._first_due(queue, ranks | {job: rank})
            if not called:
                queue.line = self._line(*shared)
                queue.line.join(queue, queue.jobs[job], need)
                return
        elif all(waiting in _IN_THE_DRAW_QUEUE for waiting in ranks.values()):
            line = min(map(_IN_THE_DRAW_QUEUE.index, ranks.values()))
            if not self._draw_queue.take(queue, line):
                return
        del queue.jobs[job], self._homes[job]
        queue.running, lanes = job, job.lanes()
        for lane in lanes:
            self._budgets.begin(lane)
        self._tasks.spawn(self._run(queue, job, lanes), job.name)

    def _line(self, lane: Lane) -> SharedLine[_Queue]:
        if lane not in self._lines:
            self._lines[lane] = SharedLine(
                lane, self._budgets, self._clock, partial(self._advance, called=True)
            )
        return self._lines[lane]

    def _first_due(self, queue: _Queue, ranks: dict[Job, Rank]) -> tuple[Job, Need]:
        """Of the jobs that their own lane would let go now."""
        now = self._clock.monotonic()
        for job, rank in ranks.items():
            queue.jobs[job] = min(queue.jobs[job], now + GIVES_WAY[rank])
        waits = {job: self._budgets.wait(job.lanes()[0], _NEEDS[rank]) for job, rank in ranks.items()}
        first = min(ranks, key=lambda job: (waits[job], queue.jobs[job], ranks[job]))
        return first, _NEEDS[ranks[first]]

    def _next_job(self, ranks: dict[Job, Rank]) -> tuple[Job, Rank]:
        """A lane's shares have a budget each, so the most pressing job need not be the first that can go."""
        if len(ranks) == 1:
            return next(iter(ranks.items()))
        own = {job: job.lanes()[0] for job in ranks}
        first = min(ranks, key=lambda job: (self._budgets.wait(own[job], _NEEDS[ranks[job]]), ranks[job]))
        if ranks[first] is Rank.TURN and self._budgets.wait(own[first], Need.SPARE):
            # With no budget to spare, quick players would keep an overdue screen waiting for ever.
            overdue = (job for job in ranks if ranks[job] is Rank.OVERDUE and own[job] == own[first])
            return next(overdue, first), Rank.TURN
        return first, ranks[first]

    async def _run(self, queue: _Queue, job: Job, lanes: tuple[Lane, ...]) -> None:
        sent = False

        async def prepare(screen: Screen) -> bytes | None:
            nonlocal sent
            picture, sent = await self._renderer.picture(screen), True
            self._draw_queue.leave(queue)
            return picture

        try:
            again = await job.run(prepare)
            self._failures.pop(job, None)
        except Flooded as fault:
            again = True
            self.faults += 1
            log.warning("%s: %s", job.name, fault)
            self._budgets.hold(lanes[0], max(fault.seconds, 0.05))
        except Exception as fault:
            again = False
            self._back_off(job, fault)
        finally:
            self._draw_queue.leave(queue)
            for lane in lanes:
                self._budgets.end(lane, sent=sent)
            queue.running = None
        if again:
            self.submit(job)
        self._advance(queue)

    def _back_off(self, job: Job, fault: Exception) -> None:
        """Only this job waits: a message that can never be sent must not hold up its whole chat."""

        def retry() -> None:
            del self._backing_off[job]
            self.submit(job)

        self.faults += 1
        failures = self._failures.pop(job, 0) + 1
        if isinstance(fault, Hiccup | StoreUnavailable):
            log.warning("%s: %s (try %d)", job.name, fault, failures)
        else:
            log.error("%s: failed (try %d)", job.name, failures, exc_info=fault)
        if queue := self._homes.pop(job, None):  # marked stale again while it ran
            del queue.jobs[job]
        if failures < _TRIES:
            self._failures[job] = failures
            self._backing_off[job] = self._clock.call_later(
                min(2 ** (failures - 1), _LONGEST_BACK_OFF), retry
            )
