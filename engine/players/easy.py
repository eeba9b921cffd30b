"""The `easy` player: a beginner who counts nothing and looks no further than this trick."""

from random import Random

from engine.actions import Action
from engine.cards import Card
from engine.tricks import winning_card
from engine.view import View

_CARELESS = 0.3  # how often any card but an as or a 3 will do


def choose(view: View, rng: Random) -> Action:
    cards = [action for action in view.legal if isinstance(action, Card)]
    if len(cards) < len(view.legal):
        return view.legal[0]
    modest = [card for card in cards if card.points < 10]
    if modest and (not view.trick or rng.random() < _CARELESS):
        return rng.choice(modest)
    taking = [card for card in cards if winning_card((*view.trick, card), view.trumps) == card]
    return min(taking or cards, key=lambda card: (card.points, card.suit is view.trumps, card.strength))
