"""The bot's first words to a new community."""

from bot.features.teaching.lessons import cover
from bot.language.text import lines, paragraphs
from bot.language.words import Words
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
from engine.modes import Mode


def greeting(w: Words, platform_commands: dict[str, str]) -> Screen:
    """For a new community. `platform_commands` says how "play", "solo" and "learn" are typed there."""
    text = paragraphs(
        w.rich("*¡Hola! I deal Tute*, Spain's classic card game, for 2 to 4 players."),
        lines(
            w.rich("*{command}* opens a table for friends to join.", command=platform_commands["play"]),
            w.rich("*{command}* starts at once against the computer.", command=platform_commands["solo"]),
            w.rich("*{command}* teaches you in one short hand.", command=platform_commands["learn"]),
        ),
        w("Only you see your cards, and computers fill any empty chair."),
    )
    rules = Button(w("Rules"), button_id(Verb.OPEN_RULES, Mode.CLASSIC))
    learn = Button(w("Teach me"), button_id(Verb.LESSON_HAND), Tone.BLUE)
    return Screen(text, *cover(w), ((learn, rules),))
