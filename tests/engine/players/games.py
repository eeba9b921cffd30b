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
from engine.players.position import Position
from engine.refusals import Refusal
from engine.state import Deal, Hand, shuffle_and_deal
from engine.view import view_of
from tests.engine.family import TABLES, any_house

TUTE_TABLES = [
    table for table in TABLES if table[0] in (Mode.HABANERO, Mode.CLASSIC, Mode.CABRON, Mode.CABRERO)
]
every_tute_table = pytest.mark.parametrize(("mode", "players"), TUTE_TABLES)


@cache
def random_hand(mode, players, seed, varied=False):
    """Every position of a hand played at random. Odd seeds are dealt many songs, and Tutes.

    A `varied` one has house rules, and may be vueltas.
    """
    rng = Random(seed)
    house = any_house(mode, Random(f"house {seed}")) if varied else ()
    deal = shuffle_and_deal(mode, players, seed % players, rng, tute=seed % 5 != 0, house=house)
    rules = deal.rules
    if varied and rules.to_101 and seed % 3 == 0:
        deal = replace(deal, carried=(50 + seed, 80 - seed))
    if seed % 2 and rules.has_songs:
        deal = _rich_in_songs(deal, rng)
    hands = [Hand.start(deal)]
    while legal := legal_actions(hands[-1]):
        calls = [action for action in legal if not isinstance(action, Card)]
        spare = [
            action for action in legal if isinstance(action, Card) and action.rank not in rules.song_ranks
        ]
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
    ranks = sorted(deal.rules.song_ranks)
    courts = [card for card in DECK if card.rank in ranks and card != deal.turned]
    four = rng.choice([rank for rank in ranks if not deal.turned or rank != deal.turned.rank])
    rng.shuffle(courts)
    wanted = sorted(courts, key=lambda card: card.rank != four)[:6]
    for card in wanted:
        if card not in lucky:
            source = next(cards for cards in (*hands, stock) if card in cards)
            spare = next(other for other in lucky if other not in wanted and other != deal.turned)
            source[source.index(card)], lucky[lucky.index(spare)] = spare, card
    return replace(deal, hands=tuple(map(tuple, hands)), stock=tuple(stock))


def turns(mode, players, seeds, every=1, varied=True):
    for seed in range(seeds):
        yield from random_hand(mode, players, seed, varied)[seed % every : -1 : every]


def position_of(hand):
    view = view_of(hand, hand.turn)
    memory = recall(view)
    hands = [mask(held, memory.bit) for held in hand.held]
    return Position(view, memory).dealt(hands, [memory.bit[card] for card in reversed(hand.stock[:-1])])


def cards_in(position, cards):
    return tuple(card for card, bit in position.bit.items() if bit & cards)


def history_with(view, position):
    """The engine's replay of the view's moves, from a deal that leads to the cards of `position`."""
    held = [{CARD[bit] for bit in each(cards)} for cards in position.hands]
    stock = [CARD[bit] for bit in reversed(position.pile)] + [view.face_up] * bool(view.stock)
    played = len(view.tricks) * view.players + len(view.trick)
    for number, move in reversed(list(enumerate(view.moves))):
        if isinstance(move.action, Card):
            trick, place = divmod(played - 1, view.players)
            if view.rules.has_stock and place == 1 and trick < 12:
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
