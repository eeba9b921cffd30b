"""The messages that mention a tournament's players. One that is None has nothing left to say."""

from bot.features.tournaments import board, wording
from bot.features.tournaments.buttons import TournamentAct, apart, button
from bot.features.tournaments.model import HERE_SECONDS, Entrant, Out, Pairing, Tournament, TournamentStatus
from bot.language.text import Text, bold, lines
from bot.language.words import Words, mark
from bot.model.people import Place
from bot.runtime.clock import MINUTE
from bot.ui.screen import Screen, Tone

_LEFT_OUT = {
    Out.ABSENT: mark("Left out, for not checking in: {names}"),
    Out.NO_PARTNER: mark("Left out, for want of a partner: {names}"),
    Out.REFUSED: mark("Left out, since they can't play in it now: {names}"),
}


def to_table(w: Words, t: Tournament, pairing: Pairing, viewer: Place) -> Screen:
    assert pairing.table is not None
    again = pairing.replayed or pairing.interruptions
    text = lines(
        _match(w, t, pairing, viewer),
        w("The last table had no result, so you play once more.") if again else "",
        w("The cards are dealt. Whoever misses their first move forfeits."),
    )
    return Screen(text, buttons=((board.my_hand(w, t, pairing.table), board.picture_button(w, t)),))


def to_match_day(w: Words, t: Tournament, pairing: Pairing, viewer: Place) -> Screen | None:
    if not (t.running and pairing.awaits_table and t.round_ends_at):
        return None
    text = lines(
        _match(w, t, pairing, viewer),
        w.rich("Play by {moment}.", moment=wording.moment(w, t, t.round_ends_at)),
        w("Agree on a time. I deal when you have all tapped I'm ready."),
    )
    return Screen(text, buttons=((board.ready_button(w, t), board.picture_button(w, t)),))


def ready(w: Words, t: Tournament, entrant: Entrant, viewer: Place) -> Screen | None:
    """Tell the others at a league's match that one of them is ready."""
    pairing = t.match_of(entrant.team) if t.running else None
    if pairing is None or pairing.table or entrant.here_at is None:
        return None
    others = (other for other in t.players_of(pairing) if other.id != entrant.id)
    said = w.rich(
        "{names}: {name} is ready to play, for the next {n} minutes.",
        names=wording.called(w, t, others, viewer),
        name=wording.name(w, t, entrant, viewer),
        n=HERE_SECONDS // MINUTE,
    )
    return Screen(lines(board.heading(w, t, viewer), said), buttons=((board.ready_button(w, t),),))


def to_check_in(w: Words, t: Tournament, batch: int, viewer: Place) -> Screen | None:
    awaited = [entrant for entrant in t.entrants if entrant.batch == batch and not entrant.checked_in]
    if not awaited or t.status is not TournamentStatus.CHECK_IN:
        return None
    text = lines(board.heading(w, t, viewer), board.start(w, t), wording.called(w, t, awaited, viewer))
    return Screen(text, buttons=((board.check_in_button(w, t),),))


def left_out(w: Words, t: Tournament, batch: int, viewer: Place) -> Screen | None:
    said = [
        w.rich(message, names=names)
        for why, message in _LEFT_OUT.items()
        if (
            names := wording.called(w, t, (e for e in t.entrants if (e.batch, e.out) == (batch, why)), viewer)
        )
    ]
    refund = w("Their stakes are returned.") if t.stake else ""
    return Screen(lines(board.heading(w, t, viewer), *said, refund)) if said else None


def chosen(w: Words, t: Tournament, asker: Entrant, viewer: Place) -> Screen | None:
    """Tell someone that they have been chosen for a partner."""
    asked = t.entrant_numbered(asker.wish)
    if asked is None or t.partner_of(asker) or not t.signing_up:
        return None
    said = w.rich(
        "{names}: {name} would like to be your partner.",
        names=wording.called(w, t, [asked], viewer),
        name=wording.name(w, t, asker, viewer),
    )
    accept = button(w("🤝 Play together"), t, TournamentAct.ACCEPT, asker.id, tone=Tone.GREEN)
    return Screen(lines(board.heading(w, t, viewer), said), buttons=((accept,),))


def partner_gone(w: Words, t: Tournament, entrant: Entrant, viewer: Place) -> Screen | None:
    if t.partner_of(entrant) or not t.signing_up:
        return None
    said = w.rich(
        "{names}: your partner has dropped out. Choose another, or one is drawn for you.",
        names=wording.called(w, t, [entrant], viewer),
    )
    choices = (
        apart(w("Partner"), t, TournamentAct.PARTNERS, 0),
        button(w("Leave"), t, TournamentAct.WITHDRAW),
    )
    return Screen(lines(board.heading(w, t, viewer), said), buttons=(choices,))


def _match(w: Words, t: Tournament, pairing: Pairing, viewer: Place) -> Text:
    home, away = (wording.called(w, t, t.teams[team], viewer, " & ") for team in pairing.teams)
    return lines(
        bold(f"🏆 {wording.title(w, t, viewer)} · {wording.round_name(w, t, pairing.round)}"),
        w.rich("{home} against {away}", home=home, away=away),
    )
