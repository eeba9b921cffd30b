"""Leaderboards: running totals, kept in rank order by an index."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.store.database import Reader, Transaction
from engine.modes import Mode

WHOLE_SEASON = 0


class Measure(StrEnum):
    RATING = "rating"
    POINTS = "points"
    WINS = "wins"
    CHIPS = "chips"


# Beside the measures, wins are counted under each mode's name, and apart when against computers alone.
SOLO_WINS = "solo"


class Leaderboard(NamedTuple):
    community: int
    season: int
    month: int  # 202601, or WHOLE_SEASON
    measure: Measure | Mode | str
    purses: bool = False  # the chips that players hold now, which need no total


class Gain(NamedTuple):
    """What one match adds to one board."""

    player: int
    board: Leaderboard
    amount: int
    provisional: bool = False


class Entry(NamedTuple):
    player: int
    provisional: bool
    figure: int
    matches: int


class Standing(NamedTuple):
    entry: Entry
    place: int  # from 1; equals share one
    position: int  # from 0, in the order listed


class Tally(NamedTuple):
    wins: int = 0
    matches: int = 0


_SCORES = (
    "SELECT player, provisional, figure, matches FROM scores"
    " WHERE community = :community AND season = :season AND month = :month AND measure = :measure"
)
_PURSES = (
    "SELECT id AS player, 0 AS provisional, chips AS figure, 0 AS matches FROM players"
    " WHERE community = :community"
)


def _entries(board: Leaderboard) -> str:
    return f"({_PURSES if board.purses else _SCORES})"


async def add(tx: Transaction, gains: Iterable[Gain]) -> None:
    await tx.write_many(
        "INSERT INTO scores (player, community, season, month, measure, provisional, figure, matches)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE"
        " SET provisional = excluded.provisional, figure = figure + excluded.figure, matches = matches + 1",
        (
            (player, board.community, board.season, board.month, board.measure, provisional, amount)
            for player, board, amount, provisional in gains
        ),
    )


async def size(db: Reader, board: Leaderboard) -> int:
    (row,) = await db.read(f"SELECT count(*) FROM {_entries(board)}", board._asdict())
    return int(row[0])


async def page(db: Reader, board: Leaderboard, start: int, count: int) -> list[tuple[str, Standing]]:
    """Names and standings, from this position on."""
    order = "figure DESC, player" if board.purses else "provisional, figure DESC, player"
    rows = await db.read(
        "SELECT name, listed.* FROM"
        f" (SELECT * FROM {_entries(board)} ORDER BY {order} LIMIT :count OFFSET :start) AS listed"
        f" JOIN players ON id = player ORDER BY {order}",
        {**board._asdict(), "start": start, "count": count},
    )
    listed: list[tuple[str, Standing]] = []
    for position, (name, *columns) in enumerate(rows, start):
        entry = Entry(*columns)
        if not listed:
            place = (await _locate(db, board, entry)).place
        elif (above := listed[-1][1].entry).figure != entry.figure or above.provisional != entry.provisional:
            place = position + 1
        listed.append((name, Standing(entry, place, position)))
    return listed


async def standing(db: Reader, board: Leaderboard, player: int) -> Standing | None:
    sql = f"SELECT * FROM {_entries(board)} WHERE player = :player"
    rows = await db.read(sql, {**board._asdict(), "player": player})
    return await _locate(db, board, Entry(*rows[0])) if rows else None


async def _locate(db: Reader, board: Leaderboard, entry: Entry) -> Standing:
    # Three ranges of the index; one condition with OR would read the whole board.
    count = f"SELECT count(*) FROM {_entries(board)} WHERE provisional"
    ((above, equals),) = await db.read(
        f"SELECT ({count} < :provisional) + ({count} = :provisional AND figure > :figure),"
        f" ({count} = :provisional AND figure = :figure AND player < :player)",
        {**board._asdict(), **entry._asdict()},
    )
    return Standing(entry, above + 1, above + equals)


async def career(db: Reader, player: int) -> dict[str, Tally]:
    """A player's totals over every season, by measure."""
    rows = await db.read(
        "SELECT measure, sum(figure), sum(matches) FROM scores WHERE player = ? AND month = ?"
        " GROUP BY measure",
        (player, WHOLE_SEASON),
    )
    return {measure: Tally(wins, matches) for measure, wins, matches in rows}


async def archive(tx: Transaction, community: int, season: int, now: float) -> None:
    """Close a season. Its totals stay as they are; chips go on changing, so they are copied."""
    await tx.write("INSERT INTO seasons VALUES (?, ?, ?)", (community, season, now))
    await tx.write(
        "INSERT INTO scores (player, community, season, month, measure, provisional, figure, matches)"
        " SELECT id, community, ?, ?, ?, 0,"
        " chips + (SELECT coalesce(sum(amount), 0) FROM stakes WHERE player = players.id), 0"
        " FROM players WHERE community = ?",
        (season, WHOLE_SEASON, Measure.CHIPS, community),
    )


async def season_end(db: Reader, community: int, season: int) -> float | None:
    sql = "SELECT ended_at FROM seasons WHERE community = ? AND number = ?"
    rows = await db.read(sql, (community, season))
    return float(rows[0][0]) if rows else None
