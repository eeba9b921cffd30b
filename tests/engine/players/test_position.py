"""The search's fast state is held equal to the engine."""

from engine.actions import Call, Song
from engine.hand import legal_actions
from engine.players.bits import CARD, each, mask
from engine.result import result
from tests.engine.players.games import every_table, position_of, random_hand


def legal_in(position, trumps):
    return {
        *(CARD[card] for card in each(position.cards())),
        *(Song.of(CARD[song].suit, trumps) for song in each(position.songs())),
        *[Call.TUTE] * position.has_tute(),
        *[Call.SWAP] * position.may_exchange(),
    }


@every_table
def test_a_position_follows_the_engine_from_any_point_to_the_end(mode, players):
    kinds = set()
    for seed in range(24):
        hands = random_hand(mode, players, seed)
        for start in (0, seed * 7 % (len(hands) - 1)):
            position = position_of(hands[start])
            for before, after in zip(hands[start:], hands[start + 1 :], strict=False):
                assert position.turn == before.turn
                assert legal_in(position, before.trumps) == set(legal_actions(before))
                position = position.copy()
                position.take(action := after.moves[-1].action)
                kinds.add(type(action))
                assert position.hands == [mask(held) for held in after.held]
                assert tuple(position.points) == after.points
                assert (not position.live) == after.over
            assert tuple(seat for seat in range(players) if position.won(seat)) == result(hands[-1]).winners
    assert {Song, Call} <= kinds
