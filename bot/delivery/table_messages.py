"""What is on screen for one table, and what that still owes to the table as it is now."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from bot.delivery.composer import Composer
from bot.delivery.dispatcher import Rank
from bot.delivery.surface import Fault, Lane, Surface, overall_lane
from bot.model.table import Pace, Phase, Table
from bot.runtime.clock import Clock, Timer
from bot.store import addresses as stored
from bot.store.addresses import Addresses
from bot.store.database import Database, StoreUnavailable
from bot.tables.tables import Tables
from bot.tables.waiting import HOUR, awaited
from bot.ui.screen import Screen
from engine.cards import Card

if TYPE_CHECKING:
    from bot.delivery.hand_message import HandMessage

LONGEST_DELAY = HOUR  # for one turn, so that a screen that can never be sent does not hang its table


@dataclass(frozen=True, slots=True)
class Sending:
    """What every show works with."""

    db: Database
    tables: Tables
    composer: Composer
    clock: Clock
    submit: Callable[..., None]
    place_fault: Callable[[Table, Fault], Awaitable[None]]  # Barred, PlaceGone or Moved
    cleared: Callable[[int], None]


@dataclass(frozen=True, slots=True)
class Moment:
    """As much of a table as ranking its screens takes. A show keeps this, not the table, to stay small."""

    phase: Phase
    hand: int
    step: int
    turn: int
    players: int
    awaited: str | None
    mover: str | None
    paused: bool
    slow: bool

    @classmethod
    def of(cls, table: Table) -> "Moment":
        moves = table.match.hand.moves if table.match else ()
        mover = table.taken[moves[-1].seat].person if moves else None
        return cls(
            table.phase,
            table.hand_number,
            table.step,
            table.turn_number,
            len(table.seats),
            awaited(table),
            mover,
            table.paused,
            table.options.pace is Pace.SLOW,
        )


@dataclass(slots=True)
class Drawn:
    """What one message was last given."""

    digest: int | None = None
    moment: Moment | None = None

    def same(self, screen: Screen) -> bool:
        return self.digest == hash(screen)

    def record(self, screen: Screen, moment: Moment) -> None:
        self.digest, self.moment = hash(screen), moment

    def behind(self, now: Moment) -> bool:
        return self.moment is None or (self.moment.step, self.moment.phase) != (now.step, now.phase)

    def overdue(self, now: Moment) -> bool:
        return self.moment is not None and now.turn - self.moment.turn >= now.players

    def rank(self, now: Moment, otherwise: Rank) -> Rank:
        if now.phase is Phase.OVER:  # no later move will make it overdue, so a lower rank could wait for ever
            return Rank.NEWS
        if self.overdue(now) and now.phase is Phase.PLAYING:
            return Rank.OVERDUE
        if self.moment is None or (self.moment.phase, self.moment.hand) != (now.phase, now.hand):
            return Rank.NEWS
        return otherwise


@dataclass(slots=True, eq=False)
class TableMessages:
    table: int
    crew: Sending
    surface: Surface
    lane: Lane
    private: bool
    moment: Moment
    addresses: Addresses
    changed_at: float
    panes: dict[str, "HandMessage"] = field(default_factory=dict)
    board: Drawn = field(default_factory=Drawn)
    delay: float = 0  # for which the platform has held up this step
    delivered: bool = False
    doubts: dict[str, tuple[int, Card]] = field(default_factory=dict)  # a step, and a card that loses a song
    dropped: bool = False
    nudge_due: bool = False
    nudge_timer: Timer | None = None
    burial_timer: Timer | None = None
    _saved: tuple[Addresses, list[tuple[str, str, str]]] | None = None

    def lanes(self, own: Lane, *, overall: bool = True) -> tuple[Lane, ...]:
        return (own, overall_lane(self.surface.platform, self.surface.overall)) if overall else (own,)

    def note_delivery(self) -> None:
        """A player's time starts once they could see that it is their turn."""
        if not self.delivered and not self._unseen():
            self.delivered = True
            self.delay += self.crew.clock.now() - self.changed_at

    def held_up(self) -> float:
        waiting = self.crew.clock.now() - self.changed_at if not self.delivered and self._unseen() else 0
        return min(self.delay + waiting, LONGEST_DELAY)

    def _unseen(self) -> bool:
        if self.private:
            return any(pane.drawn.behind(self.moment) for pane in self.panes.values())
        pane = self.panes.get(self.moment.awaited or "")
        return (pane.drawn if pane else self.board).behind(self.moment)

    def move(self, **addresses: Any) -> None:
        self.addresses = replace(self.addresses, **addresses)

    def mark_saved(self) -> None:
        self._saved = self._stored_form()

    async def save(self) -> None:
        """Store the addresses if they have changed. If this fails, the job that called it runs again."""
        if self.dropped:
            return
        if self._all_said():
            self.move(cleared=True)
            self.panes.clear()
        form = self._stored_form()
        if form != self._saved:
            await stored.save(self.crew.db, self.table, *form)
            self._saved = form
        if self._all_said() and not self.dropped:
            self.crew.cleared(self.table)

    async def save_if_possible(self) -> None:
        with suppress(StoreUnavailable):
            await self.save()

    def drop(self) -> None:
        """Jobs that are still queued will do nothing."""
        self.dropped = True
        self.panes.clear()
        for timer in filter(None, (self.nudge_timer, self.burial_timer)):
            timer.cancel()

    def _all_said(self) -> bool:
        now, at = self.moment, self.addresses
        if now.phase is not Phase.OVER or at.nudge is not None:
            return False
        board_done = self.private or at.cleared or not self.board.behind(now)
        return board_done and not any(pane.drawn.behind(now) or pane.asked for pane in self.panes.values())

    def _stored_form(self) -> tuple[Addresses, list[tuple[str, str, str]]]:
        panes = self.panes.items()
        return self.addresses, [(who, p.locale or "", at) for who, p in panes if (at := p.window.address)]
