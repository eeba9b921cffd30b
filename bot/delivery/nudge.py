"""The mention that calls the player in turn. It is removed once they have played."""

from contextlib import suppress

from bot.delivery.dispatcher import Prepare, Rank
from bot.delivery.public_message import PublicMessage, post_key
from bot.delivery.surface import Barred, Hiccup, Lane, MessageGone, Moved, PlaceGone
from bot.delivery.table_messages import TableMessages
from bot.model.table import Phase
from bot.tables.waiting import awaited

NUDGE_AFTER = 15  # seconds


class Nudge:
    def __init__(self, show: TableMessages, board: PublicMessage) -> None:
        self._show, self._board = show, board
        self.name = f"table {show.table}: the nudge"

    def lanes(self) -> tuple[Lane, ...]:
        return self._show.lanes(self._show.lane)

    def rank(self) -> Rank:
        return Rank.NUDGE

    def outdated(self) -> bool:
        show = self._show
        if show.moment.paused and show.moment.phase is not Phase.OVER:
            return False  # it can't be removed until the table resumes
        stands = show.moment.awaited is not None and show.addresses.nudge_turn == show.moment.turn
        return show.addresses.nudge is not None and not stands

    async def run(self, prepare: Prepare) -> bool:
        show = self._show
        table = await show.crew.tables.find(show.table)
        if table is None or show.dropped:
            return False
        if show.addresses.nudge is not None and self.outdated():
            with suppress(MessageGone, Barred, PlaceGone, Moved):
                await show.surface.delete(table.place, show.addresses.nudge)
            show.move(nudge=None)
        if awaited(table) and show.nudge_due and show.addresses.nudge_turn != table.turn_number:
            screen, key = show.crew.composer.nudge(table), post_key(table, f"n{table.turn_number}")
            picture = await prepare(screen)
            self._board.posting = True
            try:
                posted = await show.surface.post(table.place, screen, picture, key)
            except Hiccup:
                self._board.twinned = True
                raise
            except Barred:
                # The bot may still be allowed to edit, which is enough to play on: the table will tell.
                show.move(nudge_turn=table.turn_number)
                self._board.check()
            except (PlaceGone, Moved) as fault:
                await show.crew.place_fault(table, fault)
            else:
                self._board.ours.add(posted)
                show.move(nudge=posted, nudge_turn=table.turn_number)
                show.crew.submit(self._board)  # its id may show that the table is buried
            finally:
                self._board.posting = False
        await show.save()
        return self.outdated()
