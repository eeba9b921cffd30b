"""A database with matches already under way, so that a trial starts as a busy evening would find it."""

import time
from dataclasses import dataclass, field, replace
from itertools import cycle, islice

from bot.ledger.ledger import Ledger, enrol
from bot.ledger.store import chips, players
from bot.model.codes import new_code
from bot.model.options import Options
from bot.model.people import Choices, PersonId
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import Display
from bot.runtime.clock import SystemClock
from bot.store import communities
from bot.store import tables as stored
from bot.store.database import Database
from bot.tables import lobby, play
from bot.tables.waiting import with_deadline
from engine.players import Level
from tests.rigs.play import NAMES
from tests.rigs.venues import Chat


@dataclass(eq=False)
class Seating:
    chat: Chat
    options: Options
    people: list
    level: Level  # of the computers in the other chairs
    table: Table | None = None  # as it was stored
    guests: dict = field(default_factory=dict)  # the chat of each person who came from another

    def chat_of(self, person):
        return self.guests.get(person, self.chat)

    @property
    def chats(self):
        return list(dict.fromkeys(map(self.chat_of, self.people)))


def seating(chat, options, people=None, level=Level.NORMAL, *, names=NAMES, invited=None):
    """With an `invited` chat, every second person is from there."""
    homes = islice(cycle((chat, invited or chat)), people or options.players)
    made = {home.venue.person(name, home): home for name, home in zip(names, homes, strict=False)}
    return Seating(chat, options, list(made), level, guests={p: c for p, c in made.items() if c is not chat})


async def seed(database, seatings, rng, *, most_cards=32):
    """Each match is stored after a random number of moves. Those who play for chips can afford to."""
    db, now = await Database.open(database), time.time()
    try:
        chats = dict.fromkeys(chat for s in seatings for chat in s.chats)
        known = {chat: (await communities.enter(db, chat.place)).id for chat in chats}
        ledger = Ledger(db, SystemClock())
        async with db.transaction() as tx:
            for s in seatings:
                table = with_deadline(None, _under_way(s, known, rng, most_cards), now, 0)
                s.table = replace(table, id=await stored.insert(tx, table, now))
                if s.options.room.terms.stake:
                    await _make_regulars(tx, s, now)
                    await ledger.stake(tx, s.table)
    finally:
        await db.close()


def _seat(person, chat, community):
    who, choices = PersonId(chat.place.platform, person.id), Choices(use_name=True, alias=person.name)
    return Seat(who, person.name, chat.place, community=community, choices=choices)


def _under_way(s, communities, rng, most_cards):
    host, *others = (_seat(person, s.chat_of(person), communities[s.chat_of(person)]) for person in s.people)
    spec = TableSpec(host.community, s.options, (host,), (Display(host.place, "en"),), host.person)
    table = lobby.begin(replace(spec, code=new_code()) if s.guests else spec, rng)
    for seat in others:
        table = lobby.join(table, seat, rng)
    table = lobby.start(table, rng, s.level)
    for _ in range(rng.randint(0, most_cards)):
        table = play.act(table, play.view_in_turn(table).legal[-1])  # a card, never a Tute
    return table


async def _make_regulars(tx, s, now):
    for person in s.people:
        player = await enrol(
            tx, s.table.community, PersonId(s.chat.place.platform, person.id), person.name, now
        )
        await players.save(tx, [player._replace(points=5000)])
        purse = chips.Transfer(player.community, chips.BANK, player.id, 100_000, chips.Cause.DAILY)
        await chips.transfer(tx, now, [purse])
