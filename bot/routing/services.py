"""The rest of the bot, as a feature gets it."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from random import Random

from bot.config import Config
from bot.delivery.sender import Sender
from bot.delivery.surface import Surface
from bot.language.text import Text
from bot.language.words import Languages, Words
from bot.ledger.ledger import Ledger
from bot.model.people import PersonId
from bot.routing.feature import Features
from bot.routing.limits import TableLimits
from bot.runtime.clock import Clock
from bot.runtime.tasks import Tasks
from bot.runtime.thinking import Thinker
from bot.store.bulletins import Bulletins
from bot.store.database import Database
from bot.tables.gate import Gate
from bot.tables.seats import Seats
from bot.tables.tables import Tables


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
    gate: Gate
    limits: TableLimits
    ledger: Ledger
    bulletins: Bulletins
    thinker: Thinker
    sender: Sender
    surfaces: Mapping[str, Surface]
    connected: Collection[str]  # the platforms that can be reached now
    erase: Callable[[PersonId], Awaitable[None]]
    move_community: Callable[[str, str, str], Awaitable[None]]  # its platform, old id and new id
    features: Features
    # `Directions`, which adapters fill in.
    directions: dict[str, Callable[[Words, str], Text]] = field(default_factory=dict)
    links: dict[str, Callable[[str], str]] = field(default_factory=dict)  # `Links`, which adapters fill in
