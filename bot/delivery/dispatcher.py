"""Decides what is sent next: on each lane the most urgent job, when the budget and the processor allow."""

import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from bot.delivery.budgets import Budgets
from bot.delivery.draw_queue import DrawQueue
from bot.delivery.priority import Priority
from bot.delivery.renderer import Renderer
from bot.delivery.shared_line import SharedLine
from bot.delivery.surface import Flooded, Lane
from bot.runtime.backoff import backoff
from bot.runtime.clock import Clock, Timer
from bot.runtime.errors import TransientError
from bot.runtime.tasks import Tasks
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

_DRAW_LINES = sum(priority.draw_order is not None for priority in Priority)
_LONGEST_BACK_OFF = 60
_TRIES = 70  # over an hour's worth; after that a message waits for its table's next change

# Draws a screen's picture, and counts a call against the lane. The job must then make that one call.
Prepare = Callable[[Screen], Awaitable[bytes | None]]


class Job(Protocol):
    """Brings one message up to date. It looks up what to show only when it runs."""

    name: str  # for the log: the table or bulletin, and the chat

    def priority(self) -> Priority: ...

    def lanes(self) -> tuple[Lane, ...]:
        """The lanes that the job spends: its own, then its platform's if it counts there too."""

    async def run(self, prepare: Prepare) -> bool:
        """Make at most one counted call. Return True if there is more to do."""


@dataclass(slots=True, eq=False)
class _LaneQueue:
    key: str
    jobs: dict[Job, float] = field(default_factory=dict)  # and when each is due in the shared line
    running: Job | None = None
    timer: Timer | None = None
    line: "SharedLine[_LaneQueue] | None" = None  # the last one that it waited in


