"""A proxy on loopback, HTTP and SOCKS5 at once, that leads only to the stand-ins.

It adds the TLS that they lack, as a proxy that inspects traffic does. So their `https://` and `wss://`
addresses work through it, for a client that trusts its certificate, and in no other way.
"""

import asyncio
import base64
import contextlib
import ssl

import trustme

USER, PASSWORD = "ana", "p@ss word"
LOGIN = "ana:p%40ss%20word"


class LoopbackProxy:
    def __init__(self, ports):
        self._ports, self._tasks = ports, set()
        self.authority = trustme.CA()
        self._tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.authority.issue_cert("127.0.0.1").configure_cert(self._tls)

    async def __aenter__(self):
        self.server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.server.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks)

    async def _serve(self, reader, writer):
        self._tasks.add(asyncio.current_task())
        with contextlib.closing(writer), contextlib.suppress(OSError, EOFError, asyncio.CancelledError):
            socks = await reader.readexactly(1) == b"\5"
            port = await (_socks if socks else _connect)(reader, writer)
            if port in self._ports:
                writer.write(b"\5\0\0\1\0\0\0\0\0\0" if socks else b"HTTP/1.1 200 OK\r\n\r\n")
                await writer.start_tls(self._tls)
                answers, onward = await asyncio.open_connection("127.0.0.1", port)
                await asyncio.gather(_pass_on(reader, onward), _pass_on(answers, writer))


async def _connect(reader, writer):
    head = await reader.readuntil(b"\r\n\r\n")
    if base64.b64encode(f"{USER}:{PASSWORD}".encode()) not in head:
        writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
        return None
    return int(head.split()[1].rpartition(b":")[2])


async def _socks(reader, writer):
    async def counted():
        return await reader.readexactly((await reader.readexactly(1))[0])

    if 2 not in await counted():
        writer.write(b"\5\xff")
        return None
    writer.write(b"\5\2")
    await reader.readexactly(1)
    known = (await counted(), await counted()) == (USER.encode(), PASSWORD.encode())
    writer.write(b"\1\0" if known else b"\1\1")
    return int.from_bytes((await reader.readexactly(10))[-2:])  # after an IPv4 address


async def _pass_on(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
