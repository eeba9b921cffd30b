"""What the others' choices suggest, beyond what the rules prove. A clue never rules a card out."""

from engine.actions import Call
from engine.cards import DECK, Card
from engine.players.bits import ABOVE, ACES, COURTS, POINTS, SUIT_OF, THREES, beaters, each, exchanges, mask
from engine.players.memory import Circumstance, Memory, moments
from engine.view import View

_BIG = ACES | THREES
_BLANK = mask(card for card in DECK if not card.points)
_LEAST = 0.03

Clue = tuple[int, float]  # cards, and what multiplies the odds that the player holds each


def odds(view: View, memory: Memory) -> list[dict[int, float]]:
    """By seat and card: the odds that it is there, against 1 for a card that no choice speaks of."""
    rules, trumps, passed = view.rules, memory.trumps, set()
    weights = [dict.fromkeys(each(cards), 1.0) for cards in memory.may_hold]
    if rules.middle_loses:  # either end will do, so a choice says little
        return weights
    if view.auction:
        for seat, bid in view.auction.spoken:
            _weigh(weights[seat], _from_a_bid(bid, trumps if seat == view.soloist else 0))
    face_up, takes = memory.bit[view.turned] if view.turned else 0, exchanges(rules)
    for moment in moments(view):
        seat, action, shown = moment.move
        face_up = memory.bit[shown[1]] if shown else face_up
        if action is Call.PASS and rules.last_chance:
            _weigh(weights[seat], [(takes[face_up], _LEAST)])
        if seat == memory.seat or not isinstance(action, Card):
            continue
        card, theirs = memory.bit[action], weights[seat]
        friend_ahead = moment.taker in view.allies(seat)
        if moment.stock or not rules.duties:
            clues = [] if moment.place and friend_ahead else _without_duties(moment, card, trumps)
            if moment.may_sing and moment.stock:
                clues.append((takes[face_up], 0.05))
            if rules.follow_trumps and moment.led == trumps and not card & trumps:
                clues.append((trumps, _LEAST))
        else:
            clues = _under_duties(moment, card, trumps, friend_ahead)
        if moment.may_sing:
            passed.add(seat)
        sings = rules.has_songs and view.soloist in (None, seat)
        if sings and card & COURTS and (moment.may_sing or not moment.stock or seat not in passed):
            clues.append((SUIT_OF[card] & COURTS, 0.1 if seat in passed else 0.5))
        _weigh(theirs, clues)
        if moment.stock > view.stock:  # each draw renews one of their cards
            for other, weight in theirs.items():
                theirs[other] += (1 - weight) / rules.hand_size
    return weights


def _weigh(weights: dict[int, float], clues: list[Clue]) -> None:
    for cards, factor in clues:
        for card in each(cards):
            if card in weights:
                weights[card] = max(weights[card] * factor, _LEAST)


def _from_a_bid(bid: int | None, named: int) -> list[Clue]:
    if bid is None:
        return [(ACES | COURTS, 0.8)]
    return [(ACES, 2), (THREES, 1.2), (named, 4), (named & COURTS, 2.5 if bid >= 100 else 0.8)]


def _under_duties(moment: Circumstance, card: int, trumps: int, friend_ahead: bool) -> list[Clue]:
    if not moment.place:
        return [] if card & ACES else [(ACES & ~trumps, 0.4)]
    beating = beaters(moment.best, trumps)
    lower = SUIT_OF[card] & ~ABOVE[card]
    if card & beating:
        return [] if card & trumps else [(ABOVE[card] & ACES, 0.4)]
    discard = not card & moment.led
    if friend_ahead:
        return [] if card & _BIG or discard else [(moment.led & _BIG & ~ACES & ~beating & ~trumps, 0.5)]
    unlikely = 0.08 if card & _BIG else 0.25 if POINTS[card] else 0.4
    return [(lower, unlikely), (_BLANK & ~trumps & ~lower if discard and POINTS[card] else 0, 0.4)]


def _without_duties(moment: Circumstance, card: int, trumps: int) -> list[Clue]:
    clues: list[Clue] = []
    if not moment.place or not card & beaters(moment.best, trumps):
        clues.append((_BLANK & ~trumps, 0.5 if POINTS[card] else 0.85))
        if moment.place and moment.pot >= 10:
            clues.append((beaters(moment.best, trumps), 0.15))
        elif moment.place and not moment.led & trumps:
            clues.append((ABOVE[moment.best] & _BIG, 0.4))
    return clues
