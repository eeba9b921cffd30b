"""Plays a match on an installed tute, in an empty folder. Run it with that installation's Python."""

import asyncio
import base64
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import threading
from pathlib import Path

import aiohttp

import adapters

TUTE = Path(sysconfig.get_path("scripts"), "tute")
SECONDS = 120


async def play(port):
    """In Spanish and against the expert, so that catalogues and the worker processes are proved too."""
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}", raise_for_status=True) as http:
        page = await (await http.get("/")).text()
        release = re.search(r'href="(\w+)/', page)[1]
        for name in ("practice.js", "table.css", "title.woff2", "deck.json"):
            assert await (await http.get(f"/{release}/{name}")).read()
        await http.post("/api/keep", json={"language": "es"})
        rules = await (await http.post("/api/command", json={"name": "rules"})).json()
        assert base64.b64decode(rules["page"]["picture"].partition(",")[2]).startswith(b"\x89PNG")
        solo = {"name": "solo", "options": {"mode": "habanero", "level": "expert"}}
        await http.post("/api/command", json=solo)
        async with http.ws_connect("/socket") as socket:
            await socket.send_json({"visible": False})
            return await play_out(socket)


async def play_out(socket):
    presses = 0
    while True:
        state = (await socket.receive_json()).get("state") or {}
        if any("Revancha" in button["label"] for button in state.get("buttons", ())):
            assert presses, "the match ended before it began"
            return presses
        # Songs first, then cards.
        songs = [call for call in state.get("calls", ()) if call["look"] == "gold"]
        if moves := songs or [card for card in state.get("hand", ()) if card and card["playable"]]:
            presses += 1
            await socket.send_json({"n": presses, "press": moves[0]["id"]})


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
            presses = asyncio.run(play(int(address[1])))
        finally:
            tute.terminate()
            log = tute.communicate()[0]
            limit.cancel()
            print(log, end="")
    assert tute.returncode == 0 and not re.search("WARNING|ERROR", log)
    print(f"The installed tute played a match of {presses} presses, on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main()
