"""A crowd whose people play on the live table of the real process, alone or beside people on buttons."""

import asyncio
import resource
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

import aiohttp

from bot.features.live.sessions import Sessions
from bot.model.names import card_sign
from bot.model.people import Person, PersonId
from bot.runtime.clock import SystemClock
from bot.store.database import Database
from bot.ui.buttons import Verb, parse_button, verb_in
from bot.ui.screen import Tone
from engine.cards import parse_card
from tests.rigs.crowd import Party, Press
from tests.rigs.live import LivePage, free_port
from tests.rigs.stage import Seen, SeenButton

_RECONNECT_SECONDS = 0.25
_FILES = 20_000  # where the system sets no hard limit; the usual soft one is too low for a thousand tables


class Site:
    """Where the bot serves its live table, and the sessions that people's browsers hold."""

    def __init__(self):
        port = free_port()
        self.url = f"http://127.0.0.1:{port}/"
        self.settings = {"TUTE_PUBLIC_URL": self.url, "TUTE_WEB_PORT": str(port)}
        self.sessions = {}

    async def sign_in(self, database, chats):
        """Store a session for each person, given with their chat, as if they had opened a link."""
        db = await Database.open(database)
        try:
            sessions = Sessions(db, SystemClock())
            for person, chat in chats.items():
                _, self.sessions[person] = await sessions.begin(
                    Person(PersonId(chat.venue.platform, person.id), person.name)
                )
        finally:
            await db.close()


@dataclass(slots=True)
class _Tap:
    sent: float
    acknowledged: float | None = None
    notice: str = ""


def _as_seen(state, page):
    """The page as the crowd and the witness read a chat's hand."""
    if state["kind"] == "play":
        buttons = [
            SeenButton(
                card_sign(parse_card(card["card"])),
                card["id"],
                Tone.BLUE if card["playable"] and state["prompt"]["mine"] else Tone.PLAIN,
            )
            for card in filter(None, state["hand"])
        ]
        moves = (call for call in state["calls"] if verb_in(call["id"]) == Verb.PLAY)
        buttons += (SeenButton(call["label"], call["id"], Tone.GREEN) for call in moves)
    else:
        buttons = [SeenButton(b["label"], b["id"]) for b in state["buttons"] if state["kind"] == "result"]
    return Seen("page", "", True, (tuple(buttons),), alt=state.get("summary", ""), raw=page)


class LiveParty(Party):
    """Once `browse` has begun, its people who have a session use only their page."""

    def __init__(self, seating, habits, rng):
        self._browsing, self._on_page = set(), {}  # by id, and what each one's page shows
        self._answers = set()
        self.page_moves = 0
        super().__init__(seating, habits, rng)

    @property
    def connected(self):
        return len(self._on_page) == len(self._browsing)

    def browse(self, http, site):
        """A coroutine for each person with a session, which keeps their page open through restarts."""
        people = [person for person in self.people if person in site.sessions]
        self._browsing = {person.id for person in people}
        return [self._keep_open(http, site, person) for person in people]

    def try_again(self):
        super().try_again()
        self._read_pages()

    def come_back(self):
        super().come_back()
        self._read_pages()

    def _read_pages(self):
        """A page is always up to date, so nobody has to ask for it again."""
        for reader, seen in self._on_page.items():
            self._see(None, seen, reader)

    async def _keep_open(self, http, site, person):
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                page = await LivePage.open(http, site.url, session=site.sessions[person], table=self._table)
                try:
                    self._press_again_if_unanswered(person)
                    page.on_push = lambda push, page=page: self._pushed(person, page)
                    if page.pushes:
                        self._pushed(person, page)
                    await page.ended()
                finally:
                    self._on_page.pop(person.id, None)
                    await page.close()
                if page.bye:
                    self.stalls.append(f"a page was sent away: {page.bye}")
            await asyncio.sleep(_RECONNECT_SECONDS * (1 + self._rng.random()))

    def _press_again_if_unanswered(self, person):
        """As the real page does once it has reconnected."""
        last = self._unseen[-1] if self._unseen else None
        if last and last.person == person.id and last.tap.acknowledged is None:
            self._pressed.discard((None, int(last.arguments[2])))

    def _pushed(self, person, page):
        page.forget_history()
        seen = self._on_page[person.id] = _as_seen(page.state, page)
        self._follow(page.table)
        for watcher in self._chat_of(person).watchers:
            watcher(seen, person.id)
        self._news.set()

    def _see(self, chat, seen, reader):
        if reader not in self._browsing or isinstance(seen.raw, LivePage):
            super()._see(chat, seen, reader)

    def _errands(self):
        yield from (errand for errand in super()._errands() if errand[0].id not in self._browsing)
        for person in self.people:
            seen = self._on_page.get(person.id)
            button = seen and self._errand_on_page(person, seen)
            if button and (person.id, button.id) not in self._pressed:
                yield person, button, seen

    def _errand_on_page(self, person, seen):
        leads = person is self.people[0]
        if button := seen.button("Rematch"):
            left_behind = seen.raw.table < self._table
            self._rematch_asked |= self.rematches and leads and not left_behind
            return (self._rematch_asked or left_behind) and button
        return leads and seen.button("Next hand")

    def _press(self, person, button, on):
        if not isinstance(on.raw, LivePage):
            return super()._press(person, button, on)
        self._pressed.add((person.id, button.id))
        platform, tap = self._chat_of(person).venue.platform, _Tap(time.monotonic())
        self.presses.append(Press(*parse_button(button.id), person.id, tap, platform))
        task = asyncio.create_task(self._send(on.raw, button.id, tap))
        self._answers.add(task)
        task.add_done_callback(self._answers.discard)
        return self.presses[-1]

    async def _send(self, page, pressed, tap):
        with suppress(ConnectionError, TimeoutError):
            if answer := await page.press(pressed):
                tap.acknowledged = time.monotonic()
                tap.notice = answer.get("refused") or answer["ok"]["toast"] or answer["ok"]["notice"]
                self.page_moves += "ok" in answer and verb_in(pressed) == Verb.PLAY


@asynccontextmanager
async def browsing(parties, site, *, pages_a_second=500):
    """Everyone who has a session opens their page."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (_FILES if most_files < 0 else most_files, most_files))
    async with (
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        asyncio.TaskGroup() as group,
    ):
        tasks = []
        for party in parties:
            opened = [group.create_task(page) for page in party.browse(http, site)]
            tasks += opened
            await asyncio.sleep(len(opened) / pages_a_second)
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
