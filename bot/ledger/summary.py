"""The lines at the end of a match: what it changed for each person."""

from bot.language.text import Text, bold, lines
from bot.language.words import Words
from bot.ledger import wording
from bot.ledger.store.matches import Limit, PlayerResult, Settled
from bot.model import terms
from bot.model.names import ROOM_NAMES, seat_name
from bot.model.people import shown_name
from bot.model.views import TableView


def summarise(w: Words, table: TableView, settled: Settled) -> Text:
    if table.ending is None or not table.ending.has_result:
        return lines(w("The stakes have been returned.") if settled.stake else "")
    changes = (
        w.rich(
            "{names}: {figure}",
            names=bold(shown_name(seat_name(w, table, result.seat), 14)),
            figure=_changes(w, result, settled),
        )
        for result in settled.results
    )
    return lines(*changes, _why(w, settled.limited) if settled.limited else "")


def _changes(w: Words, result: PlayerResult, settled: Settled) -> str:
    parts = []
    if result.rating is not None:
        change = wording.signed(w, result.rating_change)
        parts.append(w("rating {rating} ({change})", rating=result.rating, change=change))
    parts.append(("+" if result.points else "") + wording.points(w, result.points))
    if settled.stake:
        parts.append(("−" if result.chips < 0 else "+") + wording.chips(w, abs(result.chips)))
    before = result.total_points - result.points
    level, best = terms.level_at(result.total_points), terms.open_rooms(result.total_points)[-1]
    if best not in terms.open_rooms(before):
        parts.append("🎉 " + w("level {level}, {room} opens", level=level, room=w(ROOM_NAMES[best])))
    elif level > terms.level_at(before):
        parts.append("🎉 " + w("level {level}", level=level))
    return " · ".join(parts)


def _why(w: Words, limit: Limit) -> str:
    match limit:
        case Limit.CONCEDED_EARLY:
            return w("No points: conceded before the third trick.")
        case Limit.SAME_PEOPLE:
            return w(
                "No points or rating: the same people earn them for {n} matches a day.",
                n=terms.SAME_PEOPLE_A_DAY,
            )
        case Limit.NOT_PLAYED:
            return w("No points or rating: no card was played.")
        case Limit.HINTED:
            return w("No points: a hint was used.")
        case Limit.SOLO_POINTS:
            return w("Matches against computers pay at most {n} points a day.", n=terms.SOLO_POINTS_A_DAY)
