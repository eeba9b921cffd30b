"""The table's own rules in the games that have bids, a last chance or other songs."""

from dataclasses import replace
from random import Random

import pytest

from bot.model.options import Options
from bot.model.people import Choices, PersonId, Place
from bot.model.progress import Wait
from bot.model.table import Seat, Table
from bot.tables import lobby, play
from bot.tables.outcome import places, winners
from bot.tables.viewing import table_view
from bot.tables.waiting import wait_of
from engine.actions import Call, Song
from engine.cards import Card, parse_card
from engine.hand import legal_actions
from engine.match import Match
from engine.modes import Mode
from engine.state import Awaited
from tests.rigs.positions import position

HERE = Place("bare", "1", "10")


def table_of(mode, players, seed=0):
    eager = Choices(plays_forced=True)
    seats = tuple(Seat(PersonId("bare", str(n)), f"P{n}", HERE, choices=eager) for n in range(players))
    return lobby.start(Table(1, 1, Options(mode, players, tute=False), seats), Random(seed))


def at(drawing):
    hand = position(drawing)
    return replace(table_of(hand.mode, hand.players), match=Match(1, (hand,)))


@pytest.mark.parametrize(("mode", "players"), [(mode, n) for mode in Mode for n in mode.player_counts])
def test_every_turn_has_its_own_number_and_only_cards_play_themselves(mode, players):
    for seed in range(2):
        table, rng = table_of(mode, players, seed), Random(seed)
        while not table.ending:
            hand = table.match.hand
            if hand.over:
                after = play.deal_next(table, rng)
            else:
                legal = legal_actions(hand)
                last_trick = len(hand.tricks) == len(hand.rules.pack) // players - 1
                assert (wait_of(table) is Wait.LAST_TRICK) == last_trick
                forced = hand.awaited is Awaited.CARD and len(legal) == 1
                assert table.automatic_card == (legal[0] if forced else None)
                action = rng.choice(legal[:2])
                after = play.act(table, action)
                if after.turn_number == table.turn_number:
                    assert action is Call.SWAP or isinstance(action, Song)
                    assert after.turn in (table.turn, None)
            assert after.turn_number >= table.turn_number + hand.over
            table = after
        assert winners(table) == table.match.winners
        ranked = [
            table.match.standing[seat] for seat in sorted(range(players), key=places(table).__getitem__)
        ]
        assert ranked == sorted(ranked, reverse=True)


def test_a_stand_in_speaks_once_in_an_auction():
    table = table_of(Mode.SUBASTADO, 3)
    after = play.time_out(table, Random(0))
    assert [seat for seat, _ in after.match.hand.auction.spoken] == [table.turn]
    assert after.stood_in == (table.step,)


def test_a_redeal_is_a_new_deal_under_the_same_number():
    table, numbers = table_of(Mode.SUBASTADO, 3), []
    for _ in range(4):
        for _ in range(3):
            table = play.act(table, Call.PASS)
        view = table_view(table, HERE)
        numbers.append((view.hand_number, view.counted_hand))
        table = play.deal_next(table, Random(0))
    assert numbers == [(1, 1), (2, 1), (3, 1), (4, 2)]


SONG = """
    mode     guinote
    taken    0: 1c 3c
    seat 0   12e 10e 11e
    seat 1   1b 5b 6b
    stock    2c 4c 5c 1o
"""


def test_the_song_that_would_be_lost_is_the_games_own():
    lost = [play.would_lose_song(at(SONG), parse_card(card)) for card in ("12e", "10e", "11e")]
    assert lost == [True, True, False]


def test_a_card_chosen_ahead_is_never_played_at_the_cost_of_a_song():
    table = at(SONG)
    for card in filter(lambda action: isinstance(action, Card), legal_actions(table.match.hand)):
        assert play.choose_ahead(table, 0, card).automatic_card is None
