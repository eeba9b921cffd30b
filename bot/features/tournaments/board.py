"""A tournament's own message, which shows its sign-up and then its results, and its last message."""

from dataclasses import replace

from bot.features.tournaments import weekly, wording
from bot.features.tournaments.buttons import TournamentAct, apart, button, chat_opener
from bot.features.tournaments.model import FEWEST_TEAMS, Decision, Format, Tournament, TournamentStatus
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
        text = lines(heading(w, t, viewer), wording.terms(w, t), start(w, t), _ways_in(w, t, viewer, links))
    else:
        ties = w(wording.TIE_BREAKS[t.format]) if t.format in wording.TIE_BREAKS and t.teams else ""
        text = lines(heading(w, t, viewer), _progress(w, t, viewer), ties)
    return Screen(text, scene(w, t, viewer), _alt(w, t, viewer), _buttons(w, t, viewer))


def heading(w: Words, t: Tournament, viewer: Place) -> Text:
    return join(" · ", (bold(f"🏆 {wording.title(w, t, viewer)}"), mode_name(w, t.options.mode)))


def start(w: Words, t: Tournament) -> Text:
    if t.starts_at is None:
        return w.rich("The organiser starts it, with {n} or more.", n=FEWEST_TEAMS * t.team_size)
    moment = wording.moment(w, t, t.starts_at)
    if t.status is TournamentStatus.CHECK_IN:
        return w.rich("*Check in* before {moment}.", moment=moment)
    if t.has_check_in:
        said = w.rich("Starts {moment}, after a check-in.", moment=moment)
    else:
        said = w.rich("Starts {moment}.", moment=moment)
    return join(" ", (said, w("Every week.") if t.weekly else ""))


def picture_button(w: Words, t: Tournament) -> Button:
    return apart(picture_name(w, t), t, TournamentAct.PICTURE)


def picture_name(w: Words, t: Tournament) -> str:
    if not t.teams:
        return w("Sign-up")
    return w("Bracket") if t.format is Format.KNOCKOUT else w("Standings")


def my_hand(w: Words, t: Tournament, *table: int) -> Button:
    return Button(w("My hand"), button_id(TournamentVerb.TOURNAMENT_HAND, t.id, *table), Tone.BLUE)


def check_in_button(w: Words, t: Tournament) -> Button:
    return button(w("Check in"), t, TournamentAct.CHECK_IN, tone=Tone.GREEN)


def ready_button(w: Words, t: Tournament) -> Button:
    return button(w("I'm ready"), t, TournamentAct.READY, tone=Tone.GREEN)


def last_word(w: Words, t: Tournament, viewer: Place) -> Screen:
    if t.called_off:
        said = w("{why} There is no champion.", why=w(wording.CALLED_OFF[t.called_off]))
        lapsed = w("That makes two weeks running, so it stops here.") if weekly.has_lapsed(t) else ""
        return Screen(lines(heading(w, t, viewer), said, _refunds(w, t), lapsed))
    crowned = _crowned(w, t, wording.called(w, t, t.teams[t.champion], viewer, " & "))
    prize = w("The prize: {chips} and a trophy.", chips=wording.chips(w, t.pot)) if t.pot else ""
    text = lines(heading(w, t, viewer), crowned, prize or w("The prize: a trophy on the profile."))
    return Screen(text, scene(w, t, viewer), _alt(w, t, viewer))


def after_match(w: Words, t: Tournament, table: int, result: Screen, *, own: bool) -> Screen:
    """Add what follows to a table's result. A player's own screen also leads to the tournament."""
    buttons = (*result.buttons, (picture_button(w, t),)) if own else result.buttons
    return replace(result, text=lines(result.text, _what_follows(w, t, table)), buttons=buttons)


def _refunds(w: Words, t: Tournament) -> str:
    if not t.stake:
        return ""
    if any(entrant.seat.person and entrant.player is None for entrant in t.entrants):
        return w("The stakes are returned, except to players who could have caused this.")
    return w("The stakes are returned.")


