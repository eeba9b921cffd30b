"""The pages of a tournament that one person sees."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from bot.features.tournaments import board, wording
from bot.features.tournaments.access import TournamentVisitor
from bot.features.tournaments.buttons import SURE, TournamentAct, apart, button
from bot.features.tournaments.model import Entrant, Format, Tournament
from bot.features.tournaments.verbs import TournamentVerb
from bot.language.text import Text, bold, join, lines, paragraphs
from bot.language.words import Words, mark
from bot.model.codes import written
from bot.model.names import house_rule_names
from bot.model.people import Place, told_apart
from bot.routing.directions import Directions, how_to_join
from bot.runtime.clock import DAY, HOUR, MINUTE
from bot.screens.naming import name_buttons, name_in_use
from bot.ui.buttons import button_id
from bot.ui.rows import filled_rows, pager
from bot.ui.screen import MAX_ROWS, Button, Rows, Screen, Tone, in_rows
from engine.rules import HouseRule

Item = TypeVar("Item")

_NAMES_A_PAGE = 6
_LINES_A_PAGE = 10  # half as many of pairs
_QUARTER = 15 * MINUTE
_LABEL = 16
_RULES = {
    Format.KNOCKOUT: mark("Lose a match and you are out. The draw gives any byes."),
    Format.SWISS: mark("Equal scores meet, and a bye is a win."),
    Format.LEAGUE: mark("Everyone plays everyone once."),
}


def more(w: Words, t: Tournament, visitor: TournamentVisitor, now: float) -> Screen:
    """The rules, and whatever else this person can do."""
    timed, controls = t.signing_up and visitor.manages, visitor.manages and not t.over
    ties = w(wording.TIE_BREAKS[t.format]) if t.format in wording.TIE_BREAKS else ""
    text = lines(
        board.heading(w, t, visitor.place),
        wording.terms(w, t),
        " · ".join(house_rule_names(w, t.options.house - {HouseRule.TWO_COTOS})),
        f"{w(_RULES[t.format])} {ties}".strip(),
        w("Whoever misses their first move forfeits the match."),
        w("Pairs that have not chosen each other are drawn.") if t.signing_up and t.team_size > 1 else "",
        _start_time(w, t) if timed else "",
        w("You play in it, so only a moderator who does not can remove a player or cancel it.")
        if controls and not visitor.impartial
        else "",
    )
    views = [
        button(board.picture_name(w, t), t, TournamentAct.PICTURE),
        button(w("In words"), t, TournamentAct.WORDS, 0),
    ]
    own = [apart(w("Spreadsheet"), t, TournamentAct.SPREADSHEET)] if t.teams else []
    if t.still_in(visitor.entrant):
        (views if t.signing_up else own).append(button(w("Withdraw"), t, TournamentAct.WITHDRAW))
    powers = (
        button(w("Remove a player"), t, TournamentAct.PLAYERS, 0),
        button(w("Cancel it"), t, TournamentAct.CANCEL, tone=Tone.RED),
    )
    times = _time_buttons(w, t, now) if timed else ()
    return Screen(
        text, buttons=filled_rows(*times, views, own, powers if controls and visitor.impartial else ())
    )


def which(w: Words, found: Sequence[tuple[Tournament, Place]], *, full: bool) -> Screen:
    """Lets the reader pick one of several tournaments, each with the chat that they see it from."""
    said = w("There are already {n} tournaments here, the limit.", n=len(found)) if full else ""
    shown = found[:MAX_ROWS]
    titles = told_apart({t.id: wording.title(w, t, viewer) for t, viewer in shown}, 2 * _LABEL)
    listed = [join(" · ", (bold(f"🏆 {titles[t.id]}"), wording.game(w, t))) for t, _ in shown]
    choices = [button(titles[t.id], t, TournamentAct.PICTURE) for t, _ in shown]
    return Screen(lines(said, *listed), buttons=in_rows(choices, 1))


def welcome(w: Words, t: Tournament, entrant: Entrant) -> Screen:
    """Confirms a sign-up. Where other chats take part, it also asks about name or alias."""
    seat = entrant.seat
    heading = board.heading(w, t, seat.place or t.place)
    text = lines(heading, w("You're in. I will call you when your table is ready."), how_in(w, t, entrant))
    rows: Rows = ((button(board.picture_name(w, t), t, TournamentAct.PICTURE),),)
    if t.code is None:
        return Screen(text, buttons=rows)
    use_name = seat.choices.use_name
    if use_name is None:
        rows = (name_buttons(w, None, TournamentVerb.TOURNAMENT, t.id, TournamentAct.NAME), *rows)
    return Screen(lines(text, name_in_use(w, use_name, seat.outside_name)), buttons=rows)


def how_in(w: Words, t: Tournament, entrant: Entrant) -> str:
    """What a new entrant might not expect: a remembered partner, or a number after their name."""
    viewer, partner = entrant.seat.place or t.place, t.partner_of(entrant)
    name = wording.name(w, t, entrant, viewer)
    numbered = w("You are listed as {name}.", name=name) if name != entrant.seat.name else ""
    paired = w("You play with {name}.", name=wording.name(w, t, partner, viewer)) if partner else ""
    return f"{numbered} {paired}".strip()


def invitation(w: Words, t: Tournament, directions: Directions) -> Screen:
    assert t.code is not None
    said = w.rich("Play in our tournament, from any chat! The code is *{code}*.", code=written(t.code))
    heading = lines(board.heading(w, t, t.place), said)
    return Screen(paragraphs(heading, how_to_join(w, t.code, directions, first=t.place.platform)))


def in_words(w: Words, t: Tournament, viewer: Place, page: int) -> Screen:
    everything = wording.in_words(w, t, viewer)
    said, turns = _paged(t, TournamentAct.WORDS, everything, page, _LINES_A_PAGE // t.team_size)
    text = lines(board.heading(w, t, viewer), *said)
    return Screen(text, buttons=filled_rows(turns, (_back(w, t),)))


def partners(w: Words, t: Tournament, entrant: Entrant, viewer: Place, page: int) -> Screen:
    """Offers a choice of partner. Those who have chosen this person come first."""
    alone = button(w("Draw mine"), t, TournamentAct.PARTNER, 0)
    if partner := t.partner_of(entrant):
        said = w("You play with {name}.", name=wording.name(w, t, partner, viewer))
        rule = w("If they miss a check-in, you sit out too.") if t.has_check_in else ""
        return Screen(lines(board.heading(w, t, viewer), said, rule), buttons=((alone,),))
    free = [other for other in _by_name(w, t, viewer) if other.id != entrant.id and not t.partner_of(other)]
    free.sort(key=lambda other: other.wish != entrant.id)
    listed, turns = _paged(t, TournamentAct.PARTNERS, free, page, _NAMES_A_PAGE)
    choices = [
        button(
            "🤝 " * (other.wish == entrant.id) + _label(w, t, other, viewer),
            *(t, TournamentAct.PARTNER, other.id),
        )
        for other in listed
    ]
    if wished := t.entrant_numbered(entrant.wish):
        said = w(
            "I have asked {name}. If they don't agree, your partner is drawn.",
            name=wording.name(w, t, wished, viewer),
        )
    else:
        said = w("Choose a partner who has signed up, and I will ask them. Otherwise yours is drawn.")
    return Screen(
        lines(board.heading(w, t, viewer), said), buttons=filled_rows(*in_rows(choices, 2), turns, (alone,))
    )


def players(w: Words, t: Tournament, viewer: Place, page: int) -> Screen:
    playing = [entrant for entrant in _by_name(w, t, viewer) if t.still_in(entrant)]
    listed, turns = _paged(t, TournamentAct.PLAYERS, playing, page, _NAMES_A_PAGE)
    choices = [
        button(_label(w, t, entrant, viewer), t, TournamentAct.REMOVE, entrant.id) for entrant in listed
    ]
    text = lines(
        board.heading(w, t, viewer), w("Whom shall I remove?") if listed else w("Nobody has signed up yet.")
    )
    return Screen(text, buttons=filled_rows(*in_rows(choices, 2), turns, (_back(w, t),)))


def sure_to_withdraw(w: Words, t: Tournament, viewer: Place) -> Screen:
    return _sure(
        w,
        t,
        viewer,
        w("Withdraw for good? You lose any match that you are playing."),
        w("Your partner goes out with you.") if t.team_size > 1 else "",
        w("Your stake stays in the pot.") if t.stake else "",
        yes=button(w("Yes, withdraw"), t, TournamentAct.WITHDRAW, SURE, tone=Tone.RED),
    )


def sure_to_remove(w: Words, t: Tournament, entrant: Entrant, viewer: Place) -> Screen:
    return _sure(
        w,
        t,
        viewer,
        w(
            "Remove {name}?",
            name=wording.team_names(w, t, viewer)[entrant.team] or wording.name(w, t, entrant, viewer),
        ),
        w("Their stakes are returned.") if t.stake else "",
        yes=button(w("Yes, remove"), t, TournamentAct.REMOVE, entrant.id, SURE, tone=Tone.RED),
    )


def sure_to_cancel(w: Words, t: Tournament, viewer: Place) -> Screen:
    return _sure(
        w,
        t,
        viewer,
        w("Cancel the tournament, and close its tables?"),
        w("The stakes are returned.") if t.stake else "",
        w("It will not come back next week.") if t.weekly else "",
        yes=button(w("Yes, cancel it"), t, TournamentAct.CANCEL, SURE, tone=Tone.RED),
    )


def _sure(w: Words, t: Tournament, viewer: Place, *question: str, yes: Button) -> Screen:
    return Screen(lines(board.heading(w, t, viewer), *question), buttons=((yes, _back(w, t)),))


def _back(w: Words, t: Tournament) -> Button:
    return button(w("Back"), t, TournamentAct.MORE)


def _start_time(w: Words, t: Tournament) -> Text:
    if t.starts_at is None:
        return w.rich("*Start time:* none. Tap below, or give the command a day and an hour.")
    return w.rich("*Start time:* {moment}", moment=wording.moment(w, t, t.starts_at))


def _time_buttons(w: Words, t: Tournament, now: float) -> Rows:
    """Buttons that move the start. Each names the time that it leads to, so a double tap moves it once."""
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
    weekly = button("✓ " * t.weekly + w("Every week"), t, TournamentAct.WEEKLY, "no" if t.weekly else "yes")
    zone = button(w("Time zone"), t, TournamentAct.ZONE, 0)
    return tuple(later), (*sooner, button(w("No time"), t, TournamentAct.TIME, 0)), (weekly, zone)


def _by_name(w: Words, t: Tournament, viewer: Place) -> list[Entrant]:
    names = wording.names(w, t, viewer)
    return sorted(t.entrants, key=lambda entrant: names[entrant.id].casefold())


def _label(w: Words, t: Tournament, entrant: Entrant, viewer: Place) -> str:
    """A name for a button. If others begin alike, it is cut in the middle."""
    names = wording.names(w, t, viewer)
    cut = {number: wording.cut(name, _LABEL) for number, name in names.items()}
    return cut[entrant.id] if list(cut.values()).count(cut[entrant.id]) == 1 else _end_of(names[entrant.id])


def _end_of(name: str) -> str:
    return name if len(name) <= _LABEL else f"{name[:4]}…{name[5 - _LABEL :]}"


def _paged(
    t: Tournament, act: TournamentAct, items: Sequence[Item], page: int, size: int
) -> tuple[Sequence[Item], tuple[Button, ...]]:
    last = max(0, len(items) - 1) // size
    page = min(page, last)
    turns = pager(page, last, partial(button_id, TournamentVerb.TOURNAMENT, t.id, act)) if last else ()
    return items[page * size : (page + 1) * size], turns
