"""Who plays with whom, of those who wait in one line."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations

from bot.features.queue.model import Ticket, TicketStage

_STEP = 100  # rating points: the gap accepted at first, and what each widening adds
_WIDENINGS = 6  # after which any gap is accepted
_NEAREST = 12  # the candidates among whom someone's table is sought

Avoids = Callable[[Ticket, Ticket], bool]


def reach(ticket: Ticket, now: float) -> float:
    """The largest rating gap that this ticket accepts now."""
    widenings = _widenings(ticket, now)
    return math.inf if widenings >= _WIDENINGS else _STEP * (1 + widenings)


def widens_at(ticket: Ticket, now: float) -> float:
    if math.isinf(reach(ticket, now)):
        return math.inf
    return ticket.since + (_widenings(ticket, now) + 1) * ticket.line.patience.widens


def groups_among(waiting: Sequence[Ticket], now: float, avoids: Avoids) -> list[list[Ticket]]:
    """Form full tables. In the order given, each ticket gets the nearest ratings within its reach."""
    groups, left = [], list(waiting)
    while left:
        first = left.pop(0)
        if others := _table_for(first, left, now, avoids):
            groups.append([first, *others])
            left = [ticket for ticket in left if ticket not in others]
    return groups


def to_ask(group: Sequence[Ticket], now: float) -> list[Ticket]:
    """Those to ask whether they are there: who is in doubt now, or will be when the others have answered."""
    asked = [ticket.stage_at for ticket in group if ticket.stage is TicketStage.ASKED]
    answered_by = max(now, min(asked, default=now) + group[0].line.patience.answer)
    return [t for t in group if t.stage is TicketStage.WAITING and not t.ready_at(answered_by)]


def in_seat_order(group: Sequence[Ticket]) -> list[Ticket]:
    """Order a group so that, of four, the strongest partners the weakest."""
    ranked = sorted(group, key=lambda ticket: ticket.rating)
    return [*ranked[:2], *reversed(ranked[2:])]


def _widenings(ticket: Ticket, now: float) -> int:
    return max(0, int((now - ticket.since) // ticket.line.patience.widens))


def _table_for(first: Ticket, left: Sequence[Ticket], now: float, avoids: Avoids) -> Sequence[Ticket]:
    def compatible(one: Ticket, other: Ticket) -> bool:
        near = abs(one.rating - other.rating) <= reach(first, now)
        return near and not avoids(one, other) and not avoids(other, one)

    candidates = sorted((t for t in left if compatible(first, t)), key=lambda t: abs(t.rating - first.rating))
    tables = combinations(candidates[:_NEAREST], first.line.chairs - 1)
    return next(
        (others for others in tables if all(compatible(*pair) for pair in combinations(others, 2))), ()
    )
