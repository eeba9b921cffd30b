"""The ladder's terms. Its rungs are the rooms, which a player climbs alone against the bank."""

from bot.model.progress import Ending
from bot.model.rooms import Room
from engine.rules import Rules

RUNGS = tuple(Room)
STAKES_WON_A_DAY = 3
# Against the bank, these endings lose the stake. Those that are not the player's doing return it.
WALKED_AWAY = (Ending.CONCEDED, Ending.DESERTED, Ending.AGREED)


def rung_of(room: Room) -> int:
    return RUNGS.index(room) + 1


def room_below(room: Room) -> Room:
    return RUNGS[RUNGS.index(room) - 1]


def left_to_win(stake: int, winnings: int) -> int:
    """How many more chips can be won at this stake, after today's winnings on the whole ladder."""
    return max(0, STAKES_WON_A_DAY * stake - winnings)


def win_pays(rules: Rules, stake: int, winnings: int, winners: int | None = None) -> int:
    """What a win adds to a player's chips. Sharing it with more `winners` than usual costs them nothing."""
    usual = 2 if rules.in_pairs or rules.middle_loses else 1
    share = stake * rules.players // min(usual, winners or usual)
    return min(share - stake, left_to_win(stake, winnings))
