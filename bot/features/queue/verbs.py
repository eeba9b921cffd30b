"""The verbs of this feature's own buttons."""

from bot.ui.buttons import Answer, ButtonVerb, Needs


class QueueVerb(ButtonVerb):
    FIND = "find"
    FIND_HAND = "findh", Answer.HAND
    FIND_APART = "finda", Answer.APART
    AVOID = "avoid", Needs.TABLE
    AVOIDED = "avoided"
