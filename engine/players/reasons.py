"""Short reasons for an action, each checked against what the seat knows for certain."""

from enum import Enum, auto

from engine.actions import Action, Bid, Call, Song, Trumps
from engine.cards import Card, Suit
from engine.players import bidding
from engine.players.bits import SUIT_MASK, beaters, exchanges, mask
from engine.players.expert import open_ending
from engine.players.memory import Memory, recall
from engine.players.position import Position
from engine.view import View


class Why(Enum):
    """Each comment says exactly what is true of the action when that reason is given."""

    ONLY_CARD = auto()  # nothing else is legal
    TUTE_WINS = auto()  # the Tute call wins the hand at once
    SONG_SCORES = auto()  # a song, which scores 20 or 40
    EXCHANGE_GAINS = auto()  # the exchange takes a higher trump than it gives
    FORCED_WIN = auto()  # for two, with no stock: it wins the hand against any defence
    LOADS_PARTNER = auto()  # it adds points to a trick that the partner is sure to take
    WINS_TO_SING = auto()  # it is sure to take the trick, and a song is in hand for afterwards
    DRAWS_TRUMPS = auto()  # a trump lead that an opponent has to follow, and nobody can beat
    SURE_WINNER = auto()  # no card that can still be played beats it
    TAKES_LEAD = auto()  # it beats an opponent's card that holds the trick, though it may yet be beaten
    KEEPS_SONG = auto()  # it leaves a song's two cards together, where another legal card would part them
    CHEAPEST_LOSS = auto()  # an opponent takes the trick whatever is played, and no card gives fewer points
    CHEAP_LEAD = auto()  # a lead that risks no points and no trump
    STAYS_LOW = auto()  # Cabrero: it does not take the trick, and nobody has fewer points
    STAYS_HIGH = auto()  # Cabrero: it is sure to take the trick, and nobody has more points
    KEEPS_QUIET = auto()  # Cabrero: it passes over a song, whose points could land the seat in the middle
    LETS_TRICK_GO = auto()  # it leaves the trick with an opponent, keeping a card that would beat theirs
    DRAWS_FACE_UP = auto()  # for two: it loses the trick before the final draw, and so gets the face-up card
    CANNOT_BEAT = auto()  # no legal card beats the opponent who holds the trick, and none has fewer points
    PARTNER_AHEAD = auto()  # it leaves the trick with an ally so far, and is neither points nor a trump
    ONLY_PASS = auto()  # nothing but a pass is legal
    WORTH_THE_BID = auto()  # by the usual count, the cards are worth the bid or more
    NOT_WORTH_A_BID = auto()  # a pass: by the usual count, the cards leave no margin over the lowest bid
    TRUMPS_FOR_FORTY = auto()  # the seat holds the song of the suit that it names
    LONGEST_SUIT = auto()  # the seat holds no more cards of any suit than of the one that it names
    BEST_TRIED = auto()  # none of these: it is what the expert prefers


def why(view: View, action: Action) -> Why:
    """While the points are hidden, no reason depends on them."""
    if action is Call.TUTE:
        return Why.TUTE_WINS
    if action is Call.SWAP:
        return Why.EXCHANGE_GAINS
    if isinstance(action, Song):
        return Why.SONG_SCORES
    if isinstance(action, Trumps):
        return _for_trumps(view, action.suit)
    if len(view.legal) == 1:
        return Why.ONLY_PASS if action is Call.PASS else Why.ONLY_CARD
    if not isinstance(action, Card):
        return _for_a_bid(view, action)
    memory = recall(view)
    ending = None if view.points_hidden else open_ending(view, Position(view, memory))
    if ending and ending.chance(action) == 1:
        return Why.FORCED_WIN
    if view.rules.middle_loses:
        return _in_cabrero(view, memory, action)
    return _for_points(view, memory, action)


def _for_a_bid(view: View, action: Action) -> Why:
    count = bidding.worth(mask(view.cards))
    if isinstance(action, Bid):
        return Why.WORTH_THE_BID if count >= action.points else Why.BEST_TRIED
    lowest = next((other for other in view.legal if isinstance(other, Bid)), None)
    return Why.NOT_WORTH_A_BID if lowest and count < lowest.points + bidding.MARGIN else Why.BEST_TRIED


