"""`tute stats`, `tables`, `table` and `export`, beside a running bot."""

import json

import pytest

from bot.model.people import Place
from bot.runtime.clock import DAY, HOUR
from tests.rigs.audit import records
from tests.rigs.bare import open_stage
from tests.rigs.dealing import play_today, think_less
from tests.rigs.play import board, in_turn, move, play_moves, play_out, start


@pytest.fixture
async def stage(home):
    async with open_stage(home, platform="discord") as opened:
        yield opened


@pytest.mark.slow
async def test_stats_count_by_week_and_game_and_name_nobody(tute, stage):
    assert json.loads(tute("stats", "--json").out)["matches"] == 0 and tute("stats").status == 0
    ana, bruno = await start(stage, 2, mode="brisca")
    await play_out(stage, [ana, bruno])
    await stage.restart(4 * DAY)  # from Thursday to Monday
    await play_out(stage, await start(stage, [ana, stage.person("Carla")], mode="brisca"))
    await start(stage, [ana, bruno], mode="habanero")
    week = {"matches": 1, "people": 2, "communities": 1}
    assert json.loads(tute("stats", "--json").out) == {
        **{"people": 3, "communities": 1, "live_tables": 1, "matches": 2},
        "weeks": {"2025-12-29": week, "2026-01-05": week},
        "games": {"brisca": {"matches": 2, "people": 3, "communities": 1}},
    }
    told = tute("stats").out
    assert "2026-01-05 1 2 1" in " ".join(told.split()) and "Ana" not in told and ana.id not in told


@pytest.mark.slow
async def test_a_persons_tables_and_a_tables_chat_are_found(tute, stage):
    ana, bruno = await start(stage, 2, mode="brisca")
    assert tute("tables", "bruno").out.endswith(
        "has sat at:\n  Table 1: brisca, friendly, in play; with Ana\n"
    )
    assert tute("table", 1).out == (
        "Table 1: brisca, friendly, in play\n"
        f"  Seat 0: Ana, discord:{ana.id}\n  Seat 1: Bruno, discord:{bruno.id}\n"
        f"  Discord: server 1, channel 10: https://discord.com/channels/1/10/{board(stage).id}\n"
    )
    await stage.add_platform("telegram")
    await stage.person("Carla", place=Place("telegram", "-1007", "-1007", "5")).command("play")
    assert "Telegram: group -1007, topic 5: https://t.me/c/7/" in tute("table", 2).out
    assert tute("table", 3) == (1, "", "There is no table 3. A table is kept for 30 days after it ends.\n")


@pytest.mark.slow
async def test_export_never_shows_a_hand_that_is_being_played(tute, stage):
    people = await start(stage, 2, mode="brisca", hands=2)
    assert tute("export", 1) == (
        1,
        "",
        "Table 1 has nothing to export: its first hand is still being played.\n",
    )
    while len(records(stage.database)[1]) < 2:
        await (move(person) if (person := in_turn(people)) else stage.advance(1))
    await play_moves(people, 3)
    ran = tute("export", 1)
    assert [json.loads(ran.out)] == records(stage.database)[1][
        :1
    ] and "Hand 2 is still being played" in ran.err
    for person in people:
        await person.command("end")
    exported = tute("export", 1).out
    assert [json.loads(line) for line in exported.splitlines()] == records(stage.database)[1]
    assert tute("replay", "-", "--json", typed=exported.encode()).status == 0


@pytest.mark.slow
async def test_a_daily_deal_is_exported_only_once_its_day_has_closed(tute, stage, monkeypatch):
    think_less(monkeypatch)
    await play_today(stage.person("Ana"))
    ran = tute("export", 1)
    assert (ran.status, ran.out) == (1, "") and "still being played by someone" in ran.err
    await stage.advance(DAY + 2 * HOUR)
    assert tute("export", 1).status == 0
