"""A stage with no platform at all: the thinnest adapter, in memory. It is for tests of `bot/` itself."""

import itertools
from contextlib import asynccontextmanager
from random import Random

from bot.club import Club
from bot.config import Config
from bot.delivery.surface import Lane, MessageGone, NoPermission, PlaceGone
from bot.language.text import plain
from bot.model.people import Blame, Caller, Person, PersonId, Place
from bot.ui.buttons import Answer
from bot.ui.reply import DocumentReply, HandReply, PageReply, remark_of
from bot.ui.screen import MAX_ALT, MAX_ROW, MAX_ROWS, MAX_TEXT
from tests.rigs.clock import FakeClock
from tests.rigs.stage import AT_ONCE, Seen, SeenButton, shared_painter


class _NoPainter:
    def paint(self, scene):
        return type(scene).__name__.encode()


def _seen(message, screen, picture, *, private):
    text, ids = plain(screen.text), [button.id for row in screen.buttons for button in row]
    assert 0 < len(text) <= MAX_TEXT
    assert len(screen.alt) <= MAX_ALT
    assert len(screen.buttons) <= MAX_ROWS
    assert all(0 < len(row) <= MAX_ROW for row in screen.buttons)
    assert len(ids) == len(set(ids))
    rows = tuple(
        tuple(SeenButton(b.label, b.id, b.tone, b.enabled, b.url) for b in row) for row in screen.buttons
    )
    mentions = tuple(span.mention for span in screen.text if span.mention)
    return Seen(message, text, private, rows, picture, screen.alt, mentions, raw=screen)


def private_chat(platform, person_id):
    return Place(platform, f"p{person_id}", f"p{person_id}", private=True)


class BareWindow:
    counts_overall = False
    address = None

    def __init__(self, actor, key):
        self.actor, self.key, self.lane = actor, key, Lane(f"bare:{key}")

    async def show(self, screen, picture):
        if fault := self.actor.stage.window_faults.get(self.actor.id):
            raise fault
        if self.key in self.actor.private:
            self.actor.private[self.key] = _seen(self.key, screen, picture, private=True)
            self.actor.stage.ever_private.append((self.actor.id, self.actor.private[self.key]))


class BareActor:
    def __init__(self, stage, person, place, moderator):
        self.stage, self.id, self.name = stage, person.id.id, person.name
        self.caller = Caller(person, place, moderator)
        self.private = {}
        self._hand = None

    async def command(self, name, /, **options):
        return await self._deliver(await self.stage.club.command(self.caller, name, options))

    async def press(self, label, on=None):
        on = on or next(seen for seen in reversed(self.sees()) if seen.button(label))
        return await self.forge(on.button(label).id, on)

    async def forge(self, button_id, on):
        reply = await self.stage.club.press(self.caller, button_id, None if on.private else on.id)
        answer = self.stage.club.buttons.answer_to(button_id)
        if answer is Answer.HERE and not on.private and isinstance(reply, HandReply):
            reply = reply.remark
        in_place = on.private and answer is not Answer.APART
        return await self._deliver(reply, on.id if in_place else None)

    async def _deliver(self, reply, message=None):
        club, message = self.stage.club, message or self.stage.next_id()
        self.reply = reply
        if isinstance(reply, HandReply):
            self.private.setdefault(message, None)
            self._hand = message
            club.open_hand(reply.table, self.caller.person, BareWindow(self, message))
        elif isinstance(reply, PageReply):
            self.private[message] = _seen(message, reply.page, await club.picture(reply.page), private=True)
        if isinstance(reply, DocumentReply):
            self.private[message] = Seen(message, reply.document.name, True, document=reply.document.content)
        await self.stage.advance(0)
        return remark_of(reply).text

    def in_private(self):
        """The same person, in their own chat with the bot."""
        person = self.caller.person
        return BareActor(self.stage, person, private_chat(*person.id), moderator=False)

    def sees(self):
        seen = [*self.stage.public(self.caller.place), *filter(None, self.private.values())]
        return sorted(seen, key=lambda message: int(message.id))

    def hand(self):
        return self.private.get(self._hand)

    def dismiss(self):
        self.private.clear()


