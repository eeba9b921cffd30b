"""`tute run` itself, as a process that can be stopped, killed and started again."""

import asyncio
import contextlib
import os
import sys
import time
from pathlib import Path

import psutil

from tests.rigs.forking import ForkedProcess

ROOT = Path(__file__).parents[2]
_NOT_INHERITED = ("TUTE_", "DISCORD_", "TELEGRAM_", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")


class BotProcess:
    """It knows only the tokens and addresses of the `venues` given. Leaving its `async with` kills it."""

    def __init__(self, folder, venues, *, module=("adapters.cli", "run"), code=ROOT, **settings):
        self.folder, self.database, self._log = folder, folder / "tute.db", folder / "log"
        self._venues, self._module = venues, module
        self._environment = {k: v for k, v in os.environ.items() if not k.upper().startswith(_NOT_INHERITED)}
        self._environment |= {"PYTHONPATH": str(code), "TUTE_RATE_LIMITS": "off"} | settings
        for venue in venues:
            self._environment |= venue.environment
        self._process = None
        self._log.touch()
        self._logins = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def start(self, *, forked=False, **settings):
        self._environment |= settings
        self._logins = [venue.logins for venue in self._venues]
        if forked:
            self._process = await ForkedProcess.start(self.folder, self._environment, self._log)
            return
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", *self._module),
                cwd=self.folder,
                env=self._environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def ready(self):
        """Until it has logged in everywhere."""
        before = list(zip(self._venues, self._logins, strict=True))
        await self.until(lambda: all(venue.logins > logins and venue.connected for venue, logins in before))

    async def until(self, condition, seconds=120):
        """Returns the condition's first true value. Gives up at once if the process ends."""
        give_up = time.monotonic() + seconds
        while not (value := condition()):
            if self._process.returncode is not None:
                raise RuntimeError(
                    f"the bot ended with status {self._process.returncode}:\n{self.log[-3000:]}"
                )
            if time.monotonic() > give_up:
                raise TimeoutError(f"waited {seconds} s for {condition}:\n{self.log[-3000:]}")
            await asyncio.sleep(0.03)
        return value

    async def kill(self):
        if self._process is not None:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()
            await self._process.wait()

    async def stop(self, seconds=5):
        """SIGTERM. Returns the exit status."""
        self._process.terminate()
        return await asyncio.wait_for(self._process.wait(), seconds)

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def errors(self):
        return [line for line in self.log.splitlines() if " ERROR " in line or line.startswith("Traceback")]

    def family(self):
        """The process, then its workers."""
        own = psutil.Process(self._process.pid)
        return [own, *own.children()]
