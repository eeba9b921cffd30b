"""The SQL that gives one community's standings to another."""

import json
from collections.abc import Mapping
from typing import Any

from bot.ledger.store import boards
from bot.ledger.store.boards import WHOLE_SEASON
from bot.ledger.store.players import Player
from bot.store import communities
from bot.store.database import Transaction
from bot.store.moving import CommunityMove


async def continue_seasons(tx: Transaction, move: CommunityMove) -> None:
    """Renumber the merged community's seasons, so that its first is the kept one's current."""
    assert move.merged is not None
    values = await _values(tx, move)
    theirs = "SELECT id FROM players WHERE community = :merged"
    await tx.write(f"UPDATE results SET season = season + :shift WHERE player IN ({theirs})", values)
    await tx.write(f"UPDATE players SET rated_season = rated_season + :shift WHERE id IN ({theirs})", values)
    for totals in ("scores", "pair_scores"):
        # By way of negative numbers, or a row could take the key of one that has yet to move.
        await tx.write(f"UPDATE {totals} SET season = -season - :shift WHERE community = :merged", values)
        await tx.write(f"UPDATE {totals} SET season = -season WHERE community = :merged", values)
    if first_ended := await boards.season_end(tx, move.merged, 1):
        await boards.archive(tx, move.kept, values["shift"] + 1, first_ended)
    await tx.write(
        "INSERT OR IGNORE INTO seasons SELECT :kept, number + :shift, ended_at FROM seasons"
        " WHERE community = :merged",
        values,
    )
    await tx.write(
        "UPDATE communities SET season = :shift + (SELECT season FROM communities WHERE id = :merged)"
        " WHERE id = :kept",
        values,
    )


async def join_totals(tx: Transaction, move: CommunityMove, starts: Mapping[str, int]) -> None:
    """Add the merged community's boards and partnerships to the kept one's.

    `starts` has, by measure, the figure that a season's board gives a newcomer, which must not count twice.
    """
    values = await _values(tx, move)
    player, partner = _kept("player"), _kept("partner")
    for row in await tx.read(
        f"DELETE FROM scores WHERE community = :merged RETURNING {player} AS kept, *", values
    ):
        twice = starts.get(row["measure"], 0) if row["period"] == WHOLE_SEASON else 0
        await tx.write(
            "INSERT INTO scores (player, community, season, period, measure, provisional, figure, matches)"
            " VALUES (:kept, :community, :season, :period, :measure, :provisional, :figure, :matches)"
            " ON CONFLICT DO UPDATE SET figure = figure + :figure - :twice, matches = matches + :matches",
            dict(row) | {"community": move.kept, "twice": twice},
        )
    pairs = await tx.read(
        f"DELETE FROM pair_scores WHERE community = :merged RETURNING min({player}, {partner}),"
        f" max({player}, {partner}), period, season, :kept, figure, matches",
        values,
    )
    await tx.write_many(
        "INSERT INTO pair_scores VALUES (?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET figure = figure + excluded.figure, matches = matches + excluded.matches",
        map(tuple, pairs),
    )
    partners = await tx.read(
        "DELETE FROM partners WHERE player IN (SELECT id FROM players WHERE community = :merged)"
        f" RETURNING {player}, {partner}, wins, matches",
        values,
    )
    await tx.write_many(
        "INSERT INTO partners VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET wins = wins + excluded.wins, matches = matches + excluded.matches",
        map(tuple, partners),
    )


async def join_history(tx: Transaction, move: CommunityMove) -> None:
    for table in ("transfers", "stakes", "matches", "meetings"):
        await move.rows(tx, table)
    for column in ("source", "target"):
        kept = _kept(column)
        sql = f"UPDATE transfers SET {column} = {kept} WHERE community = :kept AND {column} != {kept}"
        await tx.write(sql, await _values(tx, move))
    await move.player_rows(tx, "stakes")


async def join_players(tx: Transaction, gone: Player, kept: Player) -> None:
    """Give one player's results, name and chips to another. The transfers behind them have already moved."""
    await tx.write("UPDATE results SET player = ? WHERE player = ?", (kept.id, gone.id))
    await tx.write(
        "UPDATE players SET name = ?, chips = chips + ? WHERE id = ?", (gone.name, gone.chips, kept.id)
    )
    await tx.write("DELETE FROM players WHERE id = ?", (gone.id,))


async def _values(tx: Transaction, move: CommunityMove) -> dict[str, Any]:
    shift = (await communities.by_id(tx, move.kept)).season - 1
    return {"kept": move.kept, "merged": move.merged, "shift": shift, "ids": json.dumps(dict(move.players))}


def _kept(column: str) -> str:
    """SQL for the id that a player will have."""
    return f"coalesce(json_extract(:ids, '$.\"' || {column} || '\"'), {column})"
