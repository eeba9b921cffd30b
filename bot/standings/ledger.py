"""What a match costs and pays. Tables call these inside the transaction that stores their own change."""

from bot.clock import Clock
from bot.rooms import Room
from bot.store.database import Database, Transaction
from bot.tables.table import Table
from bot.text import Text
from bot.words import Words


class Ledger:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def admit(self, tx: Transaction, community: int, person: str, name: str, room: Room) -> None:
        """Raise `Refused`, naming the person and what they lack, unless they may sit in this room."""

    async def stake(self, tx: Transaction, table: Table) -> None:
        """The match starts: take the stakes, or raise `Refused`."""

    async def settle(self, tx: Transaction, table: Table) -> None:
        """A started match has ended: pay it out, or return the stakes if it has no result. Only once."""

    async def refund(self, tx: Transaction, table: int) -> None:
        """Return the stakes of a table that can't even be read."""

    async def summary(self, w: Words, table: Table) -> Text:
        """How a settled match changed each person's standing, in at most 550 characters."""
        return ()

    async def forget(self, tx: Transaction, platform: str, person: str) -> None:
        """Erase a person's name, id and standings in every community of the platform."""
