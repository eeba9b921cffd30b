"""The loopback Discord and the loopback Telegram behind one face, for trials of the real process.

Times are `time.monotonic()`. A `Chat` is a channel in a server of its own, or a group.
"""

import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

from bot.model.people import Place
from bot.runtime.clock import SystemClock
from tests.rigs.discord.loopback import open_loopback
from tests.rigs.telegram.server import BotApi
from tests.rigs.telegram.world import TOKEN, Switches

_A_PICTURE = b"\x89PNG\r\n\x1a\n"


@dataclass(eq=False)
class Chat:
    venue: Any
    place: Place
    own: Any  # the stand-in's
    # Each is given every message as it is written, and the id of its one reader, or None if it is public.
    watchers: list[Callable] = field(default_factory=list)


@dataclass(slots=True)
class _Tap:
    sent: float
    acknowledged: float | None = None
    notice: str = ""


class _Venue:
    def __init__(self):
        self.chats = {}
        self.floods = Counter()  # requests past the platform's limits, by limit
        self.pictures = Counter()  # "private" and "public"
        self.on_request = []  # given the chat's id, for each request that the platform's caps would count

    def excesses(self):
        name = self.platform.title()
        return [f"{name} was asked too much {n} times, for {limit}" for limit, n in self.floods.items()]

    def _add(self, community, channel, own):
        self.chats[channel] = Chat(self, Place(self.platform, community, channel), own)
        return self.chats[channel]

    def _shown(self, channel, seen, reader):
        if seen.picture:
            self.pictures["private" if reader else "public"] += 1
        for watcher in self.chats[channel].watchers if channel in self.chats else ():
            watcher(seen, reader)

    def _counted(self, channel):
        for watcher in self.on_request:
            watcher(channel)


class DiscordVenue(_Venue):
    platform = "discord"

    def __init__(self, discord):
        super().__init__()
        self._recent = defaultdict(deque)  # by limit, the times of its last requests
        self.discord, self.environment = discord, discord.environment
        discord.on_message.append(lambda m: self._shown(m.channel.id, m.seen(), m.owner))
        discord.on_request.append(self._requested)

    @property
    def logins(self):
        return self.discord.gateway.logins

    @property
    def connected(self):
        return self.discord.gateway.connected

    def add_chat(self):
        channel = self.discord.add_channel()
        return self._add(channel.guild, channel.id, channel)

    def person(self, name, chat):
        return self.discord.person(name, channel=chat.own)

    def tap(self, person, button_id, on):
        """Returns at once, with something that has `sent`, `acknowledged` and `notice`."""
        return person.tap(button_id, on)

    def plant(self, chat, button_id):
        """A message with one button, as if the bot had posted it in an earlier life."""
        button = {"type": 2, "style": 1, "label": "My hand", "custom_id": button_id}
        body = {"content": "Earlier", "allowed_mentions": {}, "components": [{"components": [button]}]}
        return chat.own.messages[self.discord.world.post(chat.own.id, body, [])["id"]].seen()

    def enforce_limits(self):
        self.discord.on_request.append(self._hold_to_limits)

    def _requested(self, request):
        if request.path.startswith("/channels/"):
            self._counted(request.path.split("/")[2])

    def _hold_to_limits(self, request):
        match request.path.split("/")[1:]:
            case "channels", channel, *_:
                limits = [("the whole bot", None, 50, 1), ("a channel", (request.method, channel), 5, 5)]
            case "webhooks", _, token, *_:
                limits = [("an interaction", (request.method, token), 5, 2)]
            case _:
                limits = []
        for limit, key, calls, seconds in limits:
            recent = self._recent[key]
            recent.append(request.at)
            if len(recent) > calls and request.at - recent.popleft() < seconds:
                self.floods[limit] += 1


class TelegramVenue(_Venue):
    platform = "telegram"

    def __init__(self, api):
        super().__init__()
        self.api, self.logins = api, 0
        self.environment = {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": api.url}
        self._taps = {}
        self._changed, api.world.changed = api.world.changed, self._written
        api.observers.append(self._called)

    @property
    def connected(self):
        return self.api.waiting is not None or bool(self.api.world.updates)

    def add_chat(self):
        group = self.api.world.group()
        return self._add(str(group.id), str(group.id), group)

    def person(self, name, chat):
        return self.api.person(name, chat.own)

    def tap(self, person, button_id, on):
        person.tap(button_id, on)
        tap = self._taps[str(next(reversed(self.api.world.presses)))] = _Tap(time.monotonic())
        return tap

    def plant(self, chat, button_id):
        switches, keyboard = self.api.switches, [[{"text": "My hand", "callback_data": button_id}]]
        flood, switches.flood = switches.flood, False
        photo = {"chat_id": chat.own.id, "caption": "Earlier", "reply_markup": {"inline_keyboard": keyboard}}
        posted = self.api.methods.sendPhoto(photo, {"photo": _A_PICTURE})
        switches.flood = flood
        return chat.own.messages[posted["message_id"]].seen()

    def enforce_limits(self):
        self.api.switches.flood = True

    def _written(self, message):
        self._changed(message)
        self._shown(str(message.chat.id), message.seen(), message.reader and str(message.reader))

    def _called(self, call):
        self.logins += call.method == "deleteWebhook"
        if call.status == 429:
            self.floods[call.method] += 1
        if call.shows:
            self._counted(str(call.chat))
        if call.status == 200 and (tap := self._taps.pop(call.parameters.get("callback_query_id"), None)):
            tap.acknowledged, tap.notice = time.monotonic(), call.parameters.get("text", "")


@asynccontextmanager
async def open_venues(*, flood=False, harsh=False, seed=0):
    """With `flood`, requests past the limits are counted, and Telegram refuses them."""
    switches = Switches(flood=False, harsh=harsh, seed=seed, schema=False, history=False)
    async with (
        open_loopback(harsh=harsh, seed=seed, keep_pictures=False) as discord,
        BotApi(SystemClock(), switches) as api,
    ):
        venues = DiscordVenue(discord), TelegramVenue(api)
        for venue in venues if flood else ():
            venue.enforce_limits()
        yield venues
