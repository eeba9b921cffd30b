"""The `normal` player: rules of thumb and a good memory, with no search."""

from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.players import bidding, free_play
from engine.players.bits import ABOVE, ACES, COURTS, POINTS, STRENGTH, SUIT_MASK, SUIT_OF, THREES, beaters
from engine.players.blunders import sensible
from engine.players.memory import Memory, recall
from engine.players.position import Position
from engine.players.situation import Situation
from engine.rules import GAME_POINTS
from engine.view import View

_FORESIGHT = 4  # tricks


def choose(view: View) -> Action:
    if len(view.legal) == 1:
        return view.legal[0]
    if Call.TUTE in view.legal:
        return Call.TUTE
    if Call.SWAP in view.legal:
        return Call.SWAP
    memory = recall(view)
    if view.auction and not view.trumps:
        return bidding.choose(view.auction, memory.mine)
    low = view.rules.middle_loses and aims_low(view, memory)
    songs = [action for action in view.legal if isinstance(action, Song)]
    if songs and not low:
        return songs[0]
    situation = Situation(view, memory)
    cards = situation.cards if low else sensible(situation, _FORESIGHT)
    position = Position(view, memory)
    if free_play.suits(position):
        merits = free_play.merits(position, position.cards())
        return max(cards, key=lambda card: merits[memory.bit[card]])
    if situation.leading and situation.duties and not view.rules.middle_loses:
        lead = max(cards, key=lambda card: _merit_of_lead(situation, card))
        return _trump_to_drag(situation, cards, lead) or lead
    merit = _merit_low if low else _merit_while_drawing if view.stock else _merit
    return max(cards, key=lambda card: merit(view, memory, card) + _ends_vueltas(view, memory, card))


def aims_low(view: View, memory: Memory) -> bool:
    """Cabrero: whether the bottom is nearer than the top, counting what the hand is likely to take yet."""
    mine = view.points[memory.seat]
    others = [points for seat, points in enumerate(view.points) if seat != memory.seat]
    left = 130 + sum(sung.song.points for sung in view.songs) - sum(view.points)
    power = _power(memory.mine, memory.trumps)
    share = power / (power + _power(memory.out, memory.trumps))
    song = max((action.points for action in view.legal if isinstance(action, Song)), default=0)
    expected, theirs = mine + share * left, (1 - share) * left / len(others)
    return expected - (min(others) + theirs) < max(others) + theirs - (expected + song)


def _power(cards: int, trumps: int) -> int:
    aces, threes = (cards & ACES).bit_count(), (cards & THREES).bit_count()
    return cards.bit_count() + 5 * (cards & trumps).bit_count() + 6 * aces + 3 * threes


def _merit_while_drawing(view: View, memory: Memory, card: Card) -> float:
    """For two, with no duties: lead rubbish, and take a trick when it pays more than the card would later."""
    bit = memory.bit[card]
    later = 0.5 * POINTS[bit] + 0.1 * STRENGTH[bit] + _song_value(view, memory, card)
    if bit & memory.trumps:
        exchanges = card.rank in view.rules.exchange_ranks and view.stock > 2
        later += 6 + 0.6 * POINTS[bit] + 0.3 * STRENGTH[bit] + 3 * exchanges
    if not view.trick:
        return -POINTS[bit] - later
    pot = view.rules.points_in((*view.trick, card))
    if not bit & beaters(memory.bit[view.trick[0]], memory.trumps):
        return -pot - later
    return pot - later + (12 if _song_waits(memory, bit) else -1) - _last_draw(view, memory)


def _last_draw(view: View, memory: Memory) -> float:
    """For two: what the taker of this trick gives up, if it leaves the face-up trump to the other."""
    if view.stock != 2 or view.face_up is None:
        return 0
    bit = memory.bit[view.face_up]
    makes_forty = bit & COURTS and memory.mine & memory.trumps & COURTS and memory.trumps & memory.unsung
    return 10 + POINTS[bit] + 30 * bool(makes_forty)


