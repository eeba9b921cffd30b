"""The live table without a browser: its server beside any stage, and a page that speaks its protocol."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl, urlsplit

import aiohttp

from adapters.web.service import serve_live
from bot.ui.buttons import Verb, button_id

PATIENCE_SECONDS = 30


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def text_of(spans):
    return "".join(span["text"] for span in spans)


def hello_for(link):
    """What a page that was opened by this link says first."""
    fragment = dict(parse_qsl(urlsplit(link).fragment))
    return {"link": fragment["link"], "table": int(fragment["table"])}


async def link_for(person, table):
    """Press Live table on the person's hand, on any stage, and return the address that it gives."""
    await person.forge(button_id(Verb.LIVE, table), person.hand())
    return next(b.url for seen in reversed(person.sees()) for b in seen.buttons if "#link=" in b.url)


class LivePage:
    """It pings as the real page does, and keeps all that it is sent. `on_push` is called with each push."""

    def __init__(self, connection):
        self.connection = connection
        self.raw, self.pushes, self.answers, self.pongs = [], [], {}, []
        self.welcome, self.bye, self.told_to_reload = None, None, False
        self.closed, self.visible = False, True
        self.on_push = lambda push: None
        self._presses, self._news = 0, asyncio.Event()
        self._tasks = [asyncio.create_task(self._read()), asyncio.create_task(self._keep_alive())]

    @classmethod
    async def open(cls, http, url, **hello):
        """Connect to the page at `url`, which ends in a slash. Returns at the first push, or on refusal."""
        page = cls(await http.ws_connect(f"{url}socket"))
        page.visible = hello.get("visible", True)
        await page.connection.send_json(hello)
        await page.until(lambda: page.pushes or page.closed)
        return page

    @property
    def state(self):
        return self.pushes[-1]["state"]

    @property
    def table(self):
        return self.pushes[-1]["table"]

    @property
    def step(self):
        return self.pushes[-1]["step"]

    @property
    def cards(self):
        return [card for card in (self.state or {}).get("hand", ()) if card]

    @property
    def playable(self):
        """The cards that may be played now."""
        return [card for card in self.cards if card["playable"] and self.state["prompt"]["mine"]]

    @property
    def moves(self):
        """The calls that are moves or, with none, the playable cards."""
        calls = [call for call in (self.state or {}).get("calls", ()) if ":play:" in call["id"]]
        return calls or self.playable

    def button(self, label):
        """The first button anywhere on the page, menu included, whose label contains this."""
        state = self.state
        rows = [state.get("calls", []), *state.get("menu", []), self.pushes[-1]["menu"]]
        rows += state["buttons"] if state["kind"] == "page" else [state.get("buttons", [])]
        return next((button for row in rows for button in row if label in button["label"]), None)

    async def press(self, pressed):
        """Return the answer: `{n, ok}` or `{n, refused}`, or None if the connection ends first."""
        self._presses += 1
        n = self._presses
        await self.connection.send_json({"n": n, "press": pressed})
        await self.until(lambda: n in self.answers or self.closed)
        return self.answers.pop(n, None)

    async def show(self, table):
        await self.connection.send_json({"show": table})

    async def ping(self, *, visible=None):
        """Once this returns, the page has all that was committed before it."""
        self.visible, before = self.visible if visible is None else visible, len(self.pongs)
        with suppress(ConnectionError):
            await self.connection.send_json({"ping": True, "visible": self.visible})
        await self.until(lambda: len(self.pongs) > before or self.closed)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (value := condition()):
                self._news.clear()
                await self._news.wait()
        return value

    def forget_history(self):
        """Keep only the last push, for a long run."""
        del self.raw[:], self.pushes[:-1], self.pongs[:]

    async def ended(self):
        await asyncio.wait(self._tasks[:1])

    async def close(self):
        await self.connection.close()
        await self._tasks[0]

    async def _read(self):
        try:
            async for frame in self.connection:
                if frame.type is aiohttp.WSMsgType.TEXT:
                    self.raw.append(frame.data)
                    self._take(json.loads(frame.data))
                    self._news.set()
        finally:
            self.closed = True
            self._news.set()
            self._tasks[1].cancel()

    def _take(self, message):
        if "state" in message:
            self.pushes.append(message)
            self.on_push(message)
        elif "n" in message:
            self.answers[message["n"]] = message
        elif "pong" in message:
            self.pongs.append(message["pong"])
        elif "labels" in message:
            self.welcome = message
        else:
            self.bye, self.told_to_reload = message.get("bye"), "reload" in message

    async def _keep_alive(self):
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(3)
                await self.connection.send_json({"ping": True, "visible": self.visible})


class LiveServer:
    """Serves a stage's live table. Stop it before the stage restarts, and start it again afterwards."""

    def __init__(self, stage, port, http, mini_app):
        self.stage, self.port, self.http, self._mini_app = stage, port, http, mini_app
        self.url = f"http://127.0.0.1:{port}/"

    async def start(self):
        serving = serve_live(self.stage.club, host="127.0.0.1", port=self.port, mini_app=self._mini_app)
        self._serving = asyncio.create_task(serving)
        while not self._serving.done():
            with suppress(aiohttp.ClientConnectionError):
                async with self.http.get(f"{self.url}probe"):
                    return
            await asyncio.sleep(0.01)
        self._serving.result()

    async def stop(self):
        self._serving.cancel()
        with suppress(asyncio.CancelledError):
            await self._serving

    async def page(self, **hello):
        return await LivePage.open(self.http, self.url, **hello)

    async def seat(self, person, table):
        """The person taps Live table, and opens the link."""
        return await self.page(**hello_for(await link_for(person, table)))


@asynccontextmanager
async def live_server(stage, port, *, mini_app=None):
    """The stage should have been opened with `public_url=f"http://127.0.0.1:{port}"`."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, force_close=True)) as http:
        server = LiveServer(stage, port, http, mini_app)
        await server.start()
        try:
            yield server
        finally:
            await server.stop()
