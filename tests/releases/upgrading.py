"""Starts this release on what `keep_features` kept of an earlier one."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.releases.platforms import PLATFORMS, view_of
from tests.rigs import audit, both
from tests.rigs.sketches import Sketcher

KEPT = sorted(Path(__file__).with_name("features").glob("*.sqlite3"))
each_release = pytest.mark.parametrize("database", KEPT, ids=lambda path: path.stem)


class Chat(SimpleNamespace):
    """`old` is what each person had in sight before this release first started."""

    def old_buttons(self, person, prefix):
        return [(b, seen) for seen in self.old[person.id] for b in seen.buttons if b.id.startswith(prefix)]

    async def press_old(self, person, prefix):
        button, seen = self.old_buttons(person, prefix)[-1]
        return await person.forge(button.id, seen)


def _restore(stage, name, kept):
    people = PLATFORMS[name](stage).restore(kept)
    threads = [thread["id"] for thread in kept.get("threads", ())]
    at_tables = [next((p.at(at) for at in threads if p.at(at).hand()), p) for p in people]
    old = {
        here.id: here.sees() + (there.sees() if there is not here else [])
        for here, there in zip(people, at_tables, strict=True)
    }
    return Chat(people=people, at_tables=at_tables, view=view_of(stage, people), old=old)


@asynccontextmanager
async def upgraded(tmp_path, database):
    """Yields the stage, and the kept chats by platform and case."""
    kept = json.loads(database.with_suffix(".json").read_text(encoding="utf-8"))
    async with both.open_stage(tmp_path, painter=Sketcher()) as stage:
        await stage.stop()
        shutil.copyfile(database, stage.database)
        stage.clock.jump(120)
        chats = {
            name: {case: _restore(getattr(stage, name), name, chat) for case, chat in cases.items()}
            for name, cases in kept.items()
        }
        await stage.start()
        await stage.advance(5)
        yield stage, chats
    assert not audit.faults_in(stage.database)
