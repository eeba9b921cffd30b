"""`tute doctor --live`: a few moves of a throwaway table, by the bot's real routes, each request timed."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from telegram import Bot, Message
from telegram.error import BadRequest, Conflict, Forbidden, NetworkError, TelegramError
from telegram.request import RequestData

from adapters.closing import to_the_end
from adapters.errors import CanaryStep, PlatformError
from adapters.telegram import LOCALES
from adapters.telegram.api import Api, PrivateMessage, ask
from adapters.telegram.connection import logged_in
from adapters.telegram.hand_routes import HandRoutes
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.outbox import Outbox
from adapters.telegram.reading import Json
from adapters.telegram.transport import Transport
from adapters.telegram.typed_options import command_button
from adapters.telegram.updates import WANTED, Updates
from bot.club import Club
from bot.delivery.surface import Fault
from bot.language.text import text_of
from bot.runtime.clock import Clock
from bot.runtime.tasks import Tasks
from bot.ui.buttons import Verb, verb_in
from bot.ui.screen import Button, Screen, Tone

_DEAL = command_button("solo", {"mode": "habanero", "level": "easy"})
_QUIET = 3.0  # seconds without a request, after which the computer has answered and all is drawn
_SHOWS = {"send": "post", "edit": "edit", "dele": "delete"}
_OTHERS = {"getMe": "log in", "getChat": "find the chat", "answerCallbackQuery": "answer a tap"}


async def play(
    club: Club,
    token: str,
    chat: str,
    *,
    api_url: str | None,
    ephemeral: bool,
    say: Callable[[str], None],
    patience: float = 120,
) -> list[CanaryStep]:
    """`chat` is an id or an @name, perhaps with `/topic`. Raises `PlatformError` if nothing can be tried."""
    club.languages.include(LOCALES)
    steps: list[CanaryStep] = []
    name, _, topic = chat.partition("/")
    async with logged_in(token, api_url, lambda root: _TimedTransport(root, club.clock, steps)) as bot:
        try:
            found = await ask(bot, "getChat", chat_id=name)
        except (BadRequest, Forbidden):
            raise PlatformError(
                "The bot is in no such Telegram chat. Add it there, and check the id."
            ) from None
        trial = _TelegramTrial(club, bot, found["id"], steps, ephemeral=ephemeral)
        try:
            await trial.run(topic if found.get("is_forum") and topic != "1" else "", say, patience)
        finally:
            await to_the_end(trial.clear())
    return steps


class _TimedTransport(Transport):
    def __init__(self, root: str, clock: Clock, steps: list[CanaryStep]) -> None:
        super().__init__(root)
        self._clock, self._steps = clock, steps

    async def do_request(
        self, url: str, method: str, request_data: RequestData | None = None, *more: Any, **named: Any
    ) -> tuple[int, bytes]:
        route = _route(
            url.partition("?")[0].rpartition("/")[2], request_data.parameters if request_data else {}
        )
        began, cause = self._clock.monotonic(), ""
        try:
            status, body = await super().do_request(url, method, request_data, *more, **named)
            cause = _cause(route, status, json.loads(body))
            return status, body
        except NetworkError as error:
            cause = error.message
            raise
        finally:
            if route:
                self._steps.append(CanaryStep(route, not cause, self._clock.monotonic() - began, cause))


def _route(method: str, parameters: Json) -> str:
    if method[:4] not in _SHOWS:
        return _OTHERS.get(method, "")
    if "Ephemeral" in method or "ephemeral_message_parameters" in parameters:
        return f"{_SHOWS[method[:4]]} a hand in the group"
    return f"{_SHOWS[method[:4]]} in {'the private chat' if parameters['chat_id'] > 0 else 'public'}"


def _cause(route: str, status: int, answer: Json) -> str:
    if not answer.get("ok"):
        return f"HTTP {status}, " + re.sub(r"@\w+|\d{5,}", "…", answer.get("description", ""))
    if route == "post a hand in the group" and not answer["result"].get("ephemeral_message_id"):
        return "the card backs came out public"
    return ""


class _TidyApi(Api):
    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.sent: list[Message] = []

    async def send(self, *arguments: Any, **named: Any) -> Message:
        message = await super().send(*arguments, **named)
        self.sent.append(message)
        return message

    async def delete(self, chat: int, message: int) -> None:
        await super().delete(chat, message)
        self.sent = [m for m in self.sent if (m.chat.id, m.message_id) != (chat, message)]


class _TelegramTrial:
    def __init__(self, club: Club, bot: Bot, chat: int, steps: list[CanaryStep], *, ephemeral: bool) -> None:
        self._club, self._clock, self._chat, self._steps = club, club.clock, chat, steps
        self._api, self._tasks = _TidyApi(bot), Tasks()
        routes = HandRoutes(club, PLATFORM, in_groups=ephemeral)
        self._updates = Updates(Outbox(club, self._api, routes, self._tasks))
        self._player = self._offset = 0
        self._seen: set[int] = set()

    async def run(self, topic: str, say: Callable[[str], None], patience: float) -> None:
        try:
            self._seen = {update["update_id"] for update in await self._waiting(0)}
        except Conflict:
            raise PlatformError(
                "A webhook or another program takes this bot's taps. Run `tute doctor`."
            ) from None
        await self._club.attach(self._updates.surface)
        offer = Screen(
            text_of("A test of Tute. Nothing of it is kept."), buttons=((Button("Deal", _DEAL, Tone.BLUE),),)
        )
        try:
            await self._api.send(self._chat, topic, offer, None)
        except Fault:
            return  # its step says why
        say("In that chat, tap “Deal”. If Telegram opens the bot's private chat, tap Start there.")
        if not await self._tap("hear the first tap", lambda button: button == _DEAL, patience):
            return
        say("When your cards show, tap a blue one.")
        if await self._tap("hear a tap on a card", _is_a_card, patience):
            await self._until_quiet()

    async def clear(self) -> None:
        await self._tasks.stop()
        await self._club.detach(PLATFORM)
        while self._api.sent:  # to which a post that was on its way may still be added
            message = self._api.sent.pop()
            if private := PrivateMessage.proven(message, self._player):
                await self._api.tidy_private(private)
            else:
                await self._api.tidy(message.chat.id, message.message_id)
        with suppress(TelegramError):
            await self._waiting(0)  # so that the real bot is not given the test's taps

    async def _tap(self, route: str, wanted: Callable[[str], bool], patience: float) -> bool:
        began, heard, cause = self._clock.monotonic(), False, "no tap came"
        while not heard and self._clock.monotonic() - began < patience:
            try:
                heard = any(map(wanted, await self._listen()))
            except TelegramError as error:
                cause = "another program is using this token" if isinstance(error, Conflict) else cause
                await self._clock.sleep(1)
        self._steps.append(CanaryStep(route, heard, self._clock.monotonic() - began, "" if heard else cause))
        return heard

    async def _until_quiet(self) -> None:
        for _ in range(5):
            before = len(self._steps)
            await self._clock.sleep(_QUIET)
            if len(self._steps) == before:
                return

    async def _listen(self) -> list[str]:
        """Acts on the test's own updates, and returns the buttons pressed. The rest wait for the real bot."""
        waiting, buttons = await self._waiting(1), []
        fresh = [update for update in waiting if update["update_id"] not in self._seen]
        self._seen |= {update["update_id"] for update in fresh}
        ours = [update for update in fresh if self._is_ours(update)]
        for update in ours:
            buttons.append(update.get("callback_query", {}).get("data", ""))
            self._tasks.spawn(self._updates.handle(update), "a Telegram update")
        for update in waiting:  # an offset also drops all that came before it
            if update not in ours and "callback_query" not in update:
                break
            self._offset = update["update_id"] + 1
        if waiting and not fresh:
            await self._clock.sleep(0.3)
        return buttons

    def _is_ours(self, update: Json) -> bool:
        if press := update.get("callback_query"):
            chat, user = press.get("message", {}).get("chat", {}).get("id"), press["from"]["id"]
            if not self._player and chat == self._chat and press.get("data") == _DEAL:
                self._player = user
            sent = {(message.chat.id, message.message_id) for message in self._api.sent}
            return user == self._player and (chat, press.get("message", {}).get("message_id")) in sent
        message = update.get("message") or update.get("my_chat_member", {})
        in_private: bool = message.get("chat", {}).get("id") == self._player
        return in_private and message.get("text", "/start").startswith("/start")

    async def _waiting(self, seconds: int) -> list[Json]:
        wanted = {"offset": self._offset, "timeout": seconds, "allowed_updates": WANTED}
        updates: list[Json] = await ask(self._api.bot, "getUpdates", seconds=seconds + 10, **wanted)
        return updates


def _is_a_card(button: str) -> bool:
    return verb_in(button) == Verb.PLAY
