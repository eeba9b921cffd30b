"""Every reason that a hint can give, held against the real cards."""

from dataclasses import replace

from engine.actions import Bid, Call, Song
from engine.cards import Card, Suit, parse_card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players.bidding import worth
from engine.players.bits import mask
from engine.players.reasons import Why, why
from engine.result import result
from engine.view import view_of
from tests.engine.family import TABLES
from tests.engine.players.games import random_hand, turns
from tests.engine.players.test_endgame import wins_by_force
from tests.rigs.positions import play


def takers(hand, trick):
    """Everyone who can end up with that trick, given the true cards."""
    if len(hand.tricks) > trick:
        return {hand.tricks[trick].winner}
    actions = [action for action in legal_actions(hand) if isinstance(action, Card) or action is Call.SWAP]
    return set().union(*(takers(apply(hand, action), trick) for action in actions))


def is_true(reason, hand, action):
    seat, rules, legal, after = hand.turn, hand.rules, legal_actions(hand), apply(hand, action)
    held, side, allies = hand.held[seat], rules.side(seat), set(view_of(hand).allies(seat))
    cards = [other for other in legal if isinstance(other, Card)]
    unsung = set(Suit) - {sung.song.suit for sung in hand.songs}
    sings = rules.has_songs and seat not in after.songs_lost and hand.soloist in (None, seat)
    songs = [
        song for song in map(set, map(rules.song_cards, unsung)) if sings and song <= set(held) - {action}
    ]
    bids = [other.points for other in legal if isinstance(other, Bid)]

    def ends_with(card=action):
        return takers(apply(hand, card), len(hand.tricks))

    def ahead(*more):
        trick = (*hand.trick, *more)
        return (hand.leader + trick.index(rules.winning_card(trick, hand.trumps))) % hand.players

    def length(suit, seat=seat):
        return sum(card.suit is suit for card in hand.held[seat])

    return {
        Why.ONLY_CARD: lambda: legal == (action,) == tuple(cards),
        Why.ONLY_PASS: lambda: legal == (action,) == (Call.PASS,),
        Why.TUTE_WINS: lambda: seat in result(after).winners,
        Why.SONG_SCORES: lambda: after.points[side] >= hand.points[side] + 20,
        Why.EXCHANGE_GAINS: lambda: rules.strength(after.moves[-1].shown[1]) < rules.strength(hand.stock[-1]),
        Why.FORCED_WIN: lambda: not hand.stock and (len(held) > 4 or wins_by_force(after, seat)),
        Why.LOADS_PARTNER: lambda: rules.points(action) and ends_with() <= allies - {seat},
        Why.WINS_TO_SING: lambda: songs and ends_with() == {seat},
        Why.DRAWS_TRUMPS: lambda: (
            (hand.trick, hand.stock, rules.duties, action.suit, ends_with())
            == ((), (), True, hand.trumps, {seat})
            and any(length(hand.trumps, foe) for foe in set(range(hand.players)) - allies)
        ),
        Why.SURE_WINNER: lambda: ends_with() == {seat},
        Why.TAKES_LEAD: lambda: ahead() not in allies and ahead(action) == seat,
        Why.KEEPS_SONG: lambda: any(song & set(cards) for song in songs) and (hand.stock or len(held) > 3),
        Why.CHEAPEST_LOSS: lambda: (
            not any(allies & ends_with(card) for card in cards)
            and rules.points(action) == min(map(rules.points, cards))
        ),
        Why.LETS_TRICK_GO: lambda: ahead(action) not in allies and seat in map(ahead, cards),
        Why.DRAWS_FACE_UP: lambda: hand.stock[-1] in after.held[seat] and ends_with() != {seat},
        Why.CANNOT_BEAT: lambda: (
            not allies & set(map(ahead, cards)) and rules.points(action) == min(map(rules.points, cards))
        ),
        Why.PARTNER_AHEAD: lambda: (
            ahead(action) in allies - {seat} and not rules.points(action) and action.suit is not hand.trumps
        ),
        Why.CHEAP_LEAD: lambda: (
            not hand.trick and not rules.points(action) and action.suit is not hand.trumps
        ),
        Why.STAYS_LOW: lambda: seat not in ends_with() and hand.points[seat] == min(hand.points),
        Why.STAYS_HIGH: lambda: ends_with() == {seat} and hand.points[seat] == max(hand.points),
        Why.KEEPS_QUIET: lambda: any(isinstance(other, Song) for other in legal) and seat in after.songs_lost,
        Why.WORTH_THE_BID: lambda: worth(mask(held)) >= action.points,
        Why.NOT_WORTH_A_BID: lambda: action is Call.PASS and worth(mask(held)) < min(bids) + 5,
        Why.TRUMPS_FOR_FORTY: lambda: set(rules.song_cards(action.suit)) <= set(held),
        Why.LONGEST_SUIT: lambda: length(action.suit) == max(map(length, Suit)),
        Why.BEST_TRIED: lambda: len(legal) > 1,
    }[reason]()


def test_every_reason_is_true_of_the_real_cards():
    given = set()
    for mode, players in TABLES:
        for number, hand in enumerate(turns(mode, players, 8)):
            view = view_of(hand, hand.turn)
            if number % 5 and isinstance(view.legal[0], Card):
                continue
            for action in view.legal[:2] + view.legal[2:][-2:]:
                given.add(reason := why(view, action))
                assert is_true(reason, hand, action), (reason, action, view)
    assert given == set(Why)


def test_a_trick_that_another_card_would_take_is_not_called_lost():
    hand = random_hand(Mode.HABANERO, 2, 0)[0]
    lead, taking, ducking = map(parse_card, (f"{rank}{hand.trumps}" for rank in (5, 1, 4)))
    hand = play(replace(hand, held=((lead, *hand.held[0][:1]), (taking, ducking))), str(lead))
    assert why(view_of(hand, 1), ducking) is not Why.CHEAPEST_LOSS


def test_while_points_are_hidden_no_reason_depends_on_them():
    for mode, players in TABLES:
        for hand in turns(mode, players, 2, every=5, varied=False):
            view = replace(view_of(hand, hand.turn), house=frozenset({"hidden_points"}))
            scores = [(100, 0, 0, 0)[:players], (0, 100, 100, 100)[:players]]
            assert len({why(replace(view, points=points), view.legal[-1]) for points in scores}) == 1
