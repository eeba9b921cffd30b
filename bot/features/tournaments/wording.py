"""A tournament in words. `viewer` is the chat that reads them, where outsiders may go by an alias."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from babel.dates import format_datetime

from bot.features.tournaments.model import NOBODY, CalledOff, Decision, Entrant, Format, Pairing, Tournament
from bot.features.tournaments.standings import TeamRecord, standings
from bot.language.text import Span, Text
from bot.language.words import Words, mark
from bot.language.zones import UTC, local_time, zone_name
from bot.model.names import HOUSE_RULE_NAMES, MODE_NAMES, PACE_NAMES, match_length
from bot.model.people import Place, shown_name, told_apart
from engine.rules import HouseRule

FORMAT_NAMES: dict[str, str] = {
    Format.KNOCKOUT: mark("Knock-out"),
    Format.SWISS: mark("Swiss"),
    Format.LEAGUE: mark("League"),
}
CALLED_OFF = {
    CalledOff.BY_HAND: mark("The organiser or a moderator has cancelled it."),
    CalledOff.TOO_FEW: mark("Too few players checked in."),
    CalledOff.NEVER_STARTED: mark("Nobody started it in a week."),
    CalledOff.CHAT_LOST: mark("I could not write in its chat."),
    CalledOff.CLOSED: mark("Play with other chats has been switched off for a day."),
    CalledOff.VOIDED: mark("A moderator has voided a result that decided it."),
}
TIE_BREAKS = {
    Format.SWISS: mark("Ties: opponents' wins, then points difference, then the draw."),
    Format.LEAGUE: mark("Ties: wins against each other, then points difference, then the draw."),
}

_LAST_ROUNDS = (mark("Final"), mark("Semi-finals"), mark("Quarter-finals"))
_RESULTS = {
    Decision.PLAYED: mark("{winner} beat {loser}"),
    Decision.CONCEDED: mark("{winner} beat {loser}, who conceded"),
    Decision.BYE: mark("{winner}: bye"),
    Decision.WALKOVER: mark("{winner} beat {loser} by walkover"),
    Decision.NO_SHOW: mark("{winner} beat {loser}, who did not show"),
    Decision.BOTH_ABSENT: mark("{winner} and {loser} were both absent: the draw favours {winner}"),
    Decision.NO_RESULT: mark("{winner} and {loser} had no result twice: the draw favours {winner}"),
    Decision.VOIDED: mark("{winner} against {loser} was voided, after {winner} had gone on"),
}
_WITHOUT_WINNER = {
    Decision.NOT_MET: mark("{home} and {away} did not meet"),
    Decision.VOIDED: mark("{home} against {away} was voided"),
}


def title(w: Words, t: Tournament, viewer: Place | None) -> str:
    """Its name in its own community, and its number elsewhere: no free text crosses over."""
    return t.name if t.name and viewer and viewer.same_community(t.place) else w("Tournament {n}", n=t.id)


def game(w: Words, t: Tournament) -> str:
    return f"{w(MODE_NAMES[t.options.mode])} · {w(FORMAT_NAMES[t.format])}"


def terms(w: Words, t: Tournament) -> str:
    options = t.options
    pairs = w("Pairs") if t.team_size > 1 and len(options.mode.player_counts) > 1 else ""
    length, pace = match_length(w, options.rules, options.hands), w(PACE_NAMES[options.pace])
    cotos = w(HOUSE_RULE_NAMES[HouseRule.TWO_COTOS]) if options.rules.two_cotos else ""
    return " · ".join(filter(None, (_format(w, t), pairs, cotos or length, pace, pot(w, t))))


def _format(w: Words, t: Tournament) -> str:
    detail = ""
    if t.format is Format.SWISS and t.swiss_rounds:
        detail = w.plural("{n} round", "{n} rounds", t.rounds if t.teams else t.swiss_rounds)
    elif t.has_match_days:
        detail = w.plural("{n} day a round", "{n} days a round", t.match_days)
    return ", ".join(filter(None, (w(FORMAT_NAMES[t.format]), detail)))


def chips(w: Words, n: int) -> str:
    return w.plural("{n} chip", "{n} chips", n)


def pot(w: Words, t: Tournament) -> str:
    return w("Pot: {chips}", chips=chips(w, t.pot)) if t.pot else ""


def round_name(w: Words, t: Tournament, number: int) -> str:
    if t.format is Format.KNOCKOUT and t.rounds - number < len(_LAST_ROUNDS):
        return w(_LAST_ROUNDS[t.rounds - number])
    return w("Round {n} of {rounds}", n=number, rounds=t.rounds)


def table_title(w: Words, t: Tournament, pairing: Pairing) -> str:
    """A thread's title. `forget` can't reach one, so it names nobody."""
    return f"{title(w, t, None)} · {round_name(w, t, pairing.round)} · {pairing.slot + 1}"


def day_and_hour(w: Words, moment: float, zone: str | None) -> str:
    return format_datetime(local_time(moment, zone), "EEE d MMM HH:mm", locale=w.language)


def moment(w: Words, t: Tournament, when: float) -> Text:
    """A time on the tournament's clocks, with a countdown for those who live by others."""
    written = f"{day_and_hour(w, when, t.zone)} {zone_name(w, t.zone or UTC)}"
    return Span(f"{written} ("), Span("⏳", until=int(when)), Span(")")


