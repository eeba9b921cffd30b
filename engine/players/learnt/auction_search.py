"""The expert in an auction: on sampled deals the others bid by the count, and the policy plays the hand."""

from collections.abc import Sequence
from random import Random

import numpy as np

from engine.actions import Action, Bid, Trumps
from engine.auction import BIDS, Auction
from engine.cards import Suit
from engine.players import bidding
from engine.players.learnt import outcome
from engine.players.learnt.batch import Floats
from engine.players.learnt.brain import brain_for, one_thread
from engine.players.learnt.sampled import batch_of
from engine.players.position import Position
from engine.players.sampler import Sampler

DEALS = 200  # at full effort
_FEWEST_DEALS = 12  # with fewer, the count is the better guide
_LOOKS = 8  # for a deal that fits what has been bid


class AuctionSearch:
    """For the sampler's seat, until trumps are named."""

    def __init__(self, sampler: Sampler, auction: Auction, rng: Random) -> None:
        self._sampler, self._auction, self._rng = sampler, auction, rng
        self._seat = sampler.memory.seat

    def best(self, effort: float) -> Action:
        usual = bidding.choose(self._auction, self._sampler.memory.mine)
        actions = list(dict.fromkeys((usual, *self._worth_trying())))
        deals = int(DEALS * effort)
        if len(actions) == 1 or deals < _FEWEST_DEALS:
            return usual
        scores, points = self._tried(actions, deals)
        # Where trumps make the bid alike, the points tell them apart.
        merits = scores + points * isinstance(usual, Trumps)
        return actions[int(merits.mean(axis=1).argmax())]

    def chances(self, actions: Sequence[Action | None], deals: int) -> Floats:
        """By action and deal: 1 for a win, 0 for a loss, and a half if all pass. None goes by the count."""
        chances: Floats = (np.sign(self._tried(actions, deals)[0]) + 1) / 2
        return chances

    def _worth_trying(self) -> list[Action]:
        held, legal = self._sampler.memory.mine, self._auction.actions
        count = bidding.worth(held)
        if self._auction.speaker is None:
            return [Trumps(suit) for suit in Suit if bidding.worth_with(held, suit) >= count - 16]
        return [a for a in legal if not isinstance(a, Bid) or count - 30 <= a.points <= count + 15]

    def _tried(self, actions: Sequence[Action | None], deals: int) -> tuple[Floats, Floats]:
        """By action and deal: the seat's score, and the soloist's points. Bids share their playouts."""
        starts: dict[tuple[int, int, Suit], Position] = {}
        contracts = {}
        for number in range(deals):
            deal, counts = self._deal()
            for place, action in enumerate(actions):
                closed = _closed(self._auction, action, counts)
                if (soloist := closed.soloist) is not None:
                    key = number, soloist, closed.trumps or bidding.best_trumps(deal.hands[soloist])
                    contracts[place, number] = closed, key
                    if key not in starts:
                        starts[key] = deal.copy()
                        aim = self._auction.highest if self._auction.speaker is None else counts[soloist]
                        starts[key].play_for(soloist, max(aim, BIDS[0].points), key[2])
        taken = dict(zip(starts, self._played(list(starts.values())), strict=True))
        scores, points = np.zeros((2, len(actions), deals), np.float32)
        for at, (closed, key) in contracts.items():
            scores[at], points[at] = closed.score(made=taken[key] >= closed.highest)[self._seat], taken[key]
        return scores, points

    def _deal(self) -> tuple[Position, tuple[int, ...]]:
        for _ in range(_LOOKS):
            deal = self._sampler.deal(self._rng)
            counts = tuple(map(bidding.worth, deal.hands))
            if _fits(self._auction, counts, self._seat):
                break
        return deal, counts

    def _played(self, starts: list[Position]) -> list[int]:
        if not starts:
            return []
        view = self._sampler.view
        batch = batch_of(view, self._sampler.memory, starts)
        with one_thread():
            brain_for(view.mode, view.rules).play_out(batch)
        return list(outcome.soloists_points(batch).tolist())


def _closed(auction: Auction, action: Action | None, counts: Sequence[int]) -> Auction:
    closed = auction.after(action) if action else auction
    while isinstance(closed, Auction) and closed.speaker is not None:
        closed = closed.after(bidding.usual_bid(counts[closed.speaker], closed.highest))
    assert isinstance(closed, Auction)
    return closed


def _fits(auction: Auction, counts: Sequence[int], seat: int) -> bool:
    """Whether the others would have spoken much as they did."""
    highest = 0
    for speaker, bid in auction.spoken:
        count = counts[speaker]
        if speaker != seat and not (bid - 5 <= count <= bid + 35 if bid else count < max(highest, 55) + 15):
            return False
        highest = bid or highest
    return True
