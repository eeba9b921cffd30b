"""The reason that a seasoned player would give for an action, checked against what the seat knows.

A reason for a card must tell it from another: it is given only if it is untrue of some other legal card.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum, auto

from engine.actions import Action, Bid, Call, Song, Trumps
from engine.cards import AS, Card, Suit
from engine.players import bidding
from engine.players.bits import ABOVE, ACES, SUIT_MASK, THREES, mask
from engine.players.expert import open_ending
from engine.players.memory import recall
from engine.players.position import Position
from engine.players.situation import BIG, Situation
from engine.view import View

_LAST_TRICKS = 4  # from here on, a player plans for the last trick
_DRAWS_AHEAD = 2  # a void is worth making with this many draws left, or fewer


class Why(StrEnum):
    """Each comment says exactly what is true of the action. `tute suggest --json` prints the values."""

    # No choice, or a call
    ONLY_CARD = auto()  # nothing else is legal
    ONLY_PASS = auto()  # nothing but a pass is legal
    EQUAL_CARDS = auto()  # the legal cards are worthless neighbours in one suit
    TUTE_WINS = auto()  # the Tute call wins the hand at once
    SONG_SCORES = auto()  # a song, which scores 20 or 40
    EXCHANGE_GAINS = auto()  # the exchange takes a higher trump than it gives

    # The auction
    WORTH_THE_BID = auto()  # by the usual count, the cards are worth the bid or more
    WORTH_A_RISK = auto()  # the lowest bid that takes the auction over, which the count falls just short of
    NOT_WORTH_A_BID = auto()  # a pass: by the usual count, the cards leave no margin over the lowest bid
    TRUMPS_FOR_FORTY = auto()  # the seat holds the song of the suit that it names
    LONGEST_SUIT = auto()  # the seat holds no more cards of any suit than of the one that it names

    # Any card
    FORCED_WIN = auto()  # for two, with no stock: it wins the hand against any defence
    WINS_TO_SING = auto()  # it is sure to take the trick, and leaves a song in hand
    KEEPS_SONG = auto()  # it leaves a song's two cards together
    KEEPS_LAST_TRICK = auto()  # near the end, it keeps the best trump left
    MAKES_VOID = auto()  # the last card of a plain suit, with a trump in hand and the duties on or near
    GUARDS_THREE = auto()  # it keeps both a 3 whose as is out, and the only other card of that suit
    SAVES_THREE = auto()  # it holds back a 3 whose as an opponent behind may have
    SAVES_TRUMPS = auto()  # a plain card that is no as or 3, where a trump could be played
    SAVES_POINTS = auto()  # no legal card has fewer points, and it may not take the trick
    KEEPS_MASTER = auto()  # it keeps the best card left of a suit
    KEEPS_SONG_HOPE = auto()  # it keeps half of a song, whose other half may yet be drawn
    KEEPS_HIGHER = auto()  # the lowest legal card of its suit

    # A lead
    DRAWS_TRUMPS = auto()  # a trump that nobody can beat, while an opponent may have to follow
    CLEARS_TRUMPS = auto()  # a trump, while an opponent may have one for the seat's plain masters
    LONG_TRUMPS = auto()  # a trump, from more of them than the others hold on average
    FORCES_HIGH_TRUMP = auto()  # a trump that is no as or 3, which an opponent who can must beat
    PARTNER_TRUMPS = auto()  # a partner has none of the suit, and may have a trump
    FORCES_TRUMP = auto()  # no as or 3, in a suit that an opponent lacks who may have a trump
    CASHES_MASTER = auto()  # the best card left of a plain suit
    DRIVES_OUT_AS = auto()  # from a suit in which the seat keeps the 3, and the as is out
    SAFE_SUIT = auto()  # with no duties: a plain suit of which nobody else can have the as or the 3
    FORCES_BIG_CARD = auto()  # with duties: a plain card that only the as or the 3 beats in its suit
    LONG_SUIT = auto()  # no as or 3, from the seat's longest plain suit, of three cards or more
    CHEAP_LEAD = auto()  # no points and no trump

    # Following
    LOADS_PARTNER = auto()  # it adds points to a trick that a partner is sure to take
    TRUSTS_PARTNER = auto()  # it adds points while a partner is ahead, who may yet be beaten
    COUNTS_ON_PARTNER = auto()  # it adds points without winning, and a partner who may win plays last
    PARTNER_AHEAD = auto()  # it leaves the trick with a partner, and is neither points nor a trump
    BANKS_POINTS = auto()  # a plain card that is sure to take the trick, with more points than need be
    BANKS_TRUMP = auto()  # the same of a trump
    TRUMPS_POINTS = auto()  # it trumps an opponent's plain card, in a trick that holds points
    WINS_CHEAPLY = auto()  # the cheapest card that is sure to take the trick
    GOES_HIGH = auto()  # it beats the table by more than it need, with an opponent behind
    BEATS_CHEAPLY = auto()  # the cheapest card that beats the table
    TAKES_LEAD = auto()  # it beats the opponent who holds the trick
    DRAWS_FACE_UP = auto()  # for two: it loses the trick before the final draw, and so gets the face-up card
    LETS_TRICK_GO = auto()  # it leaves a trick without an as or a 3 to an opponent, though it could beat them
    CHEAPEST_LOSS = auto()  # no legal card beats the opponent who holds the trick, and none has fewer points
    SURE_WINNER = auto()  # no card that can still be played beats it

    # Cabrero
    KEEPS_QUIET = auto()  # it passes over a song
    STAYS_LOW = auto()  # nobody has fewer points, and it holds the trick with the fewest that it can
    STAYS_HIGH = auto()  # it is sure to take the trick, and nobody has more points
    FEEDS_LOWEST = auto()  # it adds points to the trick of the rival who has fewest, which it does not beat
    SHEDS_HIGH = auto()  # it does not beat the table, and is the strongest such card of its suit
    LEADS_LOW = auto()  # a lead with no points, under a higher card that is out
    LEADS_POINTS = auto()  # a lead with points, under a higher card that is out
    TAKES_LITTLE = auto()  # it beats the table, with the fewest points that do
    TAKES_MUCH = auto()  # it beats the table, with the most points that do


Claim = Callable[[Situation, Card], object]


def why(view: View, action: Action, instead_of: Action | None = None) -> Why | None:
    """The first reason that is true of `action`, and untrue of `instead_of` or else of some other card.

    While the points are hidden, no reason depends on them.
    """
    if action is Call.TUTE:
        return Why.TUTE_WINS
    if action is Call.SWAP:
        return Why.EXCHANGE_GAINS
    if isinstance(action, Song):
        return Why.SONG_SCORES
    if isinstance(action, Trumps):
        return _for_trumps(view, action.suit, instead_of)
    if len(view.legal) == 1:
        return Why.ONLY_PASS if action is Call.PASS else Why.ONLY_CARD
    if not isinstance(action, Card):
        return _for_a_bid(view, action, instead_of)
    return _for_a_card(Situation(view, recall(view)), action, instead_of)


def _for_a_bid(view: View, action: Action, instead_of: Action | None) -> Why | None:
    count = bidding.worth(mask(view.cards))
    lowest = next((other for other in view.legal if isinstance(other, Bid)), None)
    if not isinstance(action, Bid):
        return Why.NOT_WORTH_A_BID if lowest and count < lowest.points + bidding.MARGIN else None
    if count >= action.points:
        return Why.WORTH_THE_BID
    outbids = action == lowest and view.auction and view.auction.highest
    return Why.WORTH_A_RISK if outbids and count + 3 * bidding.MARGIN >= action.points else None


def _for_trumps(view: View, suit: Suit, instead_of: Action | None) -> Why | None:
    rivals = [instead_of.suit] if isinstance(instead_of, Trumps) else list(Suit)
    forties = {each for each in Suit if set(view.rules.song_cards(each)) <= set(view.cards)}
    if suit in forties and not forties.issuperset(rivals):
        return Why.TRUMPS_FOR_FORTY
    length = [card.suit for card in view.cards].count
    longest = length(suit) == max(map(length, Suit)) > min(map(length, rivals))
    return Why.LONGEST_SUIT if longest else None


def _for_a_card(s: Situation, card: Card, instead_of: Action | None) -> Why | None:
    view = s.view
    passes_song = any(isinstance(action, Song) for action in view.legal) and not isinstance(instead_of, Card)
    if s.rules.middle_loses and passes_song:
        return Why.KEEPS_QUIET
    rivals = [instead_of] if isinstance(instead_of, Card) else [other for other in s.cards if other != card]
    ending = None if view.points_hidden else open_ending(view, Position(view, s.memory))
    if ending and ending.chance(card) == 1 and any(ending.chance(other) < 1 for other in rivals):
        return Why.FORCED_WIN
    if not instead_of and _all_equal(s):
        return Why.EQUAL_CARDS
    claims = _IN_CABRERO if s.rules.middle_loses else _LEADING if s.leading else _FOLLOWING
    for reason, holds in claims.items():
        if reason is Why.KEEPS_HIGHER:
            rivals = [other for other in rivals if other.suit is card.suit]
        if holds(s, card) and not all(holds(s, other) for other in rivals):
            return reason
    return None


def _all_equal(s: Situation) -> bool:
    low, high = (pick(s.memory.bit[card] for card in s.cards) for pick in (min, max))
    between = ABOVE[low] & (high - 1) & (s.memory.out | mask(s.view.trick, s.memory.bit))
    blanks = all(card.suit is s.cards[0].suit and not s.points(card) for card in s.cards)
    return blanks and not between and not (s.view.stock and s.is_trump(s.cards[0]))


def _cheapest(s: Situation, card: Card, among: Sequence[Card]) -> bool:
    def price(each: Card) -> tuple[bool, int]:
        return s.is_trump(each), s.strength(each)

    return card in among and price(card) == min(map(price, among))


def _modest(s: Situation, card: Card) -> bool:
    return not s.is_trump(card) and not s.is_big(card)


def _wins_to_sing(s: Situation, card: Card) -> bool:
    return any(card not in song for song in s.songs) and s.wins(card)


def _keeps_song(s: Situation, card: Card) -> bool:
    return not s.breaks_song(card) and any(map(s.breaks_song, s.cards))


def _keeps_last_trick(s: Situation, card: Card) -> bool:
    if s.view.stock or not s.rules.last_trick_points or len(s.view.cards) > _LAST_TRICKS:
        return False
    return any(s.is_master(trump) for trump in s.held(s.view.trumps) if trump != card)


def _makes_void(s: Situation, card: Card) -> bool:
    near = s.rules.duties and s.view.stock <= _DRAWS_AHEAD * s.view.players and len(s.view.cards) > 2
    alone = s.held(card.suit) == [card] and s.memory.out & SUIT_MASK[card.suit]
    return bool(near and alone and _modest(s, card) and s.held(s.view.trumps))


def _guards_three(s: Situation, card: Card) -> bool:
    guarded = [
        held
        for held in map(s.held, Suit)
        if len(held) == 2 and held[0].rank == 3 and held[1] in s.cards and s.is_out(Card(AS, held[0].suit))
    ]
    near = s.rules.duties and s.view.stock <= _DRAWS_AHEAD * s.view.players
    return bool(near and guarded) and all(card not in held for held in guarded)


def _saves_three(s: Situation, card: Card) -> bool:
    return not s.is_big(card) and any(map(s.risks_three, s.cards))


def _saves_trumps(s: Situation, card: Card) -> bool:
    return _modest(s, card) and any(map(s.is_trump, s.cards))


def _saves_points(s: Situation, card: Card) -> bool:
    return s.points(card) == min(map(s.points, s.cards)) and not s.takers(card) <= s.allies


def _keeps_master(s: Situation, card: Card) -> bool:
    return not s.is_master(card) and any(map(s.is_master, s.cards))


def _keeps_song_hope(s: Situation, card: Card) -> bool:
    halves = [
        half
        for suit in Suit
        for half, other in (s.rules.song_cards(suit), s.rules.song_cards(suit)[::-1])
        if half in s.cards and s.is_out(other) and s.memory.unsung & SUIT_MASK[suit]
    ]
    return bool(s.view.stock and halves) and card not in halves and not s.is_big(card)


def _keeps_higher(s: Situation, card: Card) -> bool:
    suit = [other for other in s.cards if other.suit is card.suit]
    return len(suit) > 1 and card == suit[-1]


def _forces_high_trump(s: Situation, card: Card) -> bool:
    return s.draws_trumps(card) and not s.is_big(card) and s.may_hold(s.opponents, ABOVE[s.memory.bit[card]])


def _drives_out_as(s: Situation, card: Card) -> bool:
    three = Card(3, card.suit)
    return s.duties and card != three and three in s.cards and s.is_out(Card(AS, card.suit))


def _safe_suit(s: Situation, card: Card) -> bool:
    return not s.duties and _modest(s, card) and not s.memory.out & SUIT_MASK[card.suit] & (ACES | THREES)


def _forces_big_card(s: Situation, card: Card) -> bool:
    above = ABOVE[s.memory.bit[card]] & s.memory.out
    return bool(s.duties and _modest(s, card) and above and not above & ~(ACES | THREES))


def _long_suit(s: Situation, card: Card) -> bool:
    longest = max(len(s.held(suit)) for suit in Suit if suit is not s.view.trumps)
    return _modest(s, card) and len(s.held(card.suit)) == longest >= 3


def _loads(s: Situation, card: Card) -> bool:
    """Whether it adds points without taking the trick over, and is not the fewest that could be given."""
    return s.points(card) > min(map(s.points, s.cards)) and not s.beats(card)


def _counts_on_partner(s: Situation, card: Card) -> bool:
    last = (s.view.leader - 1) % s.view.players
    return _loads(s, card) and last in s.partners & s.behind & s.takers(card)


def _banks_points(s: Situation, card: Card) -> bool:
    return s.points(card) > min(map(s.points, s.cards)) and s.wins(card)


def _trumps_points(s: Situation, card: Card) -> bool:
    plain = not any(map(s.is_trump, s.view.trick))
    return bool(s.opponent_ahead and plain and s.pot) and s.is_trump(card)


def _goes_high(s: Situation, card: Card) -> bool:
    beating = [other for other in s.cards if other.suit is card.suit and s.beats(other)]
    return bool(s.behind & s.opponents) and card in beating[:-1]


def _draws_face_up(s: Situation, card: Card) -> bool:
    return s.view.stock == s.view.players == 2 and not s.rules.last_chance and not s.beats(card)


def _lets_trick_go(s: Situation, card: Card) -> bool:
    poor = s.pot < BIG and not s.is_big(card)
    return s.opponent_ahead and poor and not s.beats(card) and any(map(s.beats, s.cards))


def _cheapest_loss(s: Situation, card: Card) -> bool:
    lost = s.opponent_ahead and not any(map(s.beats, s.cards))
    return lost and s.points(card) == min(map(s.points, s.cards))


def _has(pick: Callable[[Sequence[int]], int], s: Situation, seat: int) -> bool:
    """Whether the seat has the fewest points, or the most. Never while they are hidden."""
    return not s.view.points_hidden and s.view.points[seat] == pick(s.view.points)


def _stays_low(s: Situation, card: Card) -> bool:
    fewest = s.points(card) == min(map(s.points, s.cards))
    return _has(min, s, s.seat) and s.ahead(card) == s.seat and fewest


def _feeds_lowest(s: Situation, card: Card) -> bool:
    return not s.leading and _loads(s, card) and _has(min, s, s.ahead())


def _sheds_high(s: Situation, card: Card) -> bool:
    ducking = [other for other in s.cards if other.suit is card.suit and not s.beats(other)]
    return not s.leading and ducking[:1] == [card] and (len(ducking) > 1 or s.points(card) > 0)


def _takes(pick: Callable[[Sequence[int]], int], s: Situation, card: Card) -> bool:
    return s.beats(card) and s.points(card) == pick([s.points(other) for other in s.cards if s.beats(other)])


# In each table the most telling reason comes first.
_LEADING: Mapping[Why, Claim] = {
    Why.WINS_TO_SING: _wins_to_sing,
    Why.DRAWS_TRUMPS: lambda s, card: s.draws_trumps(card) and s.wins(card),
    Why.PARTNER_TRUMPS: lambda s, card: (
        s.duties and not s.is_trump(card) and s.may_trump(s.partners, card.suit)
    ),
    Why.FORCES_TRUMP: Situation.forces_trump,
    Why.SURE_WINNER: Situation.wins,
    Why.CASHES_MASTER: lambda s, card: (
        not s.is_trump(card) and s.is_master(card) and not s.may_trump(s.opponents, card.suit)
    ),
    Why.CLEARS_TRUMPS: Situation.clears_trumps,
    Why.LONG_TRUMPS: Situation.long_in_trumps,
    Why.DRIVES_OUT_AS: _drives_out_as,
    Why.MAKES_VOID: _makes_void,
    Why.FORCES_HIGH_TRUMP: _forces_high_trump,
    Why.KEEPS_LAST_TRICK: _keeps_last_trick,
    Why.SAFE_SUIT: _safe_suit,
    Why.FORCES_BIG_CARD: _forces_big_card,
    Why.KEEPS_SONG: _keeps_song,
    Why.GUARDS_THREE: _guards_three,
    Why.LONG_SUIT: _long_suit,
    Why.CHEAP_LEAD: lambda s, card: not s.points(card) and not s.is_trump(card),
    Why.SAVES_THREE: _saves_three,
    Why.SAVES_TRUMPS: _saves_trumps,
    Why.SAVES_POINTS: _saves_points,
    Why.KEEPS_SONG_HOPE: _keeps_song_hope,
    Why.KEEPS_MASTER: _keeps_master,
    Why.KEEPS_HIGHER: _keeps_higher,
}
_FOLLOWING: Mapping[Why, Claim] = {
    Why.WINS_TO_SING: _wins_to_sing,
    Why.LOADS_PARTNER: lambda s, card: _loads(s, card) and s.takers(card) <= s.partners,
    Why.TRUSTS_PARTNER: lambda s, card: _loads(s, card) and s.partner_ahead,
    Why.COUNTS_ON_PARTNER: _counts_on_partner,
    Why.TRUMPS_POINTS: _trumps_points,
    Why.BANKS_POINTS: lambda s, card: _banks_points(s, card) and not s.is_trump(card),
    Why.WINS_CHEAPLY: lambda s, card: _cheapest(s, card, [other for other in s.cards if s.wins(other)]),
    Why.BANKS_TRUMP: lambda s, card: _banks_points(s, card) and s.is_trump(card),
    Why.SURE_WINNER: Situation.wins,
    Why.DRAWS_FACE_UP: _draws_face_up,
    Why.SAVES_THREE: _saves_three,
    Why.KEEPS_SONG: _keeps_song,
    Why.GOES_HIGH: _goes_high,
    Why.BEATS_CHEAPLY: lambda s, card: _cheapest(s, card, [other for other in s.cards if s.beats(other)]),
    Why.TAKES_LEAD: lambda s, card: s.opponent_ahead and s.beats(card),
    Why.MAKES_VOID: _makes_void,
    Why.GUARDS_THREE: _guards_three,
    Why.KEEPS_LAST_TRICK: _keeps_last_trick,
    Why.LETS_TRICK_GO: _lets_trick_go,
    Why.CHEAPEST_LOSS: _cheapest_loss,
    Why.PARTNER_AHEAD: lambda s, card: (
        s.partner_ahead and not (s.beats(card) or s.points(card) or s.is_trump(card))
    ),
    Why.SAVES_TRUMPS: _saves_trumps,
    Why.SAVES_POINTS: _saves_points,
    Why.KEEPS_SONG_HOPE: _keeps_song_hope,
    Why.KEEPS_MASTER: _keeps_master,
    Why.KEEPS_HIGHER: _keeps_higher,
}
_IN_CABRERO: Mapping[Why, Claim] = {
    Why.STAYS_LOW: _stays_low,
    Why.STAYS_HIGH: lambda s, card: _has(max, s, s.seat) and s.wins(card),
    Why.FEEDS_LOWEST: _feeds_lowest,
    Why.SHEDS_HIGH: _sheds_high,
    Why.TAKES_LITTLE: lambda s, card: _takes(min, s, card),
    Why.TAKES_MUCH: lambda s, card: _takes(max, s, card),
    Why.SURE_WINNER: Situation.wins,
    Why.CASHES_MASTER: lambda s, card: s.leading and _LEADING[Why.CASHES_MASTER](s, card),
    Why.FORCES_TRUMP: Situation.forces_trump,
    Why.LEADS_LOW: lambda s, card: s.leading and not s.points(card) and not s.is_master(card),
    Why.LEADS_POINTS: lambda s, card: s.leading and s.points(card) and not s.is_master(card),
    Why.CHEAPEST_LOSS: _cheapest_loss,
    Why.KEEPS_HIGHER: _keeps_higher,
}
