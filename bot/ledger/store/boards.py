"""Leaderboards: running totals, kept in rank order by an index."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.ledger.store.players import BARRED
from bot.model.table import OPEN_CLUB
from bot.store.database import Reader, Transaction
from engine.modes import Mode

# A period is the whole season, a month as in 202601, or a week or a day counted from one of these.
WHOLE_SEASON = 0
WEEKS = 1_000_000
DAYS = 2_000_000


class Measure(StrEnum):
    RATING = "rating"
    POINTS = "points"
    WINS = "wins"
    CHIPS = "chips"
    PAIRS = "pairs"


# Beside the measures, wins are counted under each mode's name, and apart when against computers alone.
SOLO_WINS = "solo"


class Leaderboard(NamedTuple):
    community: int
    season: int
    period: int
    measure: Measure | Mode | str
    purses: bool = False  # the chips that players hold now, which need no total


class Gain(NamedTuple):
    """What one match adds to one board."""

    player: int
    board: Leaderboard
    amount: int
    provisional: bool = False
    partner: int = 0  # on the board of pairs; the higher id
    start: int = 0  # the figure before a first match


class Entry(NamedTuple):
    player: int
    provisional: bool
    figure: int
    matches: int
    partner: int  # 0 but on the board of pairs

    @property
    def players(self) -> tuple[int, ...]:
        return (self.player, self.partner) if self.partner else (self.player,)


class Standing(NamedTuple):
    entry: Entry
    place: int  # from 1; equals share one
    position: int  # from 0, in the order listed


class Tally(NamedTuple):
    wins: int = 0
    matches: int = 0


_SCORES = (
    "SELECT player, provisional, figure, matches, 0 AS partner FROM scores"
    " WHERE community = :community AND season = :season AND period = :period AND measure = :measure"
)
_PURSES = (
    "SELECT id AS player, 0 AS provisional, chips AS figure, 0 AS matches, 0 AS partner FROM players"
    " WHERE community = :community"
)
_PAIRS = (
    "SELECT player, 0 AS provisional, figure, matches, partner FROM pair_scores"
    " WHERE community = :community AND season = :season AND period = :period"
)


def _entries(board: Leaderboard) -> str:
    entries = _PAIRS if board.measure == Measure.PAIRS else _PURSES if board.purses else _SCORES
    if board.community == OPEN_CLUB:
        entries += f" AND player NOT IN ({BARRED}) AND partner NOT IN ({BARRED})"
    return f"({entries})"


def _values(gain: Gain) -> dict[str, object]:
    return gain._asdict() | gain.board._asdict()


async def add(tx: Transaction, gains: Sequence[Gain]) -> None:
    await tx.write_many(
        "INSERT INTO scores (player, community, season, period, measure, provisional, figure, matches)"
        " VALUES (:player, :community, :season, :period, :measure, :provisional, :start + :amount, 1)"
        " ON CONFLICT DO UPDATE"
        " SET provisional = :provisional, figure = figure + :amount, matches = matches + 1",
        (_values(gain) for gain in gains if not gain.partner),
    )
    if pairs := [_values(gain) for gain in gains if gain.partner]:
        await tx.write_many(
            "INSERT INTO pair_scores VALUES (:player, :partner, :period, :season, :community, :amount, 1)"
            " ON CONFLICT DO UPDATE SET figure = figure + :amount, matches = matches + 1",
            pairs,
        )


async def take_back(tx: Transaction, gains: Sequence[Gain]) -> None:
    """Undo `add`, on the boards that are still kept."""
    for totals, key, pairs in (("scores", "measure", False), ("pair_scores", "partner", True)):
        row = f"player = :player AND period = :period AND season = :season AND {key} = :{key}"
        values = [_values(gain) for gain in gains if bool(gain.partner) == pairs]
        sql = f"UPDATE {totals} SET figure = figure - :amount, matches = matches - 1 WHERE {row}"
        await tx.write_many(sql, values)
        await tx.write_many(f"DELETE FROM {totals} WHERE {row} AND matches = 0", values)


async def mark_provisional(tx: Transaction, player: int, settled_after: int) -> None:
    """Work out anew whether a player's ratings are provisional, from each season's number of matches."""
    await tx.write(
        "UPDATE scores AS s SET provisional = :enough > (SELECT matches FROM scores WHERE player = :player"
        " AND period = :whole AND season = s.season AND measure = :rating)"
        " WHERE player = :player AND measure = :rating",
        {"player": player, "enough": settled_after, "whole": WHOLE_SEASON, "rating": Measure.RATING},
    )


async def drop_before(tx: Transaction, community: int, season: int, week: int, day: int) -> None:
    """Delete the totals of earlier weeks and days, which no page shows."""
    for totals in ("scores", "pair_scores"):
        await tx.write_many(
            f"DELETE FROM {totals} WHERE community = ? AND season = ? AND period >= ? AND period < ?",
            ((community, season, WEEKS, week), (community, season, DAYS, day)),
        )


async def size(db: Reader, board: Leaderboard) -> int:
    (row,) = await db.read(f"SELECT count(*) FROM {_entries(board)}", board._asdict())
    return int(row[0])


async def has_entries(db: Reader, board: Leaderboard) -> bool:
    return bool(await db.read(f"SELECT 1 FROM {_entries(board)} LIMIT 1", board._asdict()))


async def page(db: Reader, board: Leaderboard, start: int, count: int) -> list[Standing]:
    """`count` entries from the position `start`, each with its place."""
    # As each index has them, so that nothing is sorted.
    order = "figure DESC, player" if board.purses else "provisional, figure DESC, player"
    order = "figure DESC, player, partner" if board.measure == Measure.PAIRS else order
    rows = await db.read(
        f"SELECT * FROM {_entries(board)} ORDER BY {order} LIMIT :count OFFSET :start",
        {**board._asdict(), "start": start, "count": count},
    )
    listed: list[Standing] = []
    for position, row in enumerate(rows, start):
        entry = Entry(*row)
        if not listed:
            place = (await _locate(db, board, entry)).place
        elif (above := listed[-1].entry).figure != entry.figure or above.provisional != entry.provisional:
            place = position + 1
        listed.append(Standing(entry, place, position))
    return listed


async def standing(db: Reader, board: Leaderboard, player: int) -> Standing | None:
    """A player's place on a board. On the board of pairs, it is that of their best pair."""
    sql = f"SELECT * FROM {_entries(board)} WHERE player = :player"
    if board.measure == Measure.PAIRS:
        sql += " OR partner = :player ORDER BY figure DESC, player, partner LIMIT 1"
    rows = await db.read(sql, {**board._asdict(), "player": player})
    return await _locate(db, board, Entry(*rows[0])) if rows else None


