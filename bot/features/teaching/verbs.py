"""The verbs of this feature's own buttons."""

from bot.ui.buttons import ButtonVerb, Needs


class TeachingVerb(ButtonVerb):
    RULES = "rules"
    REVIEW_STEP = "step", Needs.TABLE
