"""A tournament's buttons. The first argument is the tournament, and the second says what to do."""

from enum import StrEnum

from bot.features.tournaments.model import Tournament
from bot.features.tournaments.verbs import TournamentVerb
from bot.ui.buttons import button_id
from bot.ui.screen import Button, Tone


class TournamentAct(StrEnum):
    JOIN = "join"
    CHECK_IN = "here"
    WITHDRAW = "out"
    LEAVING = "ask"  # whether to withdraw
    PARTNERS = "mates"  # a page of them
    PARTNER = "mate"
    NAME = "name"
    MORE = "more"
    PICTURE = "pic"
    WORDS = "words"
    SPREADSHEET = "csv"
    ACCEPT = "yes"  # a partner
    READY = "ready"
    # The organiser's, and moderators'.
    START = "start"
    INVITE = "invite"
    TIME = "time"
    ZONE = "zone"
    WEEKLY = "weekly"
    PLAYERS = "list"  # a page of them, to remove one
    REMOVE = "drop"
    CANCEL = "cancel"


SURE = "sure"


def button(
    label: str, t: Tournament, act: TournamentAct, *arguments: object, tone: Tone = Tone.PLAIN
) -> Button:
    return Button(label, button_id(TournamentVerb.TOURNAMENT, t.id, act, *arguments), tone)


def apart(label: str, t: Tournament, act: TournamentAct, *arguments: object) -> Button:
    """A button that opens a private page. It must change nothing, since a link may stand for it."""
    return Button(label, button_id(TournamentVerb.TOURNAMENT_APART, t.id, act, *arguments))


def chat_opener(t: Tournament) -> str:
    """The button that the link into a private chat stands for."""
    return button_id(TournamentVerb.TOURNAMENT_APART, t.id)
