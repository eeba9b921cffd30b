"""The Bot API over HTTP: forms in, JSON out, long polls, and faults on demand."""

import asyncio
import importlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import formatdate
from urllib.parse import parse_qsl

from aiohttp import web

from tests.rigs.telegram.methods import Methods, Violation
from tests.rigs.telegram.people import TelegramActor
from tests.rigs.telegram.world import TOKEN, ApiError, Switches, World

_PLAIN = {"text", "caption", "parse_mode", "callback_query_id", "url", "language_code", "photo"}
_PART_NAME = re.compile(rb'; name="([^"]*)"(; filename)?')
_SHOWING = ("send", "edit")


@dataclass(slots=True)
class Call:
    method: str
    at: float
    parameters: dict = field(repr=False)
    status: int = 200
    uploaded: int = 0  # bytes

    @property
    def chat(self):
        return self.parameters.get("chat_id")

    @property
    def reader(self):
        """The one user who sees what this call shows; None if it is public."""
        named = self.parameters.get("ephemeral_message_parameters", self.parameters).get("receiver_user_id")
        return named or (self.chat if self.chat and self.chat > 0 else None)

    @property
    def shows(self):
        return self.method.startswith(_SHOWING)


@dataclass
class _Fault:
    how: object
    when: Callable[[Call], bool]
    times: float


