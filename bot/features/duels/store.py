"""The rows of duels."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.duels.model import LAPSES_AFTER, Duel, DuelDeal, Duellist, DuelStatus, DuelTry
from bot.fixed_deals.opponent import AnswerTable
from bot.fixed_deals.playing import read_deal, written_deal
from bot.model.people import PersonId
from bot.store.database import Reader, Row, Transaction
from bot.store.moving import CommunityMove
from bot.store.places import PLACE, parameters, place_from
from engine.modes import Mode
from engine.state import Deal

ANSWERS = AnswerTable("duel_answers", "deal", "duel_deals")


class OwnDuel(NamedTuple):
    """A duel as one of its people has it."""

    id: int
    side: int
    other: PersonId | None
    status: DuelStatus
    opened_at: float
    ended_at: float | None


async def find(db: Reader, number: int, now: float) -> Duel | None:
    rows = await db.read("SELECT * FROM duels WHERE id = ?", (number,))
    sides = await db.read(
        f"SELECT {PLACE}, person, name, s.community, s.language, iif(use_name, name, alias) AS outside_name"
        " FROM duel_sides s LEFT JOIN communities c ON c.id = s.community LEFT JOIN people USING (person)"
        " WHERE duel = ? ORDER BY side",
        (number,),
    )
    deals: dict[int, DuelDeal] = {}
    for deal, record, seed, side, *played in await db.read(
        "SELECT deal, record, seed, side, table_id, actions, margin"
        " FROM duel_deals LEFT JOIN duel_tries USING (deal) WHERE duel = ? ORDER BY deal",
        (number,),
    ):
        if deal not in deals:
            deals[deal] = DuelDeal(deal, read_deal(record), seed, {})
        if side is not None:
            deals[deal].tries[side] = DuelTry(*played)
    if not (rows and sides and deals):
        return None
    (row,) = rows
    return Duel(
        id=number,
        community=row["community"],
        mode=Mode(row["mode"]),
        code=row["code"],
        status=_status(row, now),
        opened_at=row["opened_at"],
        ended_at=row["ended_at"],
        sides=tuple(map(_side, sides)),
        deals=tuple(deals.values()),
    )


def _side(row: Row) -> Duellist:
    person, name, community, language, outside_name = row[5:]
    place = place_from(*row[:5]) if community is not None else None
    return Duellist(PersonId.parse(person), name, community, place, language, outside_name or "")


def _status(row: Row, now: float) -> DuelStatus:
    """A duel's status now. It lapses on the second, though the hourly sweep stores that only later."""
    status = DuelStatus(row["status"])
    return status.after_a_week if now >= row["opened_at"] + LAPSES_AFTER else status


async def of_person(db: Reader, person: PersonId, now: float) -> list[OwnDuel]:
    """A person's duels, newest first."""
    rows = await db.read(
        "SELECT id, own.side, rival.person, status, opened_at, ended_at FROM duel_sides own"
        " JOIN duels ON id = own.duel"
        " LEFT JOIN duel_sides rival ON rival.duel = id AND rival.side != own.side"
        " WHERE own.person = ? ORDER BY id DESC",
        (str(person),),
    )
    return [
        OwnDuel(row[0], row[1], row[2] and PersonId.parse(row[2]), _status(row, now), row[4], row[5])
        for row in rows
    ]


async def by_code(db: Reader, code: str) -> int | None:
    rows = await db.read("SELECT id FROM duels WHERE code = ?", (code,))
    return rows[0][0] if rows else None


async def with_deal(db: Reader, deal: int, now: float) -> tuple[Duel, int] | None:
    """The duel that a deal is part of, and the deal's index in it."""
    for (number,) in await db.read("SELECT duel FROM duel_deals WHERE deal = ?", (deal,)):
        if duel := await find(db, number, now):
            return duel, [dealt.id for dealt in duel.deals].index(deal)
    return None


async def seed_of(db: Reader, deal: int) -> str | None:
    rows = await db.read("SELECT seed FROM duel_deals WHERE deal = ?", (deal,))
    return rows[0][0] if rows else None


async def open_since(db: Reader, before: float) -> list[tuple[int, DuelStatus]]:
    rows = await db.read("SELECT id, status FROM duels WHERE ended_at IS NULL AND opened_at <= ?", (before,))
    return [(number, DuelStatus(status)) for number, status in rows]


