"""Opponents that share no idea or code with the computer players."""

from random import Random

from engine.actions import Action
from engine.cards import Card
from engine.tricks import winning_card
from engine.view import View


def at_random(view: View, rng: Random) -> Action:
    return rng.choice(view.legal)


def greedy(view: View, rng: Random) -> Action:
    """Always sing, cash aces, take what is worth taking, feed a winning partner, else play the cheapest."""
    cards = [action for action in view.legal if isinstance(action, Card)]
    if len(cards) < len(view.legal):
        return view.legal[0]

    def price(card: Card) -> float:
        in_song = card.rank in (11, 12) and Card(23 - card.rank, card.suit) in view.cards
        return card.points + card.strength / 10 + 6 * (card.suit is view.trumps) + 8 * in_song

    plain = [card for card in cards if card.suit is not view.trumps]
    if not view.trick:
        aces = [card for card in plain if card.rank == 1 and not view.stock]
        return min(aces or cards, key=price)
    taking = [card for card in cards if winning_card((*view.trick, card), view.trumps) == card]
    ahead = view.trick.index(winning_card(view.trick, view.trumps))
    ours = cards if view.mode.in_pairs and ahead == len(view.trick) - 2 else taking
    rich = [card for card in ours if card in plain]
    if rich and len(view.trick) == view.players - 1:
        return max(rich, key=lambda card: card.points)
    if taking and (not view.stock or view.trick[0].points >= 3):
        return min(taking, key=price)
    return min(cards, key=price)
