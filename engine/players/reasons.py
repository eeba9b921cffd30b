"""Short reasons for an action, each checked against what the seat knows for certain."""

from enum import Enum, auto

from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.players.bits import BIT, CABALLOS, COURTS, SUIT_MASK, beaters
from engine.players.ending import Ending
from engine.players.expert import is_open_ending
from engine.players.memory import Memory, recall
from engine.players.position import Position
from engine.tricks import winning_card
from engine.view import View


class Why(Enum):
    """Each comment says exactly what is true of the action when that reason is given."""

    ONLY_CARD = auto()  # nothing else is legal
    TUTE_WINS = auto()  # the Tute call wins the hand at once
    SONG_SCORES = auto()  # a song, which scores 20 or 40
    EXCHANGE_GAINS = auto()  # the exchange takes a higher trump than it gives
    FORCED_WIN = auto()  # Habanero with no stock: it wins the hand against any defence
    LOADS_PARTNER = auto()  # it adds points to a trick that the partner is sure to take
    WINS_TO_SING = auto()  # it is sure to take the trick, and a song is in hand for afterwards
    DRAWS_TRUMPS = auto()  # a trump lead that an opponent may still have to follow, and can't beat
    SURE_WINNER = auto()  # no card that can still be played beats it
    TAKES_LEAD = auto()  # it beats an opponent's card that holds the trick, though it may yet be beaten
    KEEPS_SONG = auto()  # it leaves a rey and caballo together, where another legal card would part them
    CHEAPEST_LOSS = auto()  # an opponent is sure to take the trick, and no legal card gives fewer points
    CHEAP_LEAD = auto()  # a lead that risks no points and no trump
    STAYS_LOW = auto()  # Cabrero: it does not take the trick, and nobody has fewer points
    STAYS_HIGH = auto()  # Cabrero: it is sure to take the trick, and nobody has more points
    KEEPS_QUIET = auto()  # Cabrero: it passes over a song, whose points could land the seat in the middle
    BEST_TRIED = auto()  # none of these: it is what the search preferred, over the deals that it tried


def why(view: View, action: Action) -> Why:
    if action is Call.TUTE:
        return Why.TUTE_WINS
    if isinstance(action, Song):
        return Why.SONG_SCORES
    if not isinstance(action, Card):
        return Why.EXCHANGE_GAINS
    if len(view.legal) == 1:
        return Why.ONLY_CARD
    memory = recall(view)
    if is_open_ending(view) and Ending(Position(view, memory), memory.seat).wins(action):
        return Why.FORCED_WIN
    trick = (*view.trick, action)
    taker = (view.leader + trick.index(winning_card(trick, view.trumps))) % view.players
    rivals = _may_overtake(view, memory, trick)
    if view.rules.middle_loses:
        return _in_cabrero(view, memory.seat, taker, sure=not rivals)
    return _for_points(view, memory, action, taker, rivals)


def _in_cabrero(view: View, seat: int, taker: int, *, sure: bool) -> Why:
    if any(isinstance(action, Song) for action in view.legal):
        return Why.KEEPS_QUIET
    if taker != seat and view.points[seat] == min(view.points):
        return Why.STAYS_LOW
    if taker == seat and sure:
        return Why.STAYS_HIGH if view.points[seat] == max(view.points) else Why.SURE_WINNER
    return Why.BEST_TRIED


def _for_points(view: View, memory: Memory, card: Card, taker: int, rivals: list[int]) -> Why:
    seat, side, trumps = memory.seat, view.rules.side, SUIT_MASK[view.trumps]
    cards = [action for action in view.legal if isinstance(action, Card)]
    songs = _song_cards(view, memory.mine)
    if taker == seat and not rivals:
        if _song_cards(view, memory.mine & ~BIT[card]):
            return Why.WINS_TO_SING
        foes = [other for other in range(view.players) if side(other) != side(seat)]
        drawing = not view.trick and not view.stock and any(memory.may_hold[foe] & trumps for foe in foes)
        return Why.DRAWS_TRUMPS if drawing and BIT[card] & trumps else Why.SURE_WINNER
    if taker != seat and side(taker) == side(seat) and not rivals and card.points:
        return Why.LOADS_PARTNER
    if taker == seat and view.trick:
        before = (view.leader + view.trick.index(winning_card(view.trick, view.trumps))) % view.players
        if side(before) != side(seat):
            return Why.TAKES_LEAD
    if not BIT[card] & songs and any(BIT[other] & songs for other in cards):
        return Why.KEEPS_SONG
    lost = all(side(other) != side(seat) for other in (taker, *rivals))
    if lost and card.points == min(other.points for other in cards):
        return Why.CHEAPEST_LOSS
    if not view.trick and not card.points and not BIT[card] & trumps:
        return Why.CHEAP_LEAD
    return Why.BEST_TRIED


def _may_overtake(view: View, memory: Memory, trick: tuple[Card, ...]) -> list[int]:
    """The seats yet to play that could, for all we know, beat the best card."""
    led = SUIT_MASK[trick[0].suit]
    beating = beaters(BIT[winning_card(trick, view.trumps)], SUIT_MASK[view.trumps])
    later = [(view.leader + place) % view.players for place in range(len(trick), view.players)]
    return [
        seat
        for seat in later
        if memory.may_hold[seat] & (beating & led if memory.holds[seat] & led and not view.stock else beating)
    ]


def _song_cards(view: View, held: int) -> int:
    """The reyes and caballos in `held` that can still be sung after this card."""
    passing = not view.stock and any(isinstance(action, Song) or action is Call.TUTE for action in view.legal)
    if view.songs_lost or passing:
        return 0
    songs = held & held >> 1 & CABALLOS & ~sum(SUIT_MASK[sung.song.suit] for sung in view.songs)
    return (songs | songs << 1) & COURTS
