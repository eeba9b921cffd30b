"""Every reason that a hint can give, held against the real cards."""

from dataclasses import replace
from random import Random

import pytest

from engine.actions import Bid, Call, Song
from engine.cards import Card, Suit, parse_card
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players import Level, choose
from engine.players.bidding import worth
from engine.players.bits import mask
from engine.players.reasons import Why, why
from engine.result import result
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of
from tests.engine.family import TABLES
from tests.engine.players.games import random_hand, staged, turns
from tests.engine.players.test_endgame import wins_by_force
from tests.engine.players.test_family import STRONG, WEAK, dealt
from tests.engine.players.test_sampler import HANDS
from tests.rigs.positions import play


def takers(hand, trick):
    """Everyone who can end up with that trick, given the true cards."""
    if len(hand.tricks) > trick:
        return {hand.tricks[trick].winner}
    actions = [action for action in legal_actions(hand) if isinstance(action, Card) or action is Call.SWAP]
    return set().union(*(takers(apply(hand, action), trick) for action in actions))


def is_true(reason, hand, action):
    """Written from the hand itself, with none of the code that gives the reasons."""
    seat, rules, legal, after = hand.turn, hand.rules, legal_actions(hand), apply(hand, action)
    held, side, allies = hand.held[seat], rules.side(seat), set(view_of(hand).allies(seat))
    partners, opponents = allies - {seat}, set(range(hand.players)) - allies
    behind = {(seat + step) % hand.players for step in range(1, hand.players - len(hand.trick))}
    cards = [other for other in legal if isinstance(other, Card)]
    kept = set(held) - {action}
    out = set(sum(hand.held, hand.stock)) - set(held)
    unsung = set(Suit) - {sung.song.suit for sung in hand.songs}
    sings = rules.has_songs and seat not in after.songs_lost and hand.soloist in (None, seat)
    songs = [song for song in map(set, map(rules.song_cards, unsung)) if sings and song <= kept]
    bids = [other.points for other in legal if isinstance(other, Bid)]
    points, strength, leads = rules.points, rules.strength, not hand.trick
    duties = rules.duties and not hand.stock

    def ends_with(card=action):
        return takers(apply(hand, card), len(hand.tricks))

    def ahead(*more):
        trick = (*hand.trick, *more)
        return (hand.leader + trick.index(rules.winning_card(trick, hand.trumps))) % hand.players

    def beats(card=action):
        return not leads and ahead(card) == seat

    def length(suit, seat=seat):
        return sum(card.suit is suit for card in hand.held[seat])

    def trump(card=action):
        return card.suit is hand.trumps

    def above(card=action, among=out):
        return [other for other in among if other.suit is card.suit and strength(other) > strength(card)]

    def below(card=action, among=cards):
        return [other for other in among if other.suit is card.suit and strength(other) < strength(card)]

    def fewest():
        return points(action) == min(map(points, cards))

    def loads():
        return not leads and not beats() and not fewest()

    def drags():
        return leads and duties and trump() and any(map(trump, out))

    def void(seats):
        return leads and duties and not trump() and any(not length(action.suit, other) for other in seats)

    def bare_threes():
        return [card for card in kept if card.rank == 3 and above(card)]

    return {
        Why.ONLY_CARD: lambda: legal == (action,) == tuple(cards),
        Why.ONLY_PASS: lambda: legal == (action,) == (Call.PASS,),
        Why.EQUAL_CARDS: lambda: (
            len({(card.suit, len(above(card, (*out, *hand.trick)))) for card in cards}) == 1
            and not any(map(points, cards))
        ),
        Why.TUTE_WINS: lambda: seat in result(after).winners,
        Why.SONG_SCORES: lambda: after.points[side] >= hand.points[side] + 20,
        Why.EXCHANGE_GAINS: lambda: strength(after.moves[-1].shown[1]) < strength(hand.stock[-1]),
        Why.WORTH_THE_BID: lambda: worth(mask(held)) >= action.points,
        Why.WORTH_A_RISK: lambda: (
            hand.auction.highest
            and action.points == min(bids)
            and 0 < action.points - worth(mask(held)) <= 15
        ),
        Why.NOT_WORTH_A_BID: lambda: action is Call.PASS and worth(mask(held)) < min(bids) + 5,
        Why.TRUMPS_FOR_FORTY: lambda: set(rules.song_cards(action.suit)) <= set(held),
        Why.LONGEST_SUIT: lambda: length(action.suit) == max(map(length, Suit)),
        Why.FORCED_WIN: lambda: not hand.stock and (len(held) > 4 or wins_by_force(after, seat)),
        Why.WINS_TO_SING: lambda: songs and ends_with() == {seat},
        Why.KEEPS_SONG: lambda: any(song & set(cards) for song in songs) and (hand.stock or len(held) > 3),
        Why.KEEPS_LAST_TRICK: lambda: (
            rules.last_trick_points and not hand.stock and any(trump(c) and not above(c) for c in kept)
        ),
        Why.MAKES_VOID: lambda: (
            rules.duties and not trump() and length(action.suit) == 1 and any(map(trump, kept))
        ),
        Why.GUARDS_THREE: lambda: any(len(below(three, kept)) == 1 for three in bare_threes()),
        Why.SAVES_THREE: lambda: set(bare_threes()) & set(cards) and behind & opponents,
        Why.SAVES_TRUMPS: lambda: not trump() and points(action) < 10 and any(map(trump, cards)),
        Why.SAVES_POINTS: fewest,
        Why.KEEPS_MASTER: lambda: above() and any(not above(card) for card in kept),
        Why.KEEPS_SONG_HOPE: lambda: (
            hand.stock and any(song & kept and song & out for song in map(set, map(rules.song_cards, unsung)))
        ),
        Why.KEEPS_HIGHER: lambda: above(among=cards) and not below(),
        Why.DRAWS_TRUMPS: lambda: drags() and ends_with() == {seat},
        Why.CLEARS_TRUMPS: lambda: drags() and any(points(c) and not trump(c) and not above(c) for c in kept),
        Why.LONG_TRUMPS: lambda: drags() and length(hand.trumps) * (hand.players - 1) > sum(map(trump, out)),
        Why.FORCES_HIGH_TRUMP: lambda: drags() and above() and points(action) < 10,
        Why.PARTNER_TRUMPS: lambda: void(partners) and any(map(trump, out)),
        Why.FORCES_TRUMP: lambda: void(opponents) and any(map(trump, out)) and points(action) < 10,
        Why.CASHES_MASTER: lambda: leads and not trump() and not above(),
        Why.DRIVES_OUT_AS: lambda: leads and duties and Card(3, action.suit) in bare_threes(),
        Why.SAFE_SUIT: lambda: (
            leads and not trump() and not any(c.suit is action.suit and points(c) >= 10 for c in out)
        ),
        Why.FORCES_BIG_CARD: lambda: leads and duties and above() and min(map(points, above())) >= 10,
        Why.LONG_SUIT: lambda: (
            leads and length(action.suit) == max(map(length, set(Suit) - {hand.trumps})) >= 3
        ),
        Why.CHEAP_LEAD: lambda: leads and not points(action) and not trump(),
        Why.LOADS_PARTNER: lambda: loads() and ends_with() <= partners,
        Why.TRUSTS_PARTNER: lambda: loads() and ahead(action) in partners,
        Why.COUNTS_ON_PARTNER: lambda: loads() and (hand.leader - 1) % hand.players in partners & behind,
        Why.PARTNER_AHEAD: lambda: ahead(action) in partners and not points(action) and not trump(),
        Why.BANKS_POINTS: lambda: not trump() and not fewest() and ends_with() == {seat},
        Why.BANKS_TRUMP: lambda: trump() and not fewest() and ends_with() == {seat},
        Why.TRUMPS_POINTS: lambda: (
            ahead() in opponents and trump() and beats() and rules.points_in(hand.trick)
        ),
        Why.WINS_CHEAPLY: lambda: ends_with() == {seat},
        Why.GOES_HIGH: lambda: behind & opponents and beats() and any(map(beats, below())),
        Why.BEATS_CHEAPLY: lambda: (
            beats()
            and not any(map(beats, below()))
            and not any(beats(c) and trump(c) < trump() for c in cards)
        ),
        Why.TAKES_LEAD: lambda: ahead() in opponents and beats(),
        Why.DRAWS_FACE_UP: lambda: hand.stock[-1] in after.held[seat] and ends_with() != {seat},
        Why.LETS_TRICK_GO: lambda: (
            ahead(action) in opponents and any(map(beats, cards)) and max(map(points, hand.trick)) < 10
        ),
        Why.CHEAPEST_LOSS: lambda: set(map(ahead, cards)) <= opponents and fewest(),
        Why.SURE_WINNER: lambda: ends_with() == {seat},
        Why.KEEPS_QUIET: lambda: any(isinstance(other, Song) for other in legal) and seat in after.songs_lost,
        Why.STAYS_LOW: lambda: fewest() and hand.points[seat] == min(hand.points),
        Why.STAYS_HIGH: lambda: ends_with() == {seat} and hand.points[seat] == max(hand.points),
        Why.FEEDS_LOWEST: lambda: loads() and hand.points[ahead(action)] == min(hand.points),
        Why.SHEDS_HIGH: lambda: not leads and not beats() and all(map(beats, above(among=cards))),
        Why.LEADS_LOW: lambda: leads and not points(action) and above(),
        Why.LEADS_POINTS: lambda: leads and points(action) and above(),
        Why.TAKES_LITTLE: lambda: beats() and points(action) == min(map(points, filter(beats, cards))),
        Why.TAKES_MUCH: lambda: beats() and points(action) == max(map(points, filter(beats, cards))),
    }[reason]()


