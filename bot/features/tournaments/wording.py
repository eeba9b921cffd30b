"""A tournament in words. `viewer` is the chat that reads them, where outsiders may go by an alias."""

from collections.abc import Iterable
from datetime import UTC, datetime

from babel.dates import format_datetime

from bot.features.tournaments import swiss
from bot.features.tournaments.model import CalledOff, Decision, Entrant, Format, Pairing, Tournament
from bot.language.text import Span, Text
from bot.language.words import Words, mark
from bot.model.names import MODE_NAMES, PACE_NAMES, match_length
from bot.model.people import Place

FORMAT_NAMES = {Format.KNOCKOUT: mark("Knock-out"), Format.SWISS: mark("Swiss")}
CALLED_OFF = {
    CalledOff.BY_HAND: mark("The organiser or a moderator has cancelled it."),
    CalledOff.TOO_FEW: mark("Too few players checked in."),
    CalledOff.NEVER_STARTED: mark("Nobody started it in a week."),
    CalledOff.CHAT_LOST: mark("I could not write in its chat."),
}
TIE_BREAKS = mark("Ties: opponents' wins, then points difference, then the draw.")

_LAST_ROUNDS = (mark("Final"), mark("Semi-finals"), mark("Quarter-finals"))
_RESULTS = {
    Decision.PLAYED: mark("{winner} beat {loser}"),
    Decision.BYE: mark("{winner}: bye"),
    Decision.WALKOVER: mark("{winner} beat {loser} by walkover"),
    Decision.NO_SHOW: mark("{winner} beat {loser}, who did not show"),
    Decision.BOTH_ABSENT: mark("{winner} and {loser} were both absent: the draw favours {winner}"),
    Decision.VOID: mark("{winner} and {loser} had no result twice: the draw favours {winner}"),
}


def title(w: Words, t: Tournament) -> str:
    return w("Tournament {n}", n=t.id)


def game(w: Words, t: Tournament) -> str:
    return f"{w(MODE_NAMES[t.options.mode])} · {w(FORMAT_NAMES[t.format])}"


def terms(w: Words, t: Tournament) -> str:
    options = t.options
    pairs = w("Pairs") if t.team_size > 1 and len(options.mode.player_counts) > 1 else ""
    length, pace = match_length(w, options.rules, options.hands), w(PACE_NAMES[options.pace])
    return " · ".join(filter(None, (w(FORMAT_NAMES[t.format]), pairs, length, pace, pot(w, t))))


def chips(w: Words, n: int) -> str:
    return w.plural("{n} chip", "{n} chips", n)


def pot(w: Words, t: Tournament) -> str:
    return w("Pot: {chips}", chips=chips(w, t.pot)) if t.pot else ""


def round_name(w: Words, t: Tournament, number: int) -> str:
    if t.format is Format.KNOCKOUT and t.rounds - number < len(_LAST_ROUNDS):
        return w(_LAST_ROUNDS[t.rounds - number])
    return w("Round {n} of {rounds}", n=number, rounds=t.rounds)


def table_title(w: Words, t: Tournament, pairing: Pairing) -> str:
    """It names a thread, which `forget` can't reach, so it names nobody."""
    return f"{title(w, t)} · {round_name(w, t, pairing.round)} · {pairing.slot + 1}"


def moment(w: Words, when: float) -> Text:
    """Nobody's time zone is known, so it is written in UTC and counted down to."""
    at = datetime.fromtimestamp(when, UTC)
    day, hour = (format_datetime(at, form, locale=w.language) for form in ("EEE d MMM", "HH:mm"))
    return Span(f"{day} {hour} UTC ("), Span("⏳", until=int(when)), Span(")")


def name(w: Words, entrant: Entrant, viewer: Place) -> str:
    return entrant.seat.name_in(viewer) or w("Someone")


def team_name(w: Words, t: Tournament, team: int, viewer: Place) -> str:
    return " & ".join(name(w, entrant, viewer) for entrant in t.teams.get(team, ()))


def called(w: Words, entrants: Iterable[Entrant], viewer: Place, separator: str = ", ") -> Text:
    """Their names, as mentions for those of the viewer's community."""
    spans: list[Span] = []
    for entrant in entrants:
        person, place = entrant.seat.person, entrant.seat.place
        mention = person.id if person and place and place.same_community(viewer) else None
        spans += (Span(separator), Span(name(w, entrant, viewer), mention=mention))
    return tuple(spans[1:])


def signed_up(w: Words, t: Tournament, viewer: Place) -> list[tuple[str, bool]]:
    """Each player or chosen pair, and whether they have checked in."""
    listed = []
    for entrant in t.entrants:
        partner = t.partner_of(entrant)
        team = (entrant, partner) if partner else (entrant,)
        if entrant.id <= team[-1].id:
            listed.append((" & ".join(name(w, e, viewer) for e in team), all(e.checked_in for e in team)))
    return listed


def result(w: Words, t: Tournament, pairing: Pairing, viewer: Place) -> str:
    home, away = (team_name(w, t, team, viewer) for team in pairing.teams)
    if pairing.decision is None:
        return w("{home} against {away}", home=home, away=away)
    if not pairing.winner:
        return w("{home} and {away} both lose", home=home, away=away)
    winner, loser = (home, away) if pairing.winner == pairing.home else (away, home)
    return w(_RESULTS[pairing.decision], winner=winner, loser=loser)


def in_words(w: Words, t: Tournament, viewer: Place) -> list[str]:
    """All that the picture says, and more, a line at a time. The newest round comes first."""
    if not t.teams:
        listed = [team + " ✓" * checked_in for team, checked_in in signed_up(w, t, viewer)]
        return listed or [w("Nobody has signed up yet.")]
    said = [_standing(w, t, n, row, viewer) for n, row in enumerate(swiss.standings(t), 1)]
    said = said if t.format is Format.SWISS else []
    for number in sorted({pairing.round for pairing in t.pairings}, reverse=True):
        said.append(f"— {round_name(w, t, number)} —")
        said += (result(w, t, pairing, viewer) for pairing in t.pairings if pairing.round == number)
    return said


def _standing(w: Words, t: Tournament, place: int, row: swiss.SwissRow, viewer: Place) -> str:
    return w(
        "{place}. {name}: wins {wins}, opponents' {opposition}, points {margin}",
        place=place,
        name=team_name(w, t, row.team, viewer) + " ✗" * bool(t.out(row.team)),
        wins=row.wins,
        opposition=row.opposition,
        margin=f"{row.margin:+}",
    )
