"""The sending side of a page's WebSocket."""

import asyncio

from aiohttp import WSCloseCode, web
from pydantic_core import to_json

from adapters.web import wire

SEND_SECONDS = 10  # a page that reads nothing for this long is dropped


class PageSocket:
    """Sends to one page. It never raises, and never waits long for a page that has stopped reading."""

    def __init__(self, request: web.Request, socket: web.WebSocketResponse) -> None:
        self._transport, self._socket = request.transport, socket

    async def send(self, message: wire.ToPage) -> None:
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await self._socket.send_frame(to_json(message), web.WSMsgType.TEXT)
        except (ConnectionError, TimeoutError):
            self.cut()

    async def dismiss(self, words: str) -> None:
        await self.send({"bye": words})
        await self._socket.close(code=WSCloseCode.POLICY_VIOLATION)

    def cut(self) -> None:
        if self._transport:
            self._transport.abort()
