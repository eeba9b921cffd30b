"""Two rules for every test: an ERROR in the log fails it, and it connects to nothing but loopback."""

import functools
import gc
import ipaddress
import logging
import os
import socket
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.runtime.workers import worker
from bot.store.lock import DatabaseLock
from bot.store.opening import prepare

pytest_plugins = ["tests.rigs.selection"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Each move is synced to disk, and waiting for one would be much of the run.
if sys.platform == "linux":
    os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")
# Or each process that a test starts would compile the whole bot again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
gc.set_threshold(50_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    # The slow tests, of real processes and timeouts, mostly wait.
    return (os.cpu_count() or 1) + config.getoption("--all")


def pytest_collection_finish():
    gc.freeze()  # the libraries' objects stay for good, so no collection need look at them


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


@functools.cache
def _new_database():
    with tempfile.TemporaryDirectory() as folder:
        prepare(path := Path(folder, "tute.db")).release()
        return path.read_bytes()


def _prepare_by_copying(path):
    if path.exists():
        return prepare(path)
    path.write_bytes(_new_database())
    return DatabaseLock(path)


@pytest.fixture(autouse=True)
def migrations_run_once(request, monkeypatch):
    """They take as long as a short test. Tests of the store and the commands still make their own files."""
    if request.path.parent.name not in ("store", "cli"):
        monkeypatch.setattr("bot.store.database.prepare", _prepare_by_copying)


@pytest.fixture(autouse=True)
def workers_keep_their_share(request, monkeypatch):
    """They give way to everything else, so beside the other tests they would starve."""
    start = worker._start
    if request.path.parent.name != "runtime":  # where that is tested
        monkeypatch.setattr(worker, "_start", lambda trade, niceness: start(trade, 0))
