"""Subastado's auction, all of which is public, and the score that hangs on it."""

from dataclasses import dataclass, replace

from engine.actions import Action, Bid, Call, Trumps
from engine.cards import Suit
from engine.refusals import Reason, Refusal

BIDS = tuple(Bid(points) for points in range(60, 231, 5))
DOUBLED_FROM = 120
SEATS = 3
MOST_PASSED_DEALS = 3  # in a row; the last counts as a played hand, so that every match ends


def stake(bid: int) -> int:
    """What each defender pays, or is paid."""
    return bid * 2 if bid >= DOUBLED_FROM else bid


@dataclass(frozen=True, slots=True)
class Auction:
    first: int  # the seat that speaks first
    bids: tuple[int | None, ...] = ()  # in the order spoken; None is a pass
    trumps: Suit | None = None

    @property
    def spoken(self) -> tuple[tuple[int, int | None], ...]:
        """Each seat that has spoken, with its bid."""
        return tuple(((self.first + place) % SEATS, bid) for place, bid in enumerate(self.bids))

    @property
    def speaker(self) -> int | None:
        """None once every seat has spoken."""
        return (self.first + len(self.bids)) % SEATS if len(self.bids) < SEATS else None

    @property
    def highest(self) -> int:
        """0 while there is no bid."""
        return max((bid or 0 for bid in self.bids), default=0)

    @property
    def soloist(self) -> int | None:
        """None until every seat has spoken, and if all passed."""
        if self.speaker is not None or not self.highest:
            return None
        return (self.first + self.bids.index(self.highest)) % SEATS

    @property
    def all_passed(self) -> bool:
        return self.bids == (None,) * SEATS

    @property
    def actions(self) -> tuple[Action, ...]:
        """What the seat in turn may do, until trumps are named."""
        if self.speaker is None:
            return tuple(map(Trumps, Suit))
        highest = self.highest
        return (Call.PASS, *(bid for bid in BIDS if bid.points > highest))

    def after(self, action: Action) -> "Auction | Refusal":
        if self.speaker is None:
            named = isinstance(action, Trumps) and action.suit
            return replace(self, trumps=named) if named else Refusal(Reason.NAME_TRUMPS)
        if action is Call.PASS:
            return replace(self, bids=(*self.bids, None))
        if not isinstance(action, Bid):
            return Refusal(Reason.BID_OR_PASS)
        if action not in BIDS:
            return Refusal(Reason.NO_SUCH_BID)
        if action.points <= self.highest:
            return Refusal(Reason.BID_TOO_LOW, bid=self.highest)
        return replace(self, bids=(*self.bids, action.points))

    def score(self, *, made: bool) -> tuple[int, ...]:
        """By seat."""
        paid = stake(self.highest) if made else -stake(self.highest)
        return tuple(2 * paid if seat == self.soloist else -paid for seat in range(SEATS))
