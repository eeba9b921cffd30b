"""The cards that make a table groan. `easy` and `normal` never play one while they have another."""

from collections.abc import Callable

from engine.cards import Card
from engine.players.position import Position
from engine.players.short_endgame import ShortEndgame
from engine.players.situation import BIG, Situation
from engine.rules import GAME_POINTS

_DEEP_STOCK = 12  # cards: four times what an opponent holds in Brisca


def sensible(s: Situation, foresight: int) -> list[Card]:
    """The legal cards without the blunders. Where each card is one, the lesser blunder stays.

    `foresight` is how many tricks from the end the player sees through a hand for two.
    """
    cards = s.cards
    if s.view.players == 2 and not s.view.stock and len(s.view.cards) <= foresight:
        cards = _not_throwing_the_hand(s)
    if s.view.vueltas and max(s.view.points) + s.pot + BIG >= GAME_POINTS:
        return cards  # this trick may end the game, and then nothing is worth keeping
    for is_blunder in _WORST_FIRST:
        cards = [card for card in cards if not is_blunder(s, card)] or cards
    return cards


def _not_throwing_the_hand(s: Situation) -> list[Card]:
    """The cards that keep the best chance, once both players know where every card is."""
    ending = ShortEndgame(Position(s.view, s.memory), s.seat)
    chances = {card: ending.chance(card) for card in s.cards}
    return [card for card in s.cards if chances[card] == max(chances.values())]


def gives_points(s: Situation, card: Card) -> bool:
    """An as or a 3 thrown under an opponent's card.

    It is fair to hope for a partner's trump in Brisca, or if they are known to lack the suit.
    """
    if not s.opponent_ahead or not s.is_big(card) or s.beats(card):
        return False
    to_come = () if any(map(s.is_trump, s.view.trick)) else s.behind & s.partners
    return not (s.may_trump(to_come, s.view.trick[0].suit) if s.rules.duties else to_come)


def risks_three(s: Situation, card: Card) -> bool:
    """A 3 under an unseen as. In Brisca it may take a trick while the stock most likely has the as."""
    buried = not s.rules.duties and not s.leading and s.view.stock > _DEEP_STOCK
    return s.risks_three(card) and not buried


def misses_trick(s: Situation, card: Card) -> bool:
    """An opponent is left with an as or a 3, and no partner is still to play."""
    last_hope = s.opponent_ahead and not s.behind & s.partners
    return last_hope and s.pot >= BIG and not s.beats(card)


def feeds_a_void(s: Situation, card: Card) -> bool:
    """A plain as or 3 played into an opponent who is known to lack the suit, and may trump it.

    For two it is no blunder: nobody else could save that card.
    """
    of_the_suit = s.leading or card.suit is s.view.trick[0].suit
    plain = of_the_suit and s.is_big(card) and not s.is_trump(card)
    return s.duties and plain and s.view.players > 2 and s.may_trump(s.behind & s.opponents, card.suit)


def wastes_trump(s: Situation, card: Card) -> bool:
    """With no duties: a trump on a partner's sure trick, or the as or 3 of trumps on one without points."""
    if s.duties or not s.is_trump(card) or len(s.view.cards) < s.rules.hand_size:
        return False
    if s.partner_ahead and not s.behind & s.opponents:
        return True
    return s.is_big(card) and not s.pot and not any(card not in song for song in s.songs)


_WORST_FIRST: tuple[Callable[[Situation, Card], bool], ...] = (
    gives_points,
    risks_three,
    feeds_a_void,
    Situation.breaks_song,
    misses_trick,
    wastes_trump,
)
