"""Going back to a copy, by any route, undoes nothing that protects a person or a fair game."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.model.people import PersonId, Place
from bot.runtime.clock import DAY
from bot.store import bars
from bot.store.backup import back_up, restore_from
from bot.store.errors import StoreError
from bot.store.safeguards import Safeguards
from tests.rigs.audit import endings, faults_in, rows
from tests.rigs.bare import open_stage
from tests.rigs.dealing import play_hand, think_less
from tests.rigs.play import play_moves, seat, start

RELEASES = Path(__file__).parents[3] / "releases"


def sqlite_copy(database, copy):
    """As `sqlite3 .backup` or a replication tool makes one: it carries no mark."""
    with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)


def restore_over_ruins(copy, database):
    database.write_text("ruined")
    restore_from(copy, database)


def delete_all_and_copy(copy, database):
    for file in database.parent.glob("tute.db*"):
        file.unlink()
    shutil.copy(copy, database)


ROUTES = {
    "tute restore": (back_up, restore_from),
    "over a damaged database": (back_up, restore_over_ruins),
    "a backup copied by hand": (back_up, delete_all_and_copy),
    "an unmarked copy by hand": (sqlite_copy, shutil.copy),
}


class TimeMachine:
    def __init__(self, stage, route):
        self.stage, self.copy = stage, stage.database.with_name("monday.db")
        self._take, self._put_back = ROUTES[route]

    def take_copy(self):
        self._take(self.stage.database, self.copy)

    async def go_back(self):
        await self.stage.club.close()
        self._put_back(self.copy, self.stage.database)
        await self.stage.start()
        assert not faults_in(self.stage.database)


@pytest.fixture(params=ROUTES)
def any_route(request, stage):
    return TimeMachine(stage, request.param)


@pytest.fixture
def machine(stage):
    return TimeMachine(stage, "tute restore")


def safeguards_of(stage):
    return Safeguards(stage.database, stage.database.with_name("backups"))


async def forget(person):
    await person.command("forget")
    await person.press("Erase me")


async def on_the_board(person):
    await person.command("top", by="chips")
    return person.sees()[-1].text + person.sees()[-1].alt


def files_with(folder, *texts):
    files = [file for file in folder.rglob("*") if file.is_file()]
    return {file.name for file in files if any(text.encode() in file.read_bytes() for text in texts)}


@pytest.mark.slow
async def test_every_protection_stands_and_no_hand_is_played_twice(stage, any_route):
    zoraida, ana, bruno = (stage.person(name, moderator=True) for name in ("Zoraida", "Ana", "Bruno"))
    await zoraida.command("daily")
    await ana.command("me")
    await ana.press("Use my name")
    await play_moves(await start(stage, [ana, bruno], mode="habanero"), 2)
    any_route.take_copy()

    await play_moves([ana, bruno], 4)
    await forget(zoraida)
    await ana.command("me")
    await ana.press("Use an alias")
    await bruno.command("me")
    for label in ("Avoid", "Avoid", "Ana"):
        await bruno.press(label)
    newer = stage.person("Carla", moderator=True, place=Place("bare", "2", "20"))
    for moderator in (ana, newer):
        await moderator.command("settings")
        await moderator.press("Other chats")
        await moderator.press("Switched off")
    bars.set_bar(safeguards_of(stage), PersonId("bare", "666"), across_chats=True, everywhere=True)
    await any_route.go_back()

    assert endings(stage.database) == {1: "restored"}
    assert "Zoraida" not in await on_the_board(ana) and "Ana" in await on_the_board(ana)
    await ana.command("me")
    assert ana.sees()[-1].button("✓ Use an alias")
    assert rows(stage.database, "SELECT choices ->> 'use_name' FROM seats WHERE name = 'Ana'") == [(0,)]
    assert rows(stage.database, "SELECT person, name FROM avoided") == [(f"bare:{bruno.id}", "Ana")]
    for member in (ana, newer):
        assert "switched off play with other chats" in await member.command("find")
    assert "barred you from playing" in await stage.person("Troll", person_id="666").command("solo")
    await seat(stage, [ana])
    assert max(endings(stage.database)) > 1000


@pytest.mark.slow
async def test_what_was_lifted_since_stays_lifted(stage, machine):
    troll = PersonId("bare", "666")
    bars.set_bar(safeguards_of(stage), troll, across_chats=True, everywhere=True)
    machine.take_copy()
    bars.set_bar(safeguards_of(stage), troll, across_chats=False, everywhere=False)
    await machine.go_back()
    assert not rows(stage.database, "SELECT * FROM barred UNION SELECT * FROM barred_everywhere")


@pytest.mark.slow
async def test_someone_who_came_back_is_erased_only_from_copies_older_than_their_erasure(stage, machine):
    ana, bruno = stage.person("Ana"), stage.person("Bruno")
    await ana.command("daily")
    machine.take_copy()
    await forget(ana)
    await ana.command("daily")
    await ana.command("me")
    await ana.press("Words")
    back_up(stage.database, later := stage.database.with_name("tuesday.db"))
    await machine.go_back()
    assert "Ana" not in await on_the_board(bruno)
    assert rows(stage.database, "SELECT words_only FROM people") == [(1,)]
    machine.copy = later
    await machine.go_back()
    assert "Ana" in await on_the_board(bruno)


@pytest.mark.slow
async def test_a_bar_set_between_the_restore_and_the_start_joins_the_others(stage, machine):
    await stage.person("Ana").command("daily")
    machine.take_copy()
    bars.set_bar(safeguards_of(stage), PersonId("bare", "1"), across_chats=True, everywhere=False)
    await stage.club.close()
    restore_from(machine.copy, stage.database)
    bars.bring_up_to_date(safeguards_of(stage))
    bars.set_bar(safeguards_of(stage), PersonId("bare", "2"), across_chats=True, everywhere=False)
    await stage.start()
    assert rows(stage.database, "SELECT * FROM barred") == [("bare:1",), ("bare:2",)]


@pytest.mark.slow
async def test_a_new_database_in_place_of_a_lost_one_keeps_the_bars_and_the_way_back(stage, machine):
    zoraida, ana = stage.person("Zoraida"), stage.person("Ana")
    await zoraida.command("daily")
    await seat(stage, [ana])
    machine.take_copy()
    await forget(zoraida)
    bars.set_bar(safeguards_of(stage), PersonId("bare", "666"), across_chats=True, everywhere=False)
    await stage.club.close()
    stage.database.unlink()
    await stage.start()
    await seat(stage, [ana])
    assert (
        rows(stage.database, "SELECT * FROM barred") == [("bare:666",)] and min(endings(stage.database)) > 1
    )
    await machine.go_back()
    assert "Zoraida" not in await on_the_board(ana)


@pytest.mark.parametrize("mishap", ["lost", "damaged"])
async def test_without_the_safeguards_the_owner_is_told_and_the_bot_starts(stage, machine, caplog, mishap):
    await start(stage, 2, mode="habanero")
    machine.take_copy()
    await stage.club.close()
    stage.database.unlink()
    kept = safeguards_of(stage).path
    kept.unlink() if mishap == "lost" else kept.write_text("ruined" * 1000)
    assert not restore_from(machine.copy, stage.database).safeguarded
    await stage.start()
    assert "may be back" in caplog.text and endings(stage.database) == {1: "restored"}


@pytest.mark.slow
@pytest.mark.parametrize("twins", [False, True])
async def test_a_groups_move_since_the_copy_is_made_again(stage, any_route, twins):
    old, new = Place("bare", "-1", "-1"), Place("bare", "-1001", "-1001")
    await stage.person("Ana", place=old).command("daily")
    if twins:
        await stage.person("Bruno", place=new).command("daily")
    any_route.take_copy()
    await stage.club.community_moved("bare", "-1", "-1001")
    await any_route.go_back()
    assert "Ana" in await on_the_board(stage.person("Carla", place=new))
    assert rows(stage.database, "SELECT external FROM communities WHERE id > 0") == [("-1001",)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "shared"), [("restored.db", True), ("new/tute.db", True), ("new/tute.db", False)]
)
async def test_a_backup_restored_beside_the_old_database_inherits_its_safeguards(tmp_path, name, shared):
    folder, new = tmp_path / "backups", tmp_path / name
    async with open_stage(tmp_path) as stage:
        await (zoraida := stage.person("Zoraida")).command("daily")
        back_up(stage.database, folder / "monday.db")
        await forget(zoraida)
    (tmp_path / "new").mkdir()
    assert restore_from(folder / "monday.db", new, folder if shared else None).safeguarded
    async with open_stage(tmp_path, database=new, backups=folder if shared else None) as stage:
        assert "Zoraida" not in await on_the_board(stage.person("Ana"))
        assert rows(folder / "tute.db.safeguards", "SELECT times FROM erasures") == [(1,)]
        os.utime(folder / "tute.db.safeguards", (stage.clock.now(),) * 2)
        await stage.restart(7 * DAY)
    assert (folder / "tute.db.safeguards").exists() != shared


@pytest.mark.slow
async def test_a_daily_deal_that_was_seen_since_the_copy_no_longer_counts(stage, any_route, monkeypatch):
    think_less(monkeypatch)
    ana, bruno, carla = (stage.person(name) for name in ("Ana", "Bruno", "Carla"))
    await ana.command("today")
    any_route.take_copy()
    await play_hand(ana, 4)
    await bruno.command("today")
    await any_route.go_back()
    for person in (ana, bruno, carla):
        await person.command("today")
    ranked = rows(stage.database, "SELECT name, ranked FROM daily_tries JOIN daily_members USING (player)")
    assert dict(ranked) == {"Ana": 0, "Bruno": 0, "Carla": 1}


@pytest.mark.slow
async def test_an_older_copy_does_not_start_while_the_backup_folder_is_away(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    async with open_stage(tmp_path, backups=disk / "tute") as stage:
        await stage.person("Zoraida", person_id="7").command("daily")
        back_up(stage.database, tmp_path / "monday.db")
        await forget(stage.person("Zoraida", person_id="7"))
        await stage.club.close()
        shutil.copy(tmp_path / "monday.db", stage.database)
        disk.rename(tmp_path / "unmounted")
        with pytest.raises(StoreError, match="change TUTE_BACKUP_DIR"):
            await stage.start()
        (tmp_path / "unmounted").rename(disk)
        await stage.start()
        assert "Zoraida" not in await on_the_board(stage.person("Ana"))


@pytest.mark.slow
async def test_a_restart_a_move_to_another_folder_and_a_trial_of_a_copy_void_nothing(tmp_path):
    shared = tmp_path / "shared"
    for name in ("first", "trial", "moved"):
        (tmp_path / name).mkdir()
    async with open_stage(tmp_path / "first", backups=shared) as stage:
        people = await start(stage, 2, mode="habanero")
        await stage.restart()
    shutil.copy(stage.database, tmp_path / "trial")
    async with open_stage(tmp_path / "trial", backups=shared) as trial:
        await forget(trial.person("Ana", person_id=people[0].id))
    async with open_stage(tmp_path / "first", backups=shared):
        assert endings(stage.database) == {1: None}
    shutil.move(stage.database, tmp_path / "moved")
    async with open_stage(tmp_path / "moved", backups=shared) as moved:
        assert endings(moved.database) == {1: None}


@pytest.mark.slow
async def test_forget_leaves_nothing_in_any_live_file(stage):
    people = [stage.person(f"Person{n}x", person_id=f"77{n}123456789") for n in range(9)]
    for person in people:
        await person.command("daily")
        await person.command("me")
    # Stray copies in free pages, as a program leaves them that does not overwrite what it deletes.
    with closing(sqlite3.connect(stage.database)) as other:
        other.executescript(
            "PRAGMA secure_delete = OFF; CREATE TABLE old AS SELECT * FROM players; DROP TABLE old"
        )
    for person in people[::4]:
        await forget(person)
    traces = [trace for person in people[::4] for trace in (person.name, person.id)]
    assert files_with(stage.database.parent, *traces) == set()
    assert "tute.db.safeguards" in files_with(stage.database.parent, people[1].id)


@pytest.mark.slow
@pytest.mark.parametrize(("release", "schema"), [("1.0.0", 4), ("1.1.0", 11)])
async def test_an_upgrades_copy_is_safe_under_its_own_release_and_upgrades_again(tmp_path, release, schema):
    shutil.copy(RELEASES / f"{release}.sqlite3", tmp_path / "tute.db")
    copy = tmp_path / f"tute.db.schema-{schema}.backup"
    async with open_stage(tmp_path, platform="discord") as stage:
        ((person, name, community),) = rows(
            stage.database,
            "SELECT person, name, external FROM players JOIN communities c ON c.id = community"
            " WHERE platform = 'discord' LIMIT 1",
        )
        who, place = PersonId.parse(person).id, Place("discord", community, "1")
        await forget(stage.person(name, person_id=who, place=place))
        moderator = stage.person("Olga", moderator=True, place=place)
        await moderator.command("settings")
        await moderator.press("Chips")
        await moderator.press("Switched off")
        await moderator.command("solo")
        newest = max(endings(stage.database))

    assert who not in str(rows(copy, "SELECT person FROM players JOIN communities c ON c.id = community"
                                     " WHERE platform = 'discord'"))  # fmt: skip
    assert rows(
        copy, "SELECT chips FROM communities WHERE platform = 'discord' AND external = ?", community
    ) == [(0,)]
    assert rows(copy, "SELECT seq > ? FROM sqlite_sequence WHERE name = 'tables'", newest) == [(1,)]
    voids_itself = rows(copy, "SELECT 1 FROM notes WHERE key = 'restored' AND value = '1'")
    assert voids_itself if schema == 11 else None not in endings(copy).values()

    shutil.copy(copy, tmp_path / "tute.db")
    async with open_stage(tmp_path, platform="discord") as stage:
        assert None not in endings(stage.database).values() and not faults_in(stage.database)
        assert rows(stage.database, "SELECT times FROM erasures") == [(1,)]


def test_whom_an_older_release_erased_is_known_from_the_database_that_is_replaced(tmp_path):
    database, backup = (
        shutil.copy(RELEASES / "1.1.0.sqlite3", tmp_path / name) for name in ("tute.db", "monday.db")
    )
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("INSERT INTO people (person, alias) VALUES ('discord:7', 'Gone 123')")
    assert restore_from(backup, database).safeguarded
    assert Safeguards(database, tmp_path / "backups").erased_since() == [PersonId("discord", "7")]
