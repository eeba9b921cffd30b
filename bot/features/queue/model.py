"""A place in the queue, and how long the queue waits for what."""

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
    """In seconds."""

    widens: int  # between two widenings of the ratings that will do
    trusts: int  # that someone is still there, after their last tap
    answer: int  # to say that they are; less than `trusts`, so that one answer outlasts the others' time
    keeps: int  # a ticket, after the last tap


_BRISK = Patience(widens=10, trusts=2 * MINUTE, answer=MINUTE, keeps=HOUR)
_SLOW = Patience(widens=10 * MINUTE, trusts=DAY, answer=12 * HOUR, keeps=7 * DAY)


class Line(NamedTuple):
    """What people wait for. Each game is played as usual, so that there are few lines."""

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
        return _SLOW if self.pace is Pace.SLOW else _BRISK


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
    offered: bool = False

    @property
    def live(self) -> bool:
        return self.stage in (TicketStage.WAITING, TicketStage.ASKED)

    def ready_at(self, moment: float) -> bool:
        """Whether they can then be seated without being asked."""
        return self.stage is TicketStage.WAITING and moment - self.seen_at <= self.line.patience.trusts
