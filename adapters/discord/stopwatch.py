"""Times each request for the canary's report, and names it without a token or an id."""

import asyncio
import time
from contextlib import suppress
from types import SimpleNamespace

import aiohttp
import yarl

from adapters.errors import CanaryStep

EDIT_TABLE, EDIT_HAND = "edit the table", "edit the private hand"
_POST, _DELETE = "post in the channel", "delete from the channel"
_ROUTES = {
    ("GET", "users"): "log in",
    ("GET", "oauth2"): "read the application",
    ("GET", "bot"): "ask for the day's logins",
    ("GET", "channels"): "find the channel",
    ("POST", "channels"): _POST,
    ("PATCH", "channels"): EDIT_TABLE,
    ("DELETE", "channels"): _DELETE,
    ("POST", "interactions"): "acknowledge a tap",
    ("POST", "webhooks"): "send a private message",
    ("PATCH", "webhooks"): EDIT_HAND,
    ("DELETE", "webhooks"): "delete a private message",
}


class Stopwatch:
    now = staticmethod(time.perf_counter)

    def __init__(self, trace: aiohttp.TraceConfig) -> None:
        self.steps: list[CanaryStep] = []
        self.posted: set[int] = set()  # the public messages that have been posted and not deleted
        self._worked: dict[str, asyncio.Event] = {route: asyncio.Event() for route in _ROUTES.values()}
        # First, since the other hooks may raise.
        trace.on_request_start.insert(0, self._start)
        trace.on_request_end.insert(0, self._end)
        trace.on_request_exception.append(self._failed)

    async def next(self, *routes: str) -> None:
        """Wait until each of these routes has worked once more."""
        for route in routes:
            self._worked[route].clear()
        for route in routes:
            await self._worked[route].wait()

    async def _start(self, _session: object, request: SimpleNamespace, _: object) -> None:
        request.began, request.noted = self.now(), False

    async def _end(
        self, _session: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        response, route, body = end.response, _route(end.method, end.url), {}
        if response.content_type == "application/json" and (route == _POST or not response.ok):
            with suppress(aiohttp.ClientError, ValueError):
                body = await response.json()
        if response.ok and route in self._worked:
            self._worked[route].set()
            if route == _POST and "id" in body:
                self.posted.add(int(body["id"]))
            elif route == _DELETE:
                self.posted.discard(int(end.url.name))
        if response.request_info.headers.get("Content-Type", "").startswith("multipart/"):
            route += ", with a picture"
        code = f", code {body['code']}" if body.get("code") else ""
        self._note(request, route, "" if response.ok else f"HTTP {response.status}{code}")

    async def _failed(
        self, _session: object, request: SimpleNamespace, failure: aiohttp.TraceRequestExceptionParams
    ) -> None:
        cut_off = isinstance(failure.exception, asyncio.CancelledError)
        cause = "no answer in time" if cut_off else type(failure.exception).__name__
        self._note(request, _route(failure.method, failure.url), cause)

    def _note(self, request: SimpleNamespace, route: str, cause: str) -> None:
        if not request.noted:
            request.noted = True
            self.steps.append(CanaryStep(route, not cause, self.now() - request.began, cause))


def _route(method: str, url: yarl.URL) -> str:
    return next(
        (_ROUTES[method, part] for part in url.parts if (method, part) in _ROUTES), "open the gateway"
    )