class BareStage:
    def __init__(self, config, seed, painter, platform):
        self.platform, self.config, self.database = platform, config, config.database
        self.clock, self.rng, self.painter = FakeClock(), Random(seed), painter
        self.place = Place(platform, "1", "10")
        self.ever_private = []
        self.rates = ()
        self.faults = []  # raised by the next public calls
        self._ids, self._people = itertools.count(1), itertools.count(9001)
        self.messages, self.history = {}, []
        self.standing_fault = None
        self.place_faults = {}  # raised by every public call in that place
        self.window_faults = {}  # raised by every private screen of the person with that id
        self.blames = {}  # by a person's id: whether the loss of a chat is their doing
        self.others = {}  # further platforms' surfaces

    async def add_platform(self, platform):
        self.others[platform] = BareSurface(self, platform)
        await self.club.attach(self.others[platform])

    def next_id(self):
        return str(next(self._ids))

    def person(self, name, *, language="en", moderator=False, place=None, person_id=None):
        place = place or self.place
        person = Person(PersonId(place.platform, person_id or str(next(self._people))), name, language)
        return BareActor(self, person, place, moderator)

    def public(self, place=None):
        return [
            seen for where, seen in self.messages.values() if where == (place or self.place) and seen.text
        ]

    def ever_public(self):
        return self.history

    async def start(self, surface=None):
        self.club = await Club.open(self.config, clock=self.clock, rng=self.rng, painter=self.painter)
        self.surface = surface or BareSurface(self)
        await self.club.attach(self.surface)
        for surface in self.others.values():
            await self.club.attach(surface)
        await self.advance(0)

    async def advance(self, seconds):
        await self.clock.advance(seconds, lambda: self.clock.drain(self.club.tasks.running))

    async def restart(self, downtime=0, surface=None):
        await self.club.close()
        self.clock.jump(downtime)
        await self.start(surface)

    async def chatter(self, messages):
        for _ in range(messages):
            message = self.next_id()
            self.messages[message] = (self.place, Seen(message, "", False))

    async def delete(self, message):
        del self.messages[message.id]
        await self.club.message_deleted(self.place, message.id)
        await self.advance(0)

    async def delete_channel(self):
        self.standing_fault = PlaceGone()
        await self.club.place_deleted(self.platform, self.place.community, self.place.channel)
        await self.advance(0)

    async def bar(self, barred):
        self.standing_fault = NoPermission() if barred else None

    async def kick(self):
        self.standing_fault = PlaceGone()
        await self.club.community_left(self.platform, self.place.community)
        await self.advance(0)


class BareSurface:
    overall = ()
    tables_per_channel = 5
    tables_per_community = 25
    notifies = True
    shows_solo = True
    fast_tables = None

    def __init__(self, stage, platform=None):
        self.stage, self.platform = stage, platform or stage.platform

    def lane(self, place):
        return Lane(f"{self.platform}:{place.community}:{place.channel}", self.stage.rates)

    async def post(self, place, screen, picture, key):
        message = self.stage.next_id()
        self._put(place, message, screen, picture)
        return message

    async def edit(self, place, message, screen, picture):
        if message not in self.stage.messages and not self.stage.standing_fault:
            raise MessageGone
        self._put(place, message, screen, picture)

    async def delete(self, place, message):
        self.stage.messages.pop(message, None)

    def messages_since(self, place, message):
        return sum(
            where == place and int(later) > int(message) for later, (where, _) in self.stage.messages.items()
        )

    def window(self, table, person, address):
        return None

    async def place_for_table(self, place, title, showing):
        return place if showing < self.tables_per_channel else None

    async def blame(self, place, person):
        return self.stage.blames.get(person.id, Blame.CLEAR)

    async def private_place(self, person):
        return private_chat(person.platform, person.id)

    def _put(self, place, message, screen, picture):
        if place in self.stage.place_faults:
            raise self.stage.place_faults[place]
        if self.stage.faults or self.stage.standing_fault:
            raise self.stage.standing_fault or self.stage.faults.pop(0)
        seen = _seen(message, screen, picture, private=False)
        self.stage.messages[message] = (place, seen)
        self.stage.history.append(seen)


@asynccontextmanager
async def open_stage(tmp_path, seed=0, *, pictures=False, platform="bare", **config):
    """Without `pictures`, a picture is only its scene's name, which is much quicker."""
    config = Config(**{"database": tmp_path / "tute.db"} | AT_ONCE | config)
    stage = BareStage(config, seed, shared_painter() if pictures else _NoPainter(), platform)
    await stage.start()
    try:
        yield stage
    finally:
        await stage.club.close()
