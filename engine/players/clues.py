"""What the others' choices suggest, beyond what the rules prove. A clue never rules a card out."""

from engine.cards import DECK, Card
from engine.players.bits import ABOVE, BIT, COURTS, POINTS, SUIT_MASK, SUIT_OF, beaters, each, mask
from engine.players.memory import Memory, Moment, moments
from engine.songs import exchange_card
from engine.view import View

_ACES = mask(card for card in DECK if card.points == 11)
_BIG = mask(card for card in DECK if card.points >= 10)
_BLANK = mask(card for card in DECK if not card.points)
_FADING = 1 / 8  # each draw renews one card in eight
_LEAST = 0.03

Clue = tuple[int, float]  # cards, and how much less likely the player now is to hold each


def odds(view: View, memory: Memory) -> list[dict[int, float]]:
    """By seat and card: the odds that it is there, against 1 for a card that no choice speaks of."""
    weights = [dict.fromkeys(each(cards), 1.0) for cards in memory.may_hold]
    if view.rules.middle_loses:  # either end will do, so a choice says little
        return weights
    trumps, passed = SUIT_MASK[view.trumps], set()
    face_up = view.turned
    for moment in moments(view):
        seat, action, shown = moment.move
        face_up = shown[1] if shown else face_up
        if seat == memory.seat or not isinstance(action, Card):
            continue
        card, theirs = BIT[action], weights[seat]
        if moment.stock:
            clues = _while_drawing(moment, card, trumps, face_up)
        else:
            clues = _under_duties(
                moment, card, trumps, view.rules.side(moment.taker) == view.rules.side(seat)
            )
        if moment.may_sing:
            passed.add(seat)
        if card & COURTS and (moment.may_sing or not moment.stock or seat not in passed):
            clues.append((SUIT_OF[card] & COURTS, 0.1 if seat in passed else 0.5))
        for cards, factor in clues:
            for other in each(cards & memory.may_hold[seat]):
                theirs[other] = max(theirs[other] * factor, _LEAST)
        if moment.stock > view.stock:
            for other, weight in theirs.items():
                theirs[other] += (1 - weight) * _FADING
    return weights


def _under_duties(moment: Moment, card: int, trumps: int, friend_ahead: bool) -> list[Clue]:
    if not moment.place:
        return [] if card & _ACES else [(_ACES & ~trumps, 0.4)]
    beating = beaters(moment.best, trumps)
    lower = SUIT_OF[card] & ~ABOVE[card]
    if card & beating:
        return [] if card & trumps else [(ABOVE[card] & _ACES, 0.4)]
    discard = not card & moment.led
    if friend_ahead:
        return [] if card & _BIG or discard else [(moment.led & _BIG & ~_ACES & ~beating & ~trumps, 0.5)]
    unlikely = 0.08 if card & _BIG else 0.25 if POINTS[card] else 0.4
    return [(lower, unlikely), (_BLANK & ~trumps & ~lower if discard and POINTS[card] else 0, 0.4)]


def _while_drawing(moment: Moment, card: int, trumps: int, face_up: Card) -> list[Clue]:
    clues: list[Clue] = []
    if moment.may_sing and (given := exchange_card(face_up)):
        clues.append((BIT[given], 0.05))
    if not moment.place or not card & beaters(moment.best, trumps):
        clues.append((_BLANK & ~trumps, 0.5 if POINTS[card] else 0.85))
        if moment.place and moment.pot >= 10:
            clues.append((beaters(moment.best, trumps), 0.15))
        elif moment.place and not moment.led & trumps:
            clues.append((ABOVE[moment.best] & _BIG, 0.4))
    return clues
