"""The bot as an adapter sees it: commands and presses in, replies and screens out."""

import logging
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Protocol

from bot.config import Config
from bot.delivery.budgets import Budgets
from bot.delivery.bulletin_sender import BulletinSender
from bot.delivery.composer import Composer
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.renderer import Paints, Renderer
from bot.delivery.sender import Sender
from bot.delivery.sending import Sending
from bot.delivery.surface import Surface, Window
from bot.features.live.seats import LiveSeats, Shown
from bot.features.live.sessions import Session, Sessions
from bot.language.words import Languages, Words
from bot.ledger.ledger import Ledger
from bot.model.options import Value
from bot.model.people import Blame, Caller, Person, PersonId, Place
from bot.model.table import Table
from bot.model.views import Outline
from bot.routing import core
from bot.routing.commands import Command
from bot.routing.feature import Feature, Features
from bot.routing.limits import TableLimits
from bot.routing.router import Router
from bot.routing.services import Services
from bot.routing.upkeep import Upkeep
from bot.runtime.clock import HOUR, Clock
from bot.runtime.tasks import Tasks
from bot.runtime.thinking import Thinker
from bot.store import communities, live, people
from bot.store.adapter_store import AdapterStore
from bot.store.bulletins import Bulletins
from bot.store.database import Database, StoreUnavailable
from bot.store.private_chats import PrivateChat
from bot.tables.gate import Gate
from bot.tables.lost_chats import LostChats
from bot.tables.seats import Seats
from bot.tables.tables import Tables
from bot.tables.timekeeper import Timekeeper
from bot.tables.viewing import Views, outline_of
from bot.ui.reply import Reply
from bot.ui.screen import Screen

__all__ = [
    "COMMANDS",
    "FEATURES",
    "Club",
    "Figures",
    "PrivateChat",
    "Session",
    "Sessions",
    "Shown",
    "StoreUnavailable",
]

log = logging.getLogger(__name__)

# The folders of `bot/features/`. Commands are listed, and hooks are called, in this order.
FEATURES = (
    "home",
    "play",
    "invitations",
    "queue",
    "calls",
    "daily",
    "duels",
    "ladder",
    "tournaments",
    "boards",
    "teaching",
    "account",
    "moderation",
    "backups",
    "live",
)


class FeatureModule(Protocol):
    """What the `__init__.py` of a feature's folder holds. Its commands are known before any bot runs."""

    COMMANDS: tuple[Command, ...]

    def feature(self, services: Services) -> Feature: ...


_MODULES: dict[str, FeatureModule] = {name: import_module(f"bot.features.{name}") for name in FEATURES}
COMMANDS = {command.name: command for module in _MODULES.values() for command in module.COMMANDS}


@dataclass(frozen=True, slots=True)
class Figures:
    live_tables: dict[str, int]  # by platform
    attached: frozenset[str]
    commands: int
    presses: int
    refusals: int
    moves: int
    faults: int  # sends that had to be tried again
    failed_writes: int = 0
    can_write: bool = True