def _what_follows(w: Words, t: Tournament, table: int) -> str:
    """A line that names nobody, so that it suits any chat."""
    pairing = t.pairing_at(table)
    if t.called_off:
        return w("🏆 The tournament is cancelled: there is no champion.")
    if pairing is None:
        return w("🏆 This match is played once more.")
    forfeit = pairing.decision in (Decision.NO_SHOW, Decision.BOTH_ABSENT)
    news = w("The tournament has its champion.") if t.champion else w("Whoever plays on will be called.")
    return " ".join(("🏆", *[w("Forfeited by absence.")] * forfeit, news))


def _alt(w: Words, t: Tournament, viewer: Place) -> str:
    """The picture in words. Whatever is cut off is on the pages of "In words"."""
    alt = "\n".join(wording.in_words(w, t, viewer))
    return alt if len(alt) <= MAX_ALT else alt[: MAX_ALT - 2].rpartition("\n")[0] + "\n…"


def _progress(w: Words, t: Tournament, viewer: Place) -> Text:
    if t.called_off:
        return w.rich("{why} There is no champion.", why=w(wording.CALLED_OFF[t.called_off]))
    teams = wording.team_names(w, t, viewer)
    if t.champion:
        return _crowned(w, t, bold(teams[t.champion]))
    playing = {team for p in t.pairings if p.round == t.round and p.away for team in p.teams}
    resting = [team for team in t.contenders if playing and team not in playing]
    shows_bye = resting and t.format is not Format.KNOCKOUT  # a bracket shows its own
    return lines(
        join(" · ", (wording.round_name(w, t, max(t.round, 1)), wording.pot(w, t))),
        w.rich("Play by {moment}.", moment=wording.moment(w, t, t.round_ends_at)) if t.round_ends_at else "",
        w("{winner}: bye", winner=teams[resting[0]]) if shows_bye else "",
    )


def _crowned(w: Words, t: Tournament, names: Text) -> Text:
    if t.team_size == 1:
        return w.rich("👑 {name} is the *champion*!", name=names)
    return w.rich("👑 {names} are the *champions*!", names=names)


def _ways_in(w: Words, t: Tournament, viewer: Place, links: Links) -> Text:
    # Join and Check in lead to the private chat as well, so the link gives way when room is short.
    link = None if viewer.private or t.starts_at else links.get(viewer.platform)
    opens = link(chat_opener(t)) if link else ""
    return lines(
        w.rich("Code for other chats: *{code}*", code=written(t.code)) if t.code else "",
        opens and w("Most tables play in our private chat: {link}", link=opens),
    )


def _buttons(w: Words, t: Tournament, viewer: Place) -> Rows:
    more = apart(w("More"), t, TournamentAct.MORE)
    if t.over:
        return ((apart(w("In words"), t, TournamentAct.WORDS, 0), more),) if t.teams else ()
    if t.running:
        withdraw = apart(w("Withdraw"), t, TournamentAct.LEAVING)
        return (
            (ready_button(w, t), my_hand(w, t), more)
            if t.has_match_days
            else (my_hand(w, t), withdraw, more),
        )
    at_home, checking_in = viewer.same_community(t.place), t.status is TournamentStatus.CHECK_IN
    label = f"{w('Join')} · {wording.chips(w, t.stake)}" if t.stake else w("Join")
    enter = button(label, t, TournamentAct.JOIN, *filter(None, [t.code]), tone=Tone.BLUE)
    offered = (
        (button(w("Leave"), t, TournamentAct.WITHDRAW), True),
        (button(w("Start"), t, TournamentAct.START, tone=Tone.PLAIN if checking_in else Tone.GREEN), at_home),
        (check_in_button(w, t), checking_in),
        (apart(w("Partner"), t, TournamentAct.PARTNERS, 0), t.team_size > 1),
        (button(w("Invite"), t, TournamentAct.INVITE), at_home and not (t.stake or t.code or checking_in)),
        (more, True),
    )
    others = [choice for choice, shown in offered if shown]
    # The price needs a row to itself.
    return ((enter,), *in_rows(others, 3)) if t.stake else in_rows([enter, *others], 3)
