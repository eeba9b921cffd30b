"""The page's requests, read and answered."""

import base64
import json
from dataclasses import asdict
from importlib.resources import files
from pathlib import PurePath
from typing import Any

from aiohttp import web

from adapters.web import LOCALES, wording
from adapters.web.form import form
from adapters.web.memory import PageMemory
from adapters.web.practice import OFFERED, Practice
from adapters.web.screens import as_json
from adapters.web.window import PLACE, PLAYER, Showing
from bot.club import Club
from bot.language.words import LANGUAGES, Words
from bot.model.options import Value
from bot.model.people import Caller, Person
from bot.ui.reply import DocumentReply, HandReply, Notice, PageReply, Rejection, Reply, remark_of
from bot.ui.screen import Screen

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLL_SECONDS = 25


class Routes:
    def __init__(self, club: Club, memory: PageMemory, showing: Showing) -> None:
        club.languages.include(LOCALES)
        self._club, self._memory, self._showing = club, memory, showing
        self._practice = Practice(club, memory, showing)
        self._files = {
            "/" + file.name.replace("index.html", ""): (file.read_bytes(), kind)
            for file in (files(__package__) / "page").iterdir()
            if (kind := _TYPES.get(PurePath(file.name).suffix))
        }

    def all(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._file) for path in self._files),
            web.get("/api/menu", self._menu),
            web.get("/api/table", self._watch),
            web.post("/api/keep", self._keep),
            web.post("/api/resume", self._resume),
            web.post("/api/command", self._command),
            web.post("/api/press", self._press),
        ]

    async def _file(self, request: web.Request) -> web.Response:
        content, kind = self._files[request.path]
        return web.Response(body=content, content_type=kind, charset="utf-8")

    async def _menu(self, request: web.Request) -> web.Response:
        w = self._words(request, request.query.get("language"))
        return web.json_response(
            {
                "language": w.language,
                "languages": LANGUAGES,
                "labels": wording.labels(w),
                "form": [asdict(field) for field in form(w)],
                "welcome": await self._drawn(wording.welcome(w)),
                "kept": asdict(self._memory.kept),
            }
        )

    async def _watch(self, request: web.Request) -> web.Response:
        showing, seen = self._showing, request.query.get("seen")
        await showing.wait_for(lambda: showing.version != seen, _POLL_SECONDS)
        # Read before the live tables are, so that a result is never said to be in play.
        newest, table = {"version": showing.version, "screen": showing.screen}, showing.table
        live = await self._practice.live_tables()
        kind = next((kind for kind, number in live.items() if number == table), None)
        return web.json_response(newest | {"playing": bool(live), "live": list(live), "kind": kind})

    async def _keep(self, request: web.Request) -> web.Response:
        body = await _body(request)
        given = {"player": _field(body, "player", str), "language": _field(body, "language", str)}
        given["options"] = _options(body)
        await self._memory.keep(**{key: value for key, value in given.items() if key in body})
        return web.json_response(asdict(self._memory.kept))

    async def _resume(self, request: web.Request) -> web.Response:
        return await self._answer(await self._practice.resume(self._caller(request, await _body(request))))

    async def _command(self, request: web.Request) -> web.Response:
        body = await _body(request)
        name = _field(body, "name", str)
        if name not in OFFERED:
            raise web.HTTPBadRequest(text=f"name: must be one of {', '.join(sorted(OFFERED))}")
        return await self._answer(
            await self._practice.command(self._caller(request, body), name, _options(body))
        )

    async def _press(self, request: web.Request) -> web.Response:
        body = await _body(request)
        caller, pressed = self._caller(request, body), _field(body, "id", str)
        return await self._answer(await self._practice.press(caller, pressed, _options(body)))

    async def _answer(self, reply: Reply) -> web.Response:
        said, file = remark_of(reply), reply.document if isinstance(reply, DocumentReply) else None
        notice = isinstance(said, Notice) or file is not None
        return web.json_response(
            {
                "notice": said.text if notice else "",
                "refused": isinstance(said, Rejection),
                "toast": "" if notice else said.text,
                "hand": isinstance(reply, HandReply),
                "page": await self._drawn(reply.page) if isinstance(reply, PageReply) else None,
                "document": file and {"name": file.name, "content": base64.b64encode(file.content).decode()},
            }
        )

    async def _drawn(self, screen: Screen) -> dict[str, Any]:
        return as_json(screen, await self._club.picture(screen))

    def _words(self, request: web.Request, chosen: str | None) -> Words:
        accepted = (language.strip() for language in request.headers.get("Accept-Language", "").split(","))
        kept, owners = self._memory.kept.language, self._club.config.language
        return self._club.languages.first_of(chosen, kept, *accepted, owners)

    def _caller(self, request: web.Request, body: dict[str, Any]) -> Caller:
        w = self._words(request, _field(body, "language", str))
        name = (_field(body, "player", str) or self._memory.kept.player).strip()
        return Caller(Person(PLAYER, name or wording.unnamed(w), w.language), PLACE)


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


def _options(body: dict[str, Any]) -> dict[str, Value]:
    options: dict[str, Value] = _field(body, "options", dict)
    if not all(isinstance(value, str | int) for value in options.values()):
        raise web.HTTPBadRequest(text="options: each must be text, a whole number, true or false")
    return options
