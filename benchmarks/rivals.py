"""Opponents that share no idea or code with the computer players."""

from random import Random

from engine.actions import Action, Bid, Call, Trumps
from engine.cards import Card, Suit
from engine.view import View


def at_random(view: View, rng: Random) -> Action:
    """In an auction it tosses a coin for the lowest bid, since nearly every other would be lost outright."""
    return rng.choice(view.legal if view.trumps or view.soloist is not None else view.legal[:2])


def greedy(view: View, rng: Random) -> Action:
    """Always sing, cash aces, take what is worth taking, feed a winning partner, else play the cheapest."""
    if not view.trumps:
        return _in_the_auction(view)
    rules = view.rules
    cards = [action for action in view.legal if isinstance(action, Card)]
    if len(cards) < len(view.legal):
        return view.legal[0]

    def price(card: Card) -> float:
        song = rules.song_cards(card.suit)
        in_song = rules.has_songs and card in song and set(song) <= set(view.cards)
        return rules.points(card) + rules.strength(card) / 10 + 6 * (card.suit is view.trumps) + 8 * in_song

    plain = [card for card in cards if card.suit is not view.trumps]
    if not view.trick:
        aces = [card for card in plain if card.rank == 1 and not view.stock and rules.duties]
        return min(aces or cards, key=price)
    taking = [card for card in cards if rules.winning_card((*view.trick, card), view.trumps) == card]
    ahead = view.trick.index(rules.winning_card(view.trick, view.trumps))
    ours = cards if view.seat in view.allies((view.leader + ahead) % view.players) else taking
    rich = [card for card in ours if card in plain]
    if rich and len(view.trick) == view.players - 1:
        return max(rich, key=rules.points)
    if taking and ((rules.duties and not view.stock) or rules.points_in(view.trick) >= 3):
        return min(taking, key=price)
    return min(cards, key=price)


def _in_the_auction(view: View) -> Action:
    """Name the longest suit. Bid the least, if the points and songs in hand come within 15 of it."""
    if view.soloist is not None:
        return Trumps(max(Suit, key=lambda suit: sum(card.suit is suit for card in view.cards)))
    songs = sum(set(view.rules.song_cards(suit)) <= set(view.cards) for suit in Suit)
    reach = view.rules.points_in(view.cards) + 20 * songs + 15
    return next((bid for bid in view.legal if isinstance(bid, Bid) and bid.points <= reach), Call.PASS)
