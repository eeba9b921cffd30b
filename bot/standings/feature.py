"""The commands and buttons of the standings."""

from collections.abc import Awaitable, Callable

from bot.ask import Handler
from bot.buttons import Verb
from bot.clock import Clock
from bot.store.database import Database
from bot.words import Languages


class Standings:
    def __init__(
        self, db: Database, clock: Clock, languages: Languages, erase: Callable[[str, str], Awaitable[None]]
    ) -> None:
        """`erase(platform, person)` takes a person out of their tables and calls `Ledger.forget`."""
        self.commands: dict[str, Handler] = {}
        self.buttons: dict[Verb, Handler] = {}
