"""A day's life: its deal is picked, the computers play it, and it closes with the communities' posts."""

import asyncio
from functools import partial
from random import Random

from bot.features.daily import trial
from bot.features.daily.field import DayField, month_of
from bot.features.daily.opponent import Opponent
from bot.features.daily.store import channels, deals, tries
from bot.features.daily.store.deals import DayDeal
from bot.model.terms import day_of
from bot.runtime.alarm import Alarm
from bot.runtime.clock import DAY, HOUR, Clock
from bot.runtime.tasks import Tasks
from bot.runtime.thinking import Thinker
from bot.store.bulletins import Bulletins
from bot.store.database import Database, Transaction
from engine.modes import Mode
from engine.state import shuffle_and_deal

POST = "daily"  # a bulletin's kind
GRACE = HOUR  # past midnight, for a hand that was begun before
BOARD_DAYS = 31  # for which a day's tries are kept
_AHEAD = HOUR  # of midnight, when tomorrow's deal is picked
_PATIENCE = 4  # seconds that a player waits for a deal


class Days:
    def __init__(
        self, db: Database, thinker: Thinker, bulletins: Bulletins, clock: Clock, rng: Random, tasks: Tasks
    ) -> None:
        self._db, self._thinker, self._bulletins = db, thinker, bulletins
        self._clock, self._rng = clock, rng
        self.opponent = Opponent(db, thinker)
        # Apart, so that whoever waits for a deal never waits for the computers to play another.
        self._picker = Alarm("picking the daily deal", self._pick_wanted, clock, tasks)
        self.alarm = Alarm("the daily deal", self._keep_days, clock, tasks)
        self._wanted: dict[int, asyncio.Event] = {}

    @property
    def today(self) -> int:
        return day_of(self._clock.now())

    async def pick(self, day: int) -> DayDeal | None:
        """None if it takes more than a few seconds. The picking goes on."""
        waiting = asyncio.create_task(self._want(day).wait())
        timer = self._clock.call_later(_PATIENCE, waiting.cancel)
        try:
            await asyncio.wait([waiting])
        finally:
            timer.cancel()
            waiting.cancel()
        return await deals.find(self._db, day)

    def _want(self, day: int) -> asyncio.Event:
        self._picker.ring()
        return self._wanted.setdefault(day, asyncio.Event())

    async def _pick_wanted(self) -> None:
        for day in sorted(self._wanted):
            while await deals.find(self._db, day) is None:
                await self._try_a_deal(day)
            self._wanted.pop(day).set()
            self.alarm.ring()

    async def _try_a_deal(self, day: int) -> None:
        # With no Tute call, which would win a hand with no margin to show for it.
        deal = shuffle_and_deal(Mode.HABANERO, 2, trial.SEAT, self._rng, tute=False)
        seed = self._rng.randbytes(16).hex()
        margins = [
            await self._thinker.run_in_full(partial(trial.quick_margin, deal, level, seed))
            for level in trial.FIELD
        ]
        if trial.play_matters(margins):
            async with self._db.transaction() as tx:
                await deals.add(tx, day, deal, seed)

    async def _keep_days(self) -> float | None:
        for dealt in await deals.still_open(self._db):
            if not dealt.computers:
                await self._make_field(dealt)
            if self._clock.now() >= (dealt.day + 1) * DAY + GRACE:
                async with self._db.transaction() as tx:
                    await self._close(tx, dealt.day)
        now, today = self._clock.now(), self.today
        days = [dealt.day for dealt in await deals.still_open(self._db)]
        due = [(day + 1) * DAY + GRACE for day in days]
        if today + 1 not in days and await tries.any_since(self._db, today - 1):
            if now < (ahead := (today + 1) * DAY - _AHEAD):
                due.append(ahead)
            else:
                self._want(today + 1)
        # Hourly at least, since the date can jump and timers don't.
        return min(HOUR, max(1, min(due) - now)) if due else None

    async def _make_field(self, dealt: DayDeal) -> None:
        margins = {level: await self.opponent.margin_for(dealt, level) for level in trial.FIELD}
        async with self._db.transaction() as tx:
            # While there is time, the levels must differ at full strength too.
            dull = dealt.day > self.today and not trial.play_matters(margins.values())
            if not (dull and await deals.withdraw(tx, dealt.day)):
                await deals.note_computers(tx, dealt.day, margins)

    async def _close(self, tx: Transaction, day: int) -> None:
        await close_day(tx, day)
        if day == self.today - 1:  # older news is no news
            for place, language in await channels.with_news(tx, day):
                await self._bulletins.post(tx, POST, day, place, language)


async def close_day(tx: Transaction, day: int) -> None:
    if dealt := await deals.find(tx, day):
        await deals.close(tx, day, month_of(day), (await DayField.of(tx, dealt)).shares)


async def erase_old_days(tx: Transaction, today: int) -> None:
    await deals.erase_before(tx, today - BOARD_DAYS)
