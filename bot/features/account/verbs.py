"""The verbs of this feature's own buttons."""

from bot.ui.buttons import ButtonVerb, Needs


class AccountVerb(ButtonVerb):
    SETTINGS = "set", Needs.MODERATOR
    FORGET = "forget"
