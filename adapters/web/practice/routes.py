"""The JSON routes of the start page. docs/practice.md lists them."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from aiohttp import web

from adapters.web import wire, wording
from adapters.web.practice.actions import OFFERED, Actions
from adapters.web.practice.form import Field, form
from adapters.web.practice.memory import Kept, PageMemory
from adapters.web.practice.player import PracticePlayer
from bot.club import Club
from bot.language.words import LANGUAGES, Words
from bot.model.options import Value
from bot.model.people import Caller
from bot.ui.reply import HandReply, Reply


@dataclass(frozen=True, slots=True)
class MenuData:
    language: str
    languages: dict[str, str]
    labels: dict[str, str]
    form: tuple[Field, ...]
    kept: Kept
    live: list[str]  # the kinds of table that are in play


class PracticeRoutes:
    def __init__(self, club: Club, memory: PageMemory) -> None:
        self._club, self._memory, self._actions = club, memory, Actions(club)

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/api/menu", self._menu),
            web.post("/api/keep", self._keep),
            web.post("/api/command", self._command),
            web.post("/api/press", self._press),
        ]

    async def admit(self, request: web.Request, hello: wire.Hello) -> PracticePlayer:
        return PracticePlayer(self._memory, self._words(request, None))

    async def _menu(self, request: web.Request) -> web.Response:
        w, kinds = self._words(request, request.query.get("language")), await self._actions.tables_in_play()
        menu = MenuData(w.language, LANGUAGES, _labels(w), form(w), self._memory.kept, list(kinds))
        response = web.json_response(asdict(menu))
        response.enable_compression()
        return response

    async def _keep(self, request: web.Request) -> web.Response:
        body = await _body(request)
        given = {"player": _field(body, "player", str), "language": _field(body, "language", str)}
        given["options"] = _options(body)
        await self._memory.keep(**{key: value for key, value in given.items() if key in body})
        return web.json_response(asdict(self._memory.kept))

    async def _command(self, request: web.Request) -> web.Response:
        body = await _body(request)
        name = _field(body, "name", str)
        if name not in OFFERED:
            raise web.HTTPBadRequest(text=f"name: must be one of {', '.join(sorted(OFFERED))}")
        reply = await self._actions.command(self._caller(request, body), name, _options(body))
        return await self._answer(reply)

    async def _press(self, request: web.Request) -> web.Response:
        body = await _body(request)
        reply = await self._actions.press(
            self._caller(request, body), _field(body, "id", str), _options(body)
        )
        return await self._answer(reply)

    async def _answer(self, reply: Reply) -> web.Response:
        if isinstance(reply, HandReply):
            await self._memory.keep_table(reply.table)
        return web.json_response(await wire.reply_message(self._club, reply))

    def _words(self, request: web.Request, chosen: str | None) -> Words:
        kept, owners = self._memory.kept.language, self._club.config.language
        return self._club.languages.first_of(chosen, kept, *wording.browser_languages(request), owners)

    def _caller(self, request: web.Request, body: dict[str, Any]) -> Caller:
        w = self._words(request, _field(body, "language", str))
        return PracticePlayer(self._memory, w, _field(body, "player", str)).caller()


def _labels(w: Words) -> dict[str, str]:
    return {
        "title": w("Tute: practice table"),
        "welcome": w("Spain's classic card game and its family, against the computer."),
        "rules": w("Rules"),
        "profile": w("Profile"),
        "language": w("Language"),
        "newcomer": w("New to these cards?"),
        "lesson": w("Learn by playing one short, guided hand"),
        "learn": w("Learn to play"),
        "today": w("Today's deal"),
        "ladder": w("The ladder"),
        "chips": w("Daily chips"),
        "top": w("Leaderboard"),
        "waiting": w("In play"),
        "name": w("Your name"),
        "unnamed": w("Guest"),
        "more": w("House rules and more"),
        "deal": w("Deal the cards"),
        "back": w("Back to the table"),
    }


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
    """Read a field of this type, which is empty when it is left out."""
    value = body.get(key, kind())
    if not isinstance(value, kind):
        raise web.HTTPBadRequest(text=f"{key}: must be {'text' if kind is str else 'an object'}")
    return value


def _options(body: dict[str, Any]) -> dict[str, Value]:
    options: dict[str, Value] = _field(body, "options", dict)
    if not all(isinstance(value, str | int) for value in options.values()):
        raise web.HTTPBadRequest(text="options: each must be text, a whole number, true or false")
    return options
