"""How the table answers a thumb, a keyboard, a screen reader and Back, in real Chromium."""

import pytest
from playwright.async_api import expect

from engine.modes import Mode
from tests.adapters.web.hands import can_sing, last_to_play, must_follow, won_but_for_a_card
from tests.adapters.web.visitor import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")

_AT_REST = "() => document.getAnimations().every(a => a.animationName == 'speak')"
_PLACES = "cards => Object.fromEntries(cards.map(c => [c.dataset.card, c.style.transform]))"


@pytest.mark.parametrize(
    ("size", "game", "motion"),
    [
        (PHONE, "Classic pairs", "reduce"),
        (SIDEWAYS, "Habanero", "reduce"),
        (DESKTOP, "Cabrón", "no-preference"),
        (SIDEWAYS, "Cabrero", "reduce"),
        (PHONE, "Guiñote", "reduce"),
        (SMALL_PHONE, "Brisca", "reduce"),
        (SIDEWAYS, "Subastado", "reduce"),
    ],
    ids=["upright", "sideways", "desktop", "cabrero", "guinote", "brisca", "subastado"],
)
async def test_a_whole_match_is_played_with_every_target_in_reach(visitor, practice, size, game, motion):
    page = visitor.page
    await page.set_viewport_size(size)
    await page.emulate_media(reduced_motion=motion)
    await visitor.arrive()
    await visitor.choose(game)
    await page.get_by_text("House rules and more").click()
    await page.locator("input[name=hands]").first.check()  # the shortest match
    await visitor.tap("Deal the cards")
    rematch, moves = visitor.button("Rematch"), 0
    while True:
        await visitor.way_on.first.wait_for()
        await page.wait_for_function(_AT_REST)
        assert await visitor.small_targets() == []
        if await rematch.count():
            break
        await visitor.play_on()
        moves += 1
    assert moves >= 9
    assert await visitor.cannot_see(".result :is(h1, table, button)") == []
    assert await page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    await rematch.click()
    await expect(visitor.button("Pass") if game == "Subastado" else visitor.playable.first).to_be_visible()


async def test_an_illegal_card_says_why_and_a_played_one_leaves_its_gap(visitor, practice):
    await visitor.arrive(must_follow())
    step, barred = (
        (await practice.table()).step,
        visitor.page.locator("[data-card][aria-disabled=true]").first,
    )
    await barred.click(force=True)
    await expect(visitor.remark).to_contain_text("you must")
    await expect(barred).to_have_accessible_description(await visitor.remark.inner_text())
    assert (await practice.table()).step == step
    shaded = visitor.page.locator("[data-look=shaded]")
    before = await shaded.evaluate_all(_PLACES)
    await visitor.move(visitor.playable.first)
    await expect(visitor.remark).to_have_count(0)
    assert before.items() <= (await visitor.page.locator("[data-card]").evaluate_all(_PLACES)).items()
    await expect(visitor.page.get_by_role("log")).to_contain_text("You play the")


async def test_a_drag_plays_only_if_it_ends_above_the_hand(visitor, practice):
    await visitor.arrive(last_to_play())
    mouse, step = visitor.page.mouse, (await practice.table()).step
    card = await visitor.playable.first.element_handle()
    box = await card.bounding_box()
    x, y = box["x"] + 30, box["y"] + 30
    for to in ((x + 120, y + 20), (x, y - 200)):
        assert await visitor.page.evaluate("sent") == []
        await card.hover()
        await mouse.down()
        await mouse.move(*to, steps=3)
        await mouse.up()
    await visitor.page.wait_for_function("card => !card.isConnected", arg=card)
    await visitor.playable.first.wait_for()
    assert (await practice.table()).step == step + 1


async def test_a_double_tap_on_sing_or_on_deal_acts_once(visitor):
    await visitor.arrive(can_sing())
    places = await visitor.cards.evaluate_all(_PLACES)
    assert await visitor.double_tap(visitor.button("Sing"), then=visitor.playable) == []
    assert await visitor.cards.evaluate_all(_PLACES) == places
    await visitor.from_menu("Games")
    await visitor.tap("Deal the cards")
    assert await visitor.double_tap(visitor.button("Give up and deal"), then=visitor.playable) == []