def names(w: Words, t: Tournament, viewer: Place) -> Mapping[int, str]:
    """Every entrant's name by their id, with namesakes numbered in the order of signing up."""
    known = {}
    for entrant in t.entrants:
        place = entrant.seat.place
        foreign = place is None or not place.same_community(viewer)
        if entrant.seat.person and not (foreign and (entrant.id in t.hidden or viewer in t.closed_chats)):
            known[entrant.id] = entrant.seat.name_in(viewer)
    return dict.fromkeys((e.id for e in t.entrants), w("Someone")) | _told_apart(tuple(known.items()))


@lru_cache(maxsize=16)
def _told_apart(names: tuple[tuple[int, str], ...]) -> dict[int, str]:
    return told_apart(dict(names))


def cut(name: str, longest: int) -> str:
    """Shorten a name, keeping the number that tells it from a namesake."""
    stem = re.sub(r" \(\d+\)$", "", name)
    number = name.removeprefix(stem)
    return shown_name(stem, max(2, longest - len(number))) + number


def name(w: Words, t: Tournament, entrant: Entrant, viewer: Place) -> str:
    return names(w, t, viewer)[entrant.id]


def team_names(w: Words, t: Tournament, viewer: Place) -> Mapping[int, str]:
    shown = names(w, t, viewer)
    return {NOBODY: ""} | {n: " & ".join(shown[e.id] for e in team) for n, team in t.teams.items()}


def called(
    w: Words, t: Tournament, entrants: Iterable[Entrant], viewer: Place, separator: str = ", "
) -> Text:
    """The entrants' names, as mentions for those of the viewer's community."""
    spans: list[Span] = []
    shown = names(w, t, viewer)
    for entrant in entrants:
        person, place = entrant.seat.person, entrant.seat.place
        mention = person.id if person and place and place.same_community(viewer) else None
        spans += (Span(separator), Span(shown[entrant.id], mention=mention))
    return tuple(spans[1:])


def signed_up(w: Words, t: Tournament, viewer: Place) -> list[tuple[str, bool]]:
    """Each player or chosen pair, and whether they have checked in."""
    listed, shown = [], names(w, t, viewer)
    for entrant in t.entrants:
        partner = t.partner_of(entrant)
        team = (entrant, partner) if partner else (entrant,)
        if entrant.id <= team[-1].id:
            listed.append((" & ".join(shown[e.id] for e in team), all(e.checked_in for e in team)))
    return listed


def result(w: Words, pairing: Pairing, teams: Mapping[int, str]) -> str:
    home, away = (teams[team] for team in pairing.teams)
    if pairing.decision is None:
        return w("{home} against {away}", home=home, away=away)
    if not pairing.winner:
        return w(
            _WITHOUT_WINNER.get(pairing.decision, mark("{home} and {away} both lose")), home=home, away=away
        )
    loser = pairing.opponent_of(pairing.winner)
    return w(_RESULTS[pairing.decision], winner=teams[pairing.winner], loser=teams[loser])


def _score(pairing: Pairing) -> str:
    """A match's score, the winner's figure first: games if there were several, else points."""
    if pairing.score is None or pairing.decision is not Decision.PLAYED:
        return ""
    games, points = pairing.score[:2], pairing.score[2:]
    figures = games if sum(games) > 1 else points
    return " ({}–{})".format(*(figures if pairing.winner == pairing.home else reversed(figures)))


def in_words(w: Words, t: Tournament, viewer: Place) -> list[str]:
    """All that the picture says, and more, a line at a time. The newest round comes first."""
    if not t.teams:
        listed = [team + " ✓" * checked_in for team, checked_in in signed_up(w, t, viewer)]
        return listed or [w("Nobody has signed up yet.")]
    teams, rows = team_names(w, t, viewer), [] if t.format is Format.KNOCKOUT else standings(t)
    said = [_standing(w, t, place, row, teams[row.team]) for place, row in enumerate(rows, 1)]
    for number in sorted({pairing.round for pairing in t.pairings}, reverse=True):
        said.append(f"— {round_name(w, t, number)} —")
        said += (result(w, p, teams) + _score(p) for p in t.pairings if p.round == number)
    return said


def _standing(w: Words, t: Tournament, place: int, row: TeamRecord, name: str) -> str:
    known = {"place": place, "name": name + " ✗" * bool(t.out(row.team)), "wins": row.wins}
    known["margin"] = f"{row.margin:+}"
    if t.format is Format.LEAGUE:
        return w("{place}. {name}: wins {wins} of {played}, points {margin}", played=row.played, **known)
    line = mark("{place}. {name}: wins {wins}, opponents' {opposition}, points {margin}")
    return w(line, opposition=row.opposition, **known)
