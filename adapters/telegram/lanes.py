"""Telegram's flood limits. Edits and ephemeral messages are taken to count like any other message."""

from bot.delivery.surface import Lane, Rate

PLATFORM = "telegram"

OVERALL = (Rate(30, 1, reserve=4),)
# The half minute is not Telegram's: it spreads a busy table's wait over its turns.
_GROUP = (Rate(20, 60, reserve=2), Rate(14, 30, reserve=5), Rate(5, 5, reserve=2))
_PRIVATE = (Rate(3, 3),)
# Not Telegram's: the share of a group's minute that pages and notices may take from its tables.
_ANSWERS = (Rate(10, 60),)

# Their public screens alone fill a group's budget. With six, a turn took minutes to show.
BRISK_TABLES = 3


def lane_of(chat: int) -> Lane:
    return Lane(f"{PLATFORM}:{chat}", _GROUP if chat < 0 else _PRIVATE)


def answers_lane_of(group: int) -> Lane:
    return Lane(f"{PLATFORM}:{group}:answers", _ANSWERS)
