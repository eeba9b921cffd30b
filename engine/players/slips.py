"""Sorts a player's slips into the kinds that a teacher would name."""

from enum import StrEnum, auto

from engine.actions import Action
from engine.cards import Card
from engine.players.memory import recall
from engine.players.situation import Situation
from engine.view import View


class SlipKind(StrEnum):
    """The bot stores these values."""

    BID = auto()  # a bid, a pass or the suit named
    MIDDLE = auto()  # any card or song in Cabrero
    SONG = auto()  # a call passed over, or a song broken up
    THREE = auto()  # a 3 risked under its as
    DRAWING_TRUMPS = auto()  # trumps not led when they should be, or led when they should not
    LEAD = auto()  # any other lead
    LOADING = auto()  # points kept from a partner
    MISSED_TRICK = auto()  # a trick let go
    TOO_SOON = auto()  # a trick better left, or taken with too good a card
    TOO_LOW = auto()  # a trick taken with too poor a card
    POINTS = auto()  # points thrown to a trick that the seat does not take
    DISCARD = auto()  # any other card that does not take the trick


def kind_of(view: View, played: Action, better: Action) -> SlipKind:
    if not view.trumps:
        return SlipKind.BID
    if view.rules.middle_loses:
        return SlipKind.MIDDLE
    if not isinstance(played, Card) or not isinstance(better, Card):
        return SlipKind.SONG
    s = Situation(view, recall(view))
    if s.breaks_song(played) and not s.breaks_song(better):
        return SlipKind.SONG
    if s.risks_three(played) and not s.risks_three(better):
        return SlipKind.THREE
    if s.leading:
        about_trumps = s.duties and s.is_trump(played) != s.is_trump(better)
        return SlipKind.DRAWING_TRUMPS if about_trumps else SlipKind.LEAD
    return _following(s, played, better)


def _following(s: Situation, played: Card, better: Card) -> SlipKind:
    if s.beats(played):
        higher = (s.is_trump(better), s.strength(better)) > (s.is_trump(played), s.strength(played))
        return SlipKind.TOO_LOW if s.beats(better) and higher else SlipKind.TOO_SOON
    if s.beats(better):
        return SlipKind.MISSED_TRICK
    if s.points(better) > s.points(played) and s.takers(better) & s.partners:
        return SlipKind.LOADING
    return SlipKind.POINTS if s.points(played) > s.points(better) else SlipKind.DISCARD
