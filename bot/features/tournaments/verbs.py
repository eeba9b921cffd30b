"""The verbs of this feature's own buttons."""

from bot.ui.buttons import Answer, ButtonVerb, Needs


class TournamentVerb(ButtonVerb):
    TOURNAMENT = "tour", Needs.MODERATOR
    TOURNAMENT_HAND = "tourh", Answer.HAND
    TOURNAMENT_APART = "toura", Answer.APART, Needs.MODERATOR
