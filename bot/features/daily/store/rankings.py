"""A community's boards of the daily deal. Each reads one row a member, however long the history."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.store.database import Reader


class Placed(NamedTuple):
    place: int  # equals share one
    player: int
    name: str
    figure: int  # a day's margin, or a month's total
    days: int


class Ranking(NamedTuple):
    size: int
    rows: list[Placed]
    own: Placed | None


class Slice(NamedTuple):
    """The part of a board that someone asks for."""

    community: int
    player: int  # whose row is wanted, wherever it stands
    first: int
    length: int


_PLAYED = """
    FROM daily_members m CROSS JOIN daily_tries t ON t.day = :day AND t.player = m.player
    WHERE community = :community AND ranked AND margin IS NOT NULL"""

_DAY = f"board AS MATERIALIZED (SELECT m.player, margin AS figure, 1 AS days {_PLAYED})"

_MONTH = """
    shares (day, margin, share) AS MATERIALIZED (
        SELECT CAST(d.key AS INTEGER), CAST(s.key AS INTEGER), s.value
        FROM json_each(:shares) d, json_each(d.value) s
    ),
    gains (player, figure, days) AS (
        SELECT m.player, total, days
        FROM daily_members m CROSS JOIN daily_months t ON month = :month AND t.player = m.player
        WHERE community = :community
        UNION ALL
        SELECT m.player, share, 1 FROM (SELECT DISTINCT day FROM shares) d CROSS JOIN daily_members m
        CROSS JOIN daily_tries t ON t.day = d.day AND t.player = m.player
        CROSS JOIN shares s ON s.day = t.day AND s.margin = t.margin
        WHERE community = :community AND ranked
    ),
    board AS MATERIALIZED (SELECT player, sum(figure) AS figure, sum(days) AS days FROM gains GROUP BY player)
"""


async def of_day(db: Reader, day: int, wanted: Slice) -> Ranking:
    return await _ranking(db, _DAY, wanted, {"day": day})


async def of_month(db: Reader, month: int, shares: Mapping[int, Mapping[int, int]], wanted: Slice) -> Ranking:
    """A month's ranking. `shares` is by day and margin, for the days that are not in its totals yet."""
    return await _ranking(db, _MONTH, wanted, {"month": month, "shares": json.dumps(shares)})


async def _ranking(db: Reader, board: str, wanted: Slice, values: dict[str, Any]) -> Ranking:
    rows = await db.read(
        f"""
        WITH {board}, shown AS (
            SELECT *, 0 AS own
            FROM (SELECT * FROM board ORDER BY figure DESC, player LIMIT :length OFFSET :first)
            UNION ALL SELECT *, 1 FROM board WHERE player = :player
        )
        SELECT own, (SELECT count(*) FROM board), (SELECT count(*) + 1 FROM board WHERE figure > s.figure),
            s.player, name, figure, days
        FROM shown s CROSS JOIN daily_members m ON community = :community AND m.player = s.player
        ORDER BY figure DESC, s.player
        """,
        values | wanted._asdict(),
    )
    own = next((Placed(*row[2:]) for row in rows if row[0]), None)
    return Ranking(rows[0][1] if rows else 0, [Placed(*row[2:]) for row in rows if not row[0]], own)


async def streaks(db: Reader, community: int, day: int, length: int) -> list[Placed]:
    """The longest streaks of two days or more, as they stood on that day, among those who played it."""
    rows = await db.read(
        "SELECT player, name, streak - (last_day - :day) AS days"
        f" FROM (SELECT m.player, name {_PLAYED}) CROSS JOIN daily_players ON id = player"
        " WHERE days > 1 ORDER BY days DESC, id LIMIT :length",
        {"community": community, "day": day, "length": length},
    )
    return [Placed(0, player, name, days, days) for player, name, days in rows]
