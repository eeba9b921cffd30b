"""People who hold a knock-out for chips against the real process, knowing only what their screens show."""

import asyncio
import time
from contextlib import suppress

from bot.ledger.ledger import enrol
from bot.ledger.store import players
from bot.model.people import PersonId
from bot.store import communities
from bot.store.database import Database
from bot.ui.buttons import parse_button
from tests.rigs import audit
from tests.rigs.crowd import Press
from tests.rigs.play import NAMES, calls_on, cards_on, playable

_GLANCE = 0.05


class Cup:
    def __init__(self, chat, entrants, patience, rng):
        """After `patience` seconds, people do again what seems to have had no effect."""
        self.chat, self.venue, self.presses = chat, chat.venue, []
        self.people = [self.venue.person(name, chat) for name in NAMES[:entrants]]
        self.over = False
        self._patience, self._rng = patience, rng
        self._board, self._tried = None, {}
        self._moved_at = 0.0
        chat.watchers.append(self._see)

    async def seed(self, database):
        """Only regulars may stake."""
        db = await Database.open(database)
        try:
            community = await communities.enter(db, self.chat.place)
            async with db.transaction() as tx:
                for person in self.people:
                    who = PersonId(self.venue.platform, person.id)
                    player = await enrol(tx, community.id, who, person.name, time.time())
                    await players.save(tx, [player._replace(points=5000)])
        finally:
            await db.close()

    def try_again(self):
        self._tried.clear()
        self._moved_at = 0.0

    async def play(self):
        while not self.over:
            await asyncio.sleep(_GLANCE)
            if not self.venue.connected:
                continue
            if self._board is None:
                await self._announce()
            elif self._board.button("Join"):
                self._sign_up()
            else:
                self._play_on()

    def faults_in(self, database):
        """Once it is over."""
        found = audit.rows(
            database,
            "SELECT t.ended_at IS NOT NULL, (SELECT count(*) FROM trophies WHERE tournament = t.id),"
            " (SELECT sum(stake) > 0 FROM entrants WHERE tournament = t.id)"
            " FROM tournaments t JOIN communities c ON c.id = community WHERE external = ?",
            self.chat.place.community,
        )
        return [] if found == [(1, 1, 1)] else [f"not one tournament for chips with one champion: {found}"]

    def _see(self, seen, reader):
        if reader is None and seen.text.startswith("🏆") and seen.picture:
            self._board = seen if seen.buttons else self._board
            self.over |= "champion" in seen.text

    def _due(self, deed):
        if due := time.monotonic() > self._tried.get(deed, 0):
            self._tried[deed] = time.monotonic() + self._patience
        return due

    async def _announce(self):
        if self._due("announce"):
            with suppress(TimeoutError):  # the bot has been killed
                await self.people[0].command("tournament", mode="habanero", tute=False, room="tourist")

    def _sign_up(self):
        missing = [person for person in self.people if person.name not in self._board.alt]
        for person in missing:
            self._press(person, self._board.button("Join"), self._board)
        if not missing:
            self._press(self.people[0], self._board.button("Start"), self._board)

    def _play_on(self):
        for person in self.people:
            hand = person.hand()
            if len(cards_on(hand)) > 1 and playable(hand) and self._due((person.id, playable(hand)[0].id)):
                self._press(person, self._rng.choice(calls_on(hand) or playable(hand)), hand)
                self._moved_at = time.monotonic()
        if time.monotonic() > self._moved_at + self._patience / 2:
            for person in self.people:
                self._press(person, self._board.button("My hand"), self._board)

    def _press(self, person, button, on):
        if button and (cards_on(on) or self._due((person.id, button.id))):
            tap = self.venue.tap(person, button.id, on)
            self.presses.append(Press(*parse_button(button.id), person.id, tap, self.venue.platform))
