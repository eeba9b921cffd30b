"""A database with matches already under way, so that a trial starts as a busy evening would find it."""

import time
from dataclasses import dataclass, replace

from bot.model.options import Options
from bot.model.people import PersonId
from bot.model.table import Seat, Table, TableSpec
from bot.model.views import Display
from bot.runtime.clock import SystemClock
from bot.standings.ledger import Ledger, enrol
from bot.store import communities
from bot.store import tables as stored
from bot.store.database import Database
from bot.store.standings import chips, players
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


def seating(chat, options, people=None, level=Level.NORMAL):
    names = NAMES[: people or options.players]
    return Seating(chat, options, [chat.venue.person(name, chat) for name in names], level)


async def seed(database, seatings, rng, *, most_cards=32):
    """Each match is stored after a random number of moves. Those who play for chips can afford to."""
    db, now = await Database.open(database), time.time()
    try:
        chats = dict.fromkeys(s.chat for s in seatings)
        known = {chat: (await communities.enter(db, chat.place)).id for chat in chats}
        ledger = Ledger(db, SystemClock())
        async with db.transaction() as tx:
            for s in seatings:
                table = with_deadline(None, _under_way(s, known[s.chat], rng, most_cards), now, 0)
                s.table = replace(table, id=await stored.insert(tx, table, now))
                if s.options.room.terms.stake:
                    await _make_regulars(tx, s, now)
                    await ledger.stake(tx, s.table)
    finally:
        await db.close()


def _under_way(s, community, rng, most_cards):
    place = s.chat.place
    seats = tuple(Seat(PersonId(place.platform, person.id), person.name, place) for person in s.people)
    spec = TableSpec(community, s.options, seats, (Display(place, "en"),), seats[0].person, True, s.level)
    table = lobby.begin(spec, rng)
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