def _for_trumps(view: View, suit: Suit) -> Why:
    if all(card in view.cards for card in view.rules.song_cards(suit)):
        return Why.TRUMPS_FOR_FORTY
    suits = [card.suit for card in view.cards]
    return Why.LONGEST_SUIT if suits.count(suit) == max(map(suits.count, Suit)) else Why.BEST_TRIED


def _in_cabrero(view: View, memory: Memory, card: Card) -> Why:
    if any(isinstance(action, Song) for action in view.legal):
        return Why.KEEPS_QUIET
    seat, takers, counted = memory.seat, _takers(view, memory, card), not view.points_hidden
    if seat not in takers and counted and view.points[seat] == min(view.points):
        return Why.STAYS_LOW
    if takers == {seat}:
        return Why.STAYS_HIGH if counted and view.points[seat] == max(view.points) else Why.SURE_WINNER
    return Why.BEST_TRIED


def _for_points(view: View, memory: Memory, card: Card) -> Why:
    seat, points, bit = memory.seat, view.rules.points, memory.bit
    allies, takers = set(view.allies(seat)), _takers(view, memory, card)
    cards = [action for action in view.legal if isinstance(action, Card)]
    if takers == {seat}:
        if _song_cards(view, memory, memory.mine & ~bit[card]):
            return Why.WINS_TO_SING
        return Why.DRAWS_TRUMPS if _draws_trumps(view, memory, card) else Why.SURE_WINNER
    if seat not in takers and takers <= allies and points(card):
        return Why.LOADS_PARTNER
    foe_ahead = bool(view.trick) and _ahead(view, view.trick) not in allies
    if foe_ahead and seat in takers:
        return Why.TAKES_LEAD
    if foe_ahead and view.stock == view.players == 2 and not view.rules.last_chance:
        return Why.DRAWS_FACE_UP
    # Short of a sure trick, a song needs a third card to take a later one with.
    songs = _song_cards(view, memory, memory.mine) if view.stock or len(view.cards) > 3 else 0
    if not bit[card] & songs and any(bit[other] & songs for other in cards):
        return Why.KEEPS_SONG
    cheapest = points(card) == min(map(points, cards))
    if cheapest and not any(allies & _takers(view, memory, other) for other in cards):
        return Why.CHEAPEST_LOSS
    if foe_ahead and any(_ahead(view, (*view.trick, other)) == seat for other in cards):
        return Why.LETS_TRICK_GO
    if foe_ahead:
        return Why.CANNOT_BEAT if cheapest else Why.BEST_TRIED
    if points(card) or card.suit is view.trumps:
        return Why.BEST_TRIED
    if not view.trick:
        return Why.CHEAP_LEAD
    return Why.BEST_TRIED if seat in takers else Why.PARTNER_AHEAD


def _ahead(view: View, trick: tuple[Card, ...]) -> int:
    return (view.leader + trick.index(view.rules.winning_card(trick, view.trumps))) % view.players


def _takers(view: View, memory: Memory, card: Card) -> set[int]:
    """The seats that could, for all we know, end up with the trick after `card`."""
    rules, trick = view.rules, (*view.trick, card)
    led = SUIT_MASK[trick[0].suit]
    beating = beaters(memory.bit[rules.winning_card(trick, view.trumps)], memory.trumps)
    takers = {_ahead(view, trick)}
    for place in range(len(trick), view.players):
        seat = (view.leader + place) % view.players
        cards = memory.may_hold[seat]
        if view.face_up and view.tricks and rules.side(seat) == rules.side(view.leader):
            face_up = memory.bit[view.face_up]
            cards |= face_up if cards & exchanges(rules)[face_up] else 0
        elif rules.duties and not view.stock and memory.holds[seat] & led:
            cards &= led
        if cards & beating:
            takers.add(seat)
    return takers


def _draws_trumps(view: View, memory: Memory, card: Card) -> bool:
    if view.trick or view.stock or not view.rules.duties or card.suit is not view.trumps:
        return False
    theirs = memory.out & memory.trumps
    for ally in view.allies(memory.seat):
        theirs &= ~memory.may_hold[ally]
    return bool(theirs)


def _song_cards(view: View, memory: Memory, held: int) -> int:
    """The cards of the songs in `held` that can still be sung after this card."""
    may_call = any(isinstance(action, Song) or action is Call.TUTE for action in view.legal)
    passing = may_call and not view.stock and view.rules.use_it_or_lose_it
    if view.songs_lost or passing or view.soloist not in (None, memory.seat):
        return 0
    songs = held & held >> 1 & memory.unsung
    return songs | songs << 1
