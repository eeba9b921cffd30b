"""Records the README's animation of the live table, in Chromium: `make pictures`."""

import asyncio
import io
import tempfile
from dataclasses import replace
from itertools import count, pairwise
from pathlib import Path
from random import Random
from time import monotonic
from unittest.mock import patch

from PIL import Image
from playwright.async_api import async_playwright

from bot.model.people import Choices
from bot.screens.position import NEWCOMER_MATCHES
from engine.cards import AS, CABALLO, REY, SOTA, Card, Suit
from engine.modes import Mode
from engine.state import Hand, shuffle_and_deal
from tests.adapters.web.conftest import CHROMIUM, FLAGS, Practice
from tests.adapters.web.visitor import PHONE

TARGET = Path(__file__).with_name("pictures") / "live.webp"
FRAME_MS = 40
SLOWER = 12  # everything is played this much slower, since a screenshot takes longer than a frame
SLOW_TIMERS = f"{{ const real = setTimeout; setTimeout = (run, ms = 0) => real(run, ms * {SLOWER}); }}"


def good_hand() -> Hand:
    """A deal in which the player leads, takes the trick with the ace of trumps, and can then sing the 40."""
    hands = (Hand.start(shuffle_and_deal(Mode.CLASSIC, 4, 0, Random(seed))) for seed in count())
    return next(
        hand
        for hand in hands
        if hand.trumps is Suit.COPAS
        and {Card(rank, hand.trumps) for rank in (AS, REY, CABALLO)} <= set(hand.held[0])
        and sum(card.rank >= SOTA for card in hand.held[0]) >= 5
        and len({card.suit for card in hand.held[0]}) == 4
    )


async def pause(seconds: float) -> None:
    await asyncio.sleep(seconds * SLOWER)


async def play(page, hand: Hand) -> None:
    await page.locator("#table[aria-busy=false]").wait_for()
    await pause(0.8)
    await page.locator(f'button[data-card="{Card(AS, hand.trumps)}"]').click()
    sing = page.get_by_role("button", name="Sing 40")
    await sing.wait_for()
    await pause(0.9)
    await sing.click()
    await pause(1.4)


async def record(page, playing: asyncio.Task) -> list[tuple[float, bytes]]:
    """Screenshots until the play is over, each with its time in the animation, in ms."""
    shots = []
    while not playing.done():
        began = monotonic()
        shots.append((began * 1000 / SLOWER, await page.screenshot()))
        await asyncio.sleep(began + FRAME_MS * SLOWER / 1000 - monotonic())
    await playing
    return shots


def save(shots: list[tuple[float, bytes]]) -> None:
    first, *rest = (Image.open(io.BytesIO(png)).convert("RGB") for _, png in shots)
    lasts = [round(later - at) for (at, _), (later, _) in pairwise(shots)]
    first.save(
        TARGET, save_all=True, append_images=rest, duration=[*lasts, 600], quality=80, minimize_size=True
    )


async def film(url: str, hand: Hand) -> list[tuple[float, bytes]]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        page = await browser.new_page(locale="en-GB", viewport=PHONE, device_scale_factor=1.44)
        page.set_default_timeout(5_000 * SLOWER)
        await page.add_init_script(SLOW_TIMERS)
        await page.goto(url)
        await page.get_by_label("Classic pairs").first.check()
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Animation.setPlaybackRate", {"playbackRate": 1 / SLOWER})
        await page.get_by_role("button", name="Deal the cards").click()
        await page.locator("#table").wait_for()
        return await record(page, asyncio.create_task(play(page, hand)))


async def main() -> None:
    hand = good_hand()
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch("engine.match.shuffle_and_deal", return_value=hand.deal),
        patch("bot.store.people.choices_of", return_value=Choices(alias="Ana", matches=NEWCOMER_MATCHES)),
    ):
        practice = Practice(Path(scratch) / "tute.db")
        practice.config = replace(practice.config, computer_pause=0.7 * SLOWER)
        await practice.start()
        try:
            shots = await film(practice.url, hand)
        finally:
            await practice.stop()
    save(shots)


if __name__ == "__main__":
    asyncio.run(main())
