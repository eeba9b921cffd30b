"""A duel, as a value."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.model.people import PersonId, Place
from bot.model.table import OPEN_CLUB
from bot.runtime.clock import DAY
from engine.modes import Mode
from engine.state import Deal

GAMES = tuple(mode for mode in Mode if 2 in mode.player_counts)
DEALS = 3
LAPSES_AFTER = 7 * DAY
CHALLENGER, RIVAL = 0, 1


class Status(StrEnum):
    OFFERED = "offered"
    ACCEPTED = "accepted"
    FINISHED = "finished"
    # The rest have no result.
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    UNANSWERED = "unanswered"
    LAPSED = "lapsed"
    RESTORED = "restored"  # from a backup, since which its players may have seen its cards

    @property
    def is_open(self) -> bool:
        return self in (Status.OFFERED, Status.ACCEPTED)

    @property
    def after_a_week(self) -> "Status":
        return {Status.OFFERED: Status.UNANSWERED, Status.ACCEPTED: Status.LAPSED}.get(self, self)


class Side(NamedTuple):
    person: PersonId
    name: str  # in their own community
    community: int | None  # None, like the place, once it has been erased
    place: Place | None  # where they are told of the duel
    language: str
    outside_name: str = ""  # as people of other communities see it


class Try(NamedTuple):
    table: int
    actions: str
    margin: int | None  # None until it is finished


class DuelDeal(NamedTuple):
    id: int
    deal: Deal
    seed: str
    tries: dict[int, Try]  # by side

    def margin(self, side: int) -> int | None:
        return self.tries[side].margin if side in self.tries else None

    def margin_shown(self, side: int, reader: int) -> int | None:
        """A side's margin, if the reader may see it. It tells what the cards are worth."""
        return None if self.margin(reader) is None else self.margin(side)

    @property
    def played_by_both(self) -> bool:
        return None not in (self.margin(CHALLENGER), self.margin(RIVAL))


@dataclass(frozen=True, slots=True)
class Duel:
    id: int
    community: int
    mode: Mode
    code: str | None
    status: Status
    opened_at: float
    ended_at: float | None
    sides: tuple[Side, ...]  # only the challenger, while a code waits to be used
    deals: tuple[DuelDeal, ...]

    @property
    def across_chats(self) -> bool:
        return self.community == OPEN_CLUB

    @property
    def lapses_at(self) -> float:
        return self.opened_at + LAPSES_AFTER

    def side_of(self, person: PersonId) -> int | None:
        return next((number for number, side in enumerate(self.sides) if side.person == person), None)

    def rival_of(self, side: int) -> PersonId | None:
        return self.sides[1 - side].person if len(self.sides) > 1 else None

    def name_of(self, side: int) -> str:
        """A side's name as the other sees it; "" if it is not known yet."""
        if side >= len(self.sides):
            return ""
        return self.sides[side].outside_name if self.across_chats else self.sides[side].name

    def next_deal(self, side: int) -> DuelDeal | None:
        return next((deal for deal in self.deals if deal.margin(side) is None), None)

    def total(self, side: int) -> int:
        """The side's margins over the deals that both have played."""
        return sum(deal.margin(side) or 0 for deal in self.deals if deal.played_by_both)

    def lead(self, side: int) -> int:
        return self.total(side) - self.total(1 - side)
