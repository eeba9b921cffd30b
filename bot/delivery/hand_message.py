"""One person's private screen, kept up to date in their window."""

from collections.abc import Callable

from bot.delivery.dispatcher import Prepare, Rank
from bot.delivery.surface import Barred, Hiccup, Lane, Moved, PlaceGone, Unreachable, Window
from bot.delivery.table_messages import Drawn, Moment, TableMessages

_TRIES = 5  # after which the window counts as unreachable, and its player is nudged instead


class HandMessage:
    def __init__(
        self, show: TableMessages, person: str, locale: str | None, window: Window, lost: Callable[[], None]
    ) -> None:
        self._show, self._person, self._lost = show, person, lost
        self.locale, self.window = locale, window
        self.name = f"table {show.table}: a private screen"
        self.drawn = Drawn()
        self.asked = False
        self._failures = 0

    def lanes(self) -> tuple[Lane, ...]:
        return self._show.lanes(self.window.lane, overall=self.window.counts_overall)

    def rank(self) -> Rank:
        now = self._show.moment
        if self.asked:
            return Rank.ASKED
        if self._person == now.awaited:
            return Rank.TURN
        still_asks = self.drawn.moment is not None and self.drawn.moment.awaited == self._person
        return self.drawn.rank(now, Rank.MOVER if still_asks or self._person == now.mover else Rank.REST)

    async def run(self, prepare: Prepare) -> bool:
        show = self._show
        table = await show.crew.tables.find(show.table)
        if table is None or show.panes.get(self._person) is not self:
            await show.save()
            return False
        step, card = show.doubts.get(self._person, (None, None))
        doubted = card if step == table.step else None
        screen = await show.crew.composer.private(table, self._person, self.locale, doubted)
        if not self.drawn.same(screen):
            picture = await prepare(screen)
            window, self.drawn.digest = self.window, None  # unknown, should the edit fail halfway
            try:
                await window.show(screen, picture)
            except Hiccup:
                self._failures += 1
                if self._failures < _TRIES:
                    raise
                return await self._give_up(window)
            except (Unreachable, PlaceGone, Barred, Moved) as fault:
                if isinstance(fault, Moved):
                    await show.crew.place_fault(table, fault)
                return await self._give_up(window)
        self.drawn.record(screen, Moment.of(table))
        self.asked, self._failures = False, 0
        if table.seat_of(self._person) is None:
            self.close()
        show.note_delivery()
        await show.save()
        return False

    async def _give_up(self, window: Window) -> bool:
        if window is not self.window:  # a press has renewed it meanwhile
            return True
        self.close()
        self._lost()
        await self._show.save()
        return False

    def close(self) -> None:
        if self._show.panes.get(self._person) is self:
            del self._show.panes[self._person]
