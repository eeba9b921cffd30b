"""Sets a start time from typed words, and asks what they leave open: the zone, or which time is meant."""

from dataclasses import replace
from functools import partial

from bot.features.tournaments import board, signup, when, wording
from bot.features.tournaments.buttons import TournamentAct, button
from bot.features.tournaments.model import Tournament
from bot.features.tournaments.verbs import TournamentVerb
from bot.language.text import lines
from bot.language.words import Words
from bot.language.zones import UTC, local_time, zone_name
from bot.screens.zones import zone_question
from bot.ui.buttons import button_id
from bot.ui.screen import Screen, in_rows

_MOST_OFFERED = 6


def as_typed(t: Tournament, words: str, now: float) -> Tournament:
    """Set the start that the words mean or, if there is a question, keep them in `asked_time`."""
    said = when.read(words)
    t = replace(t, zone=said.zone or t.zone, asked_time=said.words)
    if t.zone is None and said.needs_zone:
        # Words that can't work even where the day is youngest are refused before anyone is asked.
        when.moments(said, "Etc/GMT+12", now)
        return t
    first, *others = when.moments(said, t.zone or UTC, now)
    certain = not others and when.is_certain(said, first, t.zone or UTC)
    return signup.schedule(t, first, now) if certain else t


def question(w: Words, t: Tournament, now: float) -> Screen:
    if t.zone is None:
        return zones(w, t, now)
    moments = when.moments(when.read(t.asked_time), t.zone, now)[:_MOST_OFFERED]
    labels = [wording.day_and_hour(w, moment, t.zone) for moment in moments]
    if len(set(labels)) < len(labels):  # the clocks go back that night
        labels = [f"{local_time(moment, t.zone):%H:%M (UTC%z)}" for moment in moments]
    choices = [
        button(label, t, TournamentAct.TIME, int(moment))
        for label, moment in zip(labels, moments, strict=True)
    ]
    said = w("When does it start? These times are {zone}'s.", zone=zone_name(w, t.zone))
    return Screen(lines(board.heading(w, t, t.place), said), buttons=in_rows(choices, 2))


def zones(w: Words, t: Tournament, now: float, page: str = "0") -> Screen:
    """Ask for the community's zone or, once there is one, for this tournament's."""
    asking = zone_question(
        w, now, partial(button_id, TournamentVerb.TOURNAMENT, t.id, TournamentAct.ZONE), page
    )
    return replace(asking, text=lines(w("Whose clocks does this tournament go by?"))) if t.zone else asking
