"""The verbs of this feature's own buttons."""

from bot.ui.buttons import Answer, ButtonVerb


class LadderVerb(ButtonVerb):
    LADDER_HAND = "ladder", Answer.HAND
