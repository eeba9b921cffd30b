"""What a family of handlers is built from. It hands its feature only the parts that the feature needs."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from random import Random

from bot.config import Config
from bot.delivery.sender import Sender
from bot.delivery.surface import Surface
from bot.language.words import Languages
from bot.ledger.ledger import Ledger
from bot.model.people import PersonId
from bot.routing.limits import TableLimits
from bot.routing.request import Request
from bot.runtime.clock import Clock
from bot.runtime.tasks import Tasks
from bot.runtime.thinking import Thinker
from bot.store.bulletins import Bulletins
from bot.store.database import Database, Transaction
from bot.tables.seats import Seats
from bot.tables.tables import Tables
from bot.ui.reply import Reply


@dataclass(frozen=True, slots=True)
class Services:
    db: Database
    config: Config
    clock: Clock
    rng: Random
    tasks: Tasks
    languages: Languages
    tables: Tables
    seats: Seats
    limits: TableLimits
    ledger: Ledger
    bulletins: Bulletins
    thinker: Thinker
    sender: Sender
    surfaces: Mapping[str, Surface]
    connected: Collection[str]  # the platforms that can be reached now
    erase: Callable[[PersonId], Awaitable[None]]
    # Asked in turn about a code that no table has. None: it is not theirs either.
    codes: list[Callable[[Request, str], Awaitable[Reply | None]]] = field(default_factory=list)
    # Asked in turn when someone with no table says `leave`. None: they wait for nothing of theirs either.
    waits: list[Callable[[Request], Awaitable[Reply | None]]] = field(default_factory=list)
    # Told, in its transaction, of a change to a person's own choices, such as their name or alias.
    on_choices: list[Callable[[Transaction, PersonId], Awaitable[None]]] = field(default_factory=list)
    links: dict[str, Callable[[str], str]] = field(default_factory=dict)  # `Links`, which adapters fill in
