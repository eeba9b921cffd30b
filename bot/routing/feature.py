"""`Feature` says all that one feature adds to the bot, and `Features` calls on them all in turn."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.language.words import Refused, Words
from bot.ledger.profiles import ProfilePart, ProfileQuery
from bot.model.kinds import Kind
from bot.model.options import Options
from bot.model.people import PersonId, Place
from bot.model.table import Table
from bot.model.views import TableView
from bot.routing.request import Handler, Request
from bot.routing.shortcuts import Shortcut
from bot.store.bulletins import BulletinKind
from bot.store.database import Reader, Transaction
from bot.store.moving import CommunityMove
from bot.tables.kinds import KindRules
from bot.ui.buttons import ButtonVerb, KnownButtons
from bot.ui.reply import Reply
from bot.ui.screen import Screen

_Key = TypeVar("_Key", bound=str)
_Value = TypeVar("_Value")


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    """All that one feature adds to the bot. A handler turns a request down by raising `Refused`."""

    commands: Mapping[str, Handler] = field(default_factory=dict)  # by their names in its `COMMANDS`
    buttons: Mapping[ButtonVerb, Handler] = field(default_factory=dict)
    shortcuts: tuple[Shortcut, ...] = ()  # its buttons on the home screen
    kinds: Mapping[Kind, KindRules] = field(default_factory=dict)  # the kinds of table that it opens
    bulletins: Mapping[str, BulletinKind] = field(default_factory=dict)

    # Sees each command's name or button's verb before its handler does, and may refuse it.
    check_request: Callable[[Request, str], Awaitable[None]] | None = None

    # Called for tables of every kind, inside the transaction that stores the change, which they may refuse.
    on_table_change: Callable[[Transaction, Table | None, Table], Awaitable[None]] | None = None
    on_table_end: Callable[[Transaction, Table], Awaitable[None]] | None = None
    on_table_set_aside: Callable[[Transaction, int], Awaitable[None]] | None = None
    # A moderator has voided the result of this table, which may be long over.
    on_result_void: Callable[[Transaction, int, PersonId], Awaitable[None]] | None = None
    # A person has changed one of their own choices, such as between name and alias.
    on_choices_change: Callable[[Transaction, PersonId], Awaitable[None]] | None = None
    # Chats were deleted, or the bot was removed from them. The argument says whether a chat is one of those.
    on_chats_lost: Callable[[Callable[[Place], bool]], Awaitable[None]] | None = None

    # What it adds to other features' screens.
    decorate: Callable[[Words, TableView, Screen], Awaitable[Screen]] | None = None  # of any kind of table
    profile: Callable[[Words, ProfileQuery], Awaitable[ProfilePart]] | None = None
    chips_held: Callable[[Reader, int], Awaitable[int]] | None = None  # of a player's, away from any table

    # Whom a person is still competing with, away from their own table. They may not moderate those people.
    rivals: Callable[[Reader, PersonId], Awaitable[set[PersonId]]] | None = None

    # What it answers in other features' commands. None means that the request is not for this feature.
    use_code: Callable[[Request, str], Awaitable[Reply | None]] | None = None  # `join`, when no table has it
    stop_waiting: Callable[[Request], Awaitable[Reply | None]] | None = None  # `leave`, with no table
    offer_solo: Callable[[Request, Options], Awaitable[Reply | None]] | None = None  # before `solo` deals

    # The bot's first words to a community, given how each command is typed there.
    greeting: Callable[[Words, Mapping[str, str]], Screen] | None = None

    # Its stored rows.
    erase: Callable[[Transaction, PersonId], Awaitable[None]] | None = None  # they have left their tables
    move: Callable[[Transaction, CommunityMove], Awaitable[None]] | None = None
    sweep: Callable[[Transaction, float], Awaitable[None]] | None = None  # hourly: erase what has expired
    # The database has gone back to a copy: cancel what people may have seen since. The flag says whether
    # what happened since is known.
    restored: Callable[[Transaction, bool], Awaitable[None]] | None = None

    # The bot's own life.
    start: Callable[[], Awaitable[None]] | None = None  # before any platform connects
    resume: Callable[[], None] | None = None  # a platform has connected: go on with what was stored
    close: Callable[[], Awaitable[None]] | None = None  # all tasks have stopped; the database is still open


class Features:
    """The features of a running bot. Their hooks are called in the order in which they were added."""

    def __init__(self) -> None:
        self._all: dict[str, Feature] = {}
        self.commands: dict[str, Handler] = {}
        self.buttons: dict[ButtonVerb, Handler] = {}
        self.bulletins: dict[str, BulletinKind] = {}
        self.kinds: dict[str, Kind] = {}
        self._rules: dict[str, KindRules] = {}
        self._verbs: dict[str, ButtonVerb] = {}
        self.known_buttons = KnownButtons(self._verbs)

    def add(self, name: str, feature: Feature) -> None:
        """Add a feature, or replace the one of that name. Raises `ValueError` if it clashes with another."""
        every = self._all | {name: feature}
        features = every.values()
        commands = _unique("command", (item for f in features for item in f.commands.items()))
        buttons = _unique("button", (item for f in features for item in f.buttons.items()))
        bulletins = _unique("bulletin", (item for f in features for item in f.bulletins.items()))
        kinds = _unique("kind of table", ((kind.name, kind) for f in features for kind in f.kinds))
        _unique("shortcut", ((shortcut.name, shortcut) for f in features for shortcut in f.shortcuts))
        self._all, self.commands, self.buttons = every, commands, buttons
        self.bulletins.update(bulletins)
        self.kinds.update(kinds)
        self._rules.update((kind.name, rules) for kind, rules in feature.kinds.items())
        self._verbs.update((verb, verb) for verb in buttons)

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._all.values())

    def rules_of(self, kind: Kind) -> KindRules:
        return self._rules.get(kind.name) or KindRules()

    async def press(self, request: Request, verb: ButtonVerb, *arguments: object) -> Reply:
        """Answer a request as another feature's button does. The caller must be entitled to its table."""
        return await self.buttons[verb](replace(request, arguments=tuple(map(str, arguments))))

    async def check_request(self, request: Request, asked: str) -> None:
        for feature in self:
            if feature.check_request:
                await feature.check_request(request, asked)

    async def table_changed(self, tx: Transaction, before: Table | None, after: Table) -> None:
        ended = after.ending is not None and before is not None and before.ending is None
        for feature in self:
            if feature.on_table_change:
                await feature.on_table_change(tx, before, after)
            if feature.on_table_end and ended:
                await feature.on_table_end(tx, after)

    async def table_set_aside(self, tx: Transaction, table: int) -> None:
        for feature in self:
            if feature.on_table_set_aside:
                await feature.on_table_set_aside(tx, table)

    async def result_voided(self, tx: Transaction, table: int, moderator: PersonId) -> None:
        for feature in self:
            if feature.on_result_void:
                await feature.on_result_void(tx, table, moderator)

    async def require_impartial(self, db: Reader, moderator: PersonId, people: Iterable[PersonId]) -> None:
        """Refuse a moderator who would act against someone whom they are competing with."""
        concerned = set(people)
        for feature in self:
            if feature.rivals and concerned & await feature.rivals(db, moderator):
                raise Refused("You are competing with them, so leave that to a moderator who is not.")

    async def choices_changed(self, tx: Transaction, person: PersonId) -> None:
        for feature in self:
            if feature.on_choices_change:
                await feature.on_choices_change(tx, person)

    async def chats_lost(self, is_lost: Callable[[Place], bool]) -> None:
        for feature in self:
            if feature.on_chats_lost:
                await feature.on_chats_lost(is_lost)

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        screen = await self.rules_of(table.kind).decorate(w, table, screen)
        for feature in self:
            if feature.decorate:
                screen = await feature.decorate(w, table, screen)
        return screen

    async def profile_parts(self, w: Words, query: ProfileQuery) -> list[ProfilePart]:
        return [await f.profile(w, query) for f in self if f.profile]

    async def chips_held(self, db: Reader, player: int) -> int:
        return sum([await f.chips_held(db, player) for f in self if f.chips_held])

    async def use_code(self, request: Request, code: str) -> Reply | None:
        for feature in self:
            if feature.use_code and (reply := await feature.use_code(request, code)):
                return reply
        return None

    async def stop_waiting(self, request: Request) -> Reply | None:
        for feature in self:
            if feature.stop_waiting and (reply := await feature.stop_waiting(request)):
                return reply
        return None

    async def offer_solo(self, request: Request, options: Options) -> Reply | None:
        for feature in self:
            if feature.offer_solo and (reply := await feature.offer_solo(request, options)):
                return reply
        return None

    def greeting(self, w: Words, typed: Mapping[str, str]) -> Screen | None:
        return next((feature.greeting(w, typed) for feature in self if feature.greeting), None)

    async def erase(self, tx: Transaction, person: PersonId) -> None:
        for feature in self:
            if feature.erase:
                await feature.erase(tx, person)

    async def move(self, tx: Transaction, move: CommunityMove) -> None:
        """Call every `move` in reverse order, so that the ledger merges its players after the features."""
        for feature in reversed(self._all.values()):
            if feature.move:
                await feature.move(tx, move)

    async def sweep(self, tx: Transaction, now: float) -> None:
        for feature in self:
            if feature.sweep:
                await feature.sweep(tx, now)

    async def restored(self, tx: Transaction, known: bool) -> None:
        for feature in self:
            if feature.restored:
                await feature.restored(tx, known)

    async def start(self) -> None:
        for feature in self:
            if feature.start:
                await feature.start()

    async def close(self) -> None:
        for feature in self:
            if feature.close:
                await feature.close()

    def resume(self) -> None:
        for feature in self:
            if feature.resume:
                feature.resume()


def _unique(what: str, items: Iterable[tuple[_Key, _Value]]) -> dict[_Key, _Value]:
    found: dict[_Key, _Value] = {}
    for key, value in items:
        if key in found:
            raise ValueError(f"two features have the {what} {key!s}")
        found[key] = value
    return found
