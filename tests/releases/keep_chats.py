"""Keeps this release's chats for later ones to play on in: `python -m tests.releases.keep_chats NAME`.

Each chat has a table in another state. Beside the database go the messages that stood on people's phones.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases.platforms import PLATFORMS, view_of
from tests.rigs import audit
from tests.rigs.play import board, play_moves, play_out, seat, start
from tests.rigs.sketches import Sketcher

FOLDER = Path(__file__).with_name("chats")
FEWEST_POINTS = "SELECT min(points) FROM players GROUP BY community ORDER BY community DESC"


async def staked(stage, platform, people):
    """Enough matches to open the Tourist room, then one there in mid-hand, with its player nudged."""
    chat = view_of(stage, people)
    await people[0].command("daily")
    while True:
        await play_out(chat, await start(chat, people, mode="cabron"))
        if audit.rows(stage.database, FEWEST_POINTS)[0][0] >= 75:
            break
    await start(chat, people, mode="cabron", room="tourist")
    if stage.platform == "telegram":
        await people[1].press("not showing", board(chat))
    await play_moves(people, 8)
    await stage.advance(16)


async def lobby(stage, platform, people):
    await seat(view_of(stage, people), people[:2], mode="cabron", players=3)


async def rematch(stage, platform, people):
    chat = view_of(stage, people)
    await play_out(chat, await start(chat, people[:2], mode="habanero"))
    await people[1].press("Rematch", board(chat))


async def paused(stage, platform, people):
    await play_moves(await start(view_of(stage, people), people[:2], mode="habanero"), 3)
    await platform.bar(people[0], True)
    await stage.advance(20)


async def private(stage, platform, people):
    await people[0].in_private().command("solo")
    await play_moves(people[:1], 3)


async def fill(stage, platform):
    await stage.advance(60)  # so that no id is one that a new stage starts with
    chats = {}
    for case in (staked, lobby, rematch, paused, private)[: 5 if stage.platform == "telegram" else 4]:
        people = await platform.new_chat(("Ana", "Bruno", "Carla"))
        await case(stage, platform, people)
        chats[case.__name__] = people, max(audit.endings(stage.database))
    return {name: {"table": table} | platform.describe(people) for name, (people, table) in chats.items()}


async def main(release):
    kept = FOLDER / f"{release}.sqlite3"
    assert not kept.exists(), "a release's database is never made again"
    seen = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, platform in PLATFORMS.items():
            async with platform.open_stage(Path(scratch), seed=4, painter=Sketcher()) as stage:
                seen[name] = await fill(stage, platform(stage))
        with closing(sqlite3.connect(stage.database)) as database:
            database.execute("VACUUM INTO ?", (str(kept),))
    kept.with_suffix(".json").write_text(json.dumps(seen, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
