import contextlib
import io
import json
import logging
import os
import signal
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

from adapters.cli.environment import NETWORK_SETTINGS
from adapters.cli.main import main

# Built in pieces, so that no scanner takes them for real.
DISCORD_TOKEN = ".".join(("MTIzNDU2Nzg5MDEyMzQ1Njc4", "GaBcDe", "not-a-real-discord-token_0123456789abc"))
TELEGRAM_TOKEN = ":".join(("1234567890", "AAnot-a-real-telegram-token_0123456"))
_WAYS_OUT = set(NETWORK_SETTINGS) - {"NO_PROXY"}


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder, and none of the developer's own settings."""
    for name in list(os.environ):
        if name.upper().startswith(("TUTE_", "DISCORD_", "TELEGRAM_")) or name.upper() in _WAYS_OUT:
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    before = dict(os.environ)
    yield tmp_path
    for name in _WAYS_OUT - set(before):  # a command exports those of .env
        os.environ.pop(name, None)


class _TokenCheck(BaseHTTPRequestHandler):
    """Just enough of both platforms to accept or reject a token."""

    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.asked.append(self.path)
        me = {"id": 42, "username": "tute_bot", "discriminator": "0", "avatar": None}
        if self.server.down:
            status, body = 418, {"ok": False, "description": "down", "message": "down"}
        elif "/commands" in self.path or "/gateway" in self.path:
            status, body = 404, {"code": 0, "message": "Not Found"}
        elif self.headers["Authorization"] == f"Bot {DISCORD_TOKEN}":
            about = {"name": "Tute", "description": "", "icon": None, "owner": me, "verify_key": ""}
            status, body = 200, me | about | {"bot_public": True, "bot_require_code_grant": False}
        elif self.path == f"/bot{TELEGRAM_TOKEN}/getMe":
            status, body = 200, {"ok": True, "result": me | {"is_bot": True, "first_name": "Tute"}}
        else:
            status, body = 401, {"ok": False, "error_code": 401, "description": "Unauthorized"}
        content = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def platforms(home, monkeypatch):
    """Both platforms' addresses lead here, for child processes too."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _TokenCheck) as server:
        server.asked, server.down = [], False
        address = f"127.0.0.1:{server.server_port}"
        monkeypatch.setenv("DISCORD_API_URL", f"http://{address}/api/v10")
        monkeypatch.setenv("DISCORD_GATEWAY_URL", f"ws://{address}/gateway")
        monkeypatch.setenv("TELEGRAM_API_URL", f"http://{address}")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@contextlib.contextmanager
def logging_put_back():
    root = logging.getLogger()
    before = root.handlers[:], root.level, sys.excepthook, threading.excepthook, sys.unraisablehook
    try:
        yield
    finally:
        root.handlers[:], level, sys.excepthook, threading.excepthook, sys.unraisablehook = before
        root.setLevel(level)
        logging.captureWarnings(False)
        for package in ("adapters", "bot", "render", "engine"):
            logging.getLogger(package).setLevel(logging.NOTSET)


@pytest.fixture
def tute(monkeypatch, capsys):
    """Runs a command that ends by itself, in this process."""

    def run(*arguments, typed=b""):
        monkeypatch.setattr(sys, "argv", ["tute", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(typed))))
        with logging_put_back(), pytest.raises(SystemExit) as ended:
            main()
        ran = Ran(ended.value.code, *capsys.readouterr())
        for secret in (DISCORD_TOKEN[-20:-1], TELEGRAM_TOKEN[-20:-1], "Traceback"):
            assert secret not in ran.out + ran.err
        return ran

    handler = signal.getsignal(signal.SIGTERM)
    yield run
    signal.signal(signal.SIGTERM, handler)
