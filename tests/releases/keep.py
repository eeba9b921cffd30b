"""Keeps a small database of this release for later ones to open: `python -m tests.releases.keep NAME`.

Beside it goes what players could see in it, and the buttons that were on their screens.
"""

import asyncio
import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from dataclasses import asdict
from pathlib import Path

from engine.record import to_record
from tests.rigs.discord import stage as discord
from tests.rigs.play import in_turn, play_moves, play_out, playable, start
from tests.rigs.telegram import stage as telegram
from tests.rigs.watching import stored

FOLDER = Path(__file__).parent


async def fill(stage):
    """Enough matches to open the Tourist room, then one there that is left in mid-hand."""
    people = [stage.person(name) for name in ("Ana", "Bruno", "Carla")]
    await people[0].command("daily")
    while await points_of_last(stage) < 75:
        await play_out(stage, await start(stage, people, mode="cabron"))
    await start(stage, people, mode="cabron", room="tourist", hands=2)
    await play_moves(people, 8)
    player = in_turn(people)
    (table,) = await stage.club.db.read("SELECT max(id) FROM tables")
    table = await stored(stage, table[0])
    await player.command("profile")
    return {
        "place": asdict(table.places[0]),
        "table": table.id,
        "record": to_record(table.match.hand),
        "people": {person.name: person.id for person in people},
        "in_turn": player.name,
        "card_button": playable(player.hand())[0].id,
        "hand_button": next(s for s in stage.public() if s.button("My hand")).button("My hand").id,
        "standings": await standings(stage.club.db, table.community),
    }


async def points_of_last(stage):
    sql = "SELECT min(points) FROM players JOIN communities c ON c.id = community WHERE platform = ?"
    return (await stage.club.db.read(sql, (stage.platform,)))[0][0] or 0


async def standings(db, community):
    rows = await db.read(
        "SELECT name, points, chips, round(mu) FROM players WHERE community = ?", (community,)
    )
    return {name: {"points": points, "chips": chips, "rating": int(mu)} for name, points, chips, mu in rows}


async def main(release):
    kept = FOLDER / f"{release}.sqlite3"
    assert not kept.exists(), "a release's database is never made again"
    seen = []
    with tempfile.TemporaryDirectory() as scratch:
        for rig in (discord, telegram):
            async with rig.open_stage(Path(scratch), seed=4) as stage:
                seen.append(await fill(stage))
        with closing(sqlite3.connect(stage.database)) as database:
            database.execute("VACUUM INTO ?", (str(kept),))
    kept.with_suffix(".json").write_text(json.dumps(seen) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
