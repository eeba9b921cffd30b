"""One person's private screen, kept up to date in their window."""

from collections.abc import Callable

from bot.delivery.dispatcher import Prepare, Rank
from bot.delivery.drawn import Drawn
from bot.delivery.surface import Barred, Hiccup, Lane, Moved, PlaceGone, RewordingWindow, Unreachable, Window
from bot.delivery.table_messages import TableMessages
from bot.model.people import PersonId

_TRIES = 5  # after which the window counts as unreachable, and its player is nudged instead


class HandMessage:
    def __init__(
        self,
        table: TableMessages,
        person: PersonId,
        locale: str | None,
        window: Window,
        lost: Callable[[], None],
    ) -> None:
        self._table, self._person, self._lost = table, person, lost
        self.locale, self.window = locale, window
        self.name = f"table {table.now.id}: a private screen"
        self.drawn = Drawn()
        self.asked = False
        self._failures = 0

    def lanes(self) -> tuple[Lane, ...]:
        window = self.window
        return self._table.sending.lanes(self._person.platform, window.lane, overall=window.counts_overall)

    def rank(self) -> Rank:
        now = self._table.now
        if self.asked:
            return Rank.ASKED
        if self._person == now.awaited:
            return Rank.TURN
        still_asks = self.drawn.outline is not None and self.drawn.outline.awaited == self._person
        return self.drawn.rank(now, Rank.MOVER if still_asks or self._person == now.mover else Rank.REST)

    async def run(self, prepare: Prepare) -> bool:
        table, person = self._table, self._person
        newest = await table.sending.composer.private(
            table.now.id, person, self.locale, table.choosing.get(person)
        )
        if newest is None or table.hands.get(person) is not self:
            await table.save()
            return False
        outline, screen = newest
        if not self.drawn.same(screen):
            window, kept = self.window, self.drawn.has_picture_of(screen)
            reword = window.reword if kept and isinstance(window, RewordingWindow) else None
            try:
                await self.drawn.edit(screen, prepare, window.show, reword)
            except Hiccup:
                self._failures += 1
                # With no display there is nothing to fall back on, and their clock waits for this.
                if self._failures < _TRIES or not outline.display_in(outline.seated.get(person)):
                    raise
                return await self._give_up(window)
            except (Unreachable, PlaceGone, Barred, Moved) as fault:
                if isinstance(fault, Moved) and person in outline.seated:
                    await table.sending.place_failed(outline.id, outline.seated[person], fault)
                return await self._give_up(window)
        self.drawn.record(screen, outline)
        self.asked, self._failures = False, 0
        if person not in outline.seated:
            self.close()
        table.note_delivery()
        await table.save()
        return False

    async def _give_up(self, window: Window) -> bool:
        if window is not self.window:  # a press has renewed it meanwhile
            return True
        self.close()
        self._lost()
        await self._table.save()
        return False

    def close(self) -> None:
        if self._table.hands.get(self._person) is self:
            del self._table.hands[self._person]
