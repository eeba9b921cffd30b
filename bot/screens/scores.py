"""How each side's points add up at the end of a hand: as a table for the picture, and in words."""

from typing import NamedTuple

from bot.language.words import Words
from bot.model.names import seat_name
from bot.model.views import TableView
from bot.screens import terms
from bot.screens.plates import plates, sides
from engine.rules import MALAS
from engine.view import View
from render.scenes import SumRow


class _Points(NamedTuple):
    carried: int
    cards: int
    songs: int
    last_trick: int
    total: int
    tricks: int


def _points(view: View, side: int) -> _Points:
    rules, total = view.rules, view.points[side]
    tricks = [trick for trick in view.tricks if rules.side(trick.winner) == side]
    carried = view.carried[side] if view.carried else 0
    cards = sum(rules.points_in(trick.cards) for trick in tricks)
    songs = sum(sung.song.points for sung in view.songs if rules.side(sung.seat) == side)
    return _Points(carried, cards, songs, total - carried - cards - songs, total, len(tricks))


def _columns(w: Words, table: TableView, side: int) -> dict[str, str]:
    """One side's figures by their headings. The last is what decides."""
    view = table.hand
    points = _points(view, side)
    if view.auction:
        bid = f"/{view.auction.highest}" if side == view.soloist else ""
        score = terms.signed(view.result.score[side]) if view.result else "–"
        return {
            w("Made"): f"{points.total}{bid}",
            w("Hand"): score,
            w("Total"): terms.signed(table.tally[side]),
        }
    if not view.rules.has_songs:
        return {w("Tricks"): str(points.tricks), w("Total"): str(points.total)}
    parts = {w("Idas"): points.carried} if view.vueltas else {}
    parts |= {w("Cards"): points.cards, w("Songs"): points.songs, w("Last"): points.last_trick}
    return {heading: str(n or "–") for heading, n in parts.items()} | {w("Total"): str(points.total)}


def headings(w: Words, table: TableView) -> tuple[str, ...]:
    return tuple(_columns(w, table, 0))


def rows(w: Words, table: TableView, won: tuple[int, ...]) -> tuple[SumRow, ...]:
    view, named = table.hand, plates(w, table)
    return tuple(
        SumRow(
            plates=tuple(named[seat] for seat in seats),
            figures=tuple(_columns(w, table, side).values()),
            won=any(seat in won for seat in seats),
            note=terms.in_halves(w, view.rules, view.points[side]),
        )
        for side, seats in enumerate(sides(table))
    )


def in_words(w: Words, table: TableView) -> list[str]:
    return [
        w(
            "{names}: {figure}",
            names=" + ".join(seat_name(w, table, n) for n in seats),
            figure=_sum(w, table.hand, side),
        )
        for side, seats in enumerate(sides(table))
    ]


def _sum(w: Words, view: View, side: int) -> str:
    points = _points(view, side)
    parts = [w("{n} carried", n=points.carried)] if points.carried else []
    parts.append(w("{n} in cards", n=points.cards))
    if points.songs:
        parts.append(w("{n} sung", n=points.songs))
    if points.last_trick:
        parts.append(w("{n} for the last trick", n=points.last_trick))
    said = [f"{points.total} ({' + '.join(parts)})" if len(parts) > 1 else str(points.total)]
    if points.total > MALAS:
        said.append(terms.in_halves(w, view.rules, points.total))
    if view.rules.tricks_break_ties:
        said.append(w.plural("in {n} trick", "in {n} tricks", points.tricks))
    if view.result and view.result.score:
        said.append(w("scores {score}", score=terms.signed(view.result.score[side])))
    return ", ".join(filter(None, said))
