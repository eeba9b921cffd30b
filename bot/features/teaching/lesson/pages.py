"""The lesson's screens: the cards first, then each step, and last how the real game differs."""

from dataclasses import replace

from bot.features.teaching.lesson.differences import differences
from bot.features.teaching.lesson.scripts import script_for
from bot.features.teaching.rulebook.page import describe, suits_row
from bot.features.teaching.verbs import TeachingVerb
from bot.language.text import bold, join, lines, paragraphs
from bot.language.words import Words
from bot.model.names import SUIT_SIGNS, card_sign, mode_name
from bot.model.options import Options
from bot.model.progress import Wait
from bot.model.views import TableView
from bot.screens.position import turn_line
from bot.screens.private import hand_screen
from bot.ui.buttons import Verb, button_id
from bot.ui.rows import without
from bot.ui.screen import Button, Screen, Tone
from engine.actions import Action, Song
from engine.cards import AS, CABALLO, REY, SOTA, Card, Suit
from engine.modes import Mode
from engine.view import View
from render.scenes import LessonRow, LessonScene


def first_page(w: Words, game: Options) -> Screen:
    """The suits and the figures, shown before any step names them."""
    taught = script_for(game.mode).start
    names = {AS: w("ace"), REY: w("rey"), CABALLO: w("caballo"), SOTA: w("sota")}
    best = tuple(Card(rank, Suit.COPAS) for rank in taught.rules.ranks[:5])
    captions = tuple(names.get(card.rank, str(card.rank)) for card in best)
    rows = (
        suits_row(w, w("The four suits")),
        LessonRow(best, w("The cards that score, strongest first"), captions),
    )
    scene = LessonScene(w("The cards"), rows)
    plan = w(
        "You will finish a hand of {game} against Lola, one tap at a time.", game=mode_name(w, taught.mode)
    )
    then = w("Then I tell you how your game differs.") if differences(w, game) else ""
    text = paragraphs(
        lines(
            bold("🎓 " + mode_name(w, game.mode)),
            w("The suits are oros 🟡, copas 🍷, espadas ⚔️ and bastos 🌿."),
        ),
        join(" ", (plan, then)),
    )
    begin = Button(w("Start the lesson"), button_id(TeachingVerb.BEGIN_LESSON, *game.words), Tone.GREEN)
    others = tuple(
        Button(name, button_id(TeachingVerb.OTHER_LESSON, mode))
        for mode, name in ((Mode.HABANERO, "Tute"), (Mode.BRISCA, "Brisca"), (Mode.GUINOTE, "Guiñote"))
        if mode is not taught.mode
    )
    return Screen(text, scene, describe(w, scene), ((begin,), others))


def step_screen(w: Words, table: TableView) -> Screen:
    """One step of the lesson. Its sentence stays while the computer answers, so nobody is hurried."""
    script = script_for(table.options.mode)
    number, due = script.next_move(table.hand)
    step = script.steps[number]
    if due and table.wait is Wait.PERSON:
        table = replace(table, hands=(replace(table.hand, legal=(due,)),))
        prompt = join(" ", ("👉", w.rich(step.asks, move=button_label(w, table.hand, due))))
    else:
        prompt = turn_line(w, table)
    # As for a newcomer, whose cards show what they are worth.
    screen = hand_screen(w, replace(table, choices=replace(table.choices, matches=0)))
    title = bold(f"🎓 {number + 1}/{len(script.steps)} · {w(step.title)}")
    return replace(
        screen,
        text=lines(title, w.rich(step.says), prompt),
        buttons=without(screen.buttons, Verb.TABLE_RULES),
    )


def last_page(w: Words, table: TableView, game: Options, result: Screen, onward: Button) -> Screen:
    """The lesson's result. If the real game differs, that takes the place of the picture."""
    own, other = table.hand.points
    won = lines(
        bold("🎓 " + w("You win, {own} to {other}!", own=own, other=other)),
        w(script_for(game.mode).ending),
    )
    buttons = ((onward,), (Button(w("Rules"), button_id(Verb.OPEN_RULES, *game.words)),))
    if not (changes := differences(w, game)):
        return replace(result, text=lines(won, w("You are ready to play.")), buttons=buttons)
    heading = bold(w("How your game differs: {game}", game=mode_name(w, game.mode)))
    return Screen(
        paragraphs(won, lines(heading, *(join(" ", ("•", line)) for line in changes))), buttons=buttons
    )


def closed_page(w: Words, game: Options, onward: Button) -> Screen:
    again = Button(w("Start again"), button_id(TeachingVerb.BEGIN_LESSON, *game.words))
    return Screen(lines("🎓 " + w("The lesson is closed.")), buttons=((onward,), (again,)))


def button_label(w: Words, view: View, move: Action) -> str:
    """A move as its button reads, and never split over two lines."""
    if isinstance(move, Card):
        label = card_sign(move)
    elif isinstance(move, Song):
        label = w("Sing {points} {sign}", points=move.points, sign=SUIT_SIGNS[move.suit])
    else:
        assert view.face_up is not None
        given = view.rules.exchange_card(view.face_up)
        assert given is not None
        label = w("Swap {given} for {taken}", given=card_sign(given), taken=card_sign(view.face_up))
    return label.replace(" ", "\N{NO-BREAK SPACE}")
