"""Another revision of the bot, to measure beside this one."""

import asyncio
import io
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

from tests.rigs.process import ROOT
from tests.rigs.seeding import Seating

RELEASED = "a471bfd"


def checked_out(revision: str, scratch: Path) -> Path:
    """The folder that holds its code, given a folder or a git revision. Raises LookupError."""
    if (Path(revision) / "adapters").is_dir():
        return Path(revision).resolve()
    try:
        command = ("git", "archive", "--format=zip", "--end-of-options", revision)
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        raise LookupError(
            f"{revision!r} is neither a folder with the bot's code nor a git revision"
        ) from None
    with ZipFile(io.BytesIO(archive)) as files:
        files.extractall(scratch)
    return scratch


async def seed_with(code: Path, database: Path, seatings: list[Seating]) -> None:
    """As `seeding.seed`, but by that code, since only it can write its own schema. It seats no guests."""
    wanted = [
        {
            "place": (s.chat.place.platform, s.chat.place.community, s.chat.place.channel),
            "game": (s.options.mode, s.options.players, s.options.hands),
            "people": [(person.id, person.name) for person in s.people],
            "level": s.level,
        }
        for s in seatings
    ]
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", Path(__file__).with_name("seeder.py"), database),
        env=os.environ | {"PYTHONPATH": str(code)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    stored, _ = await process.communicate(json.dumps(wanted).encode())
    if process.returncode:
        raise RuntimeError(f"the code in {code} could not store the tables")
    for s, table in zip(seatings, json.loads(stored), strict=True):
        s.table = SimpleNamespace(**table)
