"""The `expert` player: solves what can be solved, and otherwise searches with what it has learnt."""

from random import Random
from typing import TYPE_CHECKING

from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.players.bits import POINTS
from engine.players.endgame import Endgame
from engine.players.position import Position
from engine.players.sampler import Sampler
from engine.players.short_endgame import MOST_CARDS, ShortEndgame
from engine.view import View

if TYPE_CHECKING:
    from engine.players.learnt.auction_search import AuctionSearch
    from engine.players.learnt.search import Search


def choose(view: View, rng: Random, effort: float = 1.0) -> Action:
    actions = _worth_trying(view)
    if len(actions) == 1:
        return actions[0]
    sampler = Sampler(view)
    if not view.trumps:
        return auction_search(sampler, rng).best(effort)
    public, search = sampler.public, card_search(sampler, rng)
    prudent = public.prudent_cards()
    leanings = search.leanings([a for a in actions if not isinstance(a, Card) or public.bit[a] & prudent])
    if ending := open_ending(view, public):
        return ending.best(sorted(leanings, key=lambda action: _points(public, action)))
    choice = search.best(leanings, effort)
    if _points(public, choice) < 10:
        return choice
    blanks = [action for action in leanings if isinstance(action, Card) and not _points(public, action)]
    return search.as_good(choice, blanks, effort) or choice


def open_ending(view: View, public: Position) -> Endgame | ShortEndgame | None:
    """A solver, if the seat knows where every card is because two have drawn the whole stock."""
    rules = view.rules
    if rules.players > 2 or view.stock:
        return None
    if Endgame.suits(rules):
        return Endgame(public, public.turn)
    return ShortEndgame(public, public.turn) if max(view.counts) <= MOST_CARDS else None


# The searches are imported late, so that only a process in which the expert thinks pays for numpy.


def card_search(sampler: Sampler, rng: Random) -> "Search":
    from engine.players.learnt.search import Search

    return Search(sampler, rng)


def auction_search(sampler: Sampler, rng: Random) -> "AuctionSearch":
    from engine.players.learnt.auction_search import AuctionSearch

    assert sampler.view.auction
    return AuctionSearch(sampler, sampler.view.auction, rng)


def _worth_trying(view: View) -> list[Action]:
    """A Tute, an exchange and, outside Cabrero, a song are never refused."""
    for call in (Call.TUTE, Call.SWAP):
        if call in view.legal:
            return [call]
    songs: list[Action] = [action for action in view.legal if isinstance(action, Song)]
    return songs if songs and not view.rules.middle_loses else list(view.legal)


def _points(position: Position, action: Action) -> int:
    return POINTS[position.bit[action]] if isinstance(action, Card) else 0
