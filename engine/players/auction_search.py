"""The expert in an auction: on sampled deals the others bid by the count, and the hand is played out."""

from random import Random

from engine.actions import Action, Bid, Trumps
from engine.auction import BIDS, Auction
from engine.cards import Suit
from engine.players import bidding
from engine.players.bits import mask
from engine.players.habits import habits_for, play_out
from engine.players.position import Position
from engine.players.sampler import Sampler
from engine.view import View

DEAL_COST = 160  # in cards played out
_FEWEST_DEALS = 12  # with fewer, the count is the better guide
_LOOKS = 8  # for a deal that fits what has been bid


class AuctionTrial:
    """One deal of the unseen cards, on which any number of the seat's actions can be tried."""

    def __init__(self, auction: Auction, sampler: Sampler, rng: Random) -> None:
        for _ in range(_LOOKS):
            deal = sampler.deal(rng)
            counts = [bidding.worth(held) for held in deal.hands]
            if _fits(auction, counts, deal.turn):
                break
        self._auction, self._deal, self._counts = auction, deal, counts
        self._points: dict[tuple[int, Suit], int] = {}

    def score(self, action: Action) -> int:
        """The seat's, for the hand. A near miss costs no less than any other."""
        auction = self._closed(action)
        if auction.soloist is None:
            return 0
        trumps = auction.trumps or bidding.best_trumps(self._deal.hands[auction.soloist])
        made = self.points(auction.soloist, trumps) >= auction.highest
        return auction.score(made=made)[self._deal.turn]

    def chance(self, action: Action) -> float:
        """1 if the seat wins the hand, 0 if it loses, and a half if all pass."""
        score = self.score(action)
        return float(score > 0) if score else 0.5

    def points(self, soloist: int, trumps: Suit) -> int:
        if (soloist, trumps) not in self._points:
            position: Position = self._deal.copy()
            position.play_for(soloist, BIDS[0].points, trumps)  # habits play alike whatever the bid
            play_out(position, habits_for(position.rules))
            self._points[soloist, trumps] = position.points[0]
        return self._points[soloist, trumps]

    def _closed(self, action: Action) -> Auction:
        auction = self._auction.after(action)
        while isinstance(auction, Auction) and auction.speaker is not None:
            auction = auction.after(bidding.usual_bid(self._counts[auction.speaker], auction.highest))
        assert isinstance(auction, Auction)
        return auction


def _fits(auction: Auction, counts: list[int], seat: int) -> bool:
    """Whether the others would have spoken much as they did."""
    highest = 0
    for speaker, bid in auction.spoken:
        count = counts[speaker]
        if speaker != seat and not (bid - 5 <= count <= bid + 35 if bid else count < max(highest, 55) + 15):
            return False
        highest = bid or highest
    return True


def choose(view: View, auction: Auction, budget: int, rng: Random) -> Action:
    held, deals = mask(view.cards), budget // DEAL_COST
    usual = bidding.choose(auction, held)
    actions = list(dict.fromkeys((usual, *_worth_trying(view, held))))
    if len(actions) == 1 or deals < _FEWEST_DEALS:
        return usual
    sampler = Sampler(view)
    trials = [AuctionTrial(auction, sampler, rng) for _ in range(deals)]

    def merit(action: Action) -> float:
        # Where trumps make the bid alike, the points tell them apart.
        spare = (
            sum(t.points(sampler.public.turn, action.suit) for t in trials)
            if isinstance(action, Trumps)
            else 0
        )
        return sum(trial.score(action) for trial in trials) + spare

    return max(actions, key=merit)


def _worth_trying(view: View, held: int) -> list[Action]:
    count = bidding.worth(held)
    if isinstance(view.legal[0], Trumps):
        return [Trumps(suit) for suit in Suit if bidding.worth_with(held, suit) >= count - 16]
    return [a for a in view.legal if not isinstance(a, Bid) or count - 30 <= a.points <= count + 5]
