"""What an adapter needs to keep a seat's page up to date. `Club.live` is the one instance."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from bot.features.live.sessions import Sessions
from bot.features.live.verbs import LiveVerb
from bot.language.words import Words
from bot.ledger import wording
from bot.model.choosing import Choosing
from bot.model.people import Person, PersonId
from bot.model.progress import Phase, Presence, Wait
from bot.model.views import Outline, TableView
from bot.routing.services import Services
from bot.screens import phases
from bot.screens.live import messages, parts
from bot.screens.live.events import events_between
from bot.screens.live.state import table_state
from bot.store import live as tables_in_play
from bot.tables.viewing import Views
from bot.ui.buttons import button_id
from bot.ui.screen import Button, Screen


class Shown(NamedTuple):
    """What was sent to a page, with the state of the table that it shows."""

    push: messages.Push
    outline: Outline
    view: TableView


class LiveSeats:
    def __init__(
        self, services: Services, views: Views, picture: Callable[[Screen], Awaitable[bytes | None]]
    ) -> None:
        self._services, self._views, self._picture = services, views, picture
        self.sessions = Sessions(services.db, services.clock)
        self.on_change: Callable[[Outline], None] = lambda outline: None  # called after each commit

    def set_watching(self, table: int, person: PersonId, watching: bool) -> None:
        """Say whether the person is looking at this table's page. While they are, the chat leaves them be."""
        self._services.sender.set_live(table, person, watching)

    async def tables_of(self, person: PersonId) -> list[int]:
        """The unfinished tables where the person has a seat, newest first."""
        return await tables_in_play.with_person(self._services.db, person)

    async def show(
        self, table: int, person: Person, before: TableView | None, *, replay: bool
    ) -> Shown | None:
        """The person's page at this table now, or None unless they have a seat there.

        With `replay`, it has the motions since `before` or, if that is None, since the deal.
        """
        outline, view = await self._views.of(table, person.id, on_page=True) or (None, None)
        if outline is None or view is None or view.seat is None or (seat := view.seats[view.seat]) is None:
            return None
        if view.choices.words_only:
            view = replace(view, choices=replace(view.choices, words_only=False))
        if seat.name != person.name:  # the practice page's player has changed their name, or its language
            own = replace(seat, name=person.name)
            view = replace(view, seats=tuple(own if each is seat else each for each in view.seats))
        w = self._services.languages.first_of(view.choices.language, person.locale, view.language)
        screen = await self._screen(w, view, person.id)
        gain = await self._gain(w, view) if view.winners else None
        state = table_state(w, view, screen, gain) or parts.page(screen, await self._picture(screen))
        push: messages.Push = {
            "table": table,
            "from": before.step if before else None,
            "step": view.step,
            "events": events_between(w, before, view) if replay else [],
            "state": state,
            "clock": self._clock(view, screen),
            "menu": [parts.button(button) for button in _menu(w, view)],
        }
        return Shown(push, outline, view)

    async def _screen(self, w: Words, view: TableView, person: PersonId) -> Screen:
        step, choosing = self._services.sender.choosing_of(view.id, person) or (None, Choosing())
        doubt = Choosing(doubted=choosing.doubted) if step == view.step else None
        footer = await self._services.ledger.summary(w, view) if view.winners else ()
        return await self._views.decorate(w, view, phases.private_screen(w, view, footer, doubt))

    async def _gain(self, w: Words, view: TableView) -> messages.GainData | None:
        if (gain := await self._services.ledger.level_gain(view)) is None:
            return None
        points, level = "+" + wording.xp(w, gain.points), wording.level(w, gain.level)
        return {"points": points, "level": level, "before": gain.before, "after": gain.after}

    def _clock(self, view: TableView, screen: Screen) -> messages.ClockData | None:
        runs = view.timed and view.wait is Wait.PERSON
        if view.deadline is None or not (runs or any(span.until for span in screen.text)):
            return None
        left = max(0, round(1000 * (view.deadline - self._services.clock.now())))
        return {"left": left, "total": max(left, 1000 * view.options.pace.seconds)}


def _menu(w: Words, view: TableView) -> list[Button]:
    buttons = [Button(w("Profile"), button_id(LiveVerb.PROFILE))]
    in_play = view.phase in (Phase.PLAYING, Phase.BETWEEN_HANDS)
    if in_play and view.kind.counts and view.taken[view.seat or 0].presence is not Presence.LEFT:
        buttons.append(Button(w("Give up"), button_id(LiveVerb.GIVE_UP, view.id)))
    return buttons
