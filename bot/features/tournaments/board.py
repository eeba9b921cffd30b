"""What a tournament says in public: its one message, its calls and its last word."""

from dataclasses import replace

from bot.features.tournaments import announcer, wording
from bot.features.tournaments.buttons import TournamentAct, apart, button, chat_opener
from bot.features.tournaments.model import (
    FEWEST_TEAMS,
    Decision,
    Entrant,
    Format,
    Out,
    Pairing,
    Tournament,
    TournamentStatus,
)
from bot.features.tournaments.scenes import scene
from bot.features.tournaments.verbs import TournamentVerb
from bot.language.text import Text, bold, join, lines
from bot.language.words import Words
from bot.model.codes import written
from bot.model.names import mode_name
from bot.model.people import Place
from bot.ui.buttons import Links, button_id
from bot.ui.screen import MAX_ALT, Button, Rows, Screen, Tone, in_rows


def board(w: Words, t: Tournament, viewer: Place, links: Links) -> Screen:
    if t.signing_up:
        text = lines(heading(w, t), wording.terms(w, t), _when(w, t), _ways_in(w, t, viewer, links))
    else:
        ties = w(wording.TIE_BREAKS) if t.format is Format.SWISS and t.teams else ""
        text = lines(heading(w, t), _progress(w, t, viewer), ties)
    return Screen(text, scene(w, t, viewer), _alt(w, t, viewer), _buttons(w, t, viewer))


def heading(w: Words, t: Tournament) -> Text:
    return join(" · ", (bold(f"🏆 {wording.title(w, t)}"), mode_name(w, t.options.mode)))


def picture_button(w: Words, t: Tournament) -> Button:
    return apart(picture_name(w, t), t, TournamentAct.PICTURE)


def picture_name(w: Words, t: Tournament) -> str:
    return w("Standings") if t.format is Format.SWISS else w("Bracket")


def my_hand(w: Words, t: Tournament, *table: int) -> Button:
    return Button(w("My hand"), button_id(TournamentVerb.TOURNAMENT_HAND, t.id, *table), Tone.BLUE)


def call(w: Words, t: Tournament, pairing: Pairing, viewer: Place) -> Screen:
    assert pairing.table is not None
    home, away = (wording.called(w, t.teams[team], viewer, " & ") for team in pairing.teams)
    text = lines(
        bold(f"🏆 {wording.title(w, t)} · {wording.round_name(w, t, pairing.round)}"),
        w.rich("{home} against {away}", home=home, away=away),
        w("The last table had no result, so you play once more.") if pairing.replayed else "",
        w("The cards are dealt. Whoever misses their first move forfeits."),
    )
    return Screen(text, buttons=((my_hand(w, t, pairing.table), picture_button(w, t)),))


def check_in(w: Words, t: Tournament, roll: list[Entrant], viewer: Place) -> Screen | None:
    awaited = [entrant for entrant in roll if not entrant.checked_in]
    if not awaited or t.status is not TournamentStatus.CHECK_IN:
        return None
    text = lines(heading(w, t), _when(w, t), wording.called(w, awaited, viewer))
    return Screen(text, buttons=((_check_in_button(w, t),),))


def left_out(w: Words, t: Tournament, roll: list[Entrant], viewer: Place) -> Screen | None:
    absent, single = (
        wording.called(w, (e for e in roll if announcer.left_out(e) and e.out is why), viewer)
        for why in (Out.ABSENT, Out.NO_PARTNER)
    )
    if not (absent or single):
        return None
    text = lines(
        heading(w, t),
        absent and w.rich("Left out, for not checking in: {names}", names=absent),
        single and w.rich("Left out, for want of a partner: {names}", names=single),
        w("Their stakes are returned.") if t.stake else "",
    )
    return Screen(text)


def last_word(w: Words, t: Tournament, viewer: Place) -> Screen:
    if t.called_off:
        why = w(wording.CALLED_OFF[t.called_off])
        said = w("{why} There is no champion.", why=why)
        return Screen(lines(heading(w, t), said, w("The stakes are returned.") if t.stake else ""))
    crowned = _crowned(w, t, wording.called(w, t.teams[t.champion], viewer, " & "))
    prize = w("The prize: {chips} and a trophy.", chips=wording.chips(w, t.pot)) if t.pot else ""
    text = lines(heading(w, t), crowned, prize or w("The prize: a trophy on the profile."))
    return Screen(text, scene(w, t, viewer), _alt(w, t, viewer))


