"""The standings through the real adapters."""

import pytest

from tests.bot.ledger.books import audit, open_rooms_to
from tests.rigs import play
from tests.rigs.discord import stage as discord
from tests.rigs.sketches import Sketcher
from tests.rigs.telegram import stage as telegram


@pytest.fixture(params=[discord, telegram], ids=["discord", "telegram"])
async def stage(request, tmp_path):
    async with request.param.open_stage(tmp_path, painter=Sketcher()) as opened:
        yield opened


def newest(stage):
    return f"{stage.public()[-1].text}\n{stage.public()[-1].alt}"


@pytest.mark.slow
async def test_a_staked_match_the_pages_and_then_no_trace_of_someone_forgotten(stage):
    ana, zoe = stage.person("Ana", moderator=True), stage.person("Zoe <3 & _x_")
    assert "needs level 3 (75 XP more)" in await ana.command("play", mode="habanero", room="tourist")
    await open_rooms_to(stage, [ana, zoe])
    assert "1,200" in await zoe.command("daily")
    await play.start(stage, [zoe, ana], mode="habanero", room="tourist")
    await play.play_moves([zoe, ana], 7)
    await ana.command("leave")
    await ana.press("Leave and lose")
    assert f"{zoe.name}: rating 1522 (+22) · +40 XP · +100 chips" in play.board(stage).text

    await zoe.command("top")
    for label in ("Other boards", "Chips"):
        await ana.press(label, stage.public()[-1])
    assert f"🥇 {zoe.name} · 1,300\n🥈 Ana · 900 👈" in newest(stage)
    await zoe.press("My profile", stage.public()[-1])
    assert stage.public()[-1].picture
    await zoe.press("Last matches", stage.public()[-1])
    assert "Habanero against Ana" in newest(stage)
    await zoe.press("Wins by game", stage.public()[-1])
    assert "Habanero · 1 of 1" in newest(stage)
    for _ in range(2):
        await zoe.press("‹ Back", stage.public()[-1])
    assert stage.public()[-1].picture and "Wins: 1 of 1" in newest(stage)
    await ana.command("profile", player=zoe.id)
    assert f"Ana 0, {zoe.name} 1 · 1 match" in newest(stage)

    assert "Only a moderator" in await zoe.command("settings")
    await ana.command("settings")
    for label in ("New season", "Begin season 2"):
        await ana.press(label)
    assert "Season 2 has begun." in ana.sees()[-1].text

    await play.start(stage, [zoe, ana], mode="habanero", room="tourist")

    def on_disk():
        return b"".join(file.read_bytes() for file in stage.database.parent.glob("tute.db*"))

    assert b"Zoe" in on_disk() and zoe.id.encode() in on_disk()
    await zoe.command("forget")
    await zoe.press("Erase me")
    assert b"Zoe" not in on_disk() and zoe.id.encode() not in on_disk()
    assert audit(stage.database) == 0
    await ana.command("profile")
    await ana.press("Level and chips", stage.public()[-1])
    assert "Chips: 1,000" in newest(stage)
    await ana.press("‹ Back", stage.public()[-1])
    await ana.press("Last matches", stage.public()[-1])
    assert stage.public()[-1].text.count("Habanero against Someone") == 2
