"""The Mini App from end to end, in Chromium. A stub stands in for Telegram's script."""

from contextlib import asynccontextmanager
from urllib.parse import quote

import pytest
from playwright.async_api import async_playwright, expect

from adapters.telegram.mini_app import signed_in
from tests.adapters.web.conftest import CHROMIUM, FLAGS
from tests.adapters.web.visitor import PHONE
from tests.rigs.live import free_port, live_server
from tests.rigs.play import cards_on, in_turn, playable, start
from tests.rigs.telegram import TOKEN
from tests.rigs.telegram.mini_app import init_data
from tests.rigs.watching import stored

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")]

ONLY_LOOPBACK = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
TELEGRAMS_SCRIPT = """
window.asked = [];
const noting = (...names) => Object.fromEntries(names.map((name) => [name, () => asked.push(name)]));
window.Telegram = { WebApp: {
  ...noting("ready", "expand", "disableVerticalSwipes", "setHeaderColor"),
  HapticFeedback: noting("impactOccurred", "notificationOccurred"),
} };
"""


@asynccontextmanager
async def phone():
    async with async_playwright() as playwright:
        flags = (*FLAGS, ONLY_LOOPBACK, "--no-proxy-server")
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        page = await browser.new_page(viewport=PHONE, reduced_motion="reduce")
        await page.route(
            "https://telegram.org/js/telegram-web-app.js",
            lambda route: route.fulfill(body=TELEGRAMS_SCRIPT, content_type="text/javascript"),
        )
        yield page
        await browser.close()


async def test_telegram_signs_in_each_account_of_a_phone_and_nobody_by_altered_data(open_stage):
    port = free_port()
    async with (
        open_stage(public_url=f"http://127.0.0.1:{port}") as stage,
        live_server(stage, port, mini_app=lambda data: signed_in(data, TOKEN, stage.clock.now())) as server,
        phone() as page,
    ):
        people = await start(stage, 2, mode="habanero")
        mover = in_turn(people)
        (other,) = set(people) - {mover}
        held = page.locator("button[data-card]")

        async def open_app(data, query=""):
            await page.goto("about:blank")
            await page.goto(f"{server.url}{query}#tgWebAppData={quote(data, safe='')}&tgWebAppVersion=9.0")

        async def sees_the_hand_of(person):
            cards = {button.id.rpartition(":")[2] for button in cards_on(person.hand())}
            await expect(held).to_have_count(len(cards), timeout=30_000)
            return set(await held.evaluate_all("cards => cards.map((card) => card.dataset.card)")) == cards

        from_a_group = init_data(other.user, stage.clock.now(), start_param="1")
        await open_app(from_a_group)
        assert await sees_the_hand_of(other)

        await open_app(from_a_group.replace(other.id, mover.id, 1))
        await expect(page.get_by_text("Live table")).to_be_visible(timeout=30_000)
        await expect(held).to_have_count(0)

        card, step = playable(mover.hand())[0].id.rpartition(":")[2], (await stored(stage)).step
        await open_app(init_data(mover.user, stage.clock.now()), "?table=1")
        assert await sees_the_hand_of(mover)
        await page.wait_for_function("() => window.asked?.includes('disableVerticalSwipes')")
        calls = len(stage.api.calls)
        await page.locator(f"button[data-card='{card}']").press("Enter")
        await expect(page.locator(f"button[data-card='{card}']")).to_have_count(0)
        await stage.api.until(lambda: len(stage.api.calls) > calls, 30)
        assert (await stored(stage)).step == step + 1
