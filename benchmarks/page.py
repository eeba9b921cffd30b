"""The live table's first load, and its frames during a deal on a slow phone: python -m benchmarks.page

Chromium deals Classic pairs at 375x667 with its CPU slowed 4 times. The baseline is the same page at rest.
It composites in software: on a machine with no graphics card, Chromium would otherwise emulate one.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from playwright.async_api import Page, async_playwright

from tests.adapters.web.conftest import CHROMIUM, Practice
from tests.adapters.web.visitor import PHONE

SLOWED, DEALS = 4, 5
FRAME_MS, SHARE, MOST_KB = 17, 0.95, 150

_FRAMES = """async (dealing) => {
    const frame = () => new Promise(requestAnimationFrame);
    while (dealing && !document.querySelector("[aria-busy=true] .hand .back")) await frame();
    const times = [await frame()];
    const going = () => (dealing ? document.querySelector("[aria-busy=true] .back") : times.length < 80);
    while (going()) times.push(await frame());
    return times.slice(1).map((time, n) => time - times[n]);
}"""
_BYTES = """performance.getEntries()
    .filter(entry => entry.name.startsWith("http")).reduce((sum, entry) => sum + entry.transferSize, 0)"""


async def frames_of_a_deal(page: Page, practice: Practice) -> list[float]:
    """Give up and deal again, which the open page follows by itself."""
    command = f"{practice.url}api/command"
    await page.request.post(command, data={"name": "leave"})
    await page.locator(".result h1").wait_for()
    frames = asyncio.create_task(page.evaluate(_FRAMES, True))
    await page.request.post(command, data={"name": "solo", "options": {"mode": "classic"}})
    return await frames


async def measure(practice: Practice) -> tuple[float, list[float], list[float]]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        page = await browser.new_page(viewport=PHONE, device_scale_factor=2)
        await page.goto(practice.url)
        await page.get_by_text("Deal the cards").click()
        await page.locator("[data-card]:not([aria-disabled])").first.wait_for()
        kilobytes = await page.evaluate(_BYTES) / 1000
        devtools = await page.context.new_cdp_session(page)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
        resting = await page.evaluate(_FRAMES, False)
        dealing = [ms for _ in range(DEALS) for ms in await frames_of_a_deal(page, practice)]
        await browser.close()
    return kilobytes, resting, dealing


def on_time(frames: list[float]) -> float:
    return sum(ms <= FRAME_MS for ms in frames) / len(frames)


async def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        practice = Practice(Path(folder, "tute.db"))
        await practice.start()
        try:
            kilobytes, resting, dealing = await measure(practice)
        finally:
            await practice.stop()
    print(f"first load: {kilobytes:.0f} KB with headers (target: under {MOST_KB})")
    print(f"frames within {FRAME_MS} ms, at rest: {on_time(resting):.1%} of {len(resting)}")
    print(f"  in {DEALS} deals: {on_time(dealing):.1%} of {len(dealing)} (target: {SHARE:.0%})")
    print(f"  the longest: {max(dealing):.0f} ms")
    return kilobytes < MOST_KB and on_time(dealing) >= SHARE


if __name__ == "__main__":
    if CHROMIUM is None:
        sys.exit("There is no chromium on PATH.")
    sys.exit(not asyncio.run(main()))
