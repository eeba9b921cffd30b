"""`tute run` in a process forked from one that has imported the libraries and rasterised the deck.

Those two are nine tenths of a start. All else is the real command, except that it draws in a thread.
"""

import asyncio
import multiprocessing
import os
import sys

_context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
if sys.platform != "win32":
    _context.set_forkserver_preload([__name__, "tests.rigs.preloaded"])


class ForkedProcess:
    """As much of `asyncio.subprocess.Process` as `BotProcess` uses."""

    def __init__(self, process):
        self._process, self.pid = process, process.pid
        self.kill, self.terminate = process.kill, process.terminate

    @classmethod
    async def start(cls, folder, environment, log):
        process = _context.Process(target=_live, args=(folder, environment, log))
        await asyncio.to_thread(process.start)
        return cls(process)

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        return self.returncode


def _live(folder, environment, log):
    from tests.rigs import preloaded

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("ab") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    preloaded.run()
