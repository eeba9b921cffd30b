"""Draws pictures off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.screen import Screen
from render.painter import Painter

log = logging.getLogger(__name__)


class Studio:
    def __init__(self, painter: Painter) -> None:
        self._painter = painter
        # Two, so that the player in turn never queues behind another picture. More only cost memory.
        self._threads = ThreadPoolExecutor(2, thread_name_prefix="pictures")
        self.drawing = 0  # pictures being drawn, or waiting to be

    async def picture(self, screen: Screen) -> bytes | None:
        """None too if drawing fails: the screen is then shown in words, and play goes on."""
        if screen.scene is None:
            return None
        self.drawing += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, self._painter.paint, screen.scene
            )
        except Exception:
            log.exception("could not draw a %s", type(screen.scene).__name__)
            return None
        finally:
            self.drawing -= 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
