"""Both platforms, and every command, go through the same proxy and trust the same certificates."""

import asyncio
import ssl
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization

from adapters.errors import PlatformError
from adapters.network import cause_of, proxy_for
from render.painter import Painter
from tests.adapters.cli.conftest import TELEGRAM_TOKEN as T
from tests.adapters.cli.proxy import LOGIN, LoopbackProxy
from tests.adapters.cli.test_hosting import started
from tests.rigs.venues import open_venues

ENV = Path(".env")


@pytest.fixture
def no_exceptions(monkeypatch):
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name)


@pytest.fixture
async def walled(home, monkeypatch, no_exceptions):
    """Stand-ins that only the proxy can reach. `save` writes their settings, and more, to `.env`."""
    monkeypatch.setattr(Painter, "deck_sheet", lambda _: b"")
    monkeypatch.setattr("adapters.telegram.checkup._LISTENING", 0)
    async with open_venues() as (discord, telegram):
        ports = {discord.discord.port, int(telegram.api.url.rpartition(":")[2])}
        async with LoopbackProxy(ports) as proxy:
            proxy.authority.cert_pem.write_to_path(home / "company.pem")

            def save(**more):
                lines = "".join(f"{k}={v}\n" for k, v in (discord.environment | telegram.environment).items())
                lines = lines.replace("http://", "https://").replace("ws://", "wss://")
                more = {"SSL_CERT_FILE": home / "company.pem"} | more
                ENV.write_text(lines + "".join(f"{name}={value}\n" for name, value in more.items()))

            yield SimpleNamespace(discord=discord, telegram=telegram, proxy=proxy, save=save)


def failures(ran):
    return [line for line in ran.out.splitlines() if line.startswith("FAIL")]


@pytest.mark.slow
async def test_both_platforms_play_through_a_proxy_named_in_the_env_file(walled):
    walled.save(HTTPS_PROXY=f"http://{LOGIN}@{walled.proxy.address}")
    discord, api = walled.discord.discord, walled.telegram.api
    async with started("run") as bot:
        await discord.ready(seconds=60)
        ana = discord.person("Ana")
        ana.type("solo")
        await discord.until(ana.hand, 60)
        bea = walled.telegram.person("Bea", walled.telegram.add_chat())
        await bea.command("solo")
        await api.until(bea.hand, 60)
        bot.process.terminate()
        await bot.ends(10)
    assert "ERROR" not in bot.said and LOGIN not in bot.said


@pytest.mark.parametrize(
    ("setting", "scheme"), [("HTTPS_PROXY", ""), ("ALL_PROXY", "socks5://"), ("HTTPS_PROXY", "socks5h://")]
)
async def test_doctor_reaches_both_and_the_gateway_through_it(tute, walled, setting, scheme):
    walled.save(**{setting: f"{scheme}{LOGIN}@{walled.proxy.address}"})
    ran = await asyncio.to_thread(tute, "doctor")
    assert not failures(ran) and ran.out.count("This is ") == 2 and "p%40ss" not in ran.out
    assert ran.out.count(f"through {walled.proxy.address}, the proxy in {setting}") == 2


async def test_setup_uses_it_too_as_an_env_file_of_docker_hands_it_over(tute, walled, monkeypatch, home):
    walled.save(SSL_CERT_FILE="", REQUESTS_CA_BUNDLE=home / "company.pem")
    monkeypatch.setenv("https_proxy", f'"http://{LOGIN}@{walled.proxy.address}"  # at work')
    ran = await asyncio.to_thread(tute, "setup", typed=b"\n\n")
    assert ran.status == 0 and ran.out.count("It works") == 2


@pytest.mark.parametrize(
    ("proxy", "more", "said"),
    [
        ("http://{}", {}, "the proxy in HTTPS_PROXY answered 407: it wants a user and a password"),
        ("socks5://ana:wrong@{}", {}, "the proxy in HTTPS_PROXY refused"),
        (f"http://{LOGIN}@{{}}", {"SSL_CERT_FILE": ""}, "name its certificate in SSL_CERT_FILE"),
        (f"socks5://{LOGIN}@{{}}", {"SSL_CERT_FILE": ""}, "name its certificate in SSL_CERT_FILE"),
        ("http://{}", {"CLOSED": 1}, "the proxy in HTTPS_PROXY can't be reached"),
        ("socks5://{}", {"CLOSED": 1}, "the proxy in HTTPS_PROXY can't be reached"),
        ("ftp://{}", {}, "HTTPS_PROXY must be an address"),
    ],
    ids=range(7),
)
async def test_doctor_names_the_same_cause_for_both(tute, walled, proxy, more, said):
    walled.save(HTTPS_PROXY=proxy.format(walled.proxy.address), **more)
    if "CLOSED" in more:
        walled.proxy.server.close()
    ran = await asyncio.to_thread(tute, "doctor")
    assert [said in line for line in failures(ran)] == [True, True], ran.out


