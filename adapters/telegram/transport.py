"""python-telegram-bot's requests over aiohttp, which costs far less CPU than httpx and logs no address."""

import secrets
from email.utils import mktime_tz, parsedate_tz
from typing import Any
from urllib.parse import quote

import aiohttp
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from adapters import network
from adapters.telegram import trimming

_SECONDS = 15.0
_CONNECTIONS = 256


class Transport(BaseRequest):
    def __init__(self, root: str) -> None:
        self._root = root
        self._session: aiohttp.ClientSession | None = None
        self._boundary = secrets.token_hex(16)
        self._date = ""

    @property
    def server_time(self) -> float | None:
        """What Telegram's clock read at its last answer. A server run by the owner may not say."""
        date = parsedate_tz(self._date)
        return mktime_tz(date) if date else None

    @property
    def read_timeout(self) -> float:
        return _SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            connector, proxy = network.outlet_to(self._root, limit=_CONNECTIONS)
            self._session = aiohttp.ClientSession(
                connector=connector,
                proxy=proxy,
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": self.USER_AGENT},
            )

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        if self._session is None:
            raise NetworkError("the connection is closed")
        seconds = read_timeout if isinstance(read_timeout, int | float) else self.read_timeout
        form, headers = self._form(request_data)
        try:
            async with self._session.request(
                method, url, data=form, headers=headers, timeout=aiohttp.ClientTimeout(seconds)
            ) as response:
                status, body = response.status, await response.read()
        # The error's own text is not passed on: it may quote the address, which holds the token.
        except TimeoutError:
            raise TimedOut from None
        except (aiohttp.ClientError, OSError) as error:
            raise NetworkError(network.cause_of(error, self._root)) from None
        if not body.lstrip().startswith(b"{"):
            raise NetworkError(f"HTTP {status}, and not from the Bot API")
        self._date = response.headers.get("Date", "")
        return status, body

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        answer = BaseRequest.parse_json_payload(payload)
        return answer | {"result": trimming.result(answer.get("result"))}

    def _form(self, request: RequestData | None) -> tuple[bytes | None, dict[str, str]]:
        """The multipart body, in one piece. aiohttp's own forms take several writes for each field."""
        fields = request.json_parameters if request else {}
        if request is None or not fields:
            return None, {}
        opening = f"--{self._boundary}\r\nContent-Disposition: form-data; name="
        text = "".join(f'{opening}"{name}"\r\n\r\n{value}\r\n' for name, value in fields.items())
        parts = [text.encode(errors="replace")]
        for name, (filename, content, kind) in request.multipart_data.items():
            assert isinstance(content, bytes)
            heading = f'{opening}"{name}"; filename="{quote(filename)}"\r\nContent-Type: {kind}\r\n\r\n'
            parts += (heading.encode(), content, b"\r\n")
        parts.append(f"--{self._boundary}--\r\n".encode())
        return b"".join(parts), {"Content-Type": f"multipart/form-data; boundary={self._boundary}"}
