"""The verbs of this feature's own buttons."""

from bot.ui.buttons import Answer, ButtonVerb, Needs


class DailyVerb(ButtonVerb):
    TODAY = "today", Needs.MODERATOR
    TODAY_HAND = "todayh", Answer.HAND
    TODAY_APART = "todaya", Answer.APART, Needs.MODERATOR
