"""Sending a screen without the part that Discord refuses, so that the rest still shows."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from enum import Flag, auto
from typing import TypeVar

from adapters.discord.draft import Draft
from adapters.discord.faults import FileRefused, PartRefused, TextRefused
from bot.runtime.tasks import current_work
from bot.ui.screen import Screen

log = logging.getLogger(__name__)

T = TypeVar("T")

OPENING = "🃏"  # stands for words that can't be shown, or not yet


class Omit(Flag):
    NOTHING = 0
    PICTURE = auto()
    WORDS = auto()


async def send_without_refused_parts(
    screen: Screen, picture: bytes | None, omit: Omit, send: Callable[[Draft], Awaitable[T]], notice: str = ""
) -> tuple[T, Draft, Omit]:
    """Send the screen, dropping its picture or words as Discord refuses them. The buttons always go.

    Return what `send` returned, the draft that went through, and what that leaves out.
    """
    while True:
        draft = Draft.of(screen, None if Omit.PICTURE in omit else picture, notice)
        if Omit.WORDS in omit:
            text = " ".join((OPENING, *(f"<@{person}>" for person in draft.mentions)))
            draft = replace(draft, text=text, notice="", alt=OPENING if draft.file else "")
        try:
            return await send(draft), draft, omit
        except PartRefused as fault:
            words_next = Omit.WORDS not in omit and not isinstance(fault, FileRefused)
            if words_next and (isinstance(fault, TextRefused) or not draft.file):
                omit |= Omit.WORDS
            elif draft.file:
                omit |= Omit.PICTURE
            else:
                raise
            log.warning("%s: %s; trying without its %s", current_work(), fault, str(omit.name).lower())
