"""The live table behind a real Caddy with TLS, on loopback, set up by the manual's own Caddyfile."""

import asyncio
import re
import shutil
import ssl
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiohttp
import pytest

from adapters.errors import PlatformError
from adapters.web.probe import check_address
from tests.rigs import play
from tests.rigs.bare import open_stage
from tests.rigs.live import LivePage, free_port, hello_for, link_for, live_server
from tests.rigs.watching import stored

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("caddy"), reason="no caddy on PATH")]

MANUAL = Path(__file__).parents[2] / "docs" / "live-table.md"
# Keeps Caddy to loopback and to its own authority, which it must not add to the system's.
OFFLINE = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	ocsp_stapling off
	default_bind 127.0.0.1
}
"""


class Site:
    def __init__(self, folder):
        self.folder, self.port, self.url = folder, free_port(), f"https://127.0.0.1:{free_port()}"
        self.authority = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"

    @asynccontextmanager
    async def caddy(self, *, to=None, options=""):
        recipe = re.search(r"```caddyfile\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
        recipe = recipe.replace("tute.example.org", self.url).replace("8742", f"{to or self.port}{options}")
        (self.folder / "Caddyfile").write_text(OFFLINE + recipe)
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.folder))
        process = await asyncio.create_subprocess_exec(
            shutil.which("caddy"), "run", cwd=self.folder, env=homes, stderr=asyncio.subprocess.DEVNULL
        )
        try:
            async with asyncio.timeout(30), aiohttp.ClientSession() as http:
                while not await self._answers(http):
                    assert process.returncode is None, "Caddy did not start"
                    await asyncio.sleep(0.05)
            yield
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _answers(self, http):
        with suppress(aiohttp.ClientError, OSError):
            async with http.get(self.url, ssl=self.trust()):
                return True
        return False

    def trust(self):
        return ssl.create_default_context(cafile=self.authority)

    async def check(self, database):
        await check_address(self.url, database, "127.0.0.1", self.port)


@pytest.fixture
def site(tmp_path, monkeypatch):
    site = Site(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(site.authority))
    return site


@pytest.fixture
async def stage(site, tmp_path):
    async with open_stage(tmp_path, public_url=site.url) as stage, live_server(stage, site.port):
        yield stage


async def test_a_card_is_played_over_tls_and_only_from_the_pages_own_origin(site, stage):
    mover = play.in_turn(await play.start(stage, 2, mode="habanero"))
    link, step = await link_for(mover, 1), (await stored(stage)).step
    assert link.startswith(f"{site.url}/#link=")
    async with site.caddy():
        await site.check(stage.database)
        connector = aiohttp.TCPConnector(ssl=site.trust())
        async with aiohttp.ClientSession(connector=connector, headers={"Origin": site.url}) as http:
            async with http.get(site.url) as response:
                assert response.ok and "default-src 'none'" in response.headers["Content-Security-Policy"]
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await http.ws_connect(f"{site.url}/socket", origin="https://elsewhere.example")
            page = await LivePage.open(http, f"{site.url}/", **hello_for(link))
            assert (await page.press(page.moves[0]["id"]))["ok"]
            await page.close()
    assert (await stored(stage)).step == step + 1


async def test_the_address_can_be_checked_while_the_bot_is_stopped(site, tmp_path):
    async with site.caddy():
        await site.check(tmp_path / "tute.db")


async def test_the_check_names_a_proxy_that_is_down_or_forwards_to_nothing(site, stage):
    async with site.caddy(to=free_port()):
        with pytest.raises(PlatformError, match=f"answers 502.*forward to 127.0.0.1:{site.port}"):
            await site.check(stage.database)
    with pytest.raises(PlatformError, match="proxy or tunnel running"):
        await site.check(stage.database)


async def test_the_check_names_another_bot_and_an_untrusted_certificate(site, stage, tmp_path, monkeypatch):
    async with site.caddy():
        with pytest.raises(PlatformError, match="another bot"):
            await site.check(tmp_path / "another.db")
        monkeypatch.delenv("SSL_CERT_FILE")
        with pytest.raises(PlatformError, match="certificate is not trusted"):
            await site.check(stage.database)


async def test_the_check_names_a_proxy_that_drops_websockets(site, stage):
    async with site.caddy(options=" {\n\t\theader_up -Upgrade\n\t}"):
        with pytest.raises(PlatformError, match="no WebSocket gets through"):
            await site.check(stage.database)
