"""The verbs of this feature's own buttons."""

from enum import StrEnum

from bot.ui.buttons import Answer, ButtonVerb, button_id
from bot.ui.screen import Button, Tone


class DuelVerb(ButtonVerb):
    DUEL = "duel"
    DUEL_APART = "duela", Answer.APART
    DUEL_HAND = "duelh", Answer.HAND

    def button(self, label: str, step: "DuelStep", *arguments: object, tone: Tone = Tone.PLAIN) -> Button:
        return Button(label, button_id(self, step, *arguments), tone)


class DuelStep(StrEnum):
    """The first argument of a button."""

    # These go on with a duel's id.
    SHOW = "show"
    PLAY = "play"  # the next deal, which accepts a challenge
    COMPARE = "compare"  # then a deal from 1, and a page
    DECLINE = "no"
    AVOID = "avoid"  # the challenger, after declining
    WITHDRAW = "withdraw"
    NAME = "name"  # then yes or no

    LIST = "list"  # a page
    RIVALS = "rivals"  # a game
    NEW = "new"  # a game, or "" to ask which; then a `Source` and its two numbers


class Source(StrEnum):
    """How a button names a rival without their id."""

    PROFILE = "p"  # a player of this community
    TABLE = "t"  # a table, and a seat
    DUEL = "d"  # an earlier duel
