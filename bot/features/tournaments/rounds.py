"""How a tournament moves on to its end. Each function returns the changed tournament, or refuses."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.features.tournaments import knockout
from bot.features.tournaments.model import (
    NOBODY,
    CalledOff,
    Decision,
    Entrant,
    Format,
    MatchScore,
    Out,
    Pairing,
    Tournament,
    TournamentStatus,
)
from bot.features.tournaments.standings import standings
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.model.table import Seat

NO_SHOWS_TO_BE_OUT = 2  # of a Swiss tournament or a league


def require_live(t: Tournament) -> None:
    if t.over:
        raise Refused("This tournament is over.")


def advance(t: Tournament) -> Tournament:
    """Apply all that follows with nobody playing: byes, walkovers, the bracket's next matches, the end."""
    while t.running:
        unplayed = [_unplayed(t, pairing) for pairing in t.pairings if not pairing.decision]
        due = [pairing for pairing in unplayed if pairing.decision]
        if not due and t.format is Format.KNOCKOUT:
            due = knockout.pairings_due(t)
        if due:
            t = t.with_pairings(*due)
        elif len(t.contenders) <= 1 or (not unplayed and t.round == t.rounds):
            best = t.contenders[0] if t.format is Format.KNOCKOUT else standings(t)[0].team
            t = replace(t, status=TournamentStatus.FINISHED, champion=best)
        else:
            break
    return t


def needs_pairing(t: Tournament) -> bool:
    return t.running and all(pairing.decision for pairing in t.pairings)


def pair(t: Tournament, pairings: Sequence[Pairing]) -> Tournament:
    return advance(t.with_pairings(*pairings))


def decide(
    t: Tournament, pairing: Pairing, decision: Decision, winner: int, score: MatchScore | None = None
) -> Tournament:
    """Record a match's result. With no winner both lose, but a bracket needs one: the first in the draw."""
    if t.format is Format.KNOCKOUT:
        winner = winner or min(pairing.teams)
    margin = score.home_points - score.away_points if score else 0
    t = t.with_pairings(replace(pairing, decision=decision, winner=winner, margin=margin, score=score))
    absent = {team for team in pairing.teams if _no_shows(t, team) >= NO_SHOWS_TO_BE_OUT}
    if t.format is not Format.KNOCKOUT and set(t.contenders) - absent:  # someone must be left to win
        t = t.with_entrants(*(replace(e, out=Out.ABSENT) for e in t.entrants if e.team in absent))
    return advance(t)


def replay(t: Tournament, pairing: Pairing) -> Tournament:
    """Give a match with no result one more table, but only one, so that it can't go on for ever."""
    if pairing.replayed:
        return decide(t, pairing, Decision.NO_RESULT, NOBODY)
    return t.with_pairings(replace(pairing, table=None, replayed=True))


def interrupt(t: Tournament, pairing: Pairing) -> Tournament:
    """Give a match another table, without holding the lost one against its players."""
    return t.with_pairings(replace(pairing, table=None, interruptions=pairing.interruptions + 1))


def void(t: Tournament, table: int, moderator: PersonId) -> Tournament:
    """Strike out a result. A bracket can't be unwound, so there its winner goes on.

    If the result made the champion, there is none.
    """
    pairing = t.pairing_at(table)
    if pairing is None or pairing.decision is None or t.called_off:
        return t
    if (entrant := t.entrant_of(moderator)) and entrant.team:
        raise Refused("You played in that tournament, so only a moderator who did not can void its results.")
    winner = pairing.winner if t.format is Format.KNOCKOUT else NOBODY
    t = t.with_pairings(replace(pairing, decision=Decision.VOIDED, winner=winner, margin=0, score=None))
    if t.champion and (winner == t.champion or standings(t)[0].team != t.champion):
        return _called_off(replace(t, champion=NOBODY), CalledOff.VOIDED, ())
    return t


def take_out(t: Tournament, entrant: Entrant, why: Out) -> Tournament:
    """Take an entrant off the sign-up or, after the draw, their whole team out of play."""
    require_live(t)
    if t.signing_up:
        return replace(t, entrants=tuple(other for other in t.entrants if other.id != entrant.id))
    if not t.still_in(entrant):
        raise Refused("That player is no longer in the tournament.")
    team = (replace(e, out=why, stake=0 if why.imposed else e.stake) for e in t.teams[entrant.team])
    return advance(t.with_entrants(*team))


def forget(t: Tournament, person: PersonId) -> Tournament:
    if (entrant := t.entrant_of(person)) and t.still_in(entrant):
        t = take_out(t, entrant, Out.WITHDREW)
    if entrant := t.entrant_of(person):
        t = t.with_entrants(replace(entrant, seat=Seat()))
    return replace(t, organiser=None, weekly=False) if t.organiser == person else t


def cancel(t: Tournament, why: CalledOff, suspects: Collection[PersonId] = ()) -> Tournament:
    """Return every stake, except those of the `suspects`, who may have caused it."""
    require_live(t)
    return _called_off(t, why, suspects)


def _called_off(t: Tournament, why: CalledOff, suspects: Collection[PersonId]) -> Tournament:
    entrants = tuple(
        replace(e, stake=0, player=None if e.seat.person in suspects else e.player) for e in t.entrants
    )
    return replace(t, status=TournamentStatus.CANCELLED, called_off=why, entrants=entrants)


def _unplayed(t: Tournament, pairing: Pairing) -> Pairing:
    if pairing.away == NOBODY:
        return replace(pairing, decision=Decision.BYE, winner=pairing.home)
    staying = [team for team in pairing.teams if not t.out(team)]
    if len(staying) == 2:
        return pairing
    default = pairing.home if t.format is Format.KNOCKOUT else NOBODY
    return replace(pairing, decision=Decision.WALKOVER, winner=staying[0] if staying else default)


def _no_shows(t: Tournament, team: int) -> int:
    missed = (p for p in t.pairings if p.decision in (Decision.NO_SHOW, Decision.BOTH_ABSENT))
    return sum(team in pairing.teams and pairing.winner != team for pairing in missed)
