"""Where a table's messages are, so that they can be found again after a restart."""

from dataclasses import asdict, dataclass

from bot.store.database import Database, Reader, Row


@dataclass(frozen=True, slots=True)
class Addresses:
    board: str | None = None
    board_hand: int = 1
    boards: int = 0
    nudge: str | None = None
    nudge_turn: int | None = None
    cleared: bool = False


async def load(db: Reader, table: int) -> tuple[Addresses, list[Row]]:
    """With the rows of its windows: person, language, address."""
    sql = "SELECT board, board_hand, boards, nudge, nudge_turn, cleared FROM tables WHERE id = ?"
    rows = await db.read(sql, (table,))
    windows = await db.read("SELECT person, language, address FROM windows WHERE table_id = ?", (table,))
    return Addresses(*rows[0]) if rows else Addresses(cleared=True), windows


async def save(db: Database, table: int, addresses: Addresses, windows: list[tuple[str, str, str]]) -> None:
    async with db.transaction() as tx:
        await tx.write(
            "UPDATE tables SET board = :board, board_hand = :board_hand, boards = :boards, nudge = :nudge,"
            " nudge_turn = :nudge_turn, cleared = :cleared WHERE id = :id",
            asdict(addresses) | {"id": table},
        )
        await tx.write("DELETE FROM windows WHERE table_id = ?", (table,))
        if windows:
            # Through the seats, so that someone who has just been forgotten is not written back.
            await tx.write_many(
                "INSERT INTO windows SELECT table_id, person, ?, ? FROM seats"
                " WHERE table_id = ? AND person = ?",
                ((language, address, table, person) for person, language, address in windows),
            )


async def on_show(db: Reader, platform: str) -> list[int]:
    """The tables whose messages may need drawing, the most pressing first."""
    rows = await db.read(
        "SELECT t.id FROM tables t JOIN communities c ON c.id = t.community"
        " WHERE NOT cleared AND platform = ? ORDER BY t.pace = 'slow', t.armed_at DESC",
        (platform,),
    )
    return [row["id"] for row in rows]
