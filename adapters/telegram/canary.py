"""`tute doctor --live`: a few moves of a throwaway table, by the bot's real routes, each request timed."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from telegram import Bot, Chat, Message
from telegram.error import BadRequest, Conflict, Forbidden, NetworkError, TelegramError
from telegram.request import RequestData

from adapters.closing import to_the_end
from adapters.errors import CanaryStep, PlatformError
from adapters.telegram import LOCALES
from adapters.telegram.api import Api, PrivateMessage, call_raw
from adapters.telegram.command_buttons import command_button
from adapters.telegram.connection import logged_in
from adapters.telegram.hand_routes import HandRoutes
from adapters.telegram.lanes import PLATFORM
from adapters.telegram.outbox import Outbox
from adapters.telegram.transport import Transport
from adapters.telegram.trimming import Json, is_inside
from adapters.telegram.updates import BATCH, WANTED, Updates
from bot.club import Club
from bot.delivery.surface import Fault
from bot.language.text import text_of
from bot.runtime.clock import Clock
from bot.runtime.tasks import Tasks
from bot.ui.buttons import Verb, verb_in
from bot.ui.screen import Button, Screen, Tone

_DEAL = command_button("solo", {"mode": "habanero", "level": "easy"})
_QUIET = 3.0  # seconds without a request, after which the computer has answered and all is drawn
# Seconds between polls. One that repeats the last one's offset within half a second gets a single update.
_POLL_GAP = 0.6
_KEPT_WAITING = 60  # of a full batch of the real bot's updates, so that the taps fit behind them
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
    """Run the trial in `chat`: an id or an @name, perhaps with `/topic`. Raises `PlatformError`."""
    club.languages.include(LOCALES)
    steps: list[CanaryStep] = []
    name, _, topic = chat.partition("/")
    async with logged_in(token, api_url, lambda root: _TimedTransport(root, club.clock, steps)) as bot:
        try:
            found = await call_raw(bot, "getChat", chat_id=name)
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


async def recent_groups(token: str, *, api_url: str | None) -> dict[int, str]:
    """The titles, by id, of the groups in the bot's waiting updates. A small group has no link or @name."""
    async with logged_in(token, api_url) as bot:
        updates: list[Json] = await call_raw(bot, "getUpdates")  # with no offset, none is taken
    groups: dict[int, str] = {}
    for update in updates:
        news = update.get("my_chat_member") or update.get("message") or {}
        chat = news.get("chat", {})
        if news.get("migrate_to_chat_id") or not is_inside(news.get("new_chat_member", {})):
            groups.pop(chat["id"], None)
        elif chat.get("type") in (Chat.GROUP, Chat.SUPERGROUP):
            groups[chat["id"]] = chat.get("title", "")
    return groups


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


class _RecordingApi(Api):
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
        self._api, self._tasks = _RecordingApi(bot), Tasks()
        routes = HandRoutes(club, PLATFORM, in_groups=ephemeral)
        self._updates = Updates(Outbox(club, self._api, routes, self._tasks))
        self._player = self._offset = 0
        self._seen: set[int] = set()

    async def run(self, topic: str, say: Callable[[str], None], patience: float) -> None:
        try:
            await self._clock.sleep(_POLL_GAP)
            while self._make_room(waiting := await self._waiting(0)):
                pass
            self._seen = {update["update_id"] for update in waiting}
        except Conflict:
            raise PlatformError(
                "A webhook or another program takes this bot's taps. Run `tute doctor`."
            ) from None
        if self._offset:
            say("So many updates were waiting for the bot that the oldest had to be dropped.")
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
                await self._api.try_delete_private(private)
            else:
                await self._api.try_delete(message.chat.id, message.message_id)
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
        """Act on the trial's own updates, and return the buttons pressed. The rest wait for the real bot."""
        await self._clock.sleep(_POLL_GAP)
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
        self._make_room(waiting)
        return buttons

    def _make_room(self, waiting: list[Json]) -> bool:
        """Drop the oldest of a full batch, behind which no tap could be heard. False if there was room."""
        if full := len(waiting) >= BATCH:
            self._offset = max(self._offset, waiting[-_KEPT_WAITING]["update_id"])
        return full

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
        updates: list[Json] = await call_raw(self._api.bot, "getUpdates", seconds=seconds + 10, **wanted)
        return updates


def _is_a_card(button: str) -> bool:
    return verb_in(button) == Verb.PLAY
