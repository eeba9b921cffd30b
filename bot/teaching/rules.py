"""The `rules` pages, and the greeting that leads to them."""

from bot.language.text import bold, lines, paragraphs
from bot.language.words import Words
from bot.model.names import MODE_GOALS, MODE_NAMES
from bot.teaching.lessons import cover, describe, lessons
from bot.ui.buttons import Verb, button_id, unknown_button
from bot.ui.screen import Button, Screen, Tone
from engine.modes import Mode

TAUGHT = (Mode.CLASSIC, Mode.HABANERO, Mode.CABRON, Mode.CABRERO)  # the games that have illustrated pages


def rules_page(w: Words, mode: Mode, number: int) -> Screen:
    """Pages count from 0."""
    if mode not in TAUGHT:
        return Screen(lines(bold(w(MODE_NAMES[mode])), w(MODE_GOALS[mode])))
    pages = len(lessons(mode))
    if number >= pages:
        raise unknown_button()
    text, scene = lessons(mode)[number](w, mode)

    def to(label: str, mode: Mode, page: int, slot: str, tone: Tone = Tone.PLAIN) -> Button:
        # Two buttons may lead to one page, and ids must differ: hence the slot.
        return Button(label, button_id(Verb.RULES, mode, page % pages, slot), tone)

    paging = (
        to(w("◀ Back"), mode, number - 1, "b"),
        to(w("Next ▶"), mode, number + 1, "n", Tone.BLUE if number + 1 < pages else Tone.PLAIN),
    )
    others = tuple(to(w(MODE_NAMES[other]), other, 0, "m") for other in TAUGHT if other != mode)
    title = [w(MODE_NAMES[mode]), f"{number + 1}/{pages}", *([scene.title] if number else [])]
    return Screen(paragraphs(bold(" · ".join(title)), text), scene, describe(w, scene), (paging, others))


def greeting(w: Words, platform_commands: dict[str, str]) -> Screen:
    """For a new community. `platform_commands` says how "play", "solo" and "rules" are typed there."""
    text = paragraphs(
        w.rich("*¡Hola! I deal Tute*, Spain's classic card game, for 2 to 4 players."),
        lines(
            w.rich("*{command}* opens a table for friends to join.", command=platform_commands["play"]),
            w.rich("*{command}* starts at once against the computer.", command=platform_commands["solo"]),
            w.rich("*{command}* teaches the game in a few pictures.", command=platform_commands["rules"]),
        ),
        w("Only you see your cards, and computers fill any empty chair."),
    )
    rules = Button(w("Rules"), button_id(Verb.OPEN_RULES, Mode.CLASSIC), Tone.BLUE)
    return Screen(text, *cover(w), ((rules,),))
