"""A clock that moves only when a test says so."""

import asyncio
import heapq
import itertools

START = 1_767_225_600.0  # 2026-01-01, where simcord's own clock starts


class _Timer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class FakeClock:
    def __init__(self, now=START):
        self._now = now
        self._error = 0.0  # of the wall clock
        self._frozen = 0.0
        self._timers = []
        self._order = itertools.count()
        self.sleepers = set()  # tasks inside sleep(): settling must not wait for them

    def now(self):
        return self._now + self._error

    def monotonic(self):
        return self._now

    def play_time(self):
        return self._now - self._frozen

    def freeze(self, seconds):
        """The process stands still while every clock runs on."""
        self._now += seconds
        self._frozen += seconds

    def true_time(self):
        """What the platforms' own clocks say."""
        return self._now

    def step_wall_clock(self, seconds):
        """The host's clock is set forwards or back. Timers don't notice."""
        self._error += seconds

    def call_later(self, seconds, callback):
        timer = _Timer(callback)
        heapq.heappush(self._timers, (self._now + max(seconds, 0), next(self._order), timer))
        return timer

    async def sleep(self, seconds):
        task, woken = asyncio.current_task(), asyncio.Event()

        def wake():
            self.sleepers.discard(task)
            woken.set()

        timer = self.call_later(seconds, wake)
        self.sleepers.add(task)
        try:
            await woken.wait()
        finally:
            timer.cancel()
            self.sleepers.discard(task)

    async def advance(self, seconds, quiet):
        """Run each timer at its own time, awaiting `quiet()` around each. With 0, this only settles."""
        end = self._now + seconds
        await quiet()
        while self._timers and self._timers[0][0] <= end:
            due, _, timer = heapq.heappop(self._timers)
            if timer.callback:
                self._now = max(self._now, due)
                timer.callback()
                await quiet()
        self._now = end

    def jump(self, seconds):
        """Time passes while nothing runs, as when the bot is down."""
        self._now += seconds

    async def drain(self, tasks):
        """Wait until each of these tasks (a live set) has ended or is asleep on this clock."""
        await asyncio.sleep(0)
        while busy := {task for task in tasks if not task.done()} - self.sleepers:
            await asyncio.wait(busy, timeout=0.01)
            await asyncio.sleep(0)
