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


class DuelStatus(StrEnum):
    OFFERED = "offered"
    ACCEPTED = "accepted"
    FINISHED = "finished"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    UNANSWERED = "unanswered"
    LAPSED = "lapsed"  # which may be a walkover
    RESTORED = "restored"  # from a backup, since which its players may have seen its cards

    @property
    def is_open(self) -> bool:
        return self in (DuelStatus.OFFERED, DuelStatus.ACCEPTED)

    @property
    def after_a_week(self) -> "DuelStatus":
        return {DuelStatus.OFFERED: DuelStatus.UNANSWERED, DuelStatus.ACCEPTED: DuelStatus.LAPSED}.get(
            self, self
        )


class Duellist(NamedTuple):
    person: PersonId
    name: str  # in their own community
    community: int | None  # None, like the place, once it has been erased
    place: Place | None  # where they are told of the duel
    language: str
    outside_name: str = ""  # as people of other communities see it


class DuelTry(NamedTuple):
    table: int
    actions: str
    margin: int | None  # None until it is finished


class DuelDeal(NamedTuple):
    id: int
    deal: Deal
    seed: str
    tries: dict[int, DuelTry]  # by side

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
    status: DuelStatus
    opened_at: float
    ended_at: float | None
    sides: tuple[Duellist, ...]  # only the challenger, while a code waits to be used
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

    @property
    def winner(self) -> int | None:
        """The side with the better total, or the one that finished a duel which the other broke off."""
        if self.status is DuelStatus.FINISHED and self.total(CHALLENGER) != self.total(RIVAL):
            return max(CHALLENGER, RIVAL, key=self.total)
        if self.status is DuelStatus.LAPSED and self.deals[0].played_by_both:
            return next((side for side in (CHALLENGER, RIVAL) if self.next_deal(side) is None), None)
        return None

    @property
    def has_result(self) -> bool:
        return self.status is DuelStatus.FINISHED or self.winner is not None
