import asyncio

from bot.model.options import Pace
from bot.model.people import Place
from bot.store.communities import Community
from engine.modes import Mode
from tests.bot.ledger.books import labels, notice, refused, said

MOD = {"moderator": True}


async def test_each_setting_is_kept_and_shown(books):
    for setting, choice in (
        ("Language", "Français"),
        ("Mode", "Cabrero"),
        ("Match length", "3"),
        ("Tute call", "Switched off"),
        ("Pace", "Slow (24 h)"),
        ("Chips", "Switched off"),
    ):
        assert f"{setting}: {choice}" in said(await books.set(setting, choice))
    assert await books.community() == Community(1, "discord", "fr", Mode.CABRERO, 3, False, Pace.SLOW, False)
    await books.set("Language", "Automatic")
    assert (await books.community()).language is None


async def test_every_press_needs_a_moderator_of_that_community(books):
    assert notice(await books.command("Ana", "settings")) == "Only a moderator can change the settings."
    before, elsewhere = await books.community(), Place("discord", "200", "1")
    menu = await books.command("Mod", "settings", **MOD)
    for page in [menu, *[await books.press("Mod", label, menu, **MOD) for label in labels(menu)]]:
        for label in labels(page):
            assert "Only a moderator" in notice(await books.press("Mod", label, page))
            assert "another place" in notice(await books.press("Mod", label, page, place=elsewhere, **MOD))
    assert await books.community() == before


async def test_one_s_own_chat_needs_no_moderator(books):
    assert (await books.command("Ana", "settings", place=Place("telegram", "7", "7", private=True))).page


async def test_a_double_tap_starts_one_season(books):
    question = await books.press("Mod", "New season", await books.command("Mod", "settings", **MOD), **MOD)
    taps = await asyncio.gather(*(books.press("Mod", "Begin season 2", question, **MOD) for _ in range(2)))
    assert sorted(notice(tap) for tap in taps) == ["", "Season 2 has already begun."]
    assert (await books.community()).season == 2


async def test_two_moderators_at_once_keep_both_changes(books):
    await asyncio.gather(books.set("Match length", "2"), books.set("Mode", "Habanero"))
    community = await books.community()
    assert (community.hands, community.mode) == (2, Mode.HABANERO)


async def test_forged_settings_change_nothing(books):
    before = await books.community()
    for forged in ("", ":1", ":1:hands:9", ":1:id:2", ":1:season:x", ":1:season:7", ":1:chips:auto"):
        assert refused(await books.forge("Mod", f"t1:set{forged}", **MOD))
    assert await books.community() == before


async def test_house_rules_and_play_with_other_chats(books):
    assert "Other chats: Switched off" in said(await books.set("Other chats", "Switched off"))
    page = await books.set("House rules", "Games to 101")
    assert "✅ Games to 101: Classic pairs, Habanero" in said(page)
    page = await books.press("Mod", "Hidden points", page, **MOD)
    await books.press("Mod", "Games to 101", page, **MOD)
    community = await books.community()
    assert (community.open_play, community.house) == (False, {"hidden_points"})


async def test_a_moderator_can_change_the_time_zone(books):
    await books.set("Time zone", "01:00 Madrid")
    assert "Time zone: London" in said(await books.set("Time zone", "00:00 London"))
    assert (await books.community()).zone == "Europe/London"
