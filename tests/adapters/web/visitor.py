"""Someone at the practice page, in real Chromium."""

from playwright.async_api import expect

PHONE = {"width": 375, "height": 667}
SIDEWAYS = {"width": 667, "height": 375}
DESKTOP = {"width": 1280, "height": 720}

# The page reads the time once for each tap. So taps come as far apart as a test says, whatever the load.
STEADY_THUMB = "{ let now = 0; window.msBetweenTaps = 1000; Date.now = () => (now += msBetweenTaps); }"
_HURRY = """() => {
    const fetchNow = fetch;
    Object.assign(window, { msBetweenTaps: 250, posted: [] });
    window.fetch = (path, request) => (request.body && posted.push(request.body), fetchNow(path, request));
}"""

# Each of the elements lies whole in the window and in its scrolling box, and nothing covers it.
_HIDDEN_AMONG = """all => all.filter(one => {
    const { left, right, top, bottom } = one.getBoundingClientRect(), x = (left + right) / 2;
    const hit = (y) => one.contains(document.elementFromPoint(x, y));
    return left < 0 || right > innerWidth || !hit(top + 2) || !hit(bottom - 2);
}).map(one => one.textContent || one.className)"""


class Visitor:
    def __init__(self, page, practice):
        self.page, self.practice = page, practice
        self.start, self.table = page.locator("#start"), page.locator("#table")
        self.sheet = page.locator("#sheet[open]")  # a closed one still holds its last words
        self.text, self.sheet_text = self.table.locator(".text"), self.sheet.locator(".text")
        self.notice = page.locator("#notice")
        self.playable = self.table.locator(".cards .blue")

    async def arrive(self, hand=None, **table):
        if hand:
            await self.practice.seat_at(hand, **table)
        await self.page.goto(self.practice.url)
        await self.page.locator("#start:visible, #table:visible").wait_for()

    def button(self, name):
        """Under a page that is open, nothing can be pressed."""
        within_reach = "dialog[open] button, body:not(:has(dialog[open])) button"
        return self.page.locator(within_reach, has_text=name).filter(visible=True)

    async def close_page(self):
        await self.page.get_by_label("Close", exact=True).click()

    async def tap(self, name):
        await self.button(name).first.click()

    async def choose(self, name):
        await self.page.get_by_label(name).first.check()

    async def move(self, button):
        """Returns once the next screen is there."""
        pressed = await button.element_handle()
        await pressed.click()
        await self.page.wait_for_function("pressed => !pressed.isConnected", arg=pressed)

    async def double_tap(self, button, *, then):
        """The second tap comes once `then` is on screen. Returns what the page sent for it."""
        box = await button.bounding_box()
        x, y = (box["x"] + box["width"] / 4, box["y"] + box["height"] / 2)
        pressed = await button.element_handle()
        await self.page.mouse.click(x, y)
        await self.page.wait_for_function("pressed => !pressed.checkVisibility()", arg=pressed)
        await then.first.wait_for()
        await self.page.evaluate(_HURRY)
        await self.page.mouse.click(x, y)
        return await self.page.evaluate("msBetweenTaps = 1000; posted")

    async def cannot_see(self, selector):
        found = self.page.locator(selector).filter(visible=True)
        await found.first.wait_for()
        return await found.evaluate_all(_HIDDEN_AMONG)

    async def reads_in_picture(self, words):
        await expect(self.sheet.locator(".described p")).to_contain_text(words)
