"""The `rules` pages."""

from bot.language.text import bold, lines, paragraphs
from bot.language.words import Words
from bot.model.names import MODE_GOALS, MODE_NAMES
from bot.teaching.lessons import describe, lessons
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
