"""Discord's time, which the host's clock may be far from."""

from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime

import aiohttp

from bot.runtime.clock import Clock
from bot.ui.screen import Screen

_TOLERANCE = 3.0  # a Date header is only good to a second, and takes a while to arrive


class ServerClock:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._origin: float | None = None  # Discord's time when the monotonic clock read zero
        self._date = ""

    async def after(self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        if end.response.content_type != "application/json":
            return  # the gateway's answer, or a proxy's
        if (date := end.response.headers.get("Date", "")) != self._date:
            self._date = date
            with suppress(ValueError):
                self.hear(parsedate_to_datetime(date).timestamp() + 0.5)

    def hear(self, time: float) -> None:
        origin = time - self._clock.monotonic()
        if self._origin is None or abs(origin - self._origin) > _TOLERANCE:
            self._origin = origin

    @property
    def ahead(self) -> float:
        """Seconds by which Discord's clock is ahead of the host's."""
        ahead = 0 if self._origin is None else self._origin + self._clock.monotonic() - self._clock.now()
        return ahead if abs(ahead) > _TOLERANCE else 0

    def now(self) -> float:
        return self._clock.now() + self.ahead

    def retimed(self, screen: Screen) -> Screen:
        """Shift the screen's countdowns to Discord's clock, which the reader's phone agrees with."""
        if not (ahead := round(self.ahead)):
            return screen
        text = (
            span if span.until is None else span._replace(until=span.until + ahead) for span in screen.text
        )
        return replace(screen, text=tuple(text))
