import asyncio
import contextlib

import pytest

from adapters.discord import service
from adapters.errors import Mark, PlatformUnreachable


@pytest.fixture
async def proxied(rig, monkeypatch):
    """An HTTP proxy that leads only to the loopback Discord. Yields all that was sent through it."""
    sent, relays = bytearray(), set()

    async def pour(reader, writer, log):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while data := await reader.read(65536):
                log += data
                writer.write(data)

    async def relay(reader, writer):
        relays.add(asyncio.current_task())
        back, onward = await asyncio.open_connection("127.0.0.1", rig.discord.port)
        await asyncio.gather(pour(reader, onward, sent), pour(back, writer, bytearray()))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as server:
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name)
        for name in ("HTTP_PROXY", "http_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        rig.proxy = server
        yield sent
        await rig.stop()
        await asyncio.gather(*relays)


async def test_requests_replies_and_the_gateway_all_go_through_the_proxy(rig, proxied):
    direct = []
    rig.discord.on_request.append(direct.append)
    rig.serve()
    await rig.discord.ready()
    ana = rig.discord.person("Ana")
    await ana.play_computer()
    await rig.until(lambda: ana.hand() and rig.discord.public() and not rig.club.tasks.running)
    assert {"interactions", "webhooks", "channels"} <= {request.path.split("/")[1] for request in direct}
    assert proxied.count(rig.discord.api_url.encode()) == len(direct)
    assert b"/gateway?v=10" in proxied


async def test_the_doctor_goes_through_it_and_names_it_when_it_is_down(rig, proxied):
    identity = await service.identify(rig.discord.token, api_url=rig.discord.api_url, thorough=True)
    assert Mark.FAIL not in [finding.mark for finding in identity.findings]
    assert b"/gateway?v=10" in proxied
    rig.proxy.close()
    with pytest.raises(PlatformUnreachable, match="the proxy in HTTP_PROXY can't be reached"):
        await service.identify(rig.discord.token, api_url=rig.discord.api_url)
