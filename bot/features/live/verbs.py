"""The verbs of the buttons in the page's menu."""

from bot.ui.buttons import Answer, ButtonVerb, Needs


class LiveVerb(ButtonVerb):
    GIVE_UP = "liveq", Needs.TABLE, Answer.APART
    PROFILE = "livep", Answer.APART
