"""The lines at the end of a match: what it changed for each person."""

from typing import NamedTuple

from bot.language.text import Text, bold, lines
from bot.language.words import Words
from bot.ledger import wording
from bot.ledger.store.matches import Limit, PlayerResult, Settled
from bot.model import terms
from bot.model.names import ROOM_NAMES, seat_name
from bot.model.people import told_apart
from bot.model.views import TableView

_NAME_LETTERS = 14


class LevelGain(NamedTuple):
    points: int  # XP
    level: int  # afterwards
    before: float  # the share of the way from that level to the next
    after: float


def summarise(w: Words, table: TableView, settled: Settled) -> Text:
    match, results = settled
    if table.ending is None or not table.ending.has_result:
        return lines(w("The stakes have been returned.") if match.stake else "")
    why = _why(w, match.limited) if match.limited else ""
    if table.on_page:  # only the reader's own, and any XP has a bar instead
        own = (_changes(w, r, match.stake, xp=not r.points) for r in results if r.seat == table.seat)
        return lines(*own, why)
    names = told_apart({result.seat: seat_name(w, table, result.seat) for result in results}, _NAME_LETTERS)
    changes = (
        w.rich("{names}: {figure}", names=bold(names[result.seat]), figure=_changes(w, result, match.stake))
        for result in results
    )
    return lines(*changes, why)


def level_gain(table: TableView, settled: Settled) -> LevelGain | None:
    """What the match added to the reader's level, if anything."""
    result = next((result for result in settled.results if result.seat == table.seat), None)
    if result is None or not result.points:
        return None
    level, earlier = terms.level_at(result.total_points), result.total_points - result.points
    before = terms.level_progress(earlier) if terms.level_at(earlier) == level else 0.0
    return LevelGain(result.points, level, before, terms.level_progress(result.total_points))


def _changes(w: Words, result: PlayerResult, stake: int, *, xp: bool = True) -> str:
    parts = []
    if result.rating is not None:
        change = wording.signed(w, result.rating_change)
        parts.append(w("rating {rating} ({change})", rating=result.rating, change=change))
    if xp:
        parts.append(("+" if result.points else "") + wording.xp(w, result.points))
    if stake:
        parts.append(("−" if result.chips < 0 else "+") + wording.chips(w, abs(result.chips)))
    level, news = terms.level_at(result.total_points), []
    if level > terms.level_at(result.total_points - result.points):
        news.append(w("level {level}", level=level))
    if result.opened:
        news.append(w("{room} opens", room=w(ROOM_NAMES[result.opened])))
    return " · ".join([*parts, "🎉 " + ", ".join(news)] if news else parts)


def _why(w: Words, limit: Limit) -> str:
    match limit:
        case Limit.CONCEDED_EARLY:
            return w("No XP: conceded before the third trick.")
        case Limit.SAME_PEOPLE:
            return w(
                "No XP or rating: the same people earn them for {n} matches a day.", n=terms.SAME_PEOPLE_A_DAY
            )
        case Limit.NOT_PLAYED:
            return w("No XP or rating: no card was played.")
        case Limit.HINTED:
            return w("No XP: a hint was used.")
        case Limit.SOLO_POINTS:
            return w("Matches against computers pay at most {n} XP a day.", n=terms.SOLO_POINTS_A_DAY)
        case Limit.VOIDED:
            return w("A moderator has voided this result.")