class Club:
    def __init__(
        self, db: Database, config: Config, clock: Clock, rng: Random, painter: Paints | None
    ) -> None:
        self.db, self.config, self.clock = db, config, clock
        self.languages, self.tasks = Languages(), Tasks()
        self.store = AdapterStore(db)
        self.budgets = Budgets(clock, limited=config.rate_limits)
        self._attached: set[str] = set()

        self._surfaces: dict[str, Surface] = {}
        features = self._features = Features()
        self.buttons = features.known_buttons
        tables = self._tables = Tables(db, clock, rng, config.computer_pause, features, self._table_changed)
        ledger = Ledger(db, clock)
        self._views = Views(db, tables, clock, config)
        self._renderer, self._thinker = Renderer(painter), Thinker(rng)
        self._composer = Composer(self._views, self.languages, ledger.summary)
        self._dispatcher = Dispatcher(self.budgets, self._renderer, clock, self.tasks)
        sending = Sending(
            db,
            self._composer,
            clock,
            submit=self._dispatcher.submit,
            place_works=lambda *news: self._upkeep.place_works(*news),
            place_failed=lambda *news: self._upkeep.place_failed(*news),
            community_moved=self.community_moved,
            cleared=lambda table: self._sender.drop(table),
            surfaces=self._surfaces,
            onlookers_wait=config.onlookers_wait,
        )
        self._sender: Sender = Sender(sending, self._views, self._dispatcher, self.tasks)
        lost_chats = LostChats(tables, self._blame, rng)
        self._upkeep: Upkeep = Upkeep(db, tables, lost_chats, self._sender, clock, features)
        self._timekeeper = Timekeeper(
            db, tables, lost_chats, self._thinker, self._sender, clock, self.tasks, rng
        )
        self.budgets.on_hold = self._sender.add_rate_limit_wait

        bulletins = Bulletins(features.bulletins)
        self._bulletins = BulletinSender(bulletins, sending, self.languages, self.tasks)
        services = Services(
            db=db,
            config=config,
            clock=clock,
            rng=rng,
            tasks=self.tasks,
            languages=self.languages,
            tables=tables,
            seats=Seats(db),
            gate=Gate(config),
            limits=TableLimits(self._surfaces, clock, tables.kind_named),
            ledger=ledger,
            bulletins=bulletins,
            thinker=self._thinker,
            sender=self._sender,
            surfaces=self._surfaces,
            connected=self._attached,
            erase=self._upkeep.erase,
            move_community=self._upkeep.community_moved,
            features=features,
        )
        self.links, self.directions = services.links, services.directions
        self.live = LiveSeats(services, self._views, self._renderer.picture)
        self._router = Router(services, COMMANDS)
        features.add("gate", core.gate_feature(services))
        features.add("ledger", core.ledger_feature(ledger))
        features.add("tables", core.tables_feature())
        features.add("bulletins", Feature(move=self._bulletins.community_moved))
        for name, module in _MODULES.items():
            features.add(name, module.feature(services))
        if unmatched := features.commands.keys() ^ COMMANDS.keys():
            raise ValueError(f"a command needs both a declaration and a handler: {sorted(unmatched)}")
        self.tasks.spawn(self._renderer.warm(), "rasterising the deck")
        # Soon, but after the platforms have said which communities the bot is still in.
        self._hourly = clock.call_later(HOUR / 12, self._on_the_hour)

    @classmethod
    async def open(
        cls, config: Config, *, clock: Clock, rng: Random, painter: Paints | None = None
    ) -> "Club":
        """Open the database and start the bot, or raise `StoreError`.

        With a `painter`, pictures are drawn in this process.
        """
        club = cls(await Database.open(config.database), config, clock, rng, painter)
        try:
            await club._features.start()
        except BaseException:
            await club.close()
            raise
        return club

    async def close(self) -> None:
        self._hourly.cancel()
        self._timekeeper.close()
        self._sender.close()
        await self.tasks.stop()
        await self._thinker.close()
        await self._renderer.close()
        try:
            await self._timekeeper.note_alive()
        except StoreUnavailable as fault:
            log.warning("could not note the time of stopping: %s", fault)
        await self._features.close()
        await self.db.close()

    async def attach(self, surface: Surface) -> None:
        """Start serving a platform that has connected: its tables go on, and are redrawn a few at a time."""
        known = self._surfaces.get(surface.platform) is surface
        if known and surface.platform in self._attached:
            return
        self._timekeeper.stop(surface.platform)
        if not known:
            self._sender.release(surface.platform)
            self._surfaces[surface.platform] = surface
        while True:
            try:
                await self._timekeeper.run(surface.platform)
                await self._sender.redraw_all(surface.platform)
                break
            except StoreUnavailable as fault:
                log.warning("the database is unavailable (%s); trying again", fault)
                await self.clock.sleep(5)
        self._attached.add(surface.platform)
        self._bulletins.alarm.ring()
        self._features.resume()

    async def detach(self, platform: str) -> None:
        """Stop the clocks of a platform whose connection is lost, until it is attached again."""
        self._attached.discard(platform)
        self._timekeeper.stop(platform)

    async def command(self, caller: Caller, name: str, options: Mapping[str, Value] | None = None) -> Reply:
        """Answer a command. This never raises."""
        return await self._router.command(caller, name, options or {})

    async def press(self, caller: Caller, button_id: str, message: str | None = None) -> Reply:
        """Answer a button. This never raises. `message` is the pressed message's id, if that is public."""
        return await self._router.press(caller, button_id, message)

    def open_hand(self, table: int, person: Person, window: Window) -> None:
        """Draw a person's private screen in `window` and keep it up to date, as a `HandReply` asks.

        A person has one window a table, and a window shows one table.
        """
        self._sender.open_hand(table, person, window)

    def add_feature(self, name: str, feature: Feature) -> None:
        """Add buttons, or data to forget, that only one platform has. It replaces a feature of that name."""
        self._features.add(name, feature)

    async def first_showing(self, table: int, caller: Caller) -> str | None:
        """Wait a little for a new table's first post in the caller's chat.

        If that is refused, the chat's people are taken out of the table, and the reason is returned.
        """
        return await self._upkeep.first_showing(table, caller, await self.words_for(caller))

    def window_of(self, table: int, person: PersonId) -> Window | None:
        return self._sender.window_of(table, person)

    def is_live(self, table: int, person: PersonId) -> bool:
        """Whether the person is looking at the live table, so that their hand in the chat can wait."""
        return self._sender.is_live(table, person)

    async def hand_screen(self, table: int, person: Person) -> Screen | None:
        """A person's private screen of a table; None unless they have a seat there."""
        found = await self._composer.private(table, person.id, person.locale)
        return found.screen if found and person.id in found.outline.seated else None

    async def table(self, table: int) -> Outline | None:
        return await self._views.outline(table)

    async def live_tables(self, platform: str, community: str) -> list[Outline]:
        return [outline_of(table) for table in await self._upkeep.live_tables(platform, community)]

    async def words_of(self, person: Person) -> Words:
        """A person's own language: the one that they chose, or else their app's."""
        return self.languages.first_of(await people.language_of(self.db, person.id), person.locale)

    async def words_for(self, caller: Caller) -> Words:
        place = caller.place
        community = await communities.find(self.db, place.platform, place.community)
        return self._router.words(caller, community, await people.language_of(self.db, caller.person.id))

    async def picture(self, screen: Screen) -> bytes | None:
        return await self._renderer.picture(screen)

    def chatter(self, place: Place) -> None:
        """Note that someone has written in a chat, which may have buried a table."""
        self._sender.repost_if_buried(place)

    async def message_deleted(self, place: Place, message: str) -> None:
        self._sender.message_deleted(place, message)
        await self._bulletins.message_deleted(place, message)

    async def place_deleted(
        self, platform: str, community: str, channel: str, topic: str | None = None
    ) -> None:
        await self._upkeep.place_deleted(platform, community, channel, topic)

    async def permissions_changed(
        self, platform: str, community: str, suspect: Callable[[Place], bool] = lambda place: True
    ) -> None:
        """Recheck a community's paused tables, and those in a chat where the bot may now be barred."""
        await self._upkeep.permissions_changed(platform, community, suspect)
        await self._bulletins.permissions_changed(platform, community)

    async def community_joined(
        self, place: Place, locale: str | None, typed: dict[str, str]
    ) -> Screen | None:
        """Note that the bot was added, and return the greeting if the community has never had it.

        `typed` says how each command is written there.
        """
        community = await communities.enter(self.db, place, heard_there=True)
        async with self.db.transaction() as tx:
            first = await communities.first_greeting(tx, community.id)
        w = self._router.community_words(community, locale)
        return self._features.greeting(w, typed) if first else None

    async def community_left(self, platform: str, community: str) -> None:
        await self._upkeep.community_left(platform, community)

    async def sync_communities(self, platform: str, communities: Collection[str]) -> None:
        """Take the full list of a platform's communities, to notice removals while the bot was down."""
        await self._upkeep.sync_communities(platform, communities)

    async def community_moved(self, platform: str, old: str, new: str) -> None:
        await self._upkeep.community_moved(platform, old, new)

    async def figures(self) -> Figures:
        counts = self._router.counts
        return Figures(
            live_tables=await live.count(self.db),
            attached=frozenset(self._attached),
            commands=counts["commands"],
            presses=counts["presses"],
            refusals=counts["refusals"],
            moves=self._tables.moves,
            faults=self._dispatcher.faults,
            can_write=await self.db.can_write(),
            failed_writes=self.db.failed_writes,
        )

    async def _blame(self, place: Place, person: PersonId) -> Blame:
        surface = self._surfaces.get(place.platform)
        return await surface.blame(place, person) if surface else Blame.MAYBE

    def _table_changed(self, table: Table) -> None:
        outline = outline_of(table)
        self.live.on_change(outline)
        self._sender.changed(outline)
        self._timekeeper.changed(table)

    def _on_the_hour(self) -> None:
        self._hourly = self.clock.call_later(HOUR, self._on_the_hour)
        self.tasks.spawn(self._keep_house(), "housekeeping")

    async def _keep_house(self) -> None:
        try:
            await self._timekeeper.note_alive()
            await self._upkeep.sweep()
        except StoreUnavailable as fault:
            log.warning("housekeeping must wait: the database is unavailable (%s)", fault)