def test_certificates_that_cannot_be_read_are_named_and_stop_nothing(tute, platforms, monkeypatch):
    monkeypatch.setattr(Painter, "deck_sheet", lambda _: b"")
    Path("notes.txt").write_text("no certificate")
    ENV.write_text(f"TELEGRAM_TOKEN={T}\nSSL_CERT_FILE=notes.txt\nCURL_CA_BUNDLE=gone.pem")
    ran = tute("doctor")
    text, missing = failures(ran)
    assert "no certificate in PEM form" in text and "CURL_CA_BUNDLE names gone.pem" in missing
    assert "This is @tute_bot" in ran.out


@pytest.mark.parametrize(
    ("given", "url", "used"),
    [
        ({"HTTPS_PROXY": "a:1", "ALL_PROXY": "socks5://b"}, "wss://chat.example", "http://a:1"),
        ({"HTTPS_PROXY": "a:1", "ALL_PROXY": "socks5://b"}, "http://chat.example", "socks5://b"),
        ({"HTTP_PROXY": "a:1"}, "https://chat.example", None),
        ({"ALL_PROXY": "a:1", "NO_PROXY": "x, .chat.example"}, "https://api.chat.example:8443/v1", None),
        ({"ALL_PROXY": "a:1", "NO_PROXY": "chat.example:8443"}, "https://chat.example:8443", None),
        ({"ALL_PROXY": "a:1", "NO_PROXY": "::1"}, "http://[::1]:8081", None),
        ({"ALL_PROXY": "a:1", "NO_PROXY": "hat.example"}, "https://chat.example", "http://a:1"),
    ],
)
def test_which_proxy_an_address_takes(monkeypatch, no_exceptions, given, url, used):
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    proxy = proxy_for(url)
    assert (proxy and proxy.url) == used


def test_a_password_that_breaks_the_address_is_not_shown(monkeypatch, no_exceptions):
    monkeypatch.setenv("HTTPS_PROXY", "http://ana:se/cret@proxy.example:3128")
    with pytest.raises(PlatformError, match="%2F") as raised:
        proxy_for("https://chat.example")
    assert "cret" not in str(raised.value)


@pytest.mark.parametrize(
    ("flaw", "said"),
    [
        ("expired", "“certificate has expired”: check this computer's date"),
        ("another name", "answers in its place"),
        ("not strictly valid", "Python 3.13 and later refuse such a certificate even from SSL_CERT_FILE"),
    ],
)
async def test_a_trusted_authoritys_bad_certificate_gets_its_real_reason(flaw, said):
    authority, serving = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trusting = ssl.create_default_context()
    trusting.verify_flags |= ssl.VERIFY_X509_STRICT  # as in Python 3.13
    name = "elsewhere.example" if flaw == "another name" else "127.0.0.1"
    until = datetime(2001, 1, 1) if flaw == "expired" else None
    authority.issue_cert(name, not_after=until).configure_cert(serving)
    trusting.load_verify_locations(
        cadata=without_key_usage(authority)
        if flaw == "not strictly valid"
        else authority.cert_pem.bytes().decode()
    )
    async with await asyncio.start_server(
        lambda _, writer: writer.close(), "127.0.0.1", ssl=serving
    ) as server:
        url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with aiohttp.ClientSession() as session:
            with pytest.raises(aiohttp.ClientError) as raised:
                await session.get(url, ssl=trusting)
    assert said in cause_of(raised.value, url)


def without_key_usage(authority):
    """The authority's own certificate, as some inspecting proxies make theirs."""
    own = x509.load_pem_x509_certificate(authority.cert_pem.bytes())
    made = x509.CertificateBuilder(
        own.issuer,
        own.subject,
        own.public_key(),
        own.serial_number,
        own.not_valid_before_utc.replace(tzinfo=None),
        own.not_valid_after_utc.replace(tzinfo=None),
        [extension for extension in own.extensions if not isinstance(extension.value, x509.KeyUsage)],
    )
    key = serialization.load_pem_private_key(authority.private_key_pem.bytes(), None)
    return made.sign(key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM).decode()
