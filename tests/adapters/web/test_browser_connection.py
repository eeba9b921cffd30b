"""A bad connection never costs a move, and never plays one twice. In real Chromium."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from adapters.web.tab import Tab
from bot.store.database import StoreUnavailable
from tests.adapters.web.hands import last_to_play
from tests.rigs import play
from tests.rigs.bare import open_stage
from tests.rigs.live import free_port, link_for, live_server
from tests.rigs.process import BotProcess

pytestmark = pytest.mark.asyncio(loop_scope="session")

_SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
_HELD = "cards => cards.map(card => card.dataset.card)"


async def plays_exactly_one(visitor, practice):
    """Their card takes the trick, so the table then waits for them again."""
    step, card = (await practice.table()).step, await visitor.playable.first.get_attribute("data-card")
    await visitor.move(visitor.playable.first)
    await expect(visitor.playable).to_have_count(8)
    table = await practice.table()
    assert (table.step, str(table.match.hand.moves[-1].action)) == (step + 1, card)
    assert set(await visitor.cards.evaluate_all(_HELD)) == set(map(str, table.match.hand.held[0]))
    await expect(visitor.remark).to_have_count(0)


@pytest.mark.parametrize("when", ["before the commit", "after the commit", "with no word"])
async def test_a_connection_is_cut_in_mid_move(visitor, practice, monkeypatch, when):
    await visitor.arrive(last_to_play())
    press, presses = Tab._press, []

    async def press_and_cut(tab, n, pressed):
        presses.append(pressed)
        if len(presses) > 1:
            return await press(tab, n, pressed)
        if when == "with no word":
            tab.line.send = lambda message: asyncio.sleep(0)
            return None
        tab.line.cut()
        return await press(tab, n, pressed) if when == "after the commit" else None

    monkeypatch.setattr(Tab, "_press", press_and_cut)
    await plays_exactly_one(visitor, practice)
    assert len(set(presses)) == 1 and (len(presses) == 2 or when == "after the commit")


async def test_a_refused_card_comes_back_with_the_reason(visitor, practice, monkeypatch):
    await visitor.arrive(last_to_play())
    held = await visitor.cards.evaluate_all(_HELD)

    async def disk_full(*arguments):
        raise StoreUnavailable("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("bot.store.tables.update", disk_full)
        await visitor.playable.first.click()
        await expect(visitor.remark).to_contain_text("could not save")
    assert await visitor.cards.evaluate_all(_HELD) == held
    await plays_exactly_one(visitor, practice)


async def test_that_the_game_has_stopped_is_said_only_until_it_is_back(visitor, practice):
    await visitor.arrive(last_to_play())
    stopped = visitor.page.get_by_text("The game has stopped").filter(visible=True)
    await practice.stop()
    await expect(stopped).to_be_in_viewport()
    await expect(visitor.playable).to_have_count(0)
    await practice.start()
    await expect(stopped).to_have_count(0)
    await plays_exactly_one(visitor, practice)


async def test_a_killed_bot_goes_on_in_the_same_page(visitor, tmp_path):
    port, page = free_port(), visitor.page
    (folder := tmp_path / "killed").mkdir()
    settings = {"TUTE_PRACTICE_PORT": str(port), "TUTE_COMPUTER_PAUSE": "0"}
    async with BotProcess(folder, [], module=("adapters.cli", "practice"), **settings) as bot:
        await bot.start(PYTHONUNBUFFERED="1")
        await bot.until(lambda: str(port) in bot.log)
        await page.goto(f"http://127.0.0.1:{port}/")
        await visitor.choose("Cabrón")
        await visitor.tap("Deal the cards")
        await visitor.playable.first.wait_for()
        held = await visitor.cards.evaluate_all(_HELD)
        await visitor.move(visitor.playable.first)
        await bot.kill()
        await expect(page.get_by_text("The game has stopped")).to_be_visible()
        await bot.start()
        await visitor.playable.first.wait_for(timeout=60_000)
        assert len(after := await visitor.cards.evaluate_all(_HELD)) == len(held) - 1 and {*after} < {*held}
        assert not bot.errors()


async def test_two_tabs_follow_each_other_and_a_hint_ends_with_its_move(visitor, practice):
    await visitor.arrive(last_to_play())
    await visitor.ask_for_hint()
    second = await visitor.page.context.browser.new_page(reduced_motion="reduce")
    await second.goto(practice.url)
    card = await visitor.playable.first.get_attribute("data-card")
    await second.locator(f"[data-card='{card}']:not([aria-disabled])").click()
    await expect(visitor.page.locator(f"[data-card='{card}']")).to_have_count(0)
    await expect(visitor.remark).to_have_count(0)
    await second.close()
    await visitor.move(visitor.playable.first)


async def test_a_link_opens_a_seat_and_a_phone_that_sleeps_is_called_by_the_chat(visitor, tmp_path):
    port, page = free_port(), visitor.page
    (folder := tmp_path / "chat").mkdir()
    async with (
        open_stage(folder, public_url=f"http://127.0.0.1:{port}") as stage,
        live_server(stage, port) as server,
    ):
        people = await play.start(stage, [stage.person("<i>Ana"), stage.person("<i>Bruno")], mode="habanero")
        first = play.in_turn(people)
        (second,) = set(people) - {first}
        await page.goto(link := await link_for(second, 1))
        await expect(visitor.prompt).to_contain_text(f"{first.name} to play")
        await expect(page).to_have_url(server.url)

        await page.evaluate(_SET_HIDDEN, True)
        while stage.club._sender.is_live(1, second.caller.person.id):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await play.move(first)
        await stage.advance(20)
        assert second.id in stage.public()[-1].mentions and play.playable(second.hand())
        await page.evaluate(_SET_HIDDEN, False)
        await expect(visitor.playable).to_have_count(8)
        await expect(page.locator(".seconds")).to_have_text(re.compile("^(70|[56].)$"))
        await visitor.move(visitor.playable.first)

        await page.goto(link)  # it is spent, but this browser has its session
        await expect(page).to_have_url(server.url)
        await expect(visitor.cards).to_have_count(8)
        await link_for(second, 1)
        await expect(page.get_by_role("alert").filter(visible=True)).to_contain_text("signed out")
        await expect(visitor.cards).to_have_count(0)
