"""Accepts the pages' WebSockets, holds them to their limits, and tells them when their tables change."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from aiohttp import WSMsgType, web
from pydantic import TypeAdapter, ValidationError

from adapters.web import wire, wording
from adapters.web.page_socket import PageSocket
from adapters.web.tab import Tab
from adapters.web.visitors import PageVisitor
from bot.club import Club, StoreUnavailable
from bot.model.people import PersonId
from bot.model.views import Outline

log = logging.getLogger(__name__)

MAX_MESSAGE_BYTES = 4096
MESSAGES_A_SECOND = 20
TABS_A_PERSON = 4  # past this, their oldest is closed
MOST_STRANGERS = 500  # connections that have yet to sign in; past this, the oldest is dropped
HELLO_SECONDS = 5
# A page pings every 3 s, but a browser wakes a hidden one only once a minute.
SILENT_SECONDS, SILENT_SECONDS_HIDDEN = 10, 90

Admit = Callable[[web.Request, wire.Hello], Awaitable[PageVisitor | None]]
_Message = TypeVar("_Message")


class _Dropped(Exception):
    """The connection has ended, or has broken a limit."""


class Sockets:
    def __init__(self, club: Club, release: str, admit: Admit, most: int) -> None:
        """`most` is the number of connections that may be open at once."""
        self._club, self._release, self._admit, self._most = club, release, admit, most
        self._lines: set[PageSocket] = set()
        self._strangers: dict[PageSocket, None] = {}  # oldest first
        self._tabs: dict[PersonId, list[Tab]] = {}
        self._at_table: dict[int, set[Tab]] = {}
        club.live.on_change = self._table_changed

    async def handle(self, request: web.Request) -> web.StreamResponse:
        if len(self._lines) >= self._most:
            raise web.HTTPServiceUnavailable(text=f"The live table is full: {self._most} pages are open.")
        # Compression would cost each connection 300 KB, to save 2 KB a move.
        socket = web.WebSocketResponse(
            max_msg_size=MAX_MESSAGE_BYTES, compress=False, timeout=1, autoping=False
        )
        line = PageSocket(request, socket)
        self._lines.add(line)
        try:
            await socket.prepare(request)
            hello = await self._hello(socket, line)
            if hello.get("release", self._release) != self._release:
                await line.send({"reload": True})
            elif tab := await self._sign_in(request, hello, line):
                await self._serve(socket, tab, hello)
        except (_Dropped, ConnectionError):
            line.cut()
        except StoreUnavailable as fault:
            log.warning("a page must reconnect: the database is unavailable (%s)", fault)
        finally:
            self._lines.discard(line)
            self._strangers.pop(line, None)
        return socket

    def close(self) -> None:
        for line in self._lines:
            line.cut()

    async def _hello(self, socket: web.WebSocketResponse, line: PageSocket) -> wire.Hello:
        self._strangers[line] = None
        if len(self._strangers) > MOST_STRANGERS:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.cut()
        if (hello := await _next_message(socket, wire.HELLO, HELLO_SECONDS)) is None:
            raise _Dropped
        self._strangers.pop(line, None)
        return hello

    async def _sign_in(self, request: web.Request, hello: wire.Hello, line: PageSocket) -> Tab | None:
        visitor = await self._admit(request, hello)
        locale = visitor.person.locale if visitor else None
        w = self._club.languages.first_of(locale, *wording.browser_languages(request))
        if visitor is None:
            await line.dismiss(w("This link is used or too old. Tap Live table in your chat for a new one."))
            return None
        tab = Tab(self._club, visitor, line, w, self._tab_turned)
        theirs = self._tabs.setdefault(visitor.person.id, [])
        theirs.append(tab)
        if len(theirs) > TABS_A_PERSON:
            oldest = theirs[0]
            self._forget(oldest)
            farewell = w("The table is open in too many tabs. Reload to play in this one.")
            self._club.tasks.spawn(oldest.line.dismiss(farewell), "closing a page")
        return tab

    async def _serve(self, socket: web.WebSocketResponse, tab: Tab, hello: wire.Hello) -> None:
        try:
            await tab.open(hello)
            await self._listen(socket, tab)
        finally:
            self._forget(tab)

    async def _listen(self, socket: web.WebSocketResponse, tab: Tab) -> None:
        second, count = 0, 0
        while not socket.closed:
            patience = SILENT_SECONDS if tab.visible else SILENT_SECONDS_HIDDEN
            message = await _next_message(socket, wire.FROM_PAGE, patience)
            now = int(time.monotonic())
            second, count = now, count + 1 if now == second else 1
            if count > MESSAGES_A_SECOND and self._club.config.rate_limits:
                raise _Dropped
            if message:
                await tab.receive(message)

    def _forget(self, tab: Tab) -> None:
        person = tab.visitor.person.id
        tab.close()
        if others := [other for other in self._tabs.pop(person, ()) if other is not tab]:
            self._tabs[person] = others

    def _tab_turned(self, tab: Tab, before: int) -> None:
        if before:
            self._at_table[before].discard(tab)
            if not self._at_table[before]:
                del self._at_table[before]
        if tab.table:
            self._at_table.setdefault(tab.table, set()).add(tab)
        person = tab.visitor.person.id
        for table in {before, tab.table} - {0}:
            watching = any(each.visible and each.table == table for each in self._tabs.get(person, ()))
            self._club.live.set_watching(table, person, watching)

    def _table_changed(self, outline: Outline) -> None:
        seated = (tab for person in outline.seated for tab in self._tabs.get(person, ()))
        tabs = {*seated, *self._at_table.get(outline.id, ())}
        for tab in sorted(tabs, key=lambda tab: tab.visitor.person.id != outline.awaited):
            tab.table_changed(outline)


async def _next_message(
    socket: web.WebSocketResponse, kind: TypeAdapter[_Message], seconds: int
) -> _Message | None:
    """Read and check one message. None stands for a proxy's own ping or pong."""
    try:
        async with asyncio.timeout(seconds):
            message = await socket.receive()
            if message.type is WSMsgType.PING:
                await socket.pong(message.data)
        if message.type in (WSMsgType.PING, WSMsgType.PONG):
            return None
        if message.type is WSMsgType.TEXT:
            return kind.validate_json(message.data, strict=True)
    except (TimeoutError, ValidationError):
        pass
    raise _Dropped
