"""The one place that knows about proxies and certificates. Every connection to a platform starts here.

It reads the environment, to which the command line has added what `.env` says about these settings.
"""

import functools
import os
import socket
import ssl
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import aiohttp_socks
import certifi
from aiohttp.connector import Connection

from adapters.errors import PlatformError

PROXY_SETTINGS = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY")
CERTIFICATE_SETTINGS = ("SSL_CERT_FILE", "SSL_CERT_DIR", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")

_SOCKS = {"socks": "socks5", "socks5": "socks5", "socks5h": "socks5", "socks4": "socks4", "socks4a": "socks4"}
_SOCKS_PORT = 1080
# OpenSSL's reasons for refusing a certificate, from x509_vfy.h.
_WRONG_DATE = (9, 10)
_UNKNOWN_ISSUER = (2, 18, 19, 20, 21)
_NOT_STRICTLY_VALID = range(78, 95)  # checked only with VERIFY_X509_STRICT


class Outlet(NamedTuple):
    """How to connect: the two arguments that `aiohttp.ClientSession` and `discord.Client` take."""

    connector: aiohttp.TCPConnector
    proxy: str | None


class Proxy(NamedTuple):
    setting: str
    url: str  # may hold a password


def outlet_to(url: str, *, limit: int = 0) -> Outlet:
    """Make the connector for one session, which closes it. Raises `PlatformError` for a bad proxy address."""
    proxy, trusted = proxy_for(url), _certificates()[0]
    if proxy is None or urlsplit(proxy.url).scheme not in _SOCKS:
        return Outlet(aiohttp.TCPConnector(limit=limit, ssl=trusted), proxy.url if proxy else None)
    parts = urlsplit(proxy.url)
    parts = parts._replace(
        scheme=_SOCKS[parts.scheme], netloc=parts.netloc if parts.port else f"{parts.netloc}:{_SOCKS_PORT}"
    )
    # The proxy looks the name up, since a network that blocks a platform often blocks its name.
    names_at_proxy = not proxy.url.startswith("socks4:")
    connector = _SocksConnector.from_url(parts.geturl(), rdns=names_at_proxy, limit=limit, ssl=trusted)
    return Outlet(connector, None)


def proxy_for(url: str) -> Proxy | None:
    """The proxy for this URL, a WebSocket's being that of HTTP. Raises `PlatformError` if it is malformed."""
    target, proxies = urlsplit(url), getproxies()
    scheme = target.scheme.replace("ws", "http")
    key = scheme if scheme in proxies else "all"
    if (
        key not in proxies
        or proxy_bypass(target.netloc.rpartition("@")[2])
        or proxy_bypass(target.hostname or "")
    ):
        return None
    setting, given = f"{key.upper()}_PROXY", proxies[key].strip()
    try:
        parts = urlsplit(given if "://" in given else f"http://{given}")
        if (
            parts.scheme not in ("http", "https", *_SOCKS)
            or not parts.hostname
            or parts.port == 0
            or " " in given
        ):
            raise ValueError
    except ValueError:
        raise PlatformError(
            f"{setting} must be an address like http://host:3128 or socks5://host:1080."
            " In its password, write @ as %40, # as %23 and / as %2F."
        ) from None
    return Proxy(setting, parts.geturl())


def certificate_faults() -> tuple[str, ...]:
    """A line for each setting that names no certificates. Connections are made without it."""
    return _certificates()[1]


def cause_of(error: BaseException, url: str) -> str:
    """Why a request to `url` failed, and what to check. Unlike the error's text, it never holds a token."""
    proxy = proxy_for(url)
    causes = [error]
    while (earlier := causes[-1].__cause__) and earlier not in causes:
        causes.append(earlier)

    def among(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in causes)

    for cause in causes:
        if isinstance(cause, ssl.SSLCertVerificationError) and hasattr(cause, "verify_code"):
            return (
                f"its certificate is not trusted, for “{cause.verify_message}”: {_certificate_advice(cause)}"
            )
    if proxy is None:
        return (
            "its name was not found: check the network and DNS"
            if among(socket.gaierror)
            else type(error).__name__
        )
    for cause in causes:
        if isinstance(cause, aiohttp.ClientHttpProxyError):
            advice = ": it wants a user and a password, as in http://user:password@host:3128"
            return (
                f"the proxy in {proxy.setting} answered {cause.status}{advice if cause.status == 407 else ''}"
            )
    if among(aiohttp_socks.ProxyError):
        return f"the proxy in {proxy.setting} refused: check its kind, user and password"
    if among(aiohttp.ClientProxyConnectionError, aiohttp_socks.ProxyConnectionError, socket.gaierror):
        return f"the proxy in {proxy.setting} can't be reached"
    return f"{type(error).__name__}, through the proxy in {proxy.setting}"


def _certificate_advice(error: ssl.SSLCertVerificationError) -> str:
    if error.verify_code in _WRONG_DATE:
        return "check this computer's date"
    if error.verify_code in _UNKNOWN_ISSUER:
        return "if a proxy or an antivirus inspects traffic, name its certificate in SSL_CERT_FILE"
    if error.verify_code in _NOT_STRICTLY_VALID:
        return (
            "Python 3.13 and later refuse such a certificate even from SSL_CERT_FILE. Have the proxy or"
            " antivirus that made it renew it or leave this address alone, or use Python 3.12"
        )
    return "something on the way, such as a proxy or a login page, answers in its place"


def _certificates() -> tuple[ssl.SSLContext, tuple[str, ...]]:
    return _ssl_context(
        tuple((name, os.environ[name]) for name in CERTIFICATE_SETTINGS if os.environ.get(name))
    )


@functools.lru_cache(maxsize=1)
def _ssl_context(named: tuple[tuple[str, str], ...]) -> tuple[ssl.SSLContext, tuple[str, ...]]:
    context = ssl.create_default_context()  # which reads SSL_CERT_DIR by itself
    context.set_alpn_protocols(["http/1.1"])
    # Python's own installer for macOS, and some small images, come with no certificates.
    context.load_verify_locations(certifi.where())
    faults = []
    for setting, value in named:
        try:
            if Path(value).is_dir():
                context.load_verify_locations(capath=value)
            elif setting != "SSL_CERT_DIR" or os.pathsep not in value:
                context.load_verify_locations(value)
        except OSError as error:
            why = "it holds no certificate in PEM form" if isinstance(error, ssl.SSLError) else error.strerror
            faults.append(f"{setting} names {value}, which can't be used: {why}. Mend it, or unset it.")
    return context, tuple(faults)


class _SocksConnector(aiohttp_socks.ProxyConnector):
    """A SOCKS connector that raises aiohttp's errors, since the libraries retry only after those."""

    async def connect(self, *args: Any, **kwargs: Any) -> Connection:
        try:
            return await super().connect(*args, **kwargs)
        except (
            aiohttp_socks.ProxyError,
            aiohttp_socks.ProxyConnectionError,
            aiohttp_socks.ProxyTimeoutError,
            EOFError,
            OSError,
        ) as error:
            raise aiohttp.ClientConnectionError(type(error).__name__) from error
