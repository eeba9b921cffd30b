"""One person's private screen, kept up to date in their window."""

from collections.abc import Callable

from bot.delivery.dispatcher import Prepare
from bot.delivery.last_sent import LastSent
from bot.delivery.priority import Priority
from bot.delivery.sending import ShownTable
from bot.delivery.surface import (
    Lane,
    Moved,
    NoPermission,
    PlaceGone,
    RewordingWindow,
    TransientFault,
    Unreachable,
    Window,
)
from bot.model.people import PersonId

_TRIES = 5  # after which the window counts as unreachable, and its player is nudged instead


class HandMessage:
    def __init__(
        self,
        table: ShownTable,
        person: PersonId,
        locale: str | None,
        window: Window,
        *,
        on_close: Callable[[], object],
        on_unreachable: Callable[[], None],
    ) -> None:
        self._table, self._person = table, person
        self._on_close, self._on_unreachable = on_close, on_unreachable
        self.locale, self.window = locale, window
        self.name = f"table {table.now.id}: a private screen on {person.platform}"
        self.sent = LastSent()
        self.asked = False  # its player has asked for it, and is waiting
        self._closed = False
        self._failures = 0

    def lanes(self) -> tuple[Lane, ...]:
        window = self.window
        return self._table.sending.lanes(self._person.platform, window.lane, overall=window.counts_overall)

    def priority(self) -> Priority:
        now = self._table.now
        if self.asked:
            return Priority.ASKED
        if self._person == now.awaited:
            return Priority.TURN
        asks_for_a_move = self.sent.outline is not None and self.sent.outline.awaited == self._person
        moved = asks_for_a_move or self._person == now.mover
        return self.sent.priority(now, Priority.MOVER if moved else Priority.REST)

    def close(self) -> None:
        """Stop updating the message. It stays as it is."""
        if not self._closed:
            self._closed = True
            self._on_close()

    async def run(self, prepare: Prepare) -> bool:
        again = await self._update(prepare)
        await self._table.after_send()
        return again

    async def _update(self, prepare: Prepare) -> bool:
        table, person = self._table, self._person
        newest = await table.sending.composer.private(
            table.now.id, person, self.locale, table.choosing.get(person)
        )
        if newest is None or self._closed:
            return False
        outline, screen = newest
        if not self.sent.shows(screen):
            window, kept = self.window, self.sent.has_picture_of(screen)
            reword = window.reword if kept and isinstance(window, RewordingWindow) else None
            try:
                await self.sent.edit(screen, prepare, window.show, reword)
            except TransientFault:
                self._failures += 1
                # With no public table there is nothing to fall back on, and their clock waits for this.
                if self._failures < _TRIES or not outline.display_in(outline.seated.get(person)):
                    raise
                return self._give_up(window)
            except (Unreachable, PlaceGone, NoPermission, Moved) as fault:
                if isinstance(fault, Moved) and person in outline.seated:
                    await table.sending.place_failed(outline.id, outline.seated[person], fault)
                return self._give_up(window)
        self.sent.record(screen, outline)
        self.asked, self._failures = False, 0
        if person not in outline.seated:
            self.close()
        return False

    def _give_up(self, window: Window) -> bool:
        """Close the message, unless a press has given it a new window meanwhile: then return True."""
        if window is not self.window:
            return True
        self.close()
        self._on_unreachable()
        return False
