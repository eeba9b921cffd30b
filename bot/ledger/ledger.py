"""What a match costs and pays. Tables call these inside the transaction that stores their own change."""

from bot.language.text import Text
from bot.language.words import Refused, Words
from bot.ledger import bank, wording
from bot.ledger.gains import gains, partnerships
from bot.ledger.ladder import room_below
from bot.ledger.merging import merge
from bot.ledger.payout import Today, pay
from bot.ledger.periods import Period
from bot.ledger.ratings import PROVISIONAL_MATCHES
from bot.ledger.store import boards, chips, matches, meetings, players
from bot.ledger.store.chips import BANK, TABLES, Cause, Stake, Transfer
from bot.ledger.store.matches import PlayedMatch
from bot.ledger.store.players import Player
from bot.ledger.summary import LevelGain, level_gain, summarise
from bot.model import terms
from bot.model.names import ROOM_NAMES
from bot.model.people import PersonId, shown_name
from bot.model.rooms import Room
from bot.model.table import Seat, Table
from bot.model.views import TableView
from bot.runtime.clock import Clock
from bot.store import communities
from bot.store.database import Database, Transaction
from bot.store.moving import CommunityMove


class Ledger:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def admit(self, tx: Transaction, community: int, person: PersonId, name: str, room: Room) -> None:
        """Raise `Refused`, naming the person and what they lack, unless they may sit in this room."""
        if room is not Room.PASSPORT:
            player = await players.find(tx, community, person) or newcomer(community, name)
            _check(player._replace(name=name), room, await communities.stake_in(tx, community, room))

    async def stake(self, tx: Transaction, table: Table) -> None:
        """Take the stakes of a match that starts, or raise `Refused`."""
        if not table.kind.counts:
            return
        room = table.options.room
        amount = await communities.stake_in(tx, table.community, room)
        if amount and await chips.stake_at(tx, table.id):
            return
        seated = await self._seated(tx, table)
        for seat, player in seated.items():
            name, agreed = _known_as(table, table.taken[seat]), table.taken[seat].stake_agreed
            if agreed is not None and amount > agreed:
                raise Refused(
                    "The stake has gone up since {name} sat down. They must tap Join again.", name=name
                )
            _check(player._replace(name=name), room, amount)
            if name != player.name:
                await players.rename(tx, player.id, name)
        if amount:
            ids = {seat: player.id for seat, player in seated.items()}
            await chips.lay_stakes(tx, (Stake(table.id, s, table.community, ids[s], amount) for s in ids))
            taken = (Transfer(table.community, ids[s], TABLES, amount, Cause.STAKE, table.id) for s in ids)
            await chips.transfer(tx, self._clock.now(), taken)
            await bank.stake_for_computers(tx, table, amount, self._clock.now())

    async def settle(self, tx: Transaction, table: Table) -> None:
        """Pay out a match that has ended, or return its stakes if it has no result. It does so only once."""
        if not (table.match and table.ending and table.kind.counts) or await matches.is_settled(tx, table.id):
            return
        now, community = self._clock.now(), table.community
        # The pot is what was staked, whatever the settings have come to say since.
        stakes = await chips.lift_stakes(tx, table.id)
        match = PlayedMatch.at(table, stakes[0].amount if stakes else 0, now)
        someone_stayed = table.attending or table.against_computers
        if not (bank.walked_away(table) or (table.ending.has_result and someone_stayed)):
            await self._give_back(tx, stakes)
            await matches.add(tx, match)
            return
        table, season = bank.as_settled(table), (await communities.by_id(tx, community)).season
        after, results, limited = pay(
            table, match, await self._seated(tx, table), season, await _today(tx, table, match)
        )
        await matches.add(tx, match._replace(limited=limited), results)
        await players.save(tx, after)
        await players.count_partnerships(tx, partnerships(match, results))
        await boards.drop_before(tx, community, season, Period.WEEK.key(now), Period.TODAY.key(now))
        provisional = [player.id for player in after if player.rated < PROVISIONAL_MATCHES]
        await boards.add(tx, list(gains(match, results, provisional)))
        prizes = {result.player: match.stake + result.chips for result in results}
        prizes[BANK] = match.stake * len(stakes) - sum(prizes.values())
        paid = (Transfer(community, TABLES, to, prize, Cause.PRIZE, table.id) for to, prize in prizes.items())
        await chips.transfer(tx, now, paid)

    async def refund(self, tx: Transaction, table: int) -> None:
        """Return the stakes of a table that can't even be read."""
        await self._give_back(tx, await chips.lift_stakes(tx, table))

    async def summary(self, w: Words, table: TableView) -> Text:
        """How a settled match changed each person's standing, in at most 550 characters."""
        settled = await matches.settled(self._db, table.id)
        return summarise(w, table, settled) if settled else ()

    async def level_gain(self, table: TableView) -> LevelGain | None:
        settled = await matches.settled(self._db, table.id)
        return level_gain(table, settled) if settled else None

    async def forget(self, tx: Transaction, person: PersonId) -> None:
        """Erase a person's name, id and standings in every community."""
        await meetings.erase(tx, person)
        for player in await players.everywhere(tx, person):
            purse = Transfer(player.community, player.id, BANK, player.chips, Cause.FORGOTTEN)
            await chips.transfer(tx, self._clock.now(), [purse])
            await players.erase(tx, player.id)

    async def sweep(self, tx: Transaction, now: float) -> None:
        await meetings.erase_before(tx, terms.day_of(now))

    async def move(self, tx: Transaction, move: CommunityMove) -> None:
        await merge(tx, move, self._clock.now())

    async def _seated(self, tx: Transaction, table: Table) -> dict[int, Player]:
        return {
            number: await enrol(tx, table.community, seat.person, _known_as(table, seat), self._clock.now())
            for number, seat in enumerate(table.taken)
            if seat.person is not None
        }

    async def _give_back(self, tx: Transaction, stakes: list[Stake]) -> None:
        refunds = (
            Transfer(s.community, TABLES, s.player or BANK, s.amount, Cause.REFUND, s.table) for s in stakes
        )
        await chips.transfer(tx, self._clock.now(), refunds)


