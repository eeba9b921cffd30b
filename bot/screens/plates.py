"""Who sits where, for pictures and for text."""

from collections.abc import Sequence
from dataclasses import replace

from bot.language.words import Words
from bot.model.names import LEVEL_NAMES, seat_name
from bot.model.progress import Presence
from bot.model.views import SeatView, TableView
from render.names import drawable_name
from render.scenes import Plate


def plate(w: Words, seat: SeatView, tally: int = 0) -> Plate:
    if seat.level:
        note = w(LEVEL_NAMES[seat.level])
    else:
        note = "" if not seat.gone else w("away") if seat.presence is Presence.AWAY else w("left")
    name = drawable_name(seat.name, w("Someone"))
    return Plate(name, computer=bool(seat.level) or seat.gone, note=note, tally=tally)


def plates(w: Words, table: TableView) -> tuple[Plate, ...]:
    tally = table.tally or (0,) * len(table.taken)
    named = tuple(plate(w, seat, count) for seat, count in zip(table.taken, tally, strict=True))
    if table.cotos:
        named = tuple(replace(p, has_coto=won > 0) for p, won in zip(named, table.cotos, strict=True))
    if table.ending:  # nobody stands in any more
        return tuple(
            replace(p, computer=bool(seat.level)) for p, seat in zip(named, table.taken, strict=True)
        )
    return named


def sides(table: TableView) -> list[list[int]]:
    """The seats of each side."""
    rules = table.options.rules
    return [[n for n in range(rules.players) if rules.side(n) == side] for side in range(rules.sides)]


def by_side(w: Words, table: TableView, figures: Sequence[int | str], between: str = " · ") -> str:
    """Each side's names and figure: "Ana + Carla: 34 · Bruno + Dani: 20"."""
    return between.join(
        w("{names}: {figure}", names=" + ".join(seat_name(w, table, n) for n in seats), figure=figure)
        for seats, figure in zip(sides(table), figures, strict=False)
    )