def after_match(w: Words, t: Tournament, table: int, result: Screen, *, own: bool) -> Screen:
    """A player's own screen may be far from the tournament's message, so it leads there."""
    buttons = (*result.buttons, (picture_button(w, t),)) if own else result.buttons
    return replace(result, text=lines(result.text, _what_follows(w, t, table)), buttons=buttons)


def _what_follows(w: Words, t: Tournament, table: int) -> str:
    """It names nobody, so it suits any chat."""
    pairing = t.pairing_at(table)
    if t.called_off:
        return w("🏆 The tournament is cancelled: there is no champion.")
    if pairing is None:
        return w("🏆 This match is played once more.")
    forfeit = pairing.decision in (Decision.NO_SHOW, Decision.BOTH_ABSENT)
    news = w("The tournament has its champion.") if t.champion else w("Whoever plays on will be called.")
    return " ".join(("🏆", *[w("Forfeited by absence.")] * forfeit, news))


def _alt(w: Words, t: Tournament, viewer: Place) -> str:
    """What is cut off is on the pages of "In words"."""
    alt = "\n".join(wording.in_words(w, t, viewer))
    return alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 2].rpartition("\n")[0] + "\n…"


def _progress(w: Words, t: Tournament, viewer: Place) -> Text:
    if t.called_off:
        return w.rich("{why} There is no champion.", why=w(wording.CALLED_OFF[t.called_off]))
    if t.champion:
        return _crowned(w, t, bold(wording.team_name(w, t, t.champion, viewer)))
    byes = (p.home for p in t.pairings if p.round == t.round and p.decision is Decision.BYE)
    resting = next(byes, None) if t.format is Format.SWISS else None  # a bracket shows its own
    return lines(
        join(" · ", (wording.round_name(w, t, max(t.round, 1)), wording.pot(w, t))),
        w("{winner}: bye", winner=wording.team_name(w, t, resting, viewer)) if resting else "",
    )


def _crowned(w: Words, t: Tournament, names: Text) -> Text:
    if t.team_size == 1:
        return w.rich("👑 {name} is the *champion*!", name=names)
    return w.rich("👑 {names} are the *champions*!", names=names)


def _when(w: Words, t: Tournament) -> Text:
    if t.starts_at is None:
        return w.rich("The organiser starts it, with {n} or more.", n=FEWEST_TEAMS * t.team_size)
    if t.status is TournamentStatus.CHECK_IN:
        return w.rich("*Check in* before {moment}.", moment=wording.moment(w, t.starts_at))
    return w.rich("Starts {moment}, after a check-in.", moment=wording.moment(w, t.starts_at))


def _ways_in(w: Words, t: Tournament, viewer: Place, links: Links) -> Text:
    # Join and Check in lead to the private chat as well, so the link gives way when room is short.
    link = None if viewer.private or t.starts_at else links.get(viewer.platform)
    opens = link(chat_opener(t)) if link else ""
    return lines(
        w.rich("Code for other chats: *{code}*", code=written(t.code)) if t.code else "",
        opens and w("Most tables play in our private chat: {link}", link=opens),
    )


def _check_in_button(w: Words, t: Tournament) -> Button:
    return button(w("Check in"), t, TournamentAct.CHECK_IN, tone=Tone.GREEN)


def _buttons(w: Words, t: Tournament, viewer: Place) -> Rows:
    more = apart(w("More"), t, TournamentAct.MORE)
    if t.over:
        return ((apart(w("In words"), t, TournamentAct.WORDS, 0),),) if t.teams else ()
    if t.running:
        return ((my_hand(w, t), apart(w("Withdraw"), t, TournamentAct.LEAVING), more),)
    at_home, checking_in = viewer.same_community(t.place), t.status is TournamentStatus.CHECK_IN
    label = f"{w('Join')} · {wording.chips(w, t.stake)}" if t.stake else w("Join")
    enter = button(label, t, TournamentAct.JOIN, *filter(None, [t.code]), tone=Tone.BLUE)
    offered = (
        (button(w("Leave"), t, TournamentAct.WITHDRAW), True),
        (button(w("Start"), t, TournamentAct.START, tone=Tone.PLAIN if checking_in else Tone.GREEN), at_home),
        (_check_in_button(w, t), checking_in),
        (apart(w("Partner"), t, TournamentAct.PARTNERS, 0), t.team_size > 1),
        (button(w("Invite"), t, TournamentAct.INVITE), at_home and not (t.stake or t.code or checking_in)),
        (more, True),
    )
    others = [choice for choice, shown in offered if shown]
    # The price needs a row to itself.
    return ((enter,), *in_rows(others, 3)) if t.stake else in_rows([enter, *others], 3)
