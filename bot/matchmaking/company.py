"""The last row of `me`: whom a person plays with."""

from dataclasses import replace

from bot.language.words import Words
from bot.matchmaking.avoid_screens import avoid_button
from bot.matchmaking.openings import watch_button
from bot.ui.screen import Screen


def with_company(w: Words, page: Screen, group: int | None) -> Screen:
    """`group` is the server or group that it was asked from."""
    row = (avoid_button(w),) if group is None else (watch_button(w, group), avoid_button(w))
    return replace(page, buttons=(*page.buttons, row))
