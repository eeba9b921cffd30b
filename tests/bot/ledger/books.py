"""The standings on a real database, fed with finished tables, and an audit of their chips."""

import functools
import itertools
import sqlite3
from collections import Counter
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from random import Random
from types import SimpleNamespace

from bot.config import Config
from bot.features import account
from bot.features.boards import feature as boards_feature
from bot.language.text import lines, plain
from bot.language.words import Languages, Refused
from bot.ledger.ledger import Ledger, enrol
from bot.ledger.store import boards, chips, players
from bot.model.kinds import FRIENDLY, Kind
from bot.model.options import Options
from bot.model.people import Caller, Choices, Person, PersonId, Place
from bot.model.progress import Ending, Presence
from bot.model.rooms import Room
from bot.model.table import OPEN_CLUB, Seat, Table
from bot.routing.feature import Features
from bot.routing.request import Request
from bot.store import communities
from bot.store.database import Database
from bot.tables.gate import Gate
from bot.tables.viewing import table_view
from bot.ui.buttons import parse_button
from bot.ui.reply import Notice, PageReply, Rejection, remark_of
from bot.ui.screen import MAX_ALT, MAX_ROW, MAX_ROWS, MAX_TEXT
from engine.hand import apply, legal_actions
from engine.match import Match
from engine.modes import Mode
from engine.players import Level
from tests.rigs.clock import FakeClock

HERE = Place("discord", "100", "1")
ABROAD = Place("discord", "900", "1")
DAY = 24 * 3600
LADDER = Kind("ladder", against_bank=True)
languages = functools.cache(Languages)


@functools.cache
def random_match(mode, players, seed, cards=None):
    """Played to its end, or until this many cards are down. Whoever can sing does."""
    rng = Random(seed)
    match = Match.start(mode, players, rng, hands_to_win=1)
    while match.winners is None and len(match.hand.tricks) * players + len(match.hand.trick) != cards:
        match = match.deal_next(rng) if match.hand.over else match
        legal = legal_actions(match.hand)
        action = legal[0] if str(legal[0]) in ("40", "tute") else rng.choice(legal)
        match = match.with_hand(apply(match.hand, action))
    return match


def match_where(mode, players, holds):
    return next(m for seed in itertools.count() if holds(m := random_match(mode, players, seed)))


@functools.cache
def won_by(mode, players, winners):
    """With `any` for the winners, whoever it may be."""
    return match_where(mode, players, lambda match: winners in (any, match.winners))


def audit(path):
    """Every chip is accounted for. Returns how many are at stake."""
    with closing(sqlite3.connect(path)) as db:
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        ledger, issued, held = Counter(), Counter(), Counter()
        alone = "SELECT table_id FROM matches WHERE replace(seats, 'c', '') = 'p'"
        ladder = {
            table for (table,) in db.execute(f"SELECT id FROM tables WHERE kind = 'ladder' UNION {alone}")
        }
        for community, source, target, amount, reason, table in db.execute(
            "SELECT community, source, target, amount, reason, table_id FROM transfers ORDER BY id"
        ):
            ledger[community, source] -= amount
            ledger[community, target] += amount
            assert source == chips.BANK or ledger[community, source] >= 0
            if source == chips.BANK:
                covered = reason == "void" or (reason == "stake" and table in ladder)
                assert covered or (reason, amount) in (("welcome", 1000), ("daily", 200))
                issued[community] += amount
            if target == chips.BANK:
                assert reason in ("forgotten", "refund", "void", "merged") or (
                    reason == "prize" and table in ladder
                )
                issued[community] -= amount
        for community, player, amount in db.execute("SELECT community, id, chips FROM players"):
            held[community, player] = amount
        for community, amount in db.execute("SELECT community, amount FROM stakes"):
            held[community, chips.TABLES] += amount
        assert +held == +ledger
        for community, total in issued.items():
            assert total == sum(amount for (where, _), amount in held.items() if where == community)
        return sum(amount for (_, account), amount in held.items() if account == chips.TABLES)


