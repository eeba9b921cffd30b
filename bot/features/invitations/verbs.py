"""The verbs of this feature's own buttons."""

from bot.ui.buttons import ButtonVerb, Needs


class InvitationVerb(ButtonVerb):
    GUEST = "guest", Needs.TABLE