class BotApi:
    def __init__(self, clock, switches=None):
        self.clock, self.switches = clock, switches or Switches()
        self.world = World(clock, self.switches)
        self.methods = Methods(self.world)
        self.token, self.url = TOKEN, None
        self.calls, self.violations = [], []
        self.observers = []  # each is called with every `Call` but polls, once it has taken effect
        self.settle = None  # awaited after each thing that a person does, when the bot is in this process
        self.waiting = None  # the long poll that has nothing to deliver
        self.delayed = []  # when each request that harshness is holding up goes on, by `clock.monotonic`
        self._last_poll = None, 0  # its offset, and when it came
        self._faults, self._activity = [], asyncio.Event()
        # aiogram is slow to import and large, so a run that checks no schema goes without it.
        self._schema = self.switches.schema and importlib.import_module("tests.rigs.telegram.schema")

    async def __aenter__(self):
        self._runner = web.ServerRunner(
            web.Server(self._handle, handler_cancellation=True, access_log=None), shutdown_timeout=0.05
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=512).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, kind, *_):
        await self._runner.cleanup()
        assert kind or not self.violations, self.violations

    def person(self, name, chat, *, topic=None, language="en", moderator=False):
        user = self.world.user(name, language)
        if moderator:
            chat.admins.add(user["id"])
        return TelegramActor(self, user, chat, topic)

    def fail(self, how, when=lambda call: call.shows, *, times=1):
        """Spoil the next calls that `when` picks.

        `how` is an `ApiError`, an HTTP status to answer as a proxy would, "dropped" (the connection, before
        the call takes effect), "unanswered" (dropped after it has) or "silent" (done, and never answered).
        """
        self._faults.append(_Fault(how, when, times))
        self.world.news.set()

    def flood(self, chat, seconds):
        error = ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)
        self.fail(error, lambda call: call.shows and call.chat == chat.id)

    def heal(self):
        self._faults.clear()

    @property
    def idle(self):
        """The bot has taken every update, and is waiting for more."""
        return self.waiting is not None and not self.world.updates and not self.world.news.is_set()

    async def until(self, found, seconds=10):
        """Wait, in real time, for `found()` to give something."""
        async with asyncio.timeout(seconds):
            while not (result := found()):
                await self._activity.wait()
        return result

    def _stir(self):
        self._activity.set()
        self._activity = asyncio.Event()

    async def _handle(self, request):
        token, _, method = request.path.removeprefix("/bot").partition("/")
        parameters, files = await _read(request)
        call = Call(method, self.world.true_time(), parameters, uploaded=sum(map(len, files.values())))
        there = back = self.switches.one_way
        if self.switches.harsh:
            there, back = self.world.harshness.delays(call)
        await self._delay(there)
        response = await self._answer(request, token, call, files)
        response.headers["Date"] = formatdate(self.world.now(), usegmt=True)
        await self._delay(back)
        return response

    async def _delay(self, seconds):
        if seconds:
            self.delayed.append(due := self.clock.monotonic() + seconds)
            self._stir()
            woken = asyncio.Event()

            def go_on():
                if not woken.is_set():
                    self.delayed.remove(due)
                    woken.set()

            timer = self.clock.call_later(seconds, go_on)
            try:
                await woken.wait()
            finally:
                timer.cancel()
                go_on()
                self._stir()

    def _result(self, result):
        return _json(200, ok=True, result=self.world.harshness.odd(result) if self.switches.harsh else result)

    async def _answer(self, request, token, call, files):
        method = call.method
        try:
            if token != self.token:
                raise ApiError(401, "Unauthorized")
            self._check(call, files)
            how = self._fault_for(call)
            if how is None and method == "getUpdates":
                return self._result(await self._poll(call))
            if isinstance(how, ApiError):
                raise how
            if isinstance(how, int):
                call.status = how
                return web.Response(status=how, text="<html>Bad Gateway</html>")
            if how != "dropped":
                result = await self._perform(call, files)
            if how is None:
                return self._result(result)
            call.status = 0
            if how == "silent":
                await asyncio.Event().wait()
            request.transport.abort()
            return web.Response()
        except ApiError as error:
            call.status = error.status
            if isinstance(error, Violation):
                self.violations.append(f"{method}: {error.description}")
            extra = {"parameters": error.parameters} if error.parameters else {}
            return _json(
                error.status, ok=False, error_code=error.status, description=error.description, **extra
            )
        finally:
            self._record(call)

    async def _perform(self, call, files):
        while True:
            try:
                return getattr(self.methods, call.method)(call.parameters, files)
            except ApiError as error:
                if not 0 < (wait := error.parameters.get("retry_after", 0)) <= self.switches.sleeps_through:
                    raise
            await self._delay(wait)

    def _check(self, call, files):
        if self._schema:
            uploads = {name: f"attach://{name}" for name in files if name in ("photo", "document")}
            if found := self._schema.complaints(call.method, call.parameters | uploads):
                raise Violation("; ".join(found))
        if call.method != "getUpdates" and not hasattr(self.methods, call.method):
            raise Violation("the stand-in lacks this method")

    def _record(self, call):
        if call.method != "getUpdates":
            if self.switches.history:
                self.calls.append(call)
            for observer in self.observers:
                observer(call)
        self._stir()

    def _fault_for(self, call):
        fault = next((fault for fault in self._faults if fault.times > 0 and fault.when(call)), None)
        if fault:
            fault.times -= 1
        return fault and fault.how

    async def _poll(self, call):
        world, p = self.world, call.parameters
        if self.methods.webhook:
            raise ApiError(409, "can't use getUpdates method while webhook is active")
        # A poll that repeats the last one's offset within half a second gets a single update.
        offset, now = p.get("offset", 0), self.clock.monotonic()
        limit = 1 if offset == self._last_poll[0] and now - self._last_poll[1] < 0.5 else 100
        self._last_poll = offset, now
        world.allowed_updates = p.get("allowed_updates", world.allowed_updates)
        while world.updates and world.updates[0][1]["update_id"] < offset:
            world.updates.popleft()
        for stale in [u for u in world.updates if "callback_query" in u[1] and world.now() - u[0] > 150]:
            world.updates.remove(stale)
        world.news.set()  # ends an earlier poll
        world.news = news = asyncio.Event()
        if not world.updates and p.get("timeout"):
            self.waiting = call
            self._stir()
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(p["timeout"]):
                        await news.wait()
            finally:
                self.waiting = None if self.waiting is call else self.waiting
        if world.news is not news:
            raise ApiError(409, "terminated by other getUpdates request")
        return [update for _, update in world.updates][:limit]


def _json(status, **body):
    return web.Response(status=status, body=json.dumps(body).encode(), content_type="application/json")


async def _read(request):
    body, fields, files = await request.content.read(), dict(request.query), {}
    if boundary := request.headers.get("Content-Type", "").partition("boundary=")[2].strip('"').encode():
        for part in body.split(b"--" + boundary)[1:-1]:
            headers, _, content = part.partition(b"\r\n\r\n")
            name, is_file = _PART_NAME.search(headers).groups()
            (files if is_file else fields)[name.decode()] = content[:-2] if is_file else content[:-2].decode()
    else:
        fields.update(parse_qsl(body.decode()))
    return {
        name: value if name in _PLAIN or value[0] == "@" else json.loads(value)
        for name, value in fields.items()
    }, files
