"""The pages of a tournament that one person sees."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from bot.features.tournaments import board, wording
from bot.features.tournaments.buttons import SURE, TournamentAct, button
from bot.features.tournaments.model import Entrant, Format, Tournament
from bot.features.tournaments.verbs import TournamentVerb
from bot.language.text import Text, lines
from bot.language.words import Words
from bot.model.codes import written
from bot.model.names import house_rule_names
from bot.model.people import Place, shown_name
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.screens.inviting import to_forward
from bot.screens.naming import name_buttons, name_in_use
from bot.ui.buttons import Links, button_id
from bot.ui.rows import filled_rows, pager
from bot.ui.screen import Button, Rows, Screen, Tone, in_rows

Item = TypeVar("Item")

_NAMES_A_PAGE = 6
_LINES_A_PAGE = 10  # half as many of pairs
_QUARTER = 15 * MINUTE
_LABEL = 16


class Visitor(NamedTuple):
    """Whoever is looking."""

    place: Place  # the chat whose names they may see
    entrant: Entrant | None
    manages: bool  # the organiser, or a moderator of its community


def more(w: Words, t: Tournament, visitor: Visitor, now: float) -> Screen:
    """The rules, and whatever else this person can do."""
    if t.format is Format.SWISS:
        rules = w("Equal scores meet, and a bye is a win.") + " " + w(wording.TIE_BREAKS)
    else:
        rules = w("Lose a match and you are out. The draw gives any byes.")
    timed = t.signing_up and visitor.manages
    text = lines(
        board.heading(w, t),
        wording.terms(w, t),
        " · ".join(house_rule_names(w, t.options.house)),
        rules,
        w("Whoever misses their first move forfeits the match."),
        w("Pairs that have not chosen each other are drawn.") if t.signing_up and t.team_size > 1 else "",
        _start_time(w, t) if timed else "",
    )
    own = [
        button(board.picture_name(w, t) if t.teams else w("Sign-up"), t, TournamentAct.PICTURE),
        button(w("In words"), t, TournamentAct.WORDS, 0),
    ]
    if visitor.entrant and t.still_in(visitor.entrant):
        own.append(button(w("Withdraw"), t, TournamentAct.WITHDRAW))
    rows = [*(_time_buttons(w, t, now) if timed else ()), tuple(own)]
    if visitor.manages and not t.over:
        remove = button(w("Remove a player"), t, TournamentAct.PLAYERS, 0)
        rows.append((remove, button(w("Cancel it"), t, TournamentAct.CANCEL, tone=Tone.RED)))
    return Screen(text, buttons=tuple(rows))


def welcome(w: Words, t: Tournament, entrant: Entrant) -> Screen:
    """Where other chats take part, it also settles how they are named."""
    seat = entrant.seat
    text = lines(board.heading(w, t), w("You're in. I will call you when your table is ready."))
    rows: Rows = ((button(w("Sign-up"), t, TournamentAct.PICTURE),),)
    if t.code is None:
        return Screen(text, buttons=rows)
    use_name = seat.choices.use_name
    if use_name is None:
        rows = (name_buttons(w, None, TournamentVerb.TOURNAMENT, t.id, TournamentAct.NAME), *rows)
    return Screen(lines(text, name_in_use(w, use_name, seat.outside_name)), buttons=rows)


def invitation(w: Words, t: Tournament, links: Links) -> Screen:
    assert t.code is not None
    sentence = w(
        "Play in our tournament! Give the bot's “join” command this code: {code}", code=written(t.code)
    )
    return Screen(to_forward(w, board.heading(w, t), sentence, t.code, links))


def in_words(w: Words, t: Tournament, viewer: Place, page: int) -> Screen:
    everything = wording.in_words(w, t, viewer)
    said, turns = _paged(t, TournamentAct.WORDS, everything, page, _LINES_A_PAGE // t.team_size)
    text = lines(board.heading(w, t), *said)
    return Screen(text, buttons=filled_rows(turns, (_back(w, t),)))


def partners(w: Words, t: Tournament, entrant: Entrant, viewer: Place, page: int) -> Screen:
    """Those who have asked for this person come first."""
    alone = button(w("Draw mine"), t, TournamentAct.PARTNER, 0)
    if partner := t.partner_of(entrant):
        said = w("You play with {name}.", name=wording.name(w, partner, viewer))
        return Screen(lines(board.heading(w, t), said), buttons=((alone,),))
    free = [other for other in _by_name(w, t, viewer) if other.id != entrant.id and not t.partner_of(other)]
    free.sort(key=lambda other: other.wish != entrant.id)
    listed, turns = _paged(t, TournamentAct.PARTNERS, free, page, _NAMES_A_PAGE)
    choices = [
        button(
            "🤝 " * (other.wish == entrant.id) + _label(w, other, viewer),
            *(t, TournamentAct.PARTNER, other.id),
        )
        for other in listed
    ]
    if wished := t.entrant_numbered(entrant.wish):
        said = w("Now {name} must tap Partner and choose you.", name=wording.name(w, wished, viewer))
    else:
        said = w("Choose a partner who has signed up, and have them choose you. Otherwise yours is drawn.")
    return Screen(
        lines(board.heading(w, t), said), buttons=filled_rows(*in_rows(choices, 2), turns, (alone,))
    )


def players(w: Words, t: Tournament, viewer: Place, page: int) -> Screen:
    playing = [entrant for entrant in _by_name(w, t, viewer) if t.still_in(entrant)]
    listed, turns = _paged(t, TournamentAct.PLAYERS, playing, page, _NAMES_A_PAGE)
    choices = [button(_label(w, entrant, viewer), t, TournamentAct.REMOVE, entrant.id) for entrant in listed]
    text = lines(board.heading(w, t), w("Whom shall I remove?") if listed else w("Nobody has signed up yet."))
    return Screen(text, buttons=filled_rows(*in_rows(choices, 2), turns, (_back(w, t),)))


def sure_to_withdraw(w: Words, t: Tournament) -> Screen:
    return _sure(
        w,
        t,
        w("Withdraw for good? You lose any match that you are playing."),
        w("Your partner goes out with you.") if t.team_size > 1 else "",
        w("Your stake stays in the pot.") if t.stake else "",
        yes=button(w("Yes, withdraw"), t, TournamentAct.WITHDRAW, SURE, tone=Tone.RED),
    )


def sure_to_remove(w: Words, t: Tournament, entrant: Entrant, viewer: Place) -> Screen:
    return _sure(
        w,
        t,
        w(
            "Remove {name}?",
            name=wording.team_name(w, t, entrant.team, viewer) or wording.name(w, entrant, viewer),
        ),
        w("Their stakes are returned.") if t.stake else "",
        yes=button(w("Yes, remove"), t, TournamentAct.REMOVE, entrant.id, SURE, tone=Tone.RED),
    )


def sure_to_cancel(w: Words, t: Tournament) -> Screen:
    return _sure(
        w,
        t,
        w("Cancel the tournament, and close its tables?"),
        w("The stakes are returned.") if t.stake else "",
        yes=button(w("Yes, cancel it"), t, TournamentAct.CANCEL, SURE, tone=Tone.RED),
    )


def _sure(w: Words, t: Tournament, *question: str, yes: Button) -> Screen:
    return Screen(lines(board.heading(w, t), *question), buttons=((yes, _back(w, t)),))


def _back(w: Words, t: Tournament) -> Button:
    return button(w("Back"), t, TournamentAct.MORE)


def _start_time(w: Words, t: Tournament) -> Text:
    if t.starts_at is None:
        return w.rich("*Start time:* none. Set one, and it starts by itself after a check-in.")
    return w.rich("*Start time:* {moment}", moment=wording.moment(w, t.starts_at))


def _time_buttons(w: Words, t: Tournament, now: float) -> Rows:
    """Each names the time that it leads to, so a double tap moves it once."""
    start = int(t.starts_at or -(-now // _QUARTER) * _QUARTER)
    steps = {_QUARTER: w("15 min"), HOUR: w("1 h"), DAY: w("1 day")}
    later = [button(f"+{label}", t, TournamentAct.TIME, start + step) for step, label in steps.items()]
    if t.starts_at is None:
        return (tuple(later),)
    sooner = [
        button(f"−{label}", t, TournamentAct.TIME, start - step)
        for step, label in steps.items()
        if start - step > now and step < DAY
    ]
    return tuple(later), (*sooner, button(w("No time"), t, TournamentAct.TIME, 0))


def _by_name(w: Words, t: Tournament, viewer: Place) -> list[Entrant]:
    return sorted(t.entrants, key=lambda entrant: wording.name(w, entrant, viewer).casefold())


def _label(w: Words, entrant: Entrant, viewer: Place) -> str:
    return shown_name(wording.name(w, entrant, viewer), _LABEL)


def _paged(
    t: Tournament, act: TournamentAct, items: Sequence[Item], page: int, size: int
) -> tuple[Sequence[Item], tuple[Button, ...]]:
    last = max(0, len(items) - 1) // size
    page = min(page, last)
    turns = pager(page, last, partial(button_id, TournamentVerb.TOURNAMENT, t.id, act)) if last else ()
    return items[page * size : (page + 1) * size], turns