def standings(path, *, estimates=True):
    """All that a community's boards and profiles are made of, by name. Ratings are `estimates`."""
    rating = "iif(rated, round(mu), 0), iif(rated, round(sigma, 6), 0)" if estimates else "0"
    figure = "figure" if estimates else "iif(measure = 'rating', 0, figure)"
    kept = (
        "true" if estimates else f"period < {boards.WEEKS}"
    )  # past days and weeks go when a match is played
    queries = (
        f"SELECT name, chips, points, rated, {rating}, streak, best_streak, forties, tutes, rung,"
        " solo_points, ladder_winnings FROM players",
        f"SELECT name, season, period, measure, {figure}, matches, provisional AND period = 0"
        f" FROM scores JOIN players ON id = player WHERE {kept}",
        "SELECT min(a.name, b.name), max(a.name, b.name), season, period, figure, matches FROM pair_scores"
        f" JOIN players a ON a.id = player JOIN players b ON b.id = partner WHERE {kept}",
        "SELECT a.name, b.name, wins, matches FROM partners"
        " JOIN players a ON a.id = player JOIN players b ON b.id = partner WHERE matches",
        "SELECT name, season, won FROM results JOIN players ON id = player",
        "SELECT number FROM seasons",
    )
    with closing(sqlite3.connect(path)) as db:
        return [sorted(db.execute(query)) for query in queries]


def length(text):
    return len(text.encode("utf-16-le")) // 2


def assert_fits(reply):
    assert not remark_of(reply).text.endswith("…"), "it was cut short"
    if isinstance(reply, PageReply):
        page = reply.page
        assert length(plain(page.text)) <= MAX_TEXT and length(page.alt) <= MAX_ALT
        assert len(page.buttons) <= MAX_ROWS and all(0 < len(row) <= MAX_ROW for row in page.buttons)
        ids = [button.id for row in page.buttons for button in row]
        assert len(ids) == len(set(ids))


def notice(reply):
    return reply.text if isinstance(reply, Notice) else ""


def refused(reply):
    return isinstance(remark_of(reply), Rejection)


def id_of(name, place=HERE):
    return PersonId(place.platform, name.lower())


def said(reply):
    """A page's text, and its picture in words."""
    return plain(lines(reply.page.text, reply.page.alt)) if isinstance(reply, PageReply) else notice(reply)


def labels(reply):
    return [button.label for row in reply.page.buttons for button in row]


