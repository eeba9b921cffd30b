"""What a table is waiting for, and for how long."""

from dataclasses import replace

from bot.model.options import Pace
from bot.model.people import PersonId
from bot.model.progress import NEXT_DEAL_SECONDS, Phase, Wait
from bot.model.table import Table
from bot.runtime.clock import DAY, HOUR, MINUTE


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
    return Wait.LAST_TRICK if len(table.match.hand.held[table.turn]) == 1 else Wait.PERSON


def awaited(table: Table) -> PersonId | None:
    """The person whose move the table is waiting for."""
    return (
        table.taken[table.turn].person if table.turn is not None and wait_of(table) is Wait.PERSON else None
    )


def with_deadline(before: Table | None, after: Table, now: float, computer_pause: float) -> Table:
    """Start the clock anew if the table now waits for something else."""
    wait = wait_of(after)
    if wait is Wait.NOTHING:
        return replace(after, deadline=None)
    if before and wait is not Wait.START and (wait_of(before), before.step) == (wait, after.step):
        return after
    slow = after.options.pace is Pace.SLOW
    seconds = {
        Wait.START: DAY if slow else 15 * MINUTE,
        Wait.PERSON: after.options.pace.seconds if after.timed else DAY,
        Wait.COMPUTER: computer_pause,
        Wait.LAST_TRICK: computer_pause,
        Wait.NEXT_DEAL: NEXT_DEAL_SECONDS,
        Wait.RETURN: DAY if slow or not after.displays else 10 * MINUTE,
        Wait.PERMISSION: 3 * DAY if slow else HOUR,
    }[wait]
    return replace(after, deadline=now + seconds)
