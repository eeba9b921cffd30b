"""How urgent a message is, and what follows from that when a rate limit or the processor is short."""

from enum import IntEnum
from typing import Self


class Priority(IntEnum):
    """Lower values are sent first.

    `spacing`: on a paced rate, a call must leave enough for one more in every so many even intervals.
    `gives_way`: seconds for which it lets later turns go first, when a whole platform's budget is short.
    `draw_order`: its line in the `DrawQueue`. With None it does not queue, since play waits for it.
    """

    spacing: float
    gives_way: int
    draw_order: int | None

    ASKED = 0, 0, -60, None  # someone has just asked for it; only this may use a rate's reserve
    TURN = 1, 1.6, 0, None  # the screen of the player in turn, or news that the whole table waits for
    NUDGE = 2, 1.6, 0, None
    OVERDUE = 3, 1.6, 90, 1  # a screen that is about to miss a whole trick
    NEWS = 4, 1.35, 90, None  # a bulletin, or a screen that has missed a deal or an ending
    MOVER = 5, 1.35, 90, 0  # the screen of the player who has just played
    TABLE = 6, 1.1, 120, 2  # the public table during a hand
    REST = 7, 1.1, 120, 3

    def __new__(cls, order: int, spacing: float, gives_way: int, draw_order: int | None) -> Self:
        member = int.__new__(cls, order)
        member._value_ = order
        member.spacing, member.gives_way, member.draw_order = spacing, gives_way, draw_order
        return member

    @property
    def holds_up_play(self) -> bool:
        return self <= Priority.OVERDUE

    @property
    def can_wait(self) -> bool:
        """Whether it is sent only with budget that play won't miss."""
        return self >= Priority.TABLE