class Books:
    """A person's id is their name in lower case. A `Level` in a seat is a computer."""

    def __init__(self, db, path):
        self.db, self.path, self.clock = db, path, FakeClock()
        self.ledger = Ledger(db, self.clock)
        self.features = Features()
        self._finished = {}
        services = SimpleNamespace(
            db=db,
            clock=self.clock,
            erase=self.forget,
            config=Config(path),
            features=self.features,
            gate=Gate(Config(path)),
            tables=SimpleNamespace(find=self._find),
        )
        self.features.add("account", account.feature(services))
        self.features.add("boards", boards_feature(services))
        self._tables = itertools.count(1)

    async def _find(self, table):
        return self._finished.get(table)

    async def community(self, place=HERE):
        return await communities.enter(self.db, place)

    async def player(self, name, place=HERE):
        return await players.find(self.db, (await self.community(place)).id, id_of(name, place))

    async def figures(self, field, *names):
        return [getattr(await self.player(name), field) for name in names]

    async def give(self, *names, points=0, days=0, place=HERE):
        """Points outright, and the chips of so many daily claims."""
        community = (await self.community(place)).id
        async with self.db.transaction() as tx:
            for name in names:
                player = await enrol(tx, community, id_of(name, place), name, self.clock.now())
                await players.save(tx, [player._replace(points=points)])
                claim = chips.Transfer(community, chips.BANK, player.id, 200, chips.Cause.DAILY)
                await chips.transfer(tx, self.clock.now(), [claim] * days)

    async def start(self, *who, mode=None, room=Room.PASSPORT, place=HERE, abroad=(), kind=FRIENDLY):
        """The seats `abroad` play from another community, so the match counts in the open club."""
        mode = mode or {2: Mode.HABANERO, 3: Mode.CABRON, 4: Mode.CLASSIC}[len(who)]
        seats = tuple(
            Seat(name="Lola", level=n)
            if isinstance(n, Level)
            else Seat(id_of(n, place), n, ABROAD if seat in abroad else place, choices=Choices(alias=n[::-1]))
            for seat, n in enumerate(who)
        )
        community = OPEN_CLUB if abroad else (await self.community(place)).id
        options = replace(Options.usual(mode, len(who)), room=room)
        match = random_match(mode, len(who), 0, 0)
        table = Table(next(self._tables), community, options, seats, match=match, kind=kind)
        async with self.db.transaction() as tx:
            await self.ledger.stake(tx, table)
        return table

    async def finish(self, table, *, winners=None, gone=(), cards=None, **changes):
        """By default seat 0's side wins. With `cards`, the match is conceded after that many."""
        mode, count = table.options.mode, len(table.seats)
        if cards is None:
            match, ending = (
                won_by(mode, count, winners or ((0, 2) if table.options.rules.in_pairs else (0,))),
                Ending.PLAYED,
            )
        else:
            match, ending = random_match(mode, count, 0, cards), Ending.CONCEDED
        table = replace(table, **{"match": match, "ending": ending, **changes})
        for seat in gone:
            table = table.with_seat(seat, replace(table.seats[seat], presence=Presence.LEFT))
        await self.settle(table)
        return table

    async def settle(self, table):
        self._finished[table.id] = table
        async with self.db.transaction() as tx:
            await self.ledger.settle(tx, table)

    async def play(self, *who, times=1, **how):
        """`how` is for `start` and `finish`. Returns the last table."""
        start = {key: how.pop(key) for key in ("mode", "room", "place", "abroad", "kind") if key in how}
        table = None
        for _ in range(times):
            table = await self.finish(await self.start(*who, **start), **how)
        return table

    async def summary(self, table, language="en"):
        return plain(await self.ledger.summary(languages()[language], table_view(table, HERE)))

    async def forget(self, person):
        async with self.db.transaction() as tx:
            await self.ledger.forget(tx, person)

    async def command(self, who, command, options=None, **how):
        return await self._ask(self.features.commands[command], who, {"options": options or {}}, **how)

    async def press(self, who, label, on, **how):
        (button,) = (button for row in on.page.buttons for button in row if button.label == label)
        return await self.forge(who, button.id, **how)

    async def forge(self, who, button, **how):
        verb, arguments = parse_button(button)
        return await self._ask(self.features.buttons[verb], who, {"arguments": arguments}, **how)

    async def set(self, setting, choice, place=HERE):
        page = await self.command("Mod", "settings", moderator=True, place=place)
        for label in (setting, choice):
            label = next(shown for shown in sorted(labels(page)) if shown.startswith(label))
            page = await self.press("Mod", label, page, moderator=True, place=place)
        return page

    async def page(self, who, command, *labels, **how):
        """The page that a command and then these buttons lead to."""
        reply = await self.command(who, command, how.pop("options", None), **how)
        for label in labels:
            reply = await self.press(who, label, reply, **how)
        return reply

    async def _ask(self, handler, who, given, *, place=HERE, moderator=False, language="en"):
        community, w = await self.community(place), languages()[language]
        caller = Caller(Person(id_of(who, place), who), place, moderator)
        public_w = languages().first_of(community.language, language)
        try:
            reply = await handler(Request(caller, community, w, public_w, **given))
        except Refused as refusal:
            reply = Rejection(refusal.reason(w))
        assert_fits(reply)
        return reply


@asynccontextmanager
async def open_books(folder):
    """The books are audited when they close, whatever the test was about."""
    path = folder / "tute.db"
    db = await Database.open(path)
    try:
        async with db.transaction() as tx:
            await tx.read("PRAGMA synchronous = OFF")
        yield Books(db, path)
        audit(path)
    finally:
        await db.close()


async def open_rooms_to(stage, people, points=75):
    """Give people on a stage the points that would take many matches to earn."""
    await people[0].command("profile")
    (row,) = await stage.club.db.read("SELECT id FROM communities WHERE owner IS NULL AND id > 0")
    async with stage.club.db.transaction() as tx:
        for person in people:
            player = await enrol(
                tx, row["id"], PersonId(stage.platform, person.id), person.name, stage.clock.now()
            )
            await players.save(tx, [player._replace(points=points)])
