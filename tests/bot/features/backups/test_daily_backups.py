import os
import shutil
from pathlib import Path

import pytest

from bot.runtime.clock import DAY, HOUR
from bot.store.backup import restore_from
from tests.rigs.audit import rows
from tests.rigs.bare import open_stage

RELEASES = Path(__file__).parents[3] / "releases"


def names(folder, pattern="*.db"):
    return sorted(file.name for file in folder.glob(pattern))


@pytest.mark.slow
async def test_one_is_taken_each_day_and_seven_are_kept(tmp_path):
    folder = tmp_path / "elsewhere"
    async with open_stage(tmp_path, backups=folder) as stage:
        (folder / "tute-before-the-party.db").touch()
        await stage.person("Ana").command("daily")
        await stage.advance(9 * DAY + HOUR)
        await stage.restart()
    assert names(folder) == [
        *(f"tute-2026-01-{day:02}.db" for day in range(4, 11)),
        "tute-before-the-party.db",
    ]
    newest = folder / "tute-2026-01-10.db"
    assert rows(newest, "SELECT name, chips FROM players") == [("Ana", 1200)]
    assert os.name != "posix" or not any(path.stat().st_mode & 0o077 for path in (folder, newest))


async def test_a_folder_that_is_away_stops_no_game_and_is_tried_again(tmp_path, caplog):
    async with open_stage(tmp_path, backups=tmp_path / "disk" / "tute") as stage:
        await stage.person("Ana").command("daily")
        assert "daily backup failed" in caplog.text and caplog.text.count("would not outlast") == 1
        (tmp_path / "disk").mkdir()
        await stage.advance(HOUR)
        assert names(tmp_path / "disk" / "tute", "*") == ["tute-2026-01-01.db", "tute.db.safeguards"]


@pytest.mark.slow
async def test_the_last_good_one_is_kept_for_a_month_while_none_can_be_taken(stage, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    folder = stage.database.with_name("backups")
    await stage.restart(DAY)
    monkeypatch.setattr("bot.store.backup.copy", full)
    await stage.restart(29 * DAY)
    assert names(folder) == ["tute-2026-01-02.db"]
    await stage.restart(DAY)
    assert names(folder) == []


@pytest.mark.slow
@pytest.mark.parametrize("made_by", ["an upgrade", "a restore"])
async def test_the_bots_own_copies_are_deleted_after_a_week(tmp_path, made_by):
    shutil.copy(RELEASES / "1.0.0.sqlite3", tmp_path / "tute.db")
    if made_by == "a restore":
        restore_from(shutil.copy(RELEASES / "1.0.0.sqlite3", tmp_path / "tute.db.mine"), tmp_path / "tute.db")
    async with open_stage(tmp_path) as stage:
        kept = set(names(tmp_path, "tute.db.*"))
        await stage.restart(6 * DAY)
        assert set(names(tmp_path, "tute.db.*")) == kept and "tute.db.schema-4.backup" in kept
        await stage.restart(DAY)
    assert set(names(tmp_path, "tute.db.*")) == kept & {"tute.db.lock", "tute.db.mine"}


@pytest.mark.slow
async def test_nothing_stays_behind_in_the_default_folder_once_another_is_chosen(tmp_path):
    async with open_stage(tmp_path) as stage:
        await stage.person("Ana").command("me")
    async with open_stage(tmp_path, backups=tmp_path / "elsewhere") as stage:
        assert names(tmp_path / "backups", "*") == ["tute-2026-01-01.db"]
        await stage.restart(7 * DAY)
    assert names(tmp_path / "backups", "*") == []


async def test_a_database_that_keeps_no_backups_still_loses_its_upgrades_copy(tmp_path):
    shutil.copy(RELEASES / "1.1.0.sqlite3", tmp_path / "tute.db")
    async with open_stage(tmp_path, keep_backups=False) as stage:
        await stage.restart(7 * DAY)
    assert names(tmp_path, "*") == ["tute.db", "tute.db.lock"]
