"""Telegram's flood limits. Edits count like sends; `allowance.py` finds out whether ephemerals do."""

from bot.delivery.surface import Lane, Rate

PLATFORM = "telegram"

OVERALL = (Rate(30, 1, reserve=4),)
# A group's limits. A card needs two calls at once: for the next player, and for the one who played it.
MINUTE, BURST = Rate(20, 60, reserve=1, paced=True), Rate(5, 5, reserve=1, for_play=2)
_PRIVATE = (Rate(3, 3),)
# The limits below are our own. The share of a group's minute that pages and notices may take:
_ANSWERS = (Rate(10, 60),)
# Ephemeral edits beyond the group's budget, while it is not known that they are free of it, and once it is:
_ON_TRIAL, _EPHEMERAL = (Rate(4, 60),), (Rate(50, 60, reserve=2, paced=True),)

# The public screens of this many tables above the slow pace fill a group's budget.
FAST_TABLES = 3


def lane_of(chat: int) -> Lane:
    return Lane(f"{PLATFORM}:{chat}", (MINUTE, BURST) if chat < 0 else _PRIVATE)


def ephemeral_lane_of(group: int) -> Lane:
    return Lane(lane_of(group).key, _EPHEMERAL, share="ephemeral")


def trial_lane_of(group: int) -> Lane:
    return Lane(lane_of(group).key, _ON_TRIAL, share="ephemeral")


def answers_lane_of(group: int) -> Lane:
    return Lane(f"{PLATFORM}:{group}:answers", _ANSWERS)