async def test_a_double_tap_on_a_winning_card_plays_one_and_the_keyboard_goes_on_from_there(visitor):
    await visitor.arrive(last_to_play())
    assert await visitor.double_tap(visitor.playable.first, then=visitor.playable) == []

    keyboard, focused = visitor.page.keyboard, visitor.page.locator(":focus")
    await keyboard.press("Home")
    await keyboard.press("ArrowRight")
    await expect(visitor.cards.nth(1)).to_be_focused()
    for key in ("Enter", "Space"):
        await expect(visitor.playable.and_(focused)).to_have_count(1)
        pressed = await focused.element_handle()
        await keyboard.press(key)
        await visitor.page.wait_for_function("pressed => !pressed.isConnected", arg=pressed)
    await expect(visitor.playable.and_(focused)).to_have_count(1)
    menu = visitor.page.get_by_role("button", name="Menu")
    await menu.press("Enter")
    await visitor.button("Rules").press("Enter")
    await expect(visitor.button("Next")).to_be_focused()
    await keyboard.press("Escape")
    await expect(menu).to_be_focused()


async def test_a_double_tap_on_next_hand_does_nothing_to_the_next_hand(visitor):
    await visitor.arrive(won_but_for_a_card(), hands=2)
    await visitor.playable.first.click()
    await expect(visitor.button("Next hand")).to_be_focused()
    assert await visitor.double_tap(visitor.button("Next hand"), then=visitor.playable) == []


async def test_a_hint_and_a_song_warning_are_in_view_and_cover_no_button_at_any_size(visitor):
    await visitor.arrive(can_sing(Mode.CLASSIC))

    async def all_in_view(selector):
        for size in (SIDEWAYS, DESKTOP, PHONE):
            await visitor.resize(size)
            assert await visitor.cannot_see(selector) == []

    await visitor.ask_for_hint()
    await all_in_view(".dock .remark, .calls button, .menu, .prompt")
    held = await visitor.cards.count()
    await visitor.playable.first.click()
    await expect(visitor.notes).to_contain_text("Sing first!")
    await expect(visitor.cards).to_have_count(held)
    await all_in_view(".notes, .calls button, .menu, .prompt")
    await visitor.from_menu("Rules")
    await expect(visitor.sheet_text).to_be_visible()
    await all_in_view("#sheet :is(.picture, .text, button)")
    await visitor.close_page()
    await visitor.move(visitor.button("Play anyway"))
    await expect(visitor.cards).to_have_count(held - 1)


async def test_the_last_trick_opens_with_who_played_each_card_and_sound_is_off_until_chosen(visitor):
    await visitor.arrive(must_follow())
    await visitor.page.get_by_role("button", name="Last trick").click()
    await expect(visitor.sheet.locator("figcaption")).to_have_count(4)
    await expect(visitor.sheet.locator("figcaption", has_text="Guest")).to_have_count(1)
    await visitor.close_page()
    for chosen in (False, True):
        await visitor.page.get_by_role("button", name="Menu").click()
        await expect(visitor.page.get_by_label("Sound")).to_be_checked(checked=chosen)
        await visitor.page.get_by_label("Sound").check()
        await visitor.page.reload()


async def test_back_closes_a_page_and_then_leaves_the_table(visitor):
    await visitor.arrive()
    await visitor.tap("Deal the cards")
    await expect(visitor.table).to_be_visible()
    for close in (visitor.close_page, visitor.page.go_back):
        await visitor.from_menu("Rules")
        await visitor.move(visitor.button("Next"))
        await close()
        await expect(visitor.sheet).to_be_hidden()
    await visitor.page.reload()
    await expect(visitor.table).to_be_visible()
    await visitor.page.go_back()
    await expect(visitor.start).to_be_visible()
    await visitor.page.go_forward()
    await expect(visitor.table).to_be_visible()
