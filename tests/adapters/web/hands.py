"""Real hands, played up to the moment that a test is about. The player has seat 0, and is in turn."""

from functools import cache
from random import Random

from engine.actions import Song
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.players import Level, choose
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of


def _played_until(mode, wanted):
    for seed in range(500):
        rng = Random(seed)
        hand = Hand.start(shuffle_and_deal(mode, mode.player_counts[0], 0, rng, tute=False))
        while hand.turn is not None:
            if hand.turn == 0 and wanted(hand):
                return hand
            hand = apply(hand, choose(view_of(hand, hand.turn), Level.EASY, rng))
    raise AssertionError("no such hand")


def _songs(hand):
    return [action for action in legal_actions(hand) if isinstance(action, Song)]


@cache
def can_sing(mode=Mode.HABANERO):
    return _played_until(mode, lambda hand: len(_songs(hand)) == 1)


@cache
def must_follow():
    """Only some of their cards may be played, and there is nothing to sing."""
    return _played_until(
        Mode.CLASSIC,
        lambda hand: (
            hand.tricks and not _songs(hand) and 1 < len(legal_actions(hand)) < len(hand.held[0]) - 2
        ),
    )


@cache
def last_to_play():
    """Their first card takes the trick, so they draw another into its place and lead."""

    def takes_it(hand):
        first = hand.rules.in_order(hand.held[0])[0]
        return len(hand.trick) == 1 and len(hand.stock) > 10 and apply(hand, first).turn == 0

    return _played_until(Mode.HABANERO, takes_it)


@cache
def won_but_for_a_card():
    """The card after it plays itself."""
    return _played_until(
        Mode.HABANERO,
        lambda hand: len(hand.held[0]) == 2 and not hand.stock and hand.points[0] > hand.points[1] + 60,
    )
