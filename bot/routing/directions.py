"""Tells a stranger which bot an invitation is for, and how to reach it."""

from collections.abc import Callable, Mapping

from bot.language.text import Text, paragraphs
from bot.language.words import Words

# By platform: a sentence that says how to give this code to the bot there. Each adapter adds its own.
Directions = Mapping[str, Callable[[Words, str], Text]]


def how_to_join(w: Words, code: str, directions: Directions, first: str = "") -> Text:
    """One paragraph for each platform that the bot is on, starting with the platform `first`."""
    platforms = sorted(directions, key=lambda platform: platform != first)
    return paragraphs(*(directions[platform](w, code) for platform in platforms))
