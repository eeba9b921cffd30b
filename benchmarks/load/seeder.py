"""Run by `revisions.seed_with` on another revision's code. It uses only names that every revision has."""

import asyncio
import json
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.modes import Mode
from engine.players import Level
from tests.rigs.seeding import Options, Seating, seed
from tests.rigs.venues import Chat, Place


class _Person(NamedTuple):
    id: str
    name: str


def _seating(place: list, game: list, people: list, level: str) -> Seating:
    (mode, *numbers), sitting = game, [_Person(*person) for person in people]
    return Seating(Chat(None, Place(*place), None), Options(Mode(mode), *numbers), sitting, Level(level))


if __name__ == "__main__":
    seatings = [_seating(**wanted) for wanted in json.load(sys.stdin)]
    asyncio.run(seed(Path(sys.argv[1]), seatings, Random(1)))
    json.dump([{"id": s.table.id, "step": s.table.step} for s in seatings], sys.stdout)
