"""Rules of thumb for tricks without duties, as in Brisca, or in pairs while there is a stock.

They look at the seat's own cards and at public facts alone.
"""

from typing import NamedTuple

from engine.players.bits import ABOVE, COURTS, POINTS, STRENGTH, SUIT_OF
from engine.players.position import Position
from engine.rules import GAME_POINTS

DECISIVE = 40  # what it is worth to win the game with this trick
_MAJORITY = 61  # of Brisca's 120


class _Prices(NamedTuple):
    """In points of margin."""

    plain: dict[int, float]  # by card, what it is worth if kept
    trump: dict[int, float]
    leading: float  # what it costs to lead to the next trick


def _prices(*, plain_point: float, trump: float, trump_point: float, leading: float) -> _Prices:
    return _Prices(
        {
            card: plain_point * points + 0.07 * STRENGTH[card] + (points == 11)
            for card, points in POINTS.items()
        },
        {card: trump + trump_point * points + 0.3 * STRENGTH[card] for card, points in POINTS.items()},
        leading,
    )


# Among more players a plain as is harder to bring home, and a high trump catches more.
_FOR_TWO = _prices(plain_point=0.4, trump=5, trump_point=1.3, leading=1.5)
_FOR_MORE = _prices(plain_point=0.1, trump=7, trump_point=1.7, leading=3)


def suits(position: Position) -> bool:
    """Whether this is such a trick. Drawing for two before the duties begin, as in Habanero, is not."""
    return position.free and (position.players > 2 or not position.rules.duties)


def merits(position: Position, legal: int) -> dict[int, float]:
    """Of each card: the points that it wins or loses in this trick, less what it would be worth if kept."""
    seat, trumps, players, stock = position.turn, position.trumps, position.players, position.stock
    held, side, points = position.hands[seat], position.side[seat], position.points
    prices = _FOR_TWO if players == 2 else _FOR_MORE
    unseen = position.live & ~held & ~(position.face_up if stock else 0)
    absent = 1 - held.bit_count() / (unseen.bit_count() or 1)  # that a given card is not in a given hand
    no_trump = absent ** (trumps & unseen).bit_count()
    later = [position.side[(seat + step) % players] == side for step in range(1, players - position.place)]
    friend_ahead, exchange = position.side[position.taker] == side, position.exchange_card()
    goal = GAME_POINTS if position.vueltas else 0 if position.rules.to_101 or players == 3 else _MAJORITY
    taking = (12 if held & held >> 1 & position.unsung else 0) - prices.leading
    if stock == 2:  # the loser draws the face-up card
        taking -= prices.trump[position.face_up]

    found = {}
    while legal:
        card = legal & -legal
        legal ^= card
        pot = position.pot + POINTS[card]
        leads = not position.place or card & position.beating
        best, chance = (card, 1.0) if leads else (position.best, float(friend_ahead))
        if later:
            eager = 1 if pot >= 10 else 0.35 if pot >= 3 else 0.1  # to spend a trump on this trick
            over = 1 - absent ** (ABOVE[best] & unseen).bit_count()
            over = over * eager if best & trumps else over + (1 - over) * eager * (1 - no_trump)
            for friend in later:
                chance += (1 - chance) * over * 0.9 if friend else -chance * over
        won = lost = pot + 2.0 * len(later)
        if goal:
            won += DECISIVE * (points[side] + pot >= goal > points[side])
            lost += DECISIVE * (points[1 - side] + pot >= goal > points[1 - side])
        kept = prices.trump[card] + 3 * (card == exchange) if card & trumps else prices.plain[card]
        if card & COURTS and SUIT_OF[card] & position.unsung:
            mate, song = SUIT_OF[card] & COURTS ^ card, 40 if card & trumps else 20
            kept += 0.8 * song if mate & held else song * stock / 150 if mate & unseen else 0
        found[card] = chance * (won + taking) - (1 - chance) * lost - kept
    return found
