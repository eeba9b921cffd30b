"""Keeps this release's features in mid-use: `python -m tests.releases.keep_features NAME`.

Each platform gets a tournament, a sign-up, a queue ticket, a daily deal and a table across platforms.
"""

import asyncio
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.releases.platforms import PLATFORMS, view_of
from tests.rigs import both
from tests.rigs.play import board, in_turn, move, play_moves
from tests.rigs.sketches import Sketcher
from tests.rigs.tournaments import answer_calls, board_of, hand_of, take_turns

FOLDER = Path(__file__).with_name("features")
NAMES = ("Ana", "Bruno", "Carla", "Dani")


def newest(person, words):
    return next(seen for seen in reversed(person.sees()) if words in seen.text)


async def tournament(stage, people):
    """A staked knock-out of four, with both semi-finals in play."""
    chat = view_of(stage, people)
    if stage.platform == "discord":
        await stage.happen(stage.discord.allow, people[0].channel, create_public_threads=True)
    for person in people:
        await person.command("daily")
    async with stage.club.db.transaction() as tx:
        await tx.write("UPDATE players SET points = 100 WHERE community = (SELECT max(id) FROM communities)")
    await people[0].command("tournament", mode="brisca", room="tourist")
    for person in people:
        if person.name not in board_of(chat).alt:
            await person.press("Join", board_of(chat))
    await people[0].press("Start", board_of(chat))
    if stage.platform == "discord":
        threads = [c.id for c in stage.discord.backend.channels.values() if c.parent_id == people[0].channel]
        calls = {who: at for at in threads for seen in stage.public(at) for who in seen.mentions}
        people = [person.at(calls[person.id]) for person in people]
    await answer_calls(people, set())
    assert all(hand_of(person) for person in people)
    assert await take_turns(people)


async def tournament_sign_up(stage, people):
    """A Swiss tournament of pairs, set for tomorrow, in which two have chosen each other."""
    chat, (ana, bruno, carla, _) = view_of(stage, people), people
    await ana.command("tournament", mode="classic", format="swiss")
    for person in (ana, bruno, carla):
        await person.press("Join", board_of(chat))
    for person, partner in ((ana, "Bruno"), (bruno, "🤝 Ana")):
        await person.press("Partner", board_of(chat))
        await person.press(partner)
    await ana.press("More", board_of(chat))
    await ana.press("+1 d")


async def daily(stage, people):
    await people[0].command("today")
    await play_moves(people[:1], 3)


async def queue(stage, people):
    await people[0].command("find", mode="brisca" if stage.platform == "discord" else "habanero")


async def across(stage, people, guest):
    host, chat = people[0], view_of(stage, people)
    await host.command("play", mode="habanero")
    await host.press("Invite", board(chat))
    await guest.command("join", code=re.search(r"\w{4}-\w{4}", newest(host, "Forward this").text)[0])
    await host.press("Start", newest(host, "is full"))
    for person in (host, guest):
        await person.press("My hand", board(view_of(stage, [person])))
    for _ in range(3):
        await move(in_turn([host, guest]))


async def fill(stage):
    await stage.advance(60)  # so that no id is one that a new stage starts with
    stages = {name: getattr(stage, name) for name in PLATFORMS}
    platforms = {name: PLATFORMS[name](stages[name]) for name in PLATFORMS}
    chats = {name: {} for name in PLATFORMS}
    for name, other in zip(PLATFORMS, reversed(PLATFORMS), strict=True):
        stages[name].club = stage.club
        for case in (tournament, tournament_sign_up, daily, queue):
            people = chats[name][case.__name__] = await platforms[name].new_chat(NAMES)
            await case(stages[name], people)
        hosts = chats[name]["host"] = await platforms[name].new_chat(["Hugo"])
        guests = chats[other]["guest"] = await platforms[other].new_chat(["Gema"])
        await across(stages[name], hosts, guests[0])
    return {
        name: {case: platforms[name].describe(people, pages=True) for case, people in chats[name].items()}
        for name in PLATFORMS
    }


async def main(release):
    kept = FOLDER / f"{release}.sqlite3"
    assert not kept.exists(), "a release's database is never made again"
    with tempfile.TemporaryDirectory() as scratch:
        async with both.open_stage(Path(scratch), seed=4, painter=Sketcher()) as stage:
            seen = await fill(stage)
        with closing(sqlite3.connect(stage.database)) as database:
            database.execute("VACUUM INTO ?", (str(kept),))
    kept.with_suffix(".json").write_text(json.dumps(seen, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
