"""The `easy` player: a beginner who looks no further than this trick, but makes no gross blunder."""

from random import Random

from engine.actions import Action, Bid, Call, Trumps
from engine.cards import Card, Suit
from engine.players.blunders import sensible
from engine.players.memory import recall
from engine.players.situation import Situation
from engine.state import Awaited
from engine.view import View

_FORESIGHT = 2  # tricks
_CARELESS = 0.3  # how often any card but an as or a 3 will do


def choose(view: View, rng: Random) -> Action:
    rules = view.rules
    if view.awaited is Awaited.BID:
        return _bid(view)
    if view.awaited is Awaited.TRUMPS:
        return Trumps(max(Suit, key=lambda suit: sum(card.suit is suit for card in view.cards)))
    if len(view.legal) == 1 or not isinstance(view.legal[0], Card):
        return view.legal[0]
    cards = sensible(Situation(view, recall(view)), _FORESIGHT)
    modest = [card for card in cards if rules.points(card) < 10]
    if modest and (not view.trick or rng.random() < _CARELESS):
        return rng.choice(modest)
    taking = [card for card in cards if rules.winning_card((*view.trick, card), view.trumps) == card]
    return min(taking or cards, key=lambda c: (rules.points(c), c.suit is view.trumps, rules.strength(c)))


def _bid(view: View) -> Action:
    """The lowest bid, if the cards in hand already hold most of it."""
    lowest = next((action for action in view.legal if isinstance(action, Bid)), None)
    return lowest if lowest and view.rules.points_in(view.cards) + 12 >= lowest.points else Call.PASS
