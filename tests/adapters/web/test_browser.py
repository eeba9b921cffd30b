"""The practice page in real Chromium, at a phone's width."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.async_api import async_playwright, expect

from engine.record import replay

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
OFFLINE = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
NAME = "<img src=x><b>&amp;"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="there is no chromium on PATH")


@pytest.fixture
async def page():
    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = await browser.new_page(locale="es-ES", viewport={"width": 360, "height": 740})
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        yield page
        await browser.close()
        assert not faults


def button(page, name):
    return page.get_by_role("button", name=name)


async def move(page):
    """Makes a move once there is one, and waits to see it. False when the match is over instead."""
    choices = page.locator("#table .buttons :is(.blue, .green)")
    await choices.first.wait_for()
    if await button(page, "Rematch").count():
        return False
    pressed = await choices.last.element_handle()  # a song, if there is one
    await pressed.click()
    await page.wait_for_function("pressed => !pressed.isConnected", arg=pressed)
    return True


async def tap_a_card_in_the_picture(page):
    await page.locator("#table .blue").first.wait_for()
    screen = (await page.evaluate("fetch('/api/table').then(answer => answer.json())"))["screen"]
    slot = [button["tone"] for row in screen["buttons"] for button in row].index("blue")
    left, top, width, height = screen["spots"][slot]
    box = await page.locator("#table .picture").bounding_box()
    x, y = (left + width / 2) * box["width"], (top + height / 2) * box["height"]
    await page.mouse.click(box["x"] + x, box["y"] + y)
    await expect(page.locator("#table button").nth(slot)).to_be_disabled()


async def test_a_newcomer_reads_the_rules_and_plays_a_whole_match(practice, page):
    await page.goto(practice.url)
    await button(page, "Reglas").click()
    await button(page, "Siguiente").click()
    await expect(page.locator("#page .text")).to_contain_text("2/7 · Las cartas")
    await button(page, "Cerrar").click()
    assert await page.evaluate("document.documentElement.scrollWidth") == 360

    await page.get_by_label("Idioma").select_option("en")
    await page.get_by_role("radio", name="Classic pairs").check()
    await page.get_by_role("radio", name="easy").check()
    await page.get_by_text("More options").click()
    await page.get_by_label("Your name").fill(NAME)
    await button(page, "Deal the cards").click()
    await tap_a_card_in_the_picture(page)

    await button(page, "Hint").click()
    await expect(page.get_by_role("status")).to_contain_text("💡")
    await page.reload()
    await move(page)

    await practice.stop()
    await expect(page.get_by_role("alert")).to_contain_text("The game has stopped")
    await practice.start()
    await expect(page.get_by_role("alert")).to_be_hidden()
    while await move(page):
        pass

    await expect(page.locator("#table .text")).to_contain_text(NAME)
    assert await page.locator("#table .picture").evaluate("picture => picture.naturalWidth") > 360
    async with page.expect_download() as download:
        await button(page, "Export").click()
    record = json.loads(Path(await (await download.value).path()).read_bytes())  # noqa: ASYNC240
    assert replay(record).over and record["mode"] == "classic"

    await button(page, "Review").click()
    await expect(page.locator("#page .text")).to_contain_text("Trick 1 of 10")
    await button(page, "Close").click()
    await button(page, "Profile").click()
    await expect(page.locator("#page .text")).to_contain_text("Level")
