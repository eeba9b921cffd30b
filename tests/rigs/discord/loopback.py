"""A Discord on 127.0.0.1, for the real process. It outlives the bot, which may be killed and started again.

For example:

    async with open_loopback() as discord:
        ...  # start the bot with discord.environment
        await discord.ready()
        ana = discord.person("Ana")  # in discord.channel, or channel=discord.add_channel()
        await ana.command("solo")  # as `tests.rigs.stage.Actor`, but the bot may not be done:
        hand = await discord.until(ana.hand)  # wait for what you expect
        interaction = ana.tap(button.id, hand)  # or don't wait; `world.Interaction` has its times

`on_request` callbacks get each `Request` as it arrives; `on_message` callbacks get each `world.Message` as
it is written (`.owner`, `.is_hand`, `.channel`, `.seen()`). Nothing is kept of either. All times are
`time.monotonic()`. Unless it is `harsh` (see `harsh.py`), it answers at once and has no rate limits other
than those injected with `fail`.
"""

import asyncio
import contextlib
import copy
import fnmatch
import json
import time
from dataclasses import dataclass
from email.utils import formatdate
from typing import NamedTuple

from aiohttp import web

from tests.rigs.discord.actor import COMMAND, LOCALES, PRESS, DiscordActor, command_data, is_drawn, press_data
from tests.rigs.discord.gateway import Gateway
from tests.rigs.discord.harsh import Harshness
from tests.rigs.discord.reading import EPHEMERAL, read
from tests.rigs.discord.world import APPLICATION, BOT, Channel, Refusal, World

# Shaped like a real one, and put together here so that no scanner takes it for a leak.
TOKEN = ".".join(("MTAwMDAwMDAwMDAwMDAwMDAx", "Gloop0", "loopback-" + "x" * 29))
_API = "/api/v10"


class Request(NamedTuple):
    at: float
    method: str
    path: str
    size: int


@dataclass
class Injected:
    how: str | int
    method: str
    path: str
    left: int
    code: int
    seconds: float


@contextlib.asynccontextmanager
async def open_loopback(*, harsh=False, seed=0, keep_pictures=True, port=0):
    """Without `keep_pictures`, a `Seen.picture` is only the first bytes of one."""
    discord = Loopback(keep_pictures, Harshness(seed, lambda: discord.world.now()) if harsh else None)
    runner = web.ServerRunner(web.Server(discord.handle, access_log=None), shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, backlog=1024).start()
    discord.port = runner.addresses[0][1]
    discord.gateway.url = discord.gateway_url
    try:
        yield discord
    finally:
        await discord.gateway.drop()
        # aiohttp logs an error for an answer that is ready just as it gives up on it.
        await asyncio.sleep(discord.busy_until - time.monotonic())
        await runner.cleanup()
    assert not discord.world.complaints, discord.world.complaints