async def add(
    tx: Transaction, community: int, code: str | None, deals: Sequence[tuple[Deal, str]], now: float
) -> int:
    """Store a challenge with its deals and their seeds, and return its id."""
    ((number,),) = await tx.read(
        "INSERT INTO duels (community, mode, code, status, opened_at) VALUES (?, ?, ?, ?, ?) RETURNING id",
        (community, deals[0][0].mode, code, DuelStatus.OFFERED, now),
    )
    await tx.write_many(
        "INSERT INTO duel_deals (duel, record, seed) VALUES (?, ?, ?)",
        ((number, written_deal(deal), seed) for deal, seed in deals),
    )
    return int(number)


async def save_side(tx: Transaction, duel: int, number: int, side: Duellist) -> None:
    await tx.write(
        "INSERT OR REPLACE INTO duel_sides VALUES (:duel, :side, :person, :name, :community,"
        " coalesce(:channel, ''), coalesce(:topic, ''), :language)",
        side._asdict() | parameters(side.place) | {"duel": duel, "side": number, "person": str(side.person)},
    )


async def accept(tx: Transaction, duel: int, community: int) -> None:
    await tx.write(
        "UPDATE duels SET status = ?, community = ? WHERE id = ?", (DuelStatus.ACCEPTED, community, duel)
    )


async def end(tx: Transaction, duel: int, status: DuelStatus, now: float) -> None:
    await tx.write("UPDATE duels SET status = ?, ended_at = ? WHERE id = ?", (status, now, duel))
    await tx.write(
        "DELETE FROM duel_answers WHERE deal IN (SELECT deal FROM duel_deals WHERE duel = ?)", (duel,)
    )


async def seat(tx: Transaction, deal: int, side: int, table: int) -> None:
    """Begin a try, or move it to a new table."""
    await tx.write(
        "INSERT INTO duel_tries (deal, side, table_id) VALUES (?, ?, ?)"
        " ON CONFLICT (deal, side) DO UPDATE SET table_id = excluded.table_id",
        (deal, side, table),
    )


async def note_moves(tx: Transaction, table: int, actions: str, margin: int | None) -> None:
    await tx.write(
        "UPDATE duel_tries SET actions = ?, margin = ? WHERE table_id = ?", (actions, margin, table)
    )


async def count_result(tx: Transaction, duel: Duel) -> None:
    await tx.write_many(
        "INSERT INTO duel_scores VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE"
        " SET wins = wins + excluded.wins, losses = losses + excluded.losses, duels = duels + 1",
        (
            (str(side.person), str(duel.rival_of(n)), duel.community, duel.winner == n, duel.winner == 1 - n)
            for n, side in enumerate(duel.sides)
        ),
    )


async def score(db: Reader, person: PersonId, other: PersonId, community: int) -> tuple[int, int, int]:
    """A person's duels against another in one community: won, lost and in all."""
    sql = "SELECT wins, losses, duels FROM duel_scores WHERE person = ? AND other = ? AND community = ?"
    rows = await db.read(sql, (str(person), str(other), community))
    return (rows[0][0], rows[0][1], rows[0][2]) if rows else (0, 0, 0)


async def erase(tx: Transaction, person: PersonId) -> list[int]:
    """Delete a person's duels and scores, and return the duels' ids."""
    await tx.write(
        "DELETE FROM duel_scores WHERE person = :person OR other = :person", {"person": str(person)}
    )
    sql = "DELETE FROM duels WHERE id IN (SELECT duel FROM duel_sides WHERE person = ?) RETURNING id"
    return [number for (number,) in await tx.read(sql, (str(person),))]


async def erase_ended_before(tx: Transaction, moment: float) -> None:
    await tx.write("DELETE FROM duels WHERE ended_at < ?", (moment,))


async def move(tx: Transaction, moved: CommunityMove) -> None:
    await moved.rows(tx, "duels")
    await moved.rows(tx, "duel_sides", has_channel=True)
    await tx.write(
        "INSERT INTO duel_scores SELECT person, other, ?, wins, losses, duels FROM duel_scores"
        " WHERE community = ? ON CONFLICT DO UPDATE"
        " SET wins = wins + excluded.wins, losses = losses + excluded.losses, duels = duels + excluded.duels",
        (moved.kept, moved.merged),
    )
