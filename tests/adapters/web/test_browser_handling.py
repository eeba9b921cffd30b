"""How the practice page answers a thumb, a keyboard, Back and a lost server, in real Chromium."""

import pytest
from playwright.async_api import expect

from engine.modes import Mode
from tests.adapters.web.hands import can_sing, last_to_play, won_but_for_a_card
from tests.adapters.web.visitor import DESKTOP, PHONE, SIDEWAYS

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_double_tap_on_sing_or_on_deal_acts_once(visitor):
    await visitor.arrive(can_sing())
    cards = await visitor.table.locator(".cards").bounding_box()
    assert await visitor.double_tap(visitor.button("Sing"), then=visitor.playable) == []
    assert await visitor.table.locator(".cards").bounding_box() == cards
    await visitor.tap("Games")
    assert await visitor.double_tap(visitor.button("Deal the cards"), then=visitor.playable) == []


async def test_a_double_tap_on_a_winning_card_plays_one_and_the_keyboard_goes_on_from_there(visitor):
    await visitor.arrive(last_to_play())
    assert await visitor.double_tap(visitor.playable.first, then=visitor.playable) == []

    focused = visitor.page.locator(":focus")
    for _ in range(2):
        await expect(visitor.playable.and_(focused)).to_have_count(1)
        pressed = await focused.element_handle()
        await visitor.page.keyboard.press("Enter")
        await visitor.page.wait_for_function("pressed => !pressed.isConnected", arg=pressed)
    await expect(visitor.playable.and_(focused)).to_have_count(1)
    await visitor.table.get_by_role("button", name="Rules").press("Enter")
    await expect(visitor.button("Next")).to_be_focused()
    await visitor.page.keyboard.press("Escape")
    await expect(visitor.table.get_by_role("button", name="Rules")).to_be_focused()


async def test_a_double_tap_on_next_hand_does_nothing_to_the_next_hand(visitor):
    await visitor.arrive(won_but_for_a_card(), hands=2)
    await visitor.playable.first.click()
    await expect(visitor.button("Next hand")).to_be_focused()
    assert await visitor.double_tap(visitor.button("Next hand"), then=visitor.playable) == []


async def test_a_hint_and_a_song_warning_are_in_view_and_cover_nothing_at_any_size(visitor):
    await visitor.arrive(can_sing(Mode.CLASSIC))

    async def all_in_view(words):
        for size in (SIDEWAYS, DESKTOP, PHONE):
            await visitor.page.set_viewport_size(size)
            assert await visitor.cannot_see(f"nav > *, #table :is(.picture, .buttons button), {words}") == []

    await visitor.tap("Hint")
    await expect(visitor.notice).to_contain_text("💡")
    await all_in_view("#notice")
    await visitor.playable.first.click()
    await expect(visitor.text).to_contain_text("Sing first!")
    await all_in_view("#table .text")
    await visitor.tap("Rules")
    await expect(visitor.sheet).to_be_visible()
    for size in (SIDEWAYS, DESKTOP, PHONE):
        await visitor.page.set_viewport_size(size)
        assert await visitor.cannot_see("#close, #page :is(.picture, .text, .buttons button)") == []


async def test_back_closes_a_page_and_then_leaves_the_table(visitor):
    await visitor.arrive()
    await visitor.tap("Deal the cards")
    await expect(visitor.table).to_be_visible()
    for close in (visitor.close_page, visitor.page.go_back):
        await visitor.tap("Rules")
        await visitor.move(visitor.button("Next"))
        await close()
        await expect(visitor.sheet).to_be_hidden()
    await visitor.page.reload()
    await expect(visitor.table).to_be_visible()
    await visitor.page.go_back()
    await expect(visitor.start).to_be_visible()
    await visitor.page.go_forward()
    await expect(visitor.table).to_be_visible()


async def test_that_the_game_has_stopped_is_said_only_until_it_is_back(visitor, practice):
    await visitor.arrive(last_to_play())
    stopped = visitor.page.get_by_text("The game has stopped").filter(visible=True)
    await practice.stop()
    await visitor.playable.first.click()
    await expect(stopped).to_be_in_viewport()
    await practice.start()
    await expect(stopped).to_have_count(0)
    await visitor.move(visitor.playable.first)
