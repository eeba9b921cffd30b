"""The picture of a position in which two players chose differently."""

from collections.abc import Mapping

from bot.language.words import Words
from bot.model.names import card_name, suit_name
from engine.actions import Action
from engine.cards import in_order
from engine.view import View
from render.scenes import LessonRow, LessonScene


def choice_scene(w: Words, view: View, choices: Mapping[Action, str]) -> LessonScene:
    """The cards that were held, with the name of whoever chose each of `choices` under it."""
    held = tuple(in_order(view.cards))
    captions, chosen = tuple(choices.get(card, "") for card in held), tuple(c for c in held if c in choices)
    own = LessonRow(held, w("Your cards") if view.trick else w("Your cards, to lead"), captions, chosen)
    led = [LessonRow(view.trick, w("Led"))] if view.trick else []
    return LessonScene(trick_title(w, view, len(view.tricks) + 1), (*led, own))


def trick_title(w: Words, view: View, number: int) -> str:
    assert view.trumps
    return w("Trick {n} · trumps: {suit}", n=number, suit=suit_name(w, view.trumps))


def scene_in_words(w: Words, scene: LessonScene) -> str:
    rows = (
        f"{row.label}: {', '.join(card_name(w, card) for card in row.cards if card)}" for row in scene.rows
    )
    return "\n".join((scene.title, *rows))