class Loopback:
    token = TOKEN

    def __init__(self, keep_pictures, harshness):
        self.port, self.harshness = 0, harshness
        self.gateway = Gateway(TOKEN, harshness)
        self.world = self.gateway.world = World(self.gateway.emit, keep_pictures)
        self.world.skew = harshness.skew if harshness else 0.0
        self.on_request, self.on_message = [], self.world.on_message
        self.channel = self.add_channel()
        self.application = {"id": APPLICATION, "name": "Tute", "description": "", "icon": None, "owner": BOT}
        self.application |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
        self.login_limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        self.busy_until = 0.0  # when the last slow answer will have left
        self._injected = []

    @property
    def api_url(self):
        return f"http://127.0.0.1:{self.port}{_API}"

    @property
    def gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/gateway"

    @property
    def environment(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "DISCORD_API_URL": self.api_url,
            "DISCORD_GATEWAY_URL": self.gateway_url,
        }

    def add_channel(self, guild=None, language="en", *, with_bot=True):
        """In a new server, unless `guild` is another channel's. Add App can leave the bot out of it."""
        world, known = self.world, guild is not None
        guild = guild or world.snowflake()
        channel = Channel(world.snowflake(), guild, world.names)
        world.channels[channel.id] = channel
        world.guilds.setdefault(guild, (LOCALES[language], []))[1].append(channel)
        if not with_bot:
            world.without_bot.add(guild)
        elif known:
            self.gateway.emit("CHANNEL_CREATE", channel.payload())
        else:
            self.gateway.emit("GUILD_CREATE", world.guild_payload(guild))
        return channel

    def person(self, name, *, language="en", moderator=False, channel=None):
        person = self.world.snowflake()
        self.world.names[person] = name
        return LoopbackActor(self, person, name, language, moderator, channel or self.channel)

    def public(self):
        return self.channel.public()

    async def ready(self, logins=1, seconds=30):
        """Until a bot is connected, with its commands, and `gateway.logins` has reached this number."""
        gateway = self.gateway
        await self.until(
            lambda: gateway.connected and gateway.logins >= logins and self.world.commands, seconds
        )

    async def until(self, condition, seconds=10):
        """Returns the condition's first true value."""
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert not self.world.complaints, self.world.complaints
            if time.monotonic() > deadline:
                raise TimeoutError(f"waited {seconds} s for {condition}")
            await asyncio.sleep(0.005)
        return value

    def fail(self, how, method="*", path="*", *, times=1, code=0, seconds=0.05):
        """Make the next requests that match go wrong. `path` is a pattern, such as `/channels/*/messages`.

        `how` is a status (429 asks to wait `seconds`), "drop" (the connection closes, and nothing is done),
        "lose" (it is done, and then the connection closes), "stall" (it is done, and answered `seconds`
        later), "delay" (it is done `seconds` later), "global" (a 429 for the whole bot) or "block"
        (Cloudflare's page, for `seconds`). Returns the fault, whose `left` counts down.
        """
        self._injected.append(Injected(how, method, path, times, code, seconds))
        return self._injected[-1]

    async def handle(self, request):
        if request.path.rstrip("/") == "/gateway":
            return await self.gateway.serve(request)
        try:
            content = await request.content.read()
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        method, path = request.method, request.path.removeprefix(_API)
        for watcher in self.on_request:
            watcher(Request(time.monotonic(), method, path, len(content)))
        fault = self._take_fault(method, path)
        how = fault and fault.how
        if isinstance(how, int):
            body = {"code": fault.code, "message": "injected", "retry_after": fault.seconds, "global": False}
            return _json(body, how)
        if how == "global":
            response = _json({"message": "injected", "retry_after": fault.seconds, "global": True}, 429)
            response.headers.update({"X-RateLimit-Global": "true", "Retry-After": str(fault.seconds)})
            return response
        if how == "block":
            page, headers = "<html><h1>Error 1015</h1></html>", {"Retry-After": str(fault.seconds)}
            return web.Response(status=429, text=page, content_type="text/html", headers=headers)
        if how == "delay":
            await asyncio.sleep(fault.seconds)
        response = web.Response() if how == "drop" else await self._in_its_time(request, path, content)
        response.headers["Date"] = formatdate(self.world.now(), usegmt=True)
        if how == "stall":
            await asyncio.sleep(fault.seconds)
        if how in ("drop", "lose") and request.transport:
            request.transport.abort()
        return response

    async def _in_its_time(self, request, path, content):
        if one_way := self.gateway.one_way:
            await asyncio.sleep(one_way)
            response = self._respond(request, path, content)
            await asyncio.sleep(one_way)
            return response
        if self.harshness is None:
            return self._respond(request, path, content)
        there, back = self.harshness.delays(
            request.method, path, request.content_type.startswith("multipart/")
        )
        self.busy_until = max(self.busy_until, time.monotonic() + there + back + 0.05)
        await asyncio.sleep(there)
        headers, refusal = self.harshness.count(request.method, path)
        response = _json(refusal, 429) if refusal else self._respond(request, path, content)
        response.headers.update(headers)
        await asyncio.sleep(back)
        return response

    def _take_fault(self, method, path):
        for fault in self._injected:
            if fault.method in ("*", method) and fnmatch.fnmatchcase(path, fault.path):
                fault.left -= 1
                if not fault.left:
                    self._injected.remove(fault)
                return fault
        return None

    def _respond(self, request, path, content):
        by_token = path.startswith(("/webhooks/", "/interactions/"))
        if not by_token and request.headers.get("Authorization") != f"Bot {self.gateway.token}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        try:
            answer = self._route(
                request.method, path, request.query, *_parse(request.headers.get("Content-Type", ""), content)
            )
        except Refusal as refusal:
            return _json(refusal.body, refusal.status)
        if answer is None:
            return web.Response(status=204)
        return _json(self.harshness.answer(answer) if self.harshness else answer)

    def _route(self, method, path, query, body, files):
        world = self.world
        match method, *path.strip("/").split("/"):
            case "POST", "interactions", _, token, "callback":
                return world.acknowledge(token, body)
            case "PATCH", "webhooks", _, token, "messages", message:
                return world.edit_by_token(token, message, body, files)
            case "PATCH", "channels", channel, "messages", message:
                return world.edit(channel, message, body, files)
            case "POST", "webhooks", _, token:
                return world.follow_up(token, body, files)
            case "DELETE", "webhooks", _, token, "messages", message:
                return world.delete_by_token(token, message)
            case "POST", "channels", channel, "messages":
                return world.post(channel, body, files)
            case "DELETE", "channels", channel, "messages", message:
                return world.delete(channel, message)
            case "PUT", "applications", _, "commands":
                return world.register(body)
            case "POST", "applications", _, "commands":
                return world.upsert(body)
            case "GET", "applications", _, "commands":
                return world.held(localized=query.get("with_localizations") == "true")
            case "GET", "channels", channel:
                return world.channel(channel).payload()
            case "POST", "users", "@me", "channels":
                return world.direct_messages(str(body["recipient_id"])).payload()
            case "GET", "guilds", _, "members", person:
                return world.member(person)
            case "GET", "users", "@me":
                return BOT
            case "GET", "oauth2", "applications", "@me":
                return self.application
            case "GET", "gateway", "bot":
                return {"url": self.gateway_url, "shards": 1, "session_start_limit": self.login_limit}
        world.complaints.append(f"no such route: {method} {path}")
        raise Refusal(404, 0, "404: Not Found")


