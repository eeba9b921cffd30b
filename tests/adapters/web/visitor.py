"""Someone at the practice page, in real Chromium."""

from playwright.async_api import expect

PHONE = {"width": 375, "height": 667}
SMALL_PHONE = {"width": 360, "height": 560}
SIDEWAYS = {"width": 667, "height": 375}
DESKTOP = {"width": 1280, "height": 800}

# The page tells a double tap by the date. So taps come as far apart as a test says, whatever the load.
STEADY_THUMB = """{
    let now = 0;
    Object.assign(window, { msBetweenTaps: 1000, sent: [] });
    Date.now = () => now;
    for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, () => (now += msBetweenTaps), true);
    const [send, fetchNow] = [WebSocket.prototype.send, fetch];
    WebSocket.prototype.send = function (text) {
        if (text.includes("press")) sent.push(text);
        send.call(this, text);
    };
    window.fetch = (path, request) => (request?.body && sent.push(request.body), fetchNow(path, request));
}"""

# Each of the elements lies whole in the window and in its scrolling box, and nothing covers it.
_HIDDEN_AMONG = """all => all.filter(one => {
    const { left, right, top, bottom } = one.getBoundingClientRect(), x = (left + right) / 2;
    const pointer = one.style.pointerEvents;
    one.style.pointerEvents = "auto";
    const hit = (y) => one.contains(document.elementFromPoint(x, y));
    const hidden = left < 0 || right > innerWidth || !hit(top + 3) || !hit(bottom - 3);
    one.style.pointerEvents = pointer;
    return hidden;
}).map(one => one.textContent || one.className)"""

# Targets with no square of 44 px in which the middle of each side can be tapped.
_TOO_SMALL = """all => all.filter(one => {
    const { left, top, width, height } = one.getBoundingClientRect();
    const hit = (x, y) => one.contains(document.elementFromPoint(x, y));
    for (let x = left + 22; x < left + width - 21; x += 2)
        for (let y = top + 22; y < top + height - 21; y += 2)
            if (hit(x - 21, y) && hit(x + 21, y) && hit(x, y - 21) && hit(x, y + 21)) return false;
    return true;
}).map(one => one.ariaLabel || one.textContent)"""


class Visitor:
    def __init__(self, page, practice):
        self.page, self.practice = page, practice
        self.start, self.table = page.locator("#start"), page.locator("#table")
        self.sheet = page.locator("#sheet[open]")  # a closed one still holds its last words
        self.sheet_text, self.notes = self.sheet.locator(".text"), page.locator(".notes")
        self.prompt, self.result = page.locator(".prompt"), page.locator(".result")
        self.remark = page.locator(".remark:not(:empty)")
        self.cards = page.locator("button[data-card]")
        self.playable = page.locator("button[data-card]:not([aria-disabled])")
        calls = page.locator("[aria-busy=false] .calls :is(.gold, .quiet:only-child)")
        self._calls = calls.filter(has_not_text="Teach me")
        self.way_on = self._calls.or_(self.playable).or_(self.result.locator("h1")).filter(visible=True)

    async def arrive(self, hand=None, **table):
        if hand:
            await self.practice.seat_at(hand, **table)
        await self.page.goto(self.practice.url)
        await self.page.locator("#games label:visible, #table[aria-busy=false]:visible").first.wait_for()

    def button(self, name):
        """Under a page that is open, nothing can be pressed."""
        within_reach = "dialog[open] button, body:not(:has(dialog[open])) button"
        return self.page.locator(within_reach, has_text=name).filter(visible=True)

    async def close_page(self):
        await self.page.get_by_label("Close", exact=True).click()

    async def tap(self, name):
        await self.button(name).first.click()

    async def from_menu(self, name):
        await self.page.locator("#table[aria-busy=false] .menu").click()
        await self.tap(name)

    async def ask_for_hint(self):
        """A match's first tap only says what hints cost."""
        for _ in range(2):
            await self.from_menu("Hint")
            await expect(self.sheet).to_be_hidden()
        await expect(self.remark).to_contain_text("💡")

    async def choose(self, name):
        await self.page.get_by_label(name).first.check()

    async def move(self, button):
        """Returns once the button has gone."""
        pressed = await button.element_handle()
        await pressed.click()
        await self.page.wait_for_function("pressed => !pressed.isConnected", arg=pressed)

    async def play_on(self):
        """Deal the next hand, make the first call, or play the first card."""
        if await self.result.is_visible():
            await self.tap("Next hand")
            await expect(self.result).to_be_hidden()
        else:
            await self.move((self._calls if await self._calls.count() else self.playable).first)

    async def play_until(self, end):
        while True:
            await self.way_on.or_(end).filter(visible=True).first.wait_for()
            if await end.is_visible():
                return
            await self.play_on()

    async def double_tap(self, button, *, then):
        """The second tap comes once `then` is on screen. Returns what the page sent for it."""
        await button.hover()
        box = await button.bounding_box()
        x, y = (box["x"] + box["width"] / 3, box["y"] + box["height"] / 3)
        pressed = await button.element_handle()
        await self.page.mouse.click(x, y)
        await self.page.wait_for_function("pressed => !pressed.checkVisibility()", arg=pressed)
        await then.first.wait_for()
        await self.page.evaluate("msBetweenTaps = 250; sent = []")
        await self.page.mouse.click(x, y)
        return await self.page.evaluate("msBetweenTaps = 1000; sent")

    async def resize(self, size):
        await self.page.set_viewport_size(size)
        await self.page.evaluate("new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)))")

    async def cannot_see(self, selector):
        found = self.page.locator(selector).filter(visible=True)
        await found.first.wait_for()
        return await found.evaluate_all(_HIDDEN_AMONG)

    async def small_targets(self):
        return await self.table.locator("button:enabled").filter(visible=True).evaluate_all(_TOO_SMALL)

    async def reads_in_picture(self, words):
        await expect(self.sheet.locator("details")).to_contain_text(words)
