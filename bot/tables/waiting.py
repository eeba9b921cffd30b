"""What a table is waiting for, and for how long."""

from dataclasses import replace

from bot.model.options import Pace
from bot.model.people import PersonId
from bot.model.progress import NEXT_DEAL_SECONDS, Phase, Wait
from bot.model.table import Table
from bot.runtime.clock import DAY, HOUR, MINUTE
from engine.state import Awaited

_REDEAL_SECONDS = 5  # all passed, so there is no sum to read


def wait_of(table: Table) -> Wait:
    if table.phase is Phase.OVER:
        return Wait.NOTHING
    if table.match is None:
        return Wait.START
    if table.paused:
        return Wait.PERMISSION
    if not table.attending:
        return Wait.RETURN
    if table.turn is None:
        return Wait.NEXT_DEAL
    if not table.taken[table.turn].attending:
        return Wait.COMPUTER
    hand = table.match.hand
    last = hand.awaited is Awaited.CARD and not hand.stock and len(hand.held[table.turn]) == 1
    return Wait.LAST_TRICK if last else Wait.PERSON


def awaited(table: Table) -> PersonId | None:
    """The person whose move the table is waiting for."""
    return (
        table.taken[table.turn].person if table.turn is not None and wait_of(table) is Wait.PERSON else None
    )


def patience_with_a_chat(table: Table) -> int:
    """How long a table waits for a player whom the bot can't reach."""
    return 3 * DAY if table.options.pace is Pace.SLOW else HOUR


def _patience_with_the_absent(table: Table) -> int:
    if table.options.pace is Pace.SLOW or not (table.displays or table.timed):
        return DAY
    return table.kind.absence_seconds


def _patience_left(before: Table | None, after: Table, now: float) -> float | None:
    """How long this turn may still be held up; None until it has been paused.

    From its first pause all its waits add up, or whoever can bar the bot could stall for ever.
    """
    if before is None or before.deadline is None or before.turn_number != after.turn_number:
        return None
    if wait_of(before) is Wait.PERMISSION:
        return max(0, before.deadline - now)
    if before.patience_left is None:
        return None
    granted = {Wait.PERSON: before.turn_seconds, Wait.NEXT_DEAL: NEXT_DEAL_SECONDS}.get(wait_of(before), 0)
    return max(0, before.patience_left - max(0, granted - (before.deadline - now)))


def next_deal_seconds(table: Table) -> int | None:
    """How long after a hand the next is dealt unasked. Someone alone is waited for."""
    if table.match and table.match.hand.over and table.match.deals_again:
        return _REDEAL_SECONDS
    return NEXT_DEAL_SECONDS if table.timed else None


def with_deadline(before: Table | None, after: Table, now: float, computer_pause: float) -> Table:
    """Start the clock anew if the table now waits for something else."""
    wait = wait_of(after)
    if wait is Wait.NOTHING:
        return replace(after, deadline=None)
    if before and wait is not Wait.START and (wait_of(before), before.step) == (wait, after.step):
        return after
    after = replace(after, patience_left=_patience_left(before, after, now))
    slow = after.options.pace is Pace.SLOW
    seconds = {
        Wait.START: (3 * DAY if slow else 6 * HOUR) if after.code else DAY if slow else 15 * MINUTE,
        Wait.PERSON: after.turn_seconds,
        Wait.COMPUTER: computer_pause,
        Wait.LAST_TRICK: computer_pause,
        Wait.NEXT_DEAL: next_deal_seconds(after) or DAY,
        Wait.RETURN: _patience_with_the_absent(after),
        Wait.PERMISSION: patience_with_a_chat(after) if after.patience_left is None else after.patience_left,
    }[wait]
    return replace(after, deadline=now + seconds)
