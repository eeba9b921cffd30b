"""The loopback Discord's WebSocket: one shard, with sessions that can be resumed."""

import asyncio
import contextlib
import json
from collections import deque

from aiohttp import WSMsgType, web

from tests.rigs.discord.world import APPLICATION, BOT

PRIVILEGED = 1 << 1 | 1 << 8 | 1 << 15  # members, presences, message content


class Gateway:
    def __init__(self, token, harshness=None):
        self._harshness = harshness
        self.url = ""
        self.token = token
        self.world = None
        self.logins = self.resumes = 0
        self.accepting = True
        self.one_way = 0.0  # seconds that every event, request and answer takes, where it is not harsh
        self._socket = None
        self._outbox = None
        self._sent = deque(maxlen=200)  # for a session that resumes
        self._sequence = 0

    @property
    def connected(self):
        return self._socket is not None and not self._socket.closed

    def emit(self, event, payload):
        """With no bot connected the event waits for a resumed session, and is lost to a new one."""
        self._sequence += 1
        if self._harshness:
            payload = self._harshness.event(event, payload)
        frame = json.dumps({"op": 0, "t": event, "s": self._sequence, "d": payload})
        self._sent.append((self._sequence, frame))
        if self.connected and self.one_way:
            asyncio.get_running_loop().call_later(self.one_way, self._outbox.put_nowait, frame)
        elif self.connected:
            self._outbox.put_nowait(frame)

    async def drop(self, code=4000):
        if self._socket is not None:
            await self._socket.close(code=code)

    def end_session(self):
        """The bot must log in anew."""
        self._outbox.put_nowait('{"op": 9, "d": false}')

    async def serve(self, request):
        if not self.accepting:
            raise web.HTTPServiceUnavailable
        socket, outbox = web.WebSocketResponse(timeout=0.2, compress=False), asyncio.Queue()
        await socket.prepare(request)
        outbox.put_nowait(json.dumps({"op": 10, "d": {"heartbeat_interval": 41250}}))
        writer = asyncio.create_task(_write(socket, outbox))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and (code := self._hear(frame.json(), socket, outbox)):
                    await socket.close(code=code)
        finally:
            writer.cancel()
            if self._socket is socket:
                self._socket = None
        return socket

    def _hear(self, frame, socket, outbox):
        """Returns a close code, if the bot is turned away."""
        op, data = frame["op"], frame.get("d")
        if op == 1:
            outbox.put_nowait('{"op": 11}')
        if op not in (2, 6):
            return None
        if data["token"] != self.token:
            return 4004
        if op == 2 and data["intents"] & PRIVILEGED:
            return 4014
        self._socket, self._outbox = socket, outbox
        if op == 2:
            self._ready()
        else:
            self.resumes += 1
            for sequence, missed in self._sent:
                if sequence > data["seq"]:
                    outbox.put_nowait(missed)
            self.emit("RESUMED", {})
        return None

    def _ready(self):
        self.logins += 1
        self._sent.clear()
        guilds = [guild for guild in self.world.guilds if guild not in self.world.without_bot]
        ready = {
            "v": 10,
            "user": BOT,
            "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
            "session_id": f"session-{self.logins}",
            "resume_gateway_url": self.url,
            "shard": [0, 1],
            "application": {"id": APPLICATION, "flags": 0},
        }
        self.emit("READY", ready)
        for guild in guilds:
            self.emit("GUILD_CREATE", self.world.guild_payload(guild))


async def _write(socket, outbox):
    with contextlib.suppress(ConnectionError):
        while True:
            await socket.send_str(await outbox.get())
