"""The pages of a duel. Each is for one of its two people alone."""

from collections.abc import Mapping, Sequence
from math import ceil

from bot.features.duels.model import CHALLENGER, DEALS, GAMES, RIVAL, Duel, DuelStatus
from bot.features.duels.verbs import DuelStep, DuelVerb, Source
from bot.language.text import Text, bold, join, lines, paragraphs, plain, text_of
from bot.language.words import Words
from bot.model.codes import written
from bot.model.names import mode_name
from bot.model.people import told_apart
from bot.routing.directions import Directions, how_to_join
from bot.runtime.clock import DAY
from bot.screens.terms import signed
from bot.ui.rows import filled_rows
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.modes import Mode
from render.scenes.duel import DuelRow, DuelScene

LISTED = 4


def explanation(w: Words) -> str:
    return w("You each play the same three deals against the expert, when you like. The better total wins.")


def title(w: Words, duel: Duel) -> str:
    return w("Duel of {game}", game=mode_name(w, duel.mode))


def state(w: Words, duel: Duel, side: int, rival: str) -> Text:
    """How the duel stands for one side, in a sentence."""
    totals = {"name": rival, "yours": signed(duel.total(side)), "theirs": signed(duel.total(1 - side))}
    match duel.status:
        case DuelStatus.OFFERED if side == RIVAL:
            return w.rich(
                "*{name}* challenges you to a duel of {game}.", name=rival, game=mode_name(w, duel.mode)
            )
        case DuelStatus.OFFERED:
            return w.rich("*{name}* has yet to accept. You can play your deals meanwhile.", name=rival)
        case DuelStatus.ACCEPTED if duel.next_deal(side):
            return ()
        case DuelStatus.ACCEPTED:
            return w.rich("I will tell you when *{name}* has played all three.", name=rival)
        case DuelStatus.FINISHED if duel.winner == side:
            return w.rich("🏆 You have won your duel with *{name}*: {yours} to {theirs}.", **totals)
        case DuelStatus.FINISHED if duel.winner is not None:
            return w.rich("You have lost your duel with *{name}*: {yours} to {theirs}.", **totals)
        case DuelStatus.FINISHED:
            return w.rich("🤝 Your duel with *{name}* is a draw: {yours} to {theirs}.", **totals)
        case DuelStatus.DECLINED if side == CHALLENGER:
            return w.rich("*{name}* has declined your challenge.", name=rival)
        case DuelStatus.DECLINED:
            return text_of(w("You have declined. They can't challenge you again for a week."))
        case DuelStatus.WITHDRAWN:
            return text_of(w("The challenge was withdrawn."))
        case DuelStatus.LAPSED if duel.winner == side:
            return w.rich("🏆 You have won your duel: *{name}* did not finish it in a week.", name=rival)
        case DuelStatus.LAPSED if duel.winner is not None:
            return w.rich(
                "You have lost your duel with *{name}*: you did not finish it in a week.", name=rival
            )
        case DuelStatus.UNANSWERED | DuelStatus.LAPSED:
            return text_of(w("This duel lapsed after a week, with no result."))
        case DuelStatus.RESTORED:
            return text_of(w("I was restored from a backup, so this duel is void."))


def play_buttons(w: Words, duel: Duel, side: int, verb: DuelVerb = DuelVerb.DUEL_HAND) -> list[Button]:
    """The button for the side's next deal, if there is one to play."""
    if not duel.status.is_open or (deal := duel.next_deal(side)) is None:
        return []
    unanswered = (duel.status, side) == (DuelStatus.OFFERED, RIVAL)
    label = w("Accept") if unanswered else "🃏 " + w("Play deal {n}", n=duel.deals.index(deal) + 1)
    return [verb.button(label, DuelStep.PLAY, duel.id, tone=Tone.GREEN)]


def duel_page(
    w: Words, duel: Duel, side: int, rival: str, now: float, score: tuple[int, int, int], alias: str
) -> Screen:
    """A duel's page. `score` is of their duels so far. With an `alias`, it asks which name to use."""
    wins, losses, duels = score
    days = w.plural("It lapses in {n} day.", "It lapses in {n} days.", ceil((duel.lapses_at - now) / DAY))
    begun = any(deal.margin(side) is not None for deal in duel.deals)
    tally = w(
        "Your duels: {wins} won, {draws} drawn, {losses} lost.",
        wins=wins,
        draws=duels - wins - losses,
        losses=losses,
    )
    standing = state(w, duel, side, rival)
    against = w("{mode} against {rivals}", mode=title(w, duel), rivals=rival)
    text = lines(
        bold("⚔️ " + (title(w, duel) if begun or rival in plain(standing) else against)),
        standing,
        explanation(w) if duel.status.is_open and not (begun or duels) else "",
        days if duel.status.is_open else "",
        tally if duels else "",
        w("May people in other chats see your name? Until you say, you are {alias}.", alias=alias)
        if alias
        else "",
    )
    compare = [
        DuelVerb.DUEL.button(w("Deal {n}", n=number), DuelStep.COMPARE, duel.id, number, 0)
        for number, deal in enumerate(duel.deals, 1)
        if deal.played_by_both
    ]
    naming = [
        DuelVerb.DUEL.button(label, DuelStep.NAME, duel.id, answer)
        for label, answer in ((w("Use my name"), "yes"), (w("Use an alias"), "no"))
        if alias
    ]
    last = [*_other_choice(w, duel, side), DuelVerb.DUEL.button(w("My duels"), DuelStep.LIST, 0)]
    buttons = filled_rows(play_buttons(w, duel, side), compare, naming, last)
    return Screen(text, *scorecard(w, duel, side, rival), buttons) if begun else Screen(text, buttons=buttons)


