"""The `normal` player: rules of thumb and a good memory, with no search."""

from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.players.bits import ABOVE, BIT, COURTS, SUIT_MASK, SUIT_OF, beaters
from engine.players.memory import Memory, recall
from engine.tricks import winning_card
from engine.view import View


def choose(view: View) -> Action:
    if len(view.legal) == 1:
        return view.legal[0]
    if Call.TUTE in view.legal:
        return Call.TUTE
    if Call.SWAP in view.legal:
        return Call.SWAP
    memory = recall(view)
    low = view.rules.middle_loses and aims_low(view, memory)
    songs = [action for action in view.legal if isinstance(action, Song)]
    if songs and not low:
        return songs[0]
    cards = [action for action in view.legal if isinstance(action, Card)]
    merit = _merit_low if low else _merit_while_drawing if view.stock else _merit
    return max(cards, key=lambda card: merit(view, memory, card))


def aims_low(view: View, memory: Memory) -> bool:
    """Cabrero: whether the bottom is nearer than the top, counting what the hand is likely to take yet."""
    mine = view.points[memory.seat]
    others = [points for seat, points in enumerate(view.points) if seat != memory.seat]
    left = 130 + sum(sung.song.points for sung in view.songs) - sum(view.points)
    power = _power(memory.mine, SUIT_MASK[view.trumps])
    share = power / (power + _power(memory.out, SUIT_MASK[view.trumps]))
    song = max((action.points for action in view.legal if isinstance(action, Song)), default=0)
    expected, theirs = mine + share * left, (1 - share) * left / len(others)
    return expected - (min(others) + theirs) < max(others) + theirs - (expected + song)


def _power(cards: int, trumps: int) -> int:
    aces, threes = (cards & 0x8020080200).bit_count(), (cards & 0x4010040100).bit_count()
    return cards.bit_count() + 5 * (cards & trumps).bit_count() + 6 * aces + 3 * threes


def _merit_while_drawing(view: View, memory: Memory, card: Card) -> float:
    """With no duties, lead rubbish, and take a trick when it pays more than the card would later."""
    later = 0.5 * card.points + 0.1 * card.strength + _song_value(view, memory, card)
    if card.suit is view.trumps:
        later += 6 + 0.6 * card.points + 0.3 * card.strength + 3 * (card.rank in (7, 2) and view.stock > 2)
    if not view.trick:
        return -card.points - later
    pot = view.trick[0].points + card.points
    if not BIT[card] & beaters(BIT[view.trick[0]], SUIT_MASK[view.trumps]):
        return -pot - later
    rest = memory.mine & ~BIT[card]
    waiting = any(rest & suit & COURTS == suit & COURTS for suit in _unsung(view))
    return pot - later + (12 if waiting else -1)


def _merit(view: View, memory: Memory, card: Card) -> float:
    """The points that the card wins or loses in this trick, less what it would be worth if kept."""
    bit, trumps = BIT[card], SUIT_MASK[view.trumps]
    pot = sum(played.points for played in view.trick) + card.points
    pot += 2 * (view.players - len(view.trick) - 1)
    top = not ABOVE[bit] & memory.out
    later = 0.15 * card.strength + _song_value(view, memory, card)
    if bit & trumps:
        later += 4 + 1.2 * card.points + 5 * top
    elif not view.trick and not top:
        later += 0.4 * card.points  # a led 3 feeds the as
    else:
        later += 2 * top  # no more, since points kept in a plain suit are often trumped
    return (2 * _chance_of_trick(view, memory, card) - 1) * pot - later


def _merit_low(view: View, memory: Memory, card: Card) -> float:
    """Take as little as possible, and be rid of the cards that would take tricks later."""
    pot = sum(played.points for played in view.trick) + card.points
    pot += 4 * (view.players - len(view.trick))
    danger = 0.5 * card.strength + 0.4 * card.points + 4 * (card.suit is view.trumps)
    return danger - _chance_of_trick(view, memory, card) * pot


def _chance_of_trick(view: View, memory: Memory, card: Card) -> float:
    """Roughly how likely the seat's side is to take the trick after `card`."""
    trick, side = (*view.trick, card), view.rules.side
    best = winning_card(trick, view.trumps)
    chance = float(side((view.leader + trick.index(best)) % view.players) == side(memory.seat))
    led, beating = SUIT_MASK[trick[0].suit], beaters(BIT[best], SUIT_MASK[view.trumps])
    for place in range(len(trick), view.players):
        seat = (view.leader + place) % view.players
        ruffs = (1 - _chance_holds(memory, seat, led)) * _chance_holds(memory, seat, beating & ~led)
        takes = _chance_holds(memory, seat, beating & led) + ruffs
        if side(seat) == side(memory.seat):
            chance += (1 - chance) * takes * 0.7
        else:
            chance *= 1 - takes
    return chance


def _chance_holds(memory: Memory, seat: int, cards: int) -> float:
    """That `seat` holds one of `cards`, were each as likely to be in any hand that it fits."""
    if memory.holds[seat] & cards:
        return 1.0
    none, cards = 1.0, cards & memory.may_hold[seat]
    while cards:
        card = cards & -cards
        none *= 1 - 1 / sum(1 for fits in memory.may_hold if fits & card)
        cards ^= card
    return 1 - none


def _song_value(view: View, memory: Memory, card: Card) -> float:
    """What parting with the card costs in songs, whether in hand or still to be drawn."""
    suit = SUIT_OF[BIT[card]]
    if not BIT[card] & COURTS or view.songs_lost or suit not in _unsung(view):
        return 0
    points, other = Song.of(card.suit, view.trumps).points, suit & COURTS & ~BIT[card]
    if other & memory.mine:
        return 0.7 * points
    return points * min(view.stock, 12) / 50 if other & memory.out else 0


def _unsung(view: View) -> list[int]:
    sung = [sung.song.suit for sung in view.songs]
    return [cards for suit, cards in SUIT_MASK.items() if suit not in sung]
