"""What tables do by themselves at their deadline: computers move, clocks run out, idle tables close."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Protocol

from bot.model.progress import Ending, Wait
from bot.model.table import Table
from bot.runtime.clock import Clock, Timer
from bot.runtime.tasks import Tasks
from bot.runtime.thinking import NoAnswer, Thinker
from bot.store import tables as stored
from bot.store.database import Database, StoreUnavailable, write_note
from bot.tables import play
from bot.tables.lost_chats import LostChats
from bot.tables.tables import NoSuchTable, Tables
from bot.tables.waiting import next_deal_seconds, patience_with_a_chat, wait_of
from engine.actions import Action
from engine.players import Level

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_LONGEST_HOLD_UP = 30  # seconds that a computer waits for screens to catch up
# After how many seconds a forced card or one chosen ahead is played: as soon as a person well might.
_FAST_THOUGHT, _SLOW_THOUGHT = (2, 7), (20, 180)


class Audience(Protocol):
    def delay(self, table: int) -> float | None:
        """Seconds for which the platform has kept the present position from those who need it.

        None while that is being looked up.
        """

    def falling_behind(self, table: int) -> bool:
        """Whether one more card would leave a screen more than a trick behind."""


class Timekeeper:
    def __init__(
        self,
        db: Database,
        tables: Tables,
        lost_chats: LostChats,
        thinker: Thinker,
        audience: Audience,
        clock: Clock,
        tasks: Tasks,
        rng: Random,
    ) -> None:
        self._db, self._tables, self._thinker, self._audience = db, tables, thinker, audience
        self._clock, self._tasks, self._rng, self._lost_chats = clock, tasks, rng, lost_chats
        self._running: dict[str, float] = {}  # and since when
        self._stopped_at: dict[str, float] = {}
        self._salt = secrets.token_hex()
        self._timers: dict[int, Timer] = {}
        self._thoughts: dict[int, tuple[int, Action | None]] = {}  # the step, and None while thinking

    async def run(self, platform: str) -> None:
        """Start a platform's clocks, giving back the time for which they stood."""
        now, key = self._clock.play_time(), f"alive:{platform}"
        alive_at = self._stopped_at.get(platform) or float(await self._db.note(key) or 0)
        async with self._db.transaction() as tx:
            deadlines = await stored.give_back_downtime(tx, platform, alive_at, now)
            if not self._running:  # those that any platform can carry on have stood still too
                last = max([alive_at, *self._stopped_at.values()])
                deadlines |= await stored.give_back_downtime(tx, "", last, now)
            await write_note(tx, key, str(now))
            stranded = await stored.waiting_elsewhere(tx, platform, self._running)
        self._tables.reread()
        self._running[platform] = now
        for table, due in (deadlines | dict.fromkeys(stranded, now)).items():
            self._arm(table, due - now)

    def stop(self, platform: str) -> None:
        if platform in self._running:
            del self._running[platform]
            self._stopped_at[platform] = self._clock.play_time()

    async def note_alive(self) -> None:
        """Record that the bot is running. After a crash, downtime counts from the last such record."""
        moments = self._stopped_at | dict.fromkeys(self._running, self._clock.play_time())
        async with self._db.transaction() as tx:
            for platform, moment in moments.items():
                await write_note(tx, f"alive:{platform}", str(moment))

    def close(self) -> None:
        for timer in self._timers.values():
            timer.cancel()

    def changed(self, table: Table) -> None:
        if table.deadline is None:
            self._thoughts.pop(table.id, None)
            if timer := self._timers.pop(table.id, None):
                timer.cancel()
        else:
            # A computer thinks inside its pause, so that a hard choice takes no longer than a forced one.
            due = table.deadline - self._lead(table) - self._clock.play_time()
            self._arm(table.id, 0 if wait_of(table) is Wait.COMPUTER else due)

    def _lead(self, table: Table) -> float:
        """How long before a person's deadline there is something to do."""
        if wait_of(table) is not Wait.PERSON:
            return 0
        if table.automatic_card is None:
            return table.reminder_lead
        luck = Random(f"{self._salt}:{table.id}:{table.step}")
        return table.turn_seconds - luck.uniform(*(_SLOW_THOUGHT if table.slow else _FAST_THOUGHT))

    def _arm(self, table: int, seconds: float) -> None:
        def ring() -> None:
            self._timers.pop(table, None)
            self._tasks.spawn(self._ring(table), f"table {table}: the clock")

        if timer := self._timers.pop(table, None):
            timer.cancel()
        if seconds > 0:
            self._timers[table] = self._clock.call_later(seconds, ring)
        else:
            ring()

    async def _ring(self, number: int) -> None:
        try:
            await self._attend(number)
        except StoreUnavailable as fault:
            log.warning("table %d: the database is unavailable (%s); trying again", number, fault)
            self._arm(number, _RETRY_SECONDS)
        except NoAnswer:  # at a table where no lesser player may stand in
            log.warning("table %d: the expert did not answer; trying again", number)
            self._arm(number, _RETRY_SECONDS)
        except NoSuchTable:  # erased meanwhile
            self._thoughts.pop(number, None)
        except Exception:
            log.exception("table %d: could not go on; trying again", number)
            self._arm(number, _RETRY_SECONDS)

    async def _attend(self, number: int) -> None:
        table = await self._tables.find(number)
        if table is None or table.deadline is None:
            return
        if not self._runs(table):
            await self._wait_for_platform(table)
            return
        wait = wait_of(table)
        if wait is Wait.COMPUTER and not await self._has_thought(table):
            return
        left = table.deadline - self._lead(table) - self._clock.play_time()
        if wait in (Wait.PERSON, Wait.NEXT_DEAL):
            delay = self._audience.delay(number)
            left = max(left, 0) + 1 if delay is None else left + delay
        elif wait in (Wait.COMPUTER, Wait.LAST_TRICK) and self._audience.falling_behind(number):
            left = max(left, min(0.5, left + _LONGEST_HOLD_UP))
        if left > 0.001:
            self._arm(number, max(left, 0.05))
            return
        step = self._step(table, wait)

        def change(now: Table) -> Table:
            return step(now) if now == table else now

        if wait is Wait.PERMISSION:
            after = await self._lost_chats.change(number, table.barred_chats, change)
        else:
            after = await self._tables.change(number, change)
        if number not in self._timers and (wait_of(after), after.step) == (wait, table.step):
            self.changed(after)  # something else got in first, and left the clock as it was

    async def _wait_for_platform(self, table: Table) -> None:
        """Wait for a player's platform to come back, and in the end close the table with no result."""
        others = [since for platform, since in self._running.items() if platform in table.platforms]
        if not others:
            return
        since = max(min(others), self._stopped_at.get(table.waits_on, 0), self._turn_began(table))
        left = since + patience_with_a_chat(table) - self._clock.play_time()
        if left > 0.001:
            self._arm(table.id, left)
        else:
            await self._tables.change(
                table.id, lambda t: t if self._runs(t) else play.close(t, Ending.PLACE_GONE)
            )

    def _turn_began(self, table: Table) -> float:
        return (table.deadline or 0) - (table.turn_seconds if wait_of(table) is Wait.PERSON else 0)

    def _runs(self, table: Table) -> bool:
        return table.waits_on in self._running if table.waits_on else bool(self._running)

    async def _has_thought(self, table: Table) -> bool:
        step, action = self._thoughts.get(table.id, (None, None))
        if step == table.step:
            return action is not None
        assert table.turn is not None
        self._thoughts[table.id] = (table.step, None)
        try:
            level = table.taken[table.turn].level or Level.NORMAL
            view = play.view_in_turn(table)
            fixed = await self._tables.rules_at(table).computer_move(table, view)
            action = fixed or await self._thinker.move(view, level)
            if action not in view.legal:
                log.error("table %d: the %s computer chose an illegal move", table.id, level)
                action = view.legal[0]
        except BaseException:
            self._thoughts.pop(table.id, None)
            raise
        if self._thoughts.get(table.id) == (table.step, None):
            self._thoughts[table.id] = (table.step, action)
            self._arm(table.id, 0)  # look again: the table may have changed during the thought
        return False

    def _step(self, table: Table, wait: Wait) -> Callable[[Table], Table]:
        match wait:
            case Wait.COMPUTER:
                thought = self._thoughts[table.id][1]
                assert thought is not None
                return lambda now: play.play_computer(now, thought)
            case Wait.LAST_TRICK:
                return lambda now: play.act(now, play.view_in_turn(now).legal[0])
            case Wait.PERSON if table.automatic_card:
                return play.play_automatic
            case Wait.PERSON if table.reminder_lead:
                return lambda now: replace(now, reminded=now.turn_number)
            case Wait.PERSON if table.timed:
                return lambda now: play.time_out(now, self._rng)
            case Wait.NEXT_DEAL if next_deal_seconds(table):
                return lambda now: play.deal_next(now, self._rng)
            case Wait.START:
                return lambda now: play.close(now, Ending.IDLE)
            case Wait.PERMISSION:
                return lambda now: play.take_out(now, table.barred_chats, Ending.PLACE_GONE)
            case _:
                return lambda now: play.close(now, Ending.DESERTED)
