"""What the worked hands don't show: refusals, views and bad records. Oros are trumps."""

from dataclasses import replace
from random import Random

import pytest

from engine.cards import Suit
from engine.modes import Mode
from engine.record import RecordError, replay, to_record
from engine.refusals import Reason, Refusal
from engine.state import Awaited, Hand, shuffle_and_deal
from engine.view import view_of
from tests.rigs.positions import cards, legal, play, position, refusal


def dealt(mode, **options):
    return Hand.start(shuffle_and_deal(mode, mode.player_counts[0], 0, Random(1), **options))


def with_house(hand, rule):
    return replace(hand, deal=replace(hand.deal, house=frozenset({rule})))


GUINOTE = position("""
    mode    guinote
    taken   0:
    seat 0  12c 11c 1e
    seat 1  4c 5c 4e
    seat 2  7o 6c 5e
    seat 3  2c 7c 6e
    stock   2b 4b 5b 10o
""")
BRISCA = position("""
    mode    brisca
    taken   0:
    seat 0  12c 11c 7o
    seat 1  4c 5c 4e
    stock   2b 1o
""")
HABANERO = position("""
    mode    habanero
    seat 0  4o 5c
    seat 1  2o 4c
    stock   2b 1o
""")
AUCTION = dealt(Mode.SUBASTADO)


@pytest.mark.parametrize(
    ("hand", "actions", "refused", "reason"),
    [
        (GUINOTE, "", "20c", Reason.NO_SUCH_SONG_WITH_SOTA),
        (GUINOTE, "", "tute", Reason.NO_TUTE_WITH_SOTAS),
        (GUINOTE, "", "pass", Reason.NO_PASSING),
        (replace(GUINOTE, stock=cards("2b 4b 5b 4o")), "", "swap", Reason.FACE_UP_TOO_LOW),
        (GUINOTE, "1e 4e 5e 6e", "12c", Reason.SWAP_OR_PASS),
        (GUINOTE, "1e 4e 5e 6e", "swap", Reason.NO_EXCHANGE),
        (BRISCA, "", "20c", Reason.NO_SONGS),
        (BRISCA, "", "tute", Reason.TUTE_OFF),
        (BRISCA, "", "bid60", Reason.NO_BIDDING),
        (with_house(BRISCA, "no_exchange"), "", "swap", Reason.EXCHANGE_OFF),
        (with_house(HABANERO, "follow_trumps"), "4o", "4c", Reason.MUST_FOLLOW_TRUMPS),
        (AUCTION, "", "trumps-o", Reason.BID_OR_PASS),
        (AUCTION, "", "bid62", Reason.NO_SUCH_BID),
        (AUCTION, "bid60 pass pass", "pass", Reason.NAME_TRUMPS),
        (AUCTION, "bid60 pass pass trumps-o", "trumps-c", Reason.TRUMPS_SET),
        (AUCTION, f"bid60 pass pass trumps-o {AUCTION.held[0][0]}", "40", Reason.ONLY_SOLOIST_SINGS),
    ],
    ids=lambda value: value.name if isinstance(value, Reason) else "",
)
def test_a_refusal_names_the_rule(hand, actions, refused, reason):
    assert refusal(play(hand, actions), refused).reason is reason


def test_a_low_bid_is_told_what_to_beat():
    assert refusal(play(AUCTION, "bid85"), "bid85") == Refusal(Reason.BID_TOO_LOW, bid=85)


def test_the_last_chance_asks_both_partners_whoever_holds_the_seven():
    asked = play(GUINOTE, "1e 4e 5e 6e")
    assert (view_of(asked).awaited, asked.turn, legal(asked)) == (Awaited.LAST_CHANCE, 0, "pass")
    assert (play(asked, "pass").turn, legal(play(asked, "pass"))) == (2, "swap pass")
    drawn = play(asked, "pass swap")
    assert (drawn.turn, drawn.held[2], drawn.held[3][-1:]) == (0, cards("10o 6c 5b"), cards("7o"))


def test_a_guinote_hand_is_laid_out_with_the_sota_above_the_caballo():
    hand = replace(GUINOTE, held=(cards("11c 10c 12c"), *GUINOTE.held[1:]))
    assert view_of(hand, 0).cards == view_of(hand, 0).legal[1:] == cards("12c 10c 11c")


def test_the_view_follows_the_auction():
    bidding, closed = view_of(play(AUCTION, "bid60 bid85")), view_of(play(AUCTION, "bid60 bid85 pass"))
    assert (bidding.trumps, bidding.soloist, bidding.auction.spoken) == (None, None, ((0, 60), (1, 85)))
    assert (closed.awaited, closed.turn, closed.allies(1), closed.allies(0)) == (
        Awaited.TRUMPS,
        1,
        (1,),
        (0, 2),
    )
    assert view_of(play(AUCTION, "bid60 bid85 pass trumps-e")).trumps is Suit.ESPADAS


def test_the_view_tells_the_seat_in_turn_its_duty():
    hand = play(with_house(HABANERO, "follow_trumps"), "4o")
    assert [view_of(hand, seat).duty for seat in (0, 1)] == [None, refusal(hand, "4c")]


def test_a_game_without_tute_keeps_it_off_and_refuses_the_house_rules_of_others():
    assert not dealt(Mode.BRISCA, tute=True).deal.tute
    with pytest.raises(ValueError, match="to_101 is not a house rule of brisca"):
        Mode.BRISCA.rules(house={"to_101"})


@pytest.mark.parametrize(
    ("mode", "change", "error"),
    [
        (Mode.CLASSIC, {"rules": {"capote": False}}, "rules: 'capote' is not a house rule"),
        (Mode.CLASSIC, {"rules": {"to_101": 1}}, "rules: to_101 must be true or false"),
        (Mode.CLASSIC, {"rules": ["to_101"]}, "rules: must be an object"),
        (Mode.GUINOTE, {"rules": {"to_101": True}}, "rules: to_101 is not for guinote"),
        (Mode.CLASSIC, {"carried": [65, 65]}, "carried: only a game that goes to 101"),
        (Mode.GUINOTE, {"carried": [101, 29]}, "carried: each must be at most 100"),
        (Mode.GUINOTE, {"carried": [64, 65]}, "carried: must add up to at least 130"),
        (Mode.GUINOTE, {"carried": [65, 65.0]}, "carried: must be two whole numbers"),
        (Mode.GUINOTE, {"carried": []}, "carried: must be two whole numbers"),
        (Mode.GUINOTE, {"turned": None}, "turned: must be text"),
        (Mode.BRISCA, {"tute": True}, "tute: must be false in brisca"),
        (Mode.SUBASTADO, {"tute": True}, "tute: must be false in subastado"),
        (Mode.SUBASTADO, {"turned": "1o"}, "turned: must be null"),
        (Mode.SUBASTADO, {"actions": ["40"]}, "action 1: '40' can't be sung before trumps"),
        (Mode.SUBASTADO, {"actions": ["bid60", "bid60"]}, r"action 2 \(bid60\) is not legal: .* above"),
        (Mode.SUBASTADO, {"actions": ["trumps-x"]}, "action 1: 'trumps-x' is not a card"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_names_the_key_or_the_action_at_fault(mode, change, error):
    with pytest.raises(RecordError, match=error):
        replay(to_record(dealt(mode)) | change)
