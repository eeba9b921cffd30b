"""The page's requests, turned into commands and presses."""

import base64
import contextlib
import json
from dataclasses import asdict
from importlib.resources import files
from typing import Any

from aiohttp import web

from adapters.web import LOCALES, practice
from adapters.web.window import PLACE, PLAYER, PageWindow, as_json
from bot.club import Club
from bot.language.words import LANGUAGES, Words
from bot.model.people import Caller, Person
from bot.store.database import StoreUnavailable
from bot.ui.reply import DocumentReply, HandReply, Notice, PageReply, Rejection, Reply, Toast, remark_of
from bot.ui.screen import Screen

_FILES = {
    "/": ("index.html", "text/html"),
    "/page.css": ("page.css", "text/css"),
    "/page.js": ("page.js", "text/javascript"),
    "/icon.svg": ("icon.svg", "image/svg+xml"),
}
_LAST_TABLE = "web.last_table"
_POLL_SECONDS = 25


class Routes:
    def __init__(self, club: Club, window: PageWindow) -> None:
        club.languages.include(LOCALES)
        self._club, self._window = club, window
        self._files = {
            path: (files(__package__) / "page" / n).read_bytes() for path, (n, _) in _FILES.items()
        }
        self._table: int | None = None

    def all(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._file) for path in _FILES),
            web.get("/api/menu", self._menu),
            web.get("/api/table", self._watch),
            web.post("/api/resume", self._resume),
            web.post("/api/command", self._command),
            web.post("/api/press", self._press),
        ]

    async def _file(self, request: web.Request) -> web.Response:
        path = request.path
        return web.Response(body=self._files[path], content_type=_FILES[path][1], charset="utf-8")

    async def _menu(self, request: web.Request) -> web.Response:
        w = self._words(request, request.query.get("language"))
        return web.json_response(
            {
                "language": w.language,
                "languages": LANGUAGES,
                "labels": practice.labels(w),
                "form": [asdict(field) for field in practice.form(w)],
                "welcome": await self._drawn(practice.welcome(w)),
            }
        )

    async def _watch(self, request: web.Request) -> web.Response:
        window = self._window
        await window.wait_past(request.query.get("seen"), _POLL_SECONDS)
        playing = bool(await self._club.live_tables(PLACE.platform, PLACE.community))
        return web.json_response({"version": window.version, "playing": playing, "screen": window.screen})

    async def _resume(self, request: web.Request) -> web.Response:
        caller = self._caller(request, await _body(request))
        live = await self._club.live_tables(PLACE.platform, PLACE.community)
        last = live[0].id if live else int(await self._club.db.note(_LAST_TABLE) or 0)
        seated = await self._club.hand_screen(last, caller.person) is not None
        return await self._deliver(caller, HandReply(last) if seated else Toast())

    async def _command(self, request: web.Request) -> web.Response:
        body = await _body(request)
        name, options = _field(body, "name", str), _field(body, "options", dict)
        if name not in practice.OFFERED:
            raise web.HTTPBadRequest(text=f"name: must be one of {', '.join(sorted(practice.OFFERED))}")
        if not all(isinstance(value, str | int) for value in options.values()):
            raise web.HTTPBadRequest(text="options: each must be text, a whole number, true or false")
        if name == "solo":
            options = practice.DEFAULTS | options
        caller = self._caller(request, body)
        return await self._deliver(caller, await self._club.command(caller, name, options))

    async def _press(self, request: web.Request) -> web.Response:
        body = await _body(request)
        caller = self._caller(request, body)
        return await self._deliver(caller, await self._club.press(caller, _field(body, "id", str)))

    async def _deliver(self, caller: Caller, reply: Reply) -> web.Response:
        # A button of an older table, in a forgotten tab, must not take the window from the newer one.
        if isinstance(reply, HandReply) and reply.table >= (self._table or 0):
            self._club.open_hand(reply.table, caller.person, self._window)
            if reply.table != self._table:
                self._table = reply.table
                # The note only brings a finished table back after a restart: play can do without it.
                with contextlib.suppress(StoreUnavailable):
                    await self._club.db.set_note(_LAST_TABLE, str(reply.table))
        said, file = remark_of(reply), reply.document if isinstance(reply, DocumentReply) else None
        notice = isinstance(said, Notice) or file is not None
        return web.json_response(
            {
                "notice": said.text if notice else "",
                "refused": isinstance(said, Rejection),
                "toast": "" if notice else said.text,
                "page": await self._drawn(reply.page) if isinstance(reply, PageReply) else None,
                "document": file and {"name": file.name, "content": base64.b64encode(file.content).decode()},
            }
        )

    async def _drawn(self, screen: Screen) -> dict[str, Any]:
        return as_json(screen, await self._club.picture(screen))

    def _words(self, request: web.Request, chosen: str | None) -> Words:
        accepted = (language.strip() for language in request.headers.get("Accept-Language", "").split(","))
        return self._club.languages.first_of(chosen, *accepted, self._club.config.language)

    def _caller(self, request: web.Request, body: dict[str, Any]) -> Caller:
        w = self._words(request, _field(body, "language", str))
        name = _field(body, "player", str).strip()
        return Caller(Person(PLAYER, name or practice.unnamed(w), w.language), PLACE)


async def _body(request: web.Request) -> dict[str, Any]:
    try:
        body = json.loads(await request.read())
        # Half a surrogate pair is valid JSON, but no text that can be stored.
        json.dumps(body, ensure_ascii=False).encode()
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise web.HTTPBadRequest(text="The body must be a JSON object.")
    return body


def _field(body: dict[str, Any], key: str, kind: type) -> Any:
    """Empty when it is left out."""
    value = body.get(key, kind())
    if not isinstance(value, kind):
        raise web.HTTPBadRequest(text=f"{key}: must be {'text' if kind is str else 'an object'}")
    return value