def _other_choice(w: Words, duel: Duel, side: int) -> list[Button]:
    if duel.status is DuelStatus.OFFERED:
        label, step = (
            (w("Decline"), DuelStep.DECLINE) if side == RIVAL else (w("Take it back"), DuelStep.WITHDRAW)
        )
        return [DuelVerb.DUEL.button(label, step, duel.id)]
    if (duel.status, side) == (DuelStatus.DECLINED, RIVAL):
        return [DuelVerb.DUEL.button("🚫 " + w("Avoid them"), DuelStep.AVOID, duel.id)]
    if duel.has_result:
        return [
            DuelVerb.DUEL.button(
                w("Rematch"), DuelStep.NEW, duel.mode, Source.DUEL, duel.id, 0, tone=Tone.BLUE
            )
        ]
    return []


def scorecard(w: Words, duel: Duel, reader: int, rival: str) -> tuple[DuelScene, str]:
    """The margins that the reader may see, as a picture and in words."""

    def row(label: str, own: int | None, theirs: int | None) -> DuelRow:
        better = None if own is None or theirs is None or own == theirs else int(theirs > own)
        return DuelRow(label, (_margin(own), _margin(theirs)), better)

    shown = [(deal.margin(reader), deal.margin_shown(1 - reader, reader)) for deal in duel.deals]
    played = [(own, theirs) for own, theirs in shown if own is not None]
    comparable = all(theirs is not None for _, theirs in played)
    total = row(w("Total"), sum(own for own, _ in played), duel.total(1 - reader) if comparable else None)
    deals = tuple(row(w("Deal {n}", n=number), *margins) for number, margins in enumerate(shown, 1))
    winner = None if duel.winner is None else int(duel.winner != reader)
    alt = (f"{r.label} · {plain(choices(w, r.margins[0], rival, r.margins[1]))}" for r in (*deals, total))
    return DuelScene(title(w, duel), (w("You"), rival), deals, total, winner), "\n".join(alt)


def choices(w: Words, mine: str, rival: str, theirs: str) -> Text:
    return w.rich("You: *{mine}* · {name}: *{theirs}*", mine=mine, name=rival, theirs=theirs)


def _margin(margin: int | None) -> str:
    return "?" if margin is None else signed(margin)


def code_page(w: Words, duel: Duel, directions: Directions, *, has_rivals: bool) -> Screen:
    """A challenge that can be forwarded whole."""
    assert duel.code is not None
    text = paragraphs(
        lines(
            bold("⚔️ " + w("I challenge you to a duel of {game}!", game=mode_name(w, duel.mode))),
            w.rich("The same three deals for both of us. The code is *{code}*.", code=written(duel.code)),
        ),
        how_to_join(w, duel.code, directions, first=duel.sides[CHALLENGER].person.platform),
        w("Forward this message to your rival."),
    )
    rivals = [DuelVerb.DUEL.button(w("A recent opponent"), DuelStep.RIVALS, duel.mode)] if has_rivals else []
    play = play_buttons(w, duel, CHALLENGER, DuelVerb.DUEL_APART)  # so that the code stays
    return Screen(text, buttons=filled_rows([*play, *_other_choice(w, duel, CHALLENGER)], rivals))


def rivals_page(w: Words, mode: Mode, rivals: Mapping[tuple[Source, int, int], str]) -> Screen:
    buttons = [
        DuelVerb.DUEL.button(name, DuelStep.NEW, mode, *reference)
        for reference, name in told_apart(rivals, 16).items()
    ]
    question = w("Whom do you challenge to a duel of {game}?", game=mode_name(w, mode))
    return Screen(
        lines(question if rivals else w("You have no recent opponent.")), buttons=in_rows(buttons, 2)
    )


def games_page(w: Words, reference: Sequence[object]) -> Screen:
    games = tuple(DuelVerb.DUEL.button(mode_name(w, mode), DuelStep.NEW, mode, *reference) for mode in GAMES)
    return Screen(lines(bold("⚔️ " + w("A duel of which game?")), explanation(w)), buttons=(games,))


def list_page(w: Words, duels: Sequence[tuple[Duel, int, str]], page: int, *, more: bool) -> Screen:
    """A list of duels. Each comes with the reader's side in it, and their rival's name."""
    # Someone who is met both at home and under an alias has two names.
    keys = [(duel.rival_of(side), rival) for duel, side, rival in duels]
    names = told_apart({key: key[1] for key in keys}, 14)
    rows = [
        (
            DuelVerb.DUEL.button(
                f"{sign(duel, side)} {names[key]} · {mode_name(w, duel.mode)}", DuelStep.SHOW, duel.id
            ),
        )
        for key, (duel, side, _) in zip(keys, duels, strict=True)
    ]
    turns = [
        DuelVerb.DUEL.button(label, DuelStep.LIST, to)
        for label, to, possible in (("◀", page - 1, page > 0), ("▶", page + 1, more))
        if possible
    ]
    key = w("🃏 your turn to play · ⏳ waiting for your rival") if duels else w("You have no duels.")
    return Screen(join("\n", (bold("⚔️ " + w("My duels")), key)), buttons=filled_rows(*rows, turns))


def sign(duel: Duel, side: int) -> str:
    if duel.has_result:
        return "🤝" if duel.winner is None else "✅" if duel.winner == side else "❌"
    return "✖️" if not duel.status.is_open else "🃏" if duel.next_deal(side) else "⏳"


def deal_title(w: Words, index: int) -> str:
    return "⚔️ " + w("Duel · deal {n} of {of}", n=index + 1, of=DEALS)
