"""Plays a match on an installed tute, in an empty folder. Run it with that installation's Python."""

import base64
import http.client
import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import threading
from pathlib import Path

import adapters

TUTE = Path(sysconfig.get_path("scripts"), "tute")
SECONDS = 120


def ask(port, path, body=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    sent = None if body is None else json.dumps(body | {"language": "es"})
    connection.request("POST" if sent else "GET", path, sent, {"Content-Type": "application/json"})
    response = connection.getresponse()
    assert response.status == 200, f"{path} answered {response.status}"
    content = response.read()
    connection.close()
    return json.loads(content) if path.startswith("/api/") else content


def play(port):
    """In Spanish and against the expert, so that catalogues and the worker process are proved too."""
    for path in ("/", "/page.js", "/page.css"):
        assert ask(port, path)
    ask(port, "/api/command", {"name": "solo", "options": {"mode": "habanero", "level": "expert"}})
    seen, presses = "none", 0
    while True:
        table = ask(port, f"/api/table?seen={seen}")
        seen, screen = table["version"], table["screen"]
        assert base64.b64decode(screen["picture"].partition(",")[2]).startswith(b"\x89PNG")
        buttons = [button for row in screen["buttons"] for button in row if button["enabled"]]
        if any("Revancha" in button["label"] for button in buttons):
            assert presses, "the match ended before it began"
            return presses
        # Songs first, then cards.
        if legal := [button for tone in ("green", "blue") for button in buttons if button["tone"] == tone]:
            ask(port, "/api/press", {"id": legal[0]["id"]})
            presses += 1


def main():
    assert Path(adapters.__file__).is_relative_to(sys.prefix), "this is the checkout, not an installed copy"
    ours = ("TUTE_", "DISCORD_", "TELEGRAM_", "PYTHONPATH")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment |= {"TUTE_COMPUTER_PAUSE": "0", "TUTE_PRACTICE_PORT": "0", "TUTE_RATE_LIMITS": "off"}
    with tempfile.TemporaryDirectory() as folder:
        tute = subprocess.Popen(
            [TUTE], cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        limit = threading.Timer(SECONDS, tute.kill)
        limit.start()
        try:
            for line in tute.stdout:
                if address := re.search(r"http://127\.0\.0\.1:(\d+)", line):
                    break
                print(line, end="")
            else:
                sys.exit("tute gave no address")
            presses = play(int(address[1]))
        finally:
            tute.terminate()
            log = tute.communicate()[0]
            limit.cancel()
            print(log, end="")
    assert tute.returncode == 0 and not re.search("WARNING|ERROR", log)
    print(f"The installed tute played a match of {presses} presses, on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
