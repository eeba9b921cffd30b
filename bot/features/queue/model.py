"""A place in the queue, and how long the queue waits for what."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.model.kinds import Kind
from bot.model.options import Options, Pace
from bot.model.people import PersonId, Place
from bot.runtime.clock import DAY, HOUR, MINUTE
from engine.modes import Mode

QUEUE = Kind("queue", has_rematch=True, starts_unasked=True, calls_players=True)

COMPUTERS_AFTER = MINUTE


class Patience(NamedTuple):
    """The queue's waits at one pace, in seconds."""

    widens: int  # between two widenings of the accepted rating gap
    trusts: int  # after their last tap, someone is seated without being asked
    answer: int  # to answer that question; less than `trusts`, so that one answer outlasts the others' time
    keeps: int  # after their last tap, their ticket ends


_FAST = Patience(widens=10, trusts=2 * MINUTE, answer=MINUTE, keeps=HOUR)
_SLOW = Patience(widens=10 * MINUTE, trusts=DAY, answer=12 * HOUR, keeps=7 * DAY)


class Line(NamedTuple):
    """A game and a pace that people wait for. All else is as usual, so that there are few lines."""

    mode: Mode
    pace: Pace

    @property
    def options(self) -> Options:
        usual = Options.usual(self.mode)
        return Options(self.mode, usual.players, usual.hands, usual.tute, pace=self.pace)

    @property
    def chairs(self) -> int:
        return self.options.players

    @property
    def patience(self) -> Patience:
        return _SLOW if self.pace is Pace.SLOW else _FAST


LINES = tuple(Line(mode, pace) for mode in Mode for pace in Pace)


def nearest_other(line: Line, waiting: Mapping[Line, int]) -> Line | None:
    """The other line that is nearest to a full table: a slow one if this is slow, and else a fast one."""
    others = (o for o in waiting if o != line and (o.pace is Pace.SLOW) == (line.pace is Pace.SLOW))
    return max(others, key=lambda other: (waiting[other] - other.chairs, other), default=None)


class TicketStage(StrEnum):
    WAITING = "waiting"
    ASKED = "asked"  # whether they are still there
    # Out of the queue. The ticket stays a while, to tell them so.
    SILENT = "silent"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Ticket:
    id: int
    person: PersonId
    name: str
    place: Place
    community: int  # `Community.id` of the place
    language: str  # that chat's
    line: Line
    rating: int
    since: float
    seen_at: float
    stage_at: float
    stage: TicketStage = TicketStage.WAITING
    offered: bool = False  # computers, for the wait
    told_of_other: bool = False  # that people wait for another game

    @property
    def live(self) -> bool:
        return self.stage in (TicketStage.WAITING, TicketStage.ASKED)

    def ready_at(self, moment: float) -> bool:
        """Whether the person can be seated at that moment without being asked."""
        return self.stage is TicketStage.WAITING and moment - self.seen_at <= self.line.patience.trusts
