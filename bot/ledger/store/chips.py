"""The ledger of chips, and the stakes that lie on tables."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Reader, Transaction

# The accounts that are not a player's.
BANK = 0
TABLES = -1
POTS = -2  # tournaments' entry stakes


class Cause(StrEnum):
    WELCOME = "welcome"
    DAILY = "daily"
    STAKE = "stake"
    PRIZE = "prize"
    REFUND = "refund"
    FORGOTTEN = "forgotten"
    VOID = "void"
    MERGED = "merged"  # a second welcome, given back when two communities become one


class Transfer(NamedTuple):
    community: int
    source: int
    target: int
    amount: int
    reason: Cause
    table: int | None = None


class Stake(NamedTuple):
    table: int
    seat: int
    community: int
    player: int | None  # None once they have been forgotten
    amount: int


async def transfer(tx: Transaction, now: float, transfers: Iterable[Transfer]) -> None:
    """Enter transfers in the ledger. The database moves the balances, and refuses an overdraft."""
    if rows := [(*entry, now) for entry in transfers if entry.amount]:
        await tx.write_many(
            "INSERT INTO transfers (community, source, target, amount, reason, table_id, at)"
            " VALUES (?, ?, ?, ?, ?, ?, ?)",
            rows,
        )


async def stake_at(db: Reader, table: int) -> int:
    """Each seat's stake at a table; 0 if none lies there now."""
    rows = await db.read("SELECT amount FROM stakes WHERE table_id = ? LIMIT 1", (table,))
    return int(rows[0][0]) if rows else 0


async def lay_stakes(tx: Transaction, stakes: Iterable[Stake]) -> None:
    await tx.write_many("INSERT INTO stakes VALUES (?, ?, ?, ?, ?)", stakes)


async def lift_stakes(tx: Transaction, table: int) -> list[Stake]:
    """Take a table's stakes away, for the caller to pay out. A second call finds none."""
    rows = await tx.read("DELETE FROM stakes WHERE table_id = ? RETURNING *", (table,))
    return sorted(Stake(*row) for row in rows)


async def at_stake(db: Reader, player: int) -> int:
    (row,) = await db.read("SELECT coalesce(sum(amount), 0) FROM stakes WHERE player = ?", (player,))
    return int(row[0])