def test_every_reason_is_true_of_the_real_cards():
    given = set()
    outbid = [play(dealt(Mode.SUBASTADO, 3, WEAK, STRONG), f"bid{bid}") for bid in (130, 140, 150)]
    for hands in (outbid, *(turns(mode, players, 8) for mode, players in TABLES)):
        for number, hand in enumerate(hands):
            view = view_of(hand, hand.turn)
            if number % 5 and isinstance(view.legal[0], Card):
                continue
            for action in view.legal[:2] + view.legal[2:][-2:]:
                for reason in {why(view, action), why(view, action, view.legal[len(view.legal) // 2])} - {
                    None
                }:
                    given.add(reason)
                    assert is_true(reason, hand, action), (reason, action, view)
    assert given == set(Why)


def policys_choices(mode, players, seed):
    rng = Random(seed)
    hand = Hand.start(shuffle_and_deal(mode, players, 0, rng))
    while hand.turn is not None:
        view = view_of(hand, hand.turn)
        action = choose(view, Level.STRONG, rng)
        if len(view.legal) > 1:
            yield hand, action, why(view, action)
        hand = apply(hand, action)


@pytest.mark.slow
def test_nine_choices_in_ten_get_a_true_reason_and_nine_leads_in_ten():
    choices = [choice for table in TABLES for seed in range(2) for choice in policys_choices(*table, seed)]
    assert all(is_true(reason, hand, action) for hand, action, reason in choices if reason)
    for leading in (True, False):
        reasons = [reason for hand, _, reason in choices if leading != bool(hand.trick)]
        assert reasons.count(None) < len(reasons) / 10


@pytest.mark.parametrize(
    ("actions", "card", "instead_of", "reason"),
    [
        ("1o 2o 5o", "10o", "12o", Why.KEEPS_SONG),
        ("", "1o", "2c", Why.CASHES_MASTER),
        ("", "1o", "1o", None),
    ],
)
def test_a_reason_tells_one_card_from_the_other(actions, card, instead_of, reason):
    hand = staged(Mode.CLASSIC, HANDS, "12b", actions)
    assert why(view_of(hand, hand.turn), parse_card(card), parse_card(instead_of)) is reason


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
