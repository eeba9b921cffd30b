"""The monkey with the live table: people change between page and chat at any moment, and press anything."""

import json
import re
from contextlib import asynccontextmanager

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from bot.model.progress import Phase
from bot.ui.buttons import Verb, button_id, verb_in
from engine.cards import parse_card
from tests.rigs.live import free_port, hello_for, live_server
from tests.rigs.watching import stored, who
from tests.trials.leaks import cards_named, hidden_from
from tests.trials.monkey import Monkey, _nth, pick, someone

_BUTTON_ID = re.compile(r'"id": ?"(t1:[^"]*)"')
_CARD = re.compile(r'[":]((?:1[012]|[1-7])[oceb])"')


def _play_anyway(page):
    return next((call for call in page.state["calls"] if verb_in(call["id"]) == Verb.PLAY_ANYWAY), None)


class LiveMonkey(Monkey):
    def __init__(self, open_stage, *arguments, **switches):
        @asynccontextmanager
        async def with_live_table(*where, **config):
            port = free_port()
            async with (
                open_stage(*where, public_url=f"http://127.0.0.1:{port}", **config) as stage,
                live_server(stage, port) as self.server,
            ):
                self._restart_stage, stage.restart = stage.restart, self._restart
                yield stage
                for _, page in self.tabs:
                    await page.close()

        super().__init__(with_live_table, *arguments, **switches)
        self.tabs = []  # (person, page)
        self.ids = []  # of every button that a page has had

    async def _restart(self, downtime):
        """Pages reconnect by themselves, with the session that they hold."""
        await self.server.stop()
        await self._restart_stage(downtime)
        await self.server.start()
        before, self.tabs = self.tabs, []
        for person, page in before:
            await page.close()
            hello = {"session": page.welcome["session"], "table": page.table, "visible": page.visible}
            await self._open(person, hello)

    async def _open(self, person, hello):
        page = await self.server.page(**hello)
        await self.stage.advance(0)
        if page.pushes:
            self.tabs.append((person, page))
        else:
            await page.close()

    async def _look(self):
        await super()._look()
        for person, page in list(self.tabs):
            await page.ping()
            self._check_page(person, page)
            if page.closed:
                assert page.bye, "a page was cut off with no word"
                self.tabs.remove((person, page))

    def _check_page(self, person, page):
        """It shows its table as it is now, and has never been sent a card that is hidden from its seat."""
        table = next((table for table in self.live if table.id == page.table), None)
        self.ids += _BUTTON_ID.findall("".join(page.raw))
        if table and table.phase is Phase.PLAYING and not page.closed:
            assert page.step == table.step, "a page is stale"
            hand = table.match.hand
            dealt_at, hidden = (
                table.step - len(hand.moves),
                hidden_from(hand, table.seat_of(who(self.stage, person))),
            )
            for push in page.pushes:
                if push["table"] == table.id and push["step"] >= dealt_at:
                    # Events that began before the deal rightly name the last hand's cards.
                    sent = json.dumps(
                        push if (push["from"] or 0) >= dealt_at else push["state"], ensure_ascii=False
                    )
                    named = cards_named(sent) | set(map(parse_card, _CARD.findall(sent)))
                    assert not named & set(hidden), f"a leak in: {sent}"
        page.forget_history()

    async def _gather(self, host, options, guests):
        await super()._gather(host, options, guests)
        await self._look()
        await self._open_link(self.people[host])

    async def _open_link(self, person):
        seated = [table for table in self.live if table.seat_of(who(self.stage, person)) is not None]
        if seated and (on := _nth(person.sees(), 0)):
            await person.forge(button_id(Verb.LIVE, seated[-1].id), on)
            links = (button.url for seen in reversed(person.sees()) for button in seen.buttons if button.url)
            if link := next(links, None):
                await self._open(person, hello_for(link))

    async def _move(self, person, table, choice):
        page = next((page for own, page in self.tabs if own is person and page.table == table.id), None)
        if page is None or choice % 3 == 0:  # the chat's buttons work all the same
            self._tally["moves in the chat beside a page"] += page is not None
            await super()._move(person, table, choice)
            return
        assert page.moves, f"{person.name} has no move on their page: {page.state}"
        answer = await page.press(_nth(page.moves, choice)["id"])
        if page.step == table.step and (anyway := _play_anyway(page)):
            answer = await page.press(anyway["id"])
        await self.stage.advance(0)
        assert (await stored(self.stage, table.id)).step > table.step, f"{person.name} can't play: {answer}"
        self._tally["moves on a page"] += 1

    @precondition(lambda self: not self.gone and self.live)
    @rule(person=someone)
    def open_a_link(self, person):
        self.do(self._open_link(self.people[person]))

    @precondition(lambda self: self.tabs)
    @rule(tab=pick, what=st.sampled_from(["hide", "show", "close", "another tab"]))
    def handle_a_tab(self, tab, what):
        async def deed(person, page):
            if what == "close":
                self.tabs.remove((person, page))
                await page.close()
            elif what == "another tab":
                await self._open(person, {"session": page.welcome["session"]})
            else:
                await page.ping(visible=what == "show")
            await self.stage.advance(0)

        self.do(deed(*_nth(self.tabs, tab)))

    @precondition(lambda self: self.tabs and not self.gone)
    @rule(tab=pick, buttons=st.lists(st.integers(0, 200), min_size=1, max_size=4), from_a_chat=st.booleans())
    def press_anything_on_a_page(self, tab, buttons, from_a_chat):
        """Its own buttons, new or old, another page's, or a chat's."""

        async def deed(person, page):
            in_chats = [button.id for seen, _ in self.kept for button in seen.buttons if button.id]
            for button in buttons:
                if not page.closed and (pressed := _nth(in_chats if from_a_chat else self.ids, button)):
                    answer = await page.press(pressed)
                    assert answer or page.bye, "a press on a page had no answer"
                    self.notices.append((person, pressed, (answer or {}).get("refused", "")))
                    await self.stage.advance(0)
                    await self._look()

        self.do(deed(*_nth(self.tabs, tab)))