def _merit(view: View, memory: Memory, card: Card) -> float:
    """The points that the card wins or loses in this trick, less what it would be worth if kept."""
    bit, trumps, alone = memory.bit[card], memory.trumps, view.soloist == memory.seat
    pot = view.rules.points_in((*view.trick, card)) + 2 * (view.players - len(view.trick) - 1)
    top = not ABOVE[bit] & memory.out
    later = 0.15 * STRENGTH[bit] + _song_value(view, memory, card)
    if bit & trumps and alone and top and not view.trick and memory.out & trumps:
        later -= 4  # the soloist draws trumps, to make the plain suits safe
    elif bit & trumps:
        later += 4 + 1.2 * POINTS[bit] + 5 * top
    elif not view.trick and not top:
        later += 0.4 * POINTS[bit]  # a led 3 feeds the as
    else:
        later += 2 * top  # no more, since points kept in a plain suit are often trumped
    if alone and not view.songs_lost and _song_waits(memory, bit):
        pot += 8
    return (2 * _chance_of_trick(view, memory, card) - 1) * pot - later


def _merit_of_lead(s: Situation, card: Card) -> float:
    """Make an opponent spend a trump if that is possible, and lead one only with a reason."""
    merit = _merit(s.view, s.memory, card) + _ends_vueltas(s.view, s.memory, card) + 25 * s.forces_trump(card)
    if s.is_trump(card) and s.view.soloist != s.seat:
        merit += 25 * s.clears_trumps(card) + 10 * s.long_in_trumps(card) - 35
    return merit


def _trump_to_drag(s: Situation, cards: list[Card], lead: Card) -> Card | None:
    """In pairs: a small trump to lead instead, from four or more. From fewer it costs more than it saves."""
    if not s.rules.in_pairs or len(s.held(s.view.trumps)) < 4:
        return None
    if s.is_trump(lead) or s.may_trump(s.partners | s.opponents, lead.suit):
        return None
    small = (card for card in cards if s.draws_trumps(card) and not s.is_big(card) and not s.is_master(card))
    return max(small, key=lambda card: _merit_of_lead(s, card), default=None)


def _merit_low(view: View, memory: Memory, card: Card) -> float:
    """Take as little as possible, and be rid of the cards that would take tricks later."""
    bit = memory.bit[card]
    pot = view.rules.points_in((*view.trick, card)) + 4 * (view.players - len(view.trick))
    danger = 0.5 * STRENGTH[bit] + 0.4 * POINTS[bit] + 4 * (card.suit is view.trumps)
    return danger - _chance_of_trick(view, memory, card) * pot


def _ends_vueltas(view: View, memory: Memory, card: Card) -> float:
    """A trick that brings either side to 101 matters more than any card kept."""
    if not view.vueltas:
        return 0
    needed, side = GAME_POINTS - view.rules.points_in((*view.trick, card)), view.rules.side(memory.seat)
    chance = _chance_of_trick(view, memory, card)
    ours, theirs = view.points[side] >= needed, view.points[1 - side] >= needed
    return free_play.DECISIVE * (chance * ours - (1 - chance) * theirs)


def _chance_of_trick(view: View, memory: Memory, card: Card) -> float:
    """Roughly how likely the seat's side is to take the trick after `card`."""
    trick, allies = (*view.trick, card), view.allies(memory.seat)
    best = view.rules.winning_card(trick, view.trumps)
    chance = float((view.leader + trick.index(best)) % view.players in allies)
    led, beating = SUIT_MASK[trick[0].suit], beaters(memory.bit[best], memory.trumps)
    for place in range(len(trick), view.players):
        seat = (view.leader + place) % view.players
        ruffs = (1 - _chance_holds(memory, seat, led)) * _chance_holds(memory, seat, beating & ~led)
        takes = _chance_holds(memory, seat, beating & led) + ruffs
        if seat in allies:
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


def _song_waits(memory: Memory, played: int) -> bool:
    rest = memory.mine & ~played
    return bool(rest & rest >> 1 & memory.unsung)


def _song_value(view: View, memory: Memory, card: Card) -> float:
    """What parting with the card costs in songs, whether in hand or still to be drawn."""
    bit = memory.bit[card]
    sings = not view.songs_lost and view.soloist in (None, memory.seat)
    if not bit & COURTS or not sings or not SUIT_OF[bit] & memory.unsung:
        return 0
    points, other = Song.of(card.suit, view.trumps).points, SUIT_OF[bit] & COURTS & ~bit
    if other & memory.mine:
        return 0.7 * points
    if view.face_up and other == memory.bit[view.face_up]:
        return points / 2
    return points * min(view.stock, 12) / 50 if other & memory.out else 0
