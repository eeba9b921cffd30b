"""Knowing that the bot can do no more until the fake clock moves, while its requests are on their way."""

import asyncio
import gc
import inspect

# Under these, a task waits for a thread or a process, which needs no clock.
_REAL_WORK = (
    "bot/store/connection",
    "bot/store/writer",
    "asyncio/threads.py",
    "bot/runtime/thinking",
    "bot/runtime/workers",
    "renderer.py",
)


async def settle(tasks, clock):
    """Until each of these (a live collection) has ended, sleeps on the clock, or waits for one that does."""
    calm = 0
    while calm < 2:  # one that waits for another learns of its end a turn later
        await asyncio.sleep(0)
        busy = {task for task in tasks if not task.done() and not _waits(task, clock)}
        calm = 0 if busy else calm + 1
        if busy:
            await asyncio.wait(busy, timeout=0.002)


def _waits(task, clock):
    awaited = task._fut_waiter
    if awaited is None or awaited.done():
        return False
    if task in clock.sleepers:
        return True
    return not any(map(_is_real_work, _calls(task.get_coro())))


def _is_real_work(code):
    file = code.co_filename.replace("\\", "/")
    return code is asyncio.sleep.__code__ or any(part in file for part in _REAL_WORK)


def _calls(step):
    """The code of each coroutine that is under way, outermost first."""
    while step is not None:
        if inspect.iscoroutine(step):
            yield step.cr_code
            step = step.cr_await
        elif inspect.isasyncgen(step):
            yield step.ag_code
            step = step.ag_await
        else:  # a wrapper, which shows what it wraps only to the collector
            inner = (o for o in gc.get_referents(step) if inspect.iscoroutine(o) or inspect.isasyncgen(o))
            step = next(inner, None)
