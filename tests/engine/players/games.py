"""Seeded hands for the tests of the computer players."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.actions import Call, parse_action
from engine.cards import DECK, Card, parse_card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players.bits import CARD, each, mask
from engine.players.memory import recall
from engine.players.position import Position, pile_of
from engine.refusals import Refusal
from engine.state import Deal, Hand, shuffle_and_deal
from engine.view import view_of

TABLES = [(mode, players) for mode in Mode for players in mode.player_counts]
every_table = pytest.mark.parametrize(("mode", "players"), TABLES)


@cache
def random_hand(mode, players, seed):
    """Every position of a hand played at random. Odd seeds are dealt many songs, and Tutes."""
    rng = Random(seed)
    deal = shuffle_and_deal(mode, players, seed % players, rng, tute=seed % 5 != 0)
    if seed % 2:
        deal = _rich_in_songs(deal, rng)
    hands = [Hand.start(deal)]
    while legal := legal_actions(hands[-1]):
        calls = [action for action in legal if not isinstance(action, Card)]
        spare = [action for action in legal if isinstance(action, Card) and action.rank not in (11, 12)]
        if calls and rng.random() < 0.7:
            legal = calls[:1] if seed % 4 == 3 else calls[-2:]
        elif spare and seed % 2:
            legal = spare
        hands.append(apply(hands[-1], rng.choice(legal)))
    return hands


def _rich_in_songs(deal, rng):
    """One seat gets a Tute and two songs."""
    hands, stock = [list(cards) for cards in deal.hands], list(deal.stock)
    lucky = rng.choice(hands)
    courts = [card for card in DECK if card.rank in (11, 12) and card != deal.turned]
    four = rng.choice([rank for rank in (11, 12) if rank != deal.turned.rank])
    rng.shuffle(courts)
    wanted = sorted(courts, key=lambda card: card.rank != four)[:6]
    for card in wanted:
        if card not in lucky:
            source = next(cards for cards in (*hands, stock) if card in cards)
            spare = next(other for other in lucky if other not in wanted and other != deal.turned)
            source[source.index(card)], lucky[lucky.index(spare)] = spare, card
    return replace(deal, hands=tuple(map(tuple, hands)), stock=tuple(stock))


def turns(mode, players, seeds, every=1):
    for seed in range(seeds):
        yield from random_hand(mode, players, seed)[seed % every : -1 : every]


def position_of(hand):
    view = view_of(hand, hand.turn)
    return Position(view, recall(view)).dealt([mask(held) for held in hand.held], pile_of(hand.stock))


def history_with(view, position):
    """The engine's replay of the view's moves, from a deal that leads to the cards of `position`."""
    held = [{CARD[bit] for bit in each(cards)} for cards in position.hands]
    stock = [CARD[bit] for bit in reversed(position.pile)] + [view.face_up] * bool(view.stock)
    played = len(view.tricks) * view.players + len(view.trick)
    for number, move in reversed(list(enumerate(view.moves))):
        if isinstance(move.action, Card):
            trick, place = divmod(played - 1, view.players)
            if view.mode.has_stock and place == 1 and trick < 12:
                winner = view.tricks[trick].winner
                for seat in (1 - winner, winner):
                    card = _face_up(view) if not stock else _last_drawn(view, number, seat, held[seat])
                    held[seat].remove(card)
                    stock.insert(0, card)
            held[move.seat].add(move.action)
            played -= 1
        elif move.action is Call.SWAP:
            taken, given = move.shown
            held[move.seat] = held[move.seat] - {taken} | {given}
            stock[-1] = taken
    hands = tuple(tuple(sorted(cards)) for cards in held)
    hand = Hand.start(Deal(view.mode, view.tute, view.first_leader, view.turned, hands, tuple(stock)))
    for move in view.moves:
        hand = apply(hand, move.action)
        assert not isinstance(hand, Refusal), f"{move} contradicts the deal: {hand}"
    return hand


def _face_up(view):
    return next((move.shown[1] for move in reversed(view.moves) if move.shown), view.turned)


def _last_drawn(view, number, seat, held):
    """One that `seat` need not have held before move `number`; a trump court first, as a 20 may deny it."""
    needed = set()
    for move in view.moves[:number]:
        if move.seat == seat and move.shown:
            needed.add(move.shown[0])
        elif move.seat == seat and not isinstance(move.action, Card):
            needed |= {Card(11, move.action.suit), Card(12, move.action.suit)}
    return max(held - needed, key=lambda card: (card.suit is view.trumps and card.rank in (11, 12), card))


def staged(mode, hands, turned, actions="", stock=""):
    """A hand from text, led by seat 0."""
    hands = tuple(tuple(map(parse_card, cards.split())) for cards in hands)
    turned = parse_card(turned)
    hand = Hand.start(Deal(mode, True, 0, turned, hands, tuple(map(parse_card, stock.split()))))
    for word in actions.split():
        hand = apply(hand, parse_action(word, turned.suit))
        assert not isinstance(hand, Refusal), word
    return hand
