"""A community whose platform has given it a new id, as when a Telegram group becomes a supergroup."""

from dataclasses import dataclass

from bot.store import communities
from bot.store.database import Transaction


@dataclass(frozen=True, slots=True)
class CommunityMove:
    """A community's change of id. If the bot was used under both ids, two communities become one."""

    kept: int  # the community that goes on
    merged: int | None  # the other one, deleted once every feature has moved its rows
    old: str  # the platform's ids, which are also those of the chat
    new: str
    # For each person who has a standing in both: their player in `merged`, and the one in `kept`.
    players: tuple[tuple[int, int], ...]

    async def rows(self, tx: Transaction, table: str, *, has_channel: bool = False) -> None:
        """Give a table's rows to the kept community. Where both have the same row, the kept one's stays."""
        await tx.write(
            f"UPDATE OR IGNORE {table} SET community = ? WHERE community = ?", (self.kept, self.merged)
        )
        if has_channel:
            await tx.write(
                f"UPDATE OR IGNORE {table} SET channel = ? WHERE community = ? AND channel = ?",
                (self.new, self.kept, self.old),
            )

    async def player_rows(self, tx: Transaction, table: str, column: str = "player") -> None:
        """Give a table's rows to the kept players. Where both have the same row, the kept one's stays."""
        sql = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ?"
        await tx.write_many(sql, [(kept, merged) for merged, kept in self.players])


async def begin(tx: Transaction, platform: str, old: str, new: str) -> CommunityMove | None:
    """Work out a move; None if there is nothing to move, as when the news comes twice."""
    moving, there = await communities.find(tx, platform, old), await communities.find(tx, platform, new)
    if moving is None or old == new:
        return None
    kept, merged = (min(moving.id, there.id), max(moving.id, there.id)) if there else (moving.id, None)
    both = await tx.read(
        "SELECT m.id, k.id FROM players m JOIN players k USING (person)"
        " WHERE m.community = ? AND k.community = ?",
        (merged, kept),
    )
    return CommunityMove(kept, merged, old, new, tuple((row[0], row[1]) for row in both))


async def finish(tx: Transaction, move: CommunityMove) -> None:
    """Move the core's own rows, and give the community its new id."""
    await _merge_settings(tx, move)
    await move.rows(tx, "tables")
    await tx.write("UPDATE seats SET home = ? WHERE home = ?", (move.kept, move.merged))
    # Messages under the old id can't be edited any more, so they are posted anew.
    at_old_id = (move.kept, move.merged, move.old)
    await tx.write(
        "UPDATE displays SET message = NULL, nudge = NULL, nudge_turn = NULL"
        " WHERE community IN (?, ?) AND channel = ?",
        at_old_id,
    )
    await tx.write(
        "UPDATE bulletins SET message = NULL, version = version + 1"
        " WHERE community IN (?, ?) AND channel = ?",
        at_old_id,
    )
    for table in ("displays", "bulletins", "seats", "next_chairs", "reminders"):
        await move.rows(tx, table, has_channel=True)
    await tx.write("DELETE FROM communities WHERE id = ?", (move.merged,))
    await tx.write("UPDATE communities SET external = ?, left_at = NULL WHERE id = ?", (move.new, move.kept))


async def _merge_settings(tx: Transaction, move: CommunityMove) -> None:
    """Keep the choices made under either id: the later if both chose, and off if either switched off."""
    await tx.write(
        "UPDATE communities AS k SET language = coalesce(m.language, k.language),"
        " mode = coalesce(m.mode, k.mode), hands = coalesce(m.hands, k.hands),"
        " tute = coalesce(m.tute, k.tute), pace = coalesce(m.pace, k.pace),"
        " house = iif(m.house = '[]', k.house, m.house), zone = coalesce(m.zone, k.zone),"
        " chips = min(m.chips, k.chips), open_play = min(m.open_play, k.open_play),"
        " greeted = max(m.greeted, k.greeted)"
        " FROM communities m WHERE m.id = ? AND k.id = ?",
        (move.merged, move.kept),
    )
