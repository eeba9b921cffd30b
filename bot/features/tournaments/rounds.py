"""How a tournament moves on to its end. Each function returns the changed tournament, or refuses."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.tournaments import knockout, swiss
from bot.features.tournaments.model import (
    NOBODY,
    CalledOff,
    Decision,
    Entrant,
    Format,
    Out,
    Pairing,
    Tournament,
    TournamentStatus,
)
from bot.language.words import Refused
from bot.model.people import PersonId
from bot.model.table import Seat

NO_SHOWS_TO_BE_OUT = 2  # of a Swiss tournament


def require_live(t: Tournament) -> None:
    if t.over:
        raise Refused("This tournament is over.")


def advance(t: Tournament) -> Tournament:
    """Everything that follows with nobody playing, but for pairing a Swiss round."""
    while t.running:
        unplayed = [_unplayed(t, pairing) for pairing in t.pairings if not pairing.decision]
        due = [pairing for pairing in unplayed if pairing.decision]
        if not due and t.format is Format.KNOCKOUT:
            due = knockout.pairings_due(t)
        if due:
            t = t.with_pairings(*due)
        elif len(t.contenders) <= 1 or (not unplayed and t.round == t.rounds):
            best = swiss.standings(t)[0].team if t.format is Format.SWISS else t.contenders[0]
            t = replace(t, status=TournamentStatus.FINISHED, champion=best)
        else:
            break
    return t


def needs_pairing(t: Tournament) -> bool:
    return t.running and all(pairing.decision for pairing in t.pairings)


def pair(t: Tournament, pairings: Sequence[Pairing]) -> Tournament:
    return advance(t.with_pairings(*pairings))


def decide(t: Tournament, pairing: Pairing, decision: Decision, winner: int, margin: int = 0) -> Tournament:
    """With no winner both lose, but a bracket needs one: the first in the draw."""
    if t.format is Format.KNOCKOUT:
        winner = winner or min(pairing.teams)
    t = t.with_pairings(replace(pairing, decision=decision, winner=winner, margin=margin))
    absent = {team for team in pairing.teams if _no_shows(t, team) >= NO_SHOWS_TO_BE_OUT}
    if t.format is Format.SWISS and set(t.contenders) - absent:  # someone must be left to win
        t = t.with_entrants(*(replace(e, out=Out.ABSENT) for e in t.entrants if e.team in absent))
    return advance(t)


def replay(t: Tournament, pairing: Pairing) -> Tournament:
    """Once, so that it can't go on for ever."""
    if pairing.replayed:
        return decide(t, pairing, Decision.VOID, NOBODY)
    return t.with_pairings(replace(pairing, table=None, replayed=True))


def take_out(t: Tournament, entrant: Entrant, why: Out) -> Tournament:
    """Whoever is removed gets their stake back, so that removing rivals wins nothing from them."""
    require_live(t)
    if t.signing_up:
        return replace(t, entrants=tuple(other for other in t.entrants if other.id != entrant.id))
    if not t.still_in(entrant):
        raise Refused("That player is no longer in the tournament.")
    team = (replace(e, out=why, stake=0 if why is Out.REMOVED else e.stake) for e in t.teams[entrant.team])
    return advance(t.with_entrants(*team))


def forget(t: Tournament, person: PersonId) -> Tournament:
    if (entrant := t.entrant_of(person)) and t.still_in(entrant):
        t = take_out(t, entrant, Out.WITHDREW)
    if entrant := t.entrant_of(person):
        t = t.with_entrants(replace(entrant, seat=Seat()))
    return replace(t, organiser=None) if t.organiser == person else t


def cancel(t: Tournament, why: CalledOff) -> Tournament:
    require_live(t)
    entrants = tuple(replace(entrant, stake=0) for entrant in t.entrants)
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