async def _locate(db: Reader, board: Leaderboard, entry: Entry) -> Standing:
    # Three ranges of the index; one condition with OR would read the whole board.
    count = f"SELECT count(*) FROM {_entries(board)} WHERE provisional"
    ((above, equals),) = await db.read(
        f"SELECT ({count} < :provisional) + ({count} = :provisional AND figure > :figure),"
        f" ({count} = :provisional AND figure = :figure AND (player, partner) < (:player, :partner))",
        {**board._asdict(), **entry._asdict()},
    )
    return Standing(entry, above + 1, above + equals)


async def career(db: Reader, players: Sequence[int]) -> dict[str, Tally]:
    """The totals of these players over every season, by measure."""
    rows = await db.read(
        "SELECT measure, sum(figure), sum(matches) FROM scores"
        f" WHERE player IN ({', '.join('?' * len(players))}) AND period = ? GROUP BY measure",
        (*players, WHOLE_SEASON),
    )
    return {measure: Tally(wins, matches) for measure, wins, matches in rows}


async def archive(tx: Transaction, community: int, season: int, now: float) -> None:
    """Close a season. Its totals stay as they are; chips go on changing, so they are copied."""
    await drop_before(tx, community, season, DAYS, 2 * DAYS)
    await tx.write("INSERT INTO seasons VALUES (?, ?, ?)", (community, season, now))
    await tx.write(
        "INSERT INTO scores (player, community, season, period, measure, provisional, figure, matches)"
        " SELECT id, community, ?, ?, ?, 0,"
        " chips + (SELECT coalesce(sum(amount), 0) FROM stakes WHERE player = players.id), 0"
        " FROM players WHERE community = ?",
        (season, WHOLE_SEASON, Measure.CHIPS, community),
    )


async def season_end(db: Reader, community: int, season: int) -> float | None:
    sql = "SELECT ended_at FROM seasons WHERE community = ? AND number = ?"
    rows = await db.read(sql, (community, season))
    return float(rows[0][0]) if rows else None
