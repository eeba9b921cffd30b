"""A hand that was played, gone over again from its deal."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from bot.model.table import Table
from engine.actions import Action, Move
from engine.cards import Card
from engine.hand import apply
from engine.state import Hand
from engine.view import View, view_of

Decision = tuple[View, Action]  # what a player could see, and what they did


class Round(NamedTuple):
    """An auction, or a trick with the calls made in it. A Tute, or a song that makes 101, cuts one short."""

    moves: tuple[Move, ...]
    held: tuple[tuple[Card, ...], ...]  # by seat: what each had to choose a card from
    after: Hand
    trick: int | None  # from 0; None for the auction

    @property
    def winner(self) -> int | None:
        tricks = self.after.tricks
        return tricks[self.trick].winner if self.trick is not None and self.trick < len(tricks) else None


def rounds(hand: Hand) -> list[Round]:
    found = []
    for trick, grouped in groupby(_steps(hand), lambda step: len(step[0].tricks) if step[0].trumps else None):
        steps = list(grouped)
        held = list(steps[0][0].held)
        for before, move, _ in steps:
            held[move.seat] = before.held[move.seat]
        moves = tuple(move for _, move, _ in steps)
        found.append(Round(moves, tuple(map(hand.rules.in_order, held)), steps[-1][2], trick))
    return found


def milestones(hand: Hand, seat: int) -> tuple[View, ...]:
    """What a seat could see at the deal, and after each round."""
    return tuple(view_of(at, seat) for at in (Hand.start(hand.deal), *(r.after for r in rounds(hand))))


def decisions(table: Table, number: int, seat: int) -> tuple[Decision, ...]:
    """Each choice that a person made for themselves in a hand."""
    assert table.match is not None
    *earlier, hand = table.match.hands[:number]
    first = sum(len(past.moves) + 1 for past in earlier) + 1
    turns = (
        (view_of(before, seat), move.action)
        for step, (before, move, _) in enumerate(_steps(hand), first)
        if move.seat == seat and step not in table.stood_in
    )
    return tuple((view, action) for view, action in turns if len(view.legal) > 1)


def before_move(hand: Hand, move: int) -> Hand:
    """The hand as it stood after so many moves."""
    return next(islice(_steps(hand), move, None))[0]


def _steps(hand: Hand) -> Iterator[tuple[Hand, Move, Hand]]:
    before = Hand.start(hand.deal)
    for move in hand.moves:
        after = apply(before, move.action)
        assert isinstance(after, Hand)
        yield before, move, after
        before = after