async def _today(tx: Transaction, table: Table, match: PlayedMatch) -> Today:
    """Count this meeting of the table's people, and look up what the day's limits need."""
    community, day = table.community, terms.day_of(match.ended_at)
    people = {number: seat.person for number, seat in enumerate(table.taken) if seat.person}
    meeting = await meetings.count(tx, community, day, people.values()) if len(people) > 1 else 1
    elsewhere = {
        seat: await players.solo_points_elsewhere(tx, community, person, day)
        for seat, person in people.items()
        if not match.against_people
    }
    return Today(meeting, elsewhere)


def _known_as(table: Table, seat: Seat) -> str:
    return seat.outside_name if table.in_open_club else seat.name


def newcomer(community: int, name: str) -> Player:
    """How someone stands before anything is stored about them."""
    return Player(id=0, community=community, name=name, chips=terms.WELCOME_CHIPS)


async def enrol(tx: Transaction, community: int, person: PersonId, name: str, now: float) -> Player:
    """A person's standing, begun with the welcome chips if they have none here yet."""
    if player := await players.find(tx, community, person):
        return player
    player = await players.add(tx, community, person, name)
    await chips.transfer(tx, now, [Transfer(community, BANK, player.id, terms.WELCOME_CHIPS, Cause.WELCOME)])
    return player._replace(chips=terms.WELCOME_CHIPS)


def _check(player: Player, room: Room, stake: int) -> None:
    xp_short = 0 if room in player.open_rooms else terms.points_for(room.terms.level) - player.points
    chips_short = stake - player.chips
    if xp_short <= 0 and chips_short <= 0:
        return

    def needs(w: Words) -> str:
        level = w("level {level}", level=room.terms.level)
        lacks = (
            (xp_short, level, wording.xp(w, xp_short)),
            (chips_short, wording.chips(w, stake), w.number(chips_short)),
        )
        return w.listed([w("{need} ({more} more)", need=need, more=more) for n, need, more in lacks if n > 0])

    def other_way(w: Words) -> str:
        below = w(ROOM_NAMES[room_below(room)])
        return " " + w("A solo win in {room} opens it too.", room=below) if xp_short else ""

    raise Refused(
        "To play in {room}, {name} needs {needs}.{other_way}",
        room=lambda w: w(ROOM_NAMES[room]),
        name=shown_name(player.name),
        needs=needs,
        other_way=other_way,
    )