class Dispatcher:
    def __init__(self, budgets: Budgets, renderer: Renderer, clock: Clock, tasks: Tasks) -> None:
        self._budgets, self._renderer, self._clock, self._tasks = budgets, renderer, clock, tasks
        self._queues: dict[str, _LaneQueue] = {}
        self._queue_of: dict[Job, _LaneQueue] = {}
        self._draw_queue = DrawQueue(_DRAW_LINES, self._advance, tasks)
        self._lines: dict[Lane, SharedLine[_LaneQueue]] = {}
        self._failures: dict[Job, int] = {}
        self._backing_off: dict[Job, Timer] = {}
        self.faults = 0

    def submit(self, *jobs: Job) -> None:
        jobs = tuple(job for job in jobs if job not in self._backing_off)
        for job in jobs:
            if job not in self._queue_of:
                key = job.lanes()[0].key
                self._queue_of[job] = self._queues.get(key) or self._queues.setdefault(key, _LaneQueue(key))
                self._queue_of[job].jobs[job] = math.inf
        for queue in dict.fromkeys(self._queue_of[job] for job in jobs):
            self._advance(queue)

    def is_pending(self, job: Job) -> bool:
        """Whether the job is queued or running."""
        queue = self._queues.get(job.lanes()[0].key)
        return queue is not None and (queue.running is job or job in queue.jobs)

    def budget_wait(self, job: Job) -> float:
        """Seconds until a queued job's own lane may send.

        The platform's budget is left out, since slowing one table would free none of it.
        """
        return self._budgets.wait(job.lanes()[0], Priority.TURN) if job in self._queue_of else 0

    def close(self) -> None:
        for timer in self._backing_off.values():
            timer.cancel()
        for line in self._lines.values():
            line.close()
        for queue in self._queues.values():
            queue.jobs.clear()
            if queue.timer:
                queue.timer.cancel()

    def _advance(self, queue: _LaneQueue, *, called: bool = False) -> None:
        """Start the lane's next job, or wait for what it needs. `called`: its `SharedLine` has room."""
        if queue.running:
            return
        if queue.line:
            queue.line.leave(queue)
        if queue.timer:
            queue.timer.cancel()
            queue.timer = None
        if not queue.jobs:
            self._draw_queue.cancel(queue)
            if self._queues.get(queue.key) is queue:
                del self._queues[queue.key]
            return
        priorities = {job: job.priority() for job in queue.jobs}
        job, priority = self._next_job(priorities)
        own, *shared = job.lanes()
        draw_orders = [
            waiting.draw_order for waiting in priorities.values() if waiting.draw_order is not None
        ]
        if wait := self._budgets.wait(own, priority):
            queue.timer = self._clock.call_later(wait, lambda: self._advance(queue))
            return
        if shared and (called or self._line(*shared).must_wait(priority)):
            job, priority = self._first_due(queue, priorities | {job: priority})
            if not called:
                queue.line = self._line(*shared)
                queue.line.join(queue, queue.jobs[job], priority)
                return
        elif len(draw_orders) == len(priorities) and not self._draw_queue.acquire(queue, min(draw_orders)):
            return
        del queue.jobs[job], self._queue_of[job]
        queue.running, lanes = job, job.lanes()
        for lane in lanes:
            self._budgets.begin(lane)
        self._tasks.spawn(self._run(queue, job, lanes), job.name)

    def _line(self, lane: Lane) -> SharedLine[_LaneQueue]:
        if lane not in self._lines:
            self._lines[lane] = SharedLine(
                lane, self._budgets, self._clock, partial(self._advance, called=True)
            )
        return self._lines[lane]

    def _first_due(self, queue: _LaneQueue, priorities: dict[Job, Priority]) -> tuple[Job, Priority]:
        """The job that is due first in the shared line, of those that their own lane would let go."""
        now = self._clock.monotonic()
        for job, priority in priorities.items():
            queue.jobs[job] = min(queue.jobs[job], now + priority.gives_way)
        waits = {job: self._budgets.wait(job.lanes()[0], priority) for job, priority in priorities.items()}
        first = min(priorities, key=lambda job: (waits[job], queue.jobs[job], priorities[job]))
        return first, priorities[first]

    def _next_job(self, priorities: dict[Job, Priority]) -> tuple[Job, Priority]:
        """The most urgent job of those that can go soonest. A lane's shares each have their own budget."""
        if len(priorities) == 1:
            return next(iter(priorities.items()))
        own = {job: job.lanes()[0] for job in priorities}
        first = min(
            priorities, key=lambda job: (self._budgets.wait(own[job], priorities[job]), priorities[job])
        )
        if priorities[first] is Priority.TURN and self._budgets.wait(own[first], Priority.REST):
            # With no budget to spare, quick players would keep an overdue screen waiting for ever.
            overdue = (
                job for job in priorities if priorities[job] is Priority.OVERDUE and own[job] == own[first]
            )
            return next(overdue, first), Priority.TURN
        return first, priorities[first]

    async def _run(self, queue: _LaneQueue, job: Job, lanes: tuple[Lane, ...]) -> None:
        sent = False

        async def prepare(screen: Screen) -> bytes | None:
            nonlocal sent
            picture, sent = await self._renderer.picture(screen), True
            self._draw_queue.release(queue)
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
            self._draw_queue.release(queue)
            for lane in lanes:
                self._budgets.end(lane, sent=sent)
            queue.running = None
        if again:
            self.submit(job)
        self._advance(queue)

    def _back_off(self, job: Job, fault: Exception) -> None:
        """Retry the job later. Its lane goes on, so that one bad message can't hold up a whole chat."""

        def retry() -> None:
            del self._backing_off[job]
            self.submit(job)

        self.faults += 1
        failures = self._failures.pop(job, 0) + 1
        if isinstance(fault, TransientError):
            log.warning("%s: %s (try %d)", job.name, fault, failures)
        else:
            log.error("%s: failed (try %d)", job.name, failures, exc_info=fault)
        if queue := self._queue_of.pop(job, None):  # marked stale again while it ran
            del queue.jobs[job]
        if failures < _TRIES:
            self._failures[job] = failures
            self._backing_off[job] = self._clock.call_later(
                backoff(failures, longest=_LONGEST_BACK_OFF), retry
            )
