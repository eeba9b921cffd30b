"""How the seats placed in a match that has a result."""

from bot.model.progress import Ending, Presence
from bot.model.table import Table


def places(table: Table) -> tuple[int, ...]:
    """Each seat's place, from 0 for the best. Equals share a place, and whoever is gone is last."""
    match = table.match
    assert match is not None
    rules, seats = table.options.rules, range(len(table.seats))
    # Card points part those whom the match's own score leaves level, but never those who share its win.
    by_points, won = not (rules.middle_loses or rules.auction), match.winners or ()
    points = [
        sum(hand.points[rules.side(seat)] for hand in match.hands) if by_points and seat not in won else 0
        for seat in seats
    ]
    scores = list(zip(match.standing, points, strict=True))
    # Conceding gives up the whole side, or it could freeze the match while a partner leads.
    left = (seat for seat in seats if table.taken[seat].presence is Presence.LEFT)
    yielded = {rules.side(seat) for seat in left} if table.ending is Ending.CONCEDED else set()
    merits = [
        (0, (0, 0)) if table.taken[seat].gone else (1 if rules.side(seat) in yielded else 2, scores[seat])
        for seat in seats
    ]
    order = sorted(set(merits), reverse=True)
    return tuple(order.index(merit) for merit in merits)


def winners(table: Table) -> tuple[int, ...]:
    """The best-placed seats. When the winner on the cards is gone, the next in line wins."""
    return tuple(seat for seat, place in enumerate(places(table)) if place == 0)
