"""The ladder for one: its rungs are the rooms."""

from bot.model.progress import Ending
from bot.model.rooms import Room

RUNGS = tuple(Room)
STAKES_WON_A_DAY = 3
# Alone against the bank, these lose the stake. Endings that are not the player's doing return it.
WALKED_AWAY = (Ending.CONCEDED, Ending.DESERTED, Ending.AGREED)


def rung_of(room: Room) -> int:
    return RUNGS.index(room) + 1


def expert_share(room: Room) -> float:
    """Of the computers' moves there. `normal` makes the others."""
    return RUNGS.index(room) / (len(RUNGS) - 1)


def left_to_win(stake: int, winnings: int) -> int:
    """At this stake, after today's winnings on the whole ladder."""
    return max(0, STAKES_WON_A_DAY * stake - winnings)