class LoopbackActor(DiscordActor):
    def __init__(self, discord, *who):
        super().__init__(*who)
        self._discord = discord

    def at(self, channel):
        elsewhere = copy.copy(self)
        elsewhere.channel = channel
        return elsewhere

    def in_private(self):
        return self.at(self._discord.world.direct_messages(self.id))

    @property
    def direct(self):
        return self.channel.guild is None

    def sees(self):
        return [m.seen() for m in self.channel.messages.values() if m.owner in (None, self.id)]

    def hand(self):
        for message in reversed(self.channel.messages.values()):
            if message.is_hand and message.owner == self.id and is_drawn(message.payload()):
                return message.seen()
        return None

    def dismiss(self):
        for message in self.channel.messages.values():
            if message.owner == self.id and message.flags & EPHEMERAL:
                message.owner = "nobody"

    def tap(self, button_id, on):
        """Press without waiting. With no bot connected it is lost, and never acknowledged."""
        return self._send(PRESS, press_data(button_id), on)

    def type(self, name, **options):
        """Send a command without waiting."""
        return self._send(COMMAND, command_data(self._commands(), name, options, direct=self.direct), None)

    async def _until(self, condition):
        await self._discord.until(condition)

    def _commands(self):
        return self._discord.world.commands

    def _send(self, kind, data, on):
        interaction, payload = self._discord.world.interaction(self, kind, data, on and on.raw)
        if self._discord.gateway.connected:
            self._discord.gateway.emit("INTERACTION_CREATE", payload)
        return interaction

    async def _interact(self, kind, data, on):
        """Raises TimeoutError where Discord would say "This interaction failed"."""
        interaction = self._send(kind, data, on)
        await self._discord.until(lambda: interaction.acknowledged, 3)
        # A press on the public table is owed nothing more, so there is no telling when the bot is done.
        silent = on is not None and not on.private and interaction.original == on.id
        slack = 1.5 if self._discord.harshness else 0
        with contextlib.suppress(TimeoutError):
            await self._discord.until(lambda: interaction.answered, (0.25 if silent else 2) + slack)
        return read(interaction.notice, self._discord.world.names)


def _parse(content_type, content):
    """The JSON body and the files. Splitting by hand costs a fraction of aiohttp's multipart reader."""
    if not content_type.startswith("multipart/"):
        return json.loads(content) if content else None, []
    boundary = b"\r\n--" + content_type.partition("boundary=")[2].strip('"').encode()
    payload, *files = (part.partition(b"\r\n\r\n")[2] for part in content.split(boundary)[:-1])
    return json.loads(payload), files


def _json(body, status=200):
    # discord.py wants this content type to the letter, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
