"""Two rules for every test: an ERROR in the log fails it, and it connects to nothing but loopback."""

import ipaddress
import logging
import socket

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.records = []

    def emit(self, record):
        self.records.append(record)

    def take(self):
        """The errors so far, for a test that expects some."""
        taken, self.records = self.records, []
        return [self.format(record) for record in taken]


@pytest.fixture(autouse=True)
def logged_errors():
    errors = _Errors()
    logging.getLogger().addHandler(errors)
    yield errors
    logging.getLogger().removeHandler(errors)
    assert not errors.records, "\n".join(errors.take())


def _is_loopback(host):
    host = host.decode() if isinstance(host, bytes) else host
    try:
        return host in (None, "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    strays = []
    connect, look_up = socket.socket.connect, socket.getaddrinfo

    def check(host):
        if not _is_loopback(host):
            strays.append(host)
            raise OSError(f"tests may not reach {host}")

    def guarded_connect(sock, address):
        if isinstance(address, tuple):
            check(address[0])
        return connect(sock, address)

    def guarded_look_up(host, *args, **kwargs):
        check(host)
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_look_up)
    # A proxy would carry even a loopback request off the machine.
    monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost,::1")
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost,::1")
    yield
    assert not strays
