"""Looks up a table's newest screen for one reader, in their language."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from bot.language.text import Text
from bot.language.words import Languages, Words
from bot.model.choosing import Choosing
from bot.model.people import PersonId, Place
from bot.model.views import Outline, TableView
from bot.screens import phases, public, sums
from bot.tables.viewing import Views
from bot.ui.screen import Screen

# What the ledger has to say under a result.
Footnote = Callable[[Words, TableView], Awaitable[Text]]


class Composed(NamedTuple):
    outline: Outline  # the table as it was when the screen was built
    screen: Screen


class Composer:
    """Builds screens from the stored table. Each method returns None for one that no longer exists."""

    def __init__(self, views: Views, languages: Languages, footnote: Footnote) -> None:
        self._views, self._languages, self._footnote = views, languages, footnote

    async def public(self, table: int, place: Place, past_hand: int | None = None) -> Composed | None:
        if (found := await self._views.of(table, place, past_hand)) is None:
            return None
        outline, view = found
        w = self._languages.first_of(view.language)
        if past_hand:
            return Composed(outline, sums.past_sum_screen(w, view))
        screen = phases.public_screen(w, view, await self._footer(w, view))
        return Composed(outline, await self._views.decorate(w, view, screen))

    async def nudge(self, table: int, place: Place) -> Composed | None:
        """The call to the player in turn, or None unless the table waits for someone in this chat."""
        if (found := await self._views.of(table, place)) is None:
            return None
        outline, view = found
        if outline.awaited is None or outline.awaited_in != place:
            return None
        w = self._languages.first_of(view.language)
        return Composed(outline, public.nudge_screen(w, view, outline.awaited.id))

    async def private(
        self, table: int, person: PersonId, locale: str | None, at: tuple[int, Choosing] | None = None
    ) -> Composed | None:
        """The person's own screen. `at` is a step, and their half-made move at that step."""
        if (found := await self._views.of(table, person)) is None:
            return None
        outline, view = found
        w = self._languages.first_of(view.choices.language, locale, view.language)
        choosing = at[1] if at and at[0] == view.step else None
        screen = phases.private_screen(w, view, await self._footer(w, view), choosing)
        screen = await self._views.decorate(w, view, screen)
        return Composed(outline, replace(screen, scene=None) if view.choices.words_only else screen)

    async def _footer(self, w: Words, view: TableView) -> Text:
        return await self._footnote(w, view) if view.winners else ()
