"""The search's fast state is held equal to the engine."""

from engine.actions import Call, Song
from engine.hand import legal_actions
from engine.players.bits import mask
from engine.result import result
from tests.engine.family import every_game
from tests.engine.players.games import cards_in, position_of, random_hand


def legal_in(position, trumps):
    return {
        *([Call.PASS] if position.asked else cards_in(position, position.cards())),
        *(Song.of(card.suit, trumps) for card in cards_in(position, position.songs())),
        *[Call.TUTE] * position.has_tute(),
        *[Call.SWAP] * position.may_exchange(),
    }


@every_game
def test_a_position_follows_the_engine_from_any_point_to_the_end(mode, players):
    kinds = set()
    for seed in range(24):
        hands = [hand for hand in random_hand(mode, players, seed, varied=seed < 14) if hand.trumps]
        for start in (0, seed * 7 % (len(hands) - 1)) if hands else ():
            position = position_of(hands[start])
            for before, after in zip(hands[start:], hands[start + 1 :], strict=False):
                assert position.turn == before.turn
                assert legal_in(position, before.trumps) == set(legal_actions(before))
                position = position.copy()
                position.take(action := after.moves[-1].action)
                kinds.add(type(action))
                assert position.hands == [mask(held, position.bit) for held in after.held]
                solo = None if after.soloist is None else after.points[after.soloist]
                pooled = after.points if solo is None else (solo, sum(after.points) - solo)
                assert tuple(position.points) == pooled
                assert (not position.live) == after.over
            assert tuple(seat for seat in range(players) if position.won(seat)) == result(hands[-1]).winners
    assert (Song in kinds, Call in kinds) == (mode.rules().has_songs, not mode.rules().auction)
