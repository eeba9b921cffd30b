"""A day's life: its deal is picked, the computers play it, and it closes."""

import asyncio
from collections.abc import Callable, Collection
from functools import partial

from bot.features.daily.field import COMPUTERS, DayField, month_of
from bot.features.daily.store import deals, tries
from bot.features.daily.store.deals import DayDeal
from bot.fixed_deals import opponent, playing
from bot.fixed_deals.opponent import Opponent
from bot.model.terms import day_of
from bot.routing.services import Services
from bot.runtime.alarm import Alarm
from bot.runtime.clock import DAY, HOUR
from bot.store.database import Transaction
from engine.actions import Action
from engine.modes import Mode
from engine.players import Level
from engine.state import Hand, shuffle_and_deal
from engine.view import View, view_of

GRACE = HOUR  # past midnight, for a hand that was begun before
BOARD_DAYS = 31  # for which a day's tries are kept
_AHEAD = HOUR  # of midnight, when tomorrow's deal is picked
_WAIT_SECONDS = 4  # that a player waits for a deal
_LEAST_SPREAD = 30  # points between the best level's margin and the worst


class Days:
    def __init__(self, services: Services, on_close: Callable[[], None]) -> None:
        self._db, self._thinker, self._clock, self._rng = (
            services.db,
            services.thinker,
            services.clock,
            services.rng,
        )
        self._opponent, self._on_close = Opponent(services.db, services.thinker, deals.ANSWERS), on_close
        # Two alarms, so that whoever waits for a deal never waits for the computers to play another.
        self._picker = Alarm("picking the daily deal", self._pick_wanted, services.clock, services.tasks)
        self.alarm = Alarm("the daily deal", self._keep_days, services.clock, services.tasks)
        self._wanted: dict[int, asyncio.Event] = {}

    @property
    def today(self) -> int:
        return day_of(self._clock.now())

    async def expert_move(self, dealt: DayDeal, view: View) -> Action:
        return await self._opponent.answer(dealt.day, dealt.seed, view)

    async def pick(self, day: int) -> DayDeal | None:
        """Pick a day's deal. Returns None if that takes more than a few seconds, and goes on picking."""
        waiting = asyncio.create_task(self._want(day).wait())
        timer = self._clock.call_later(_WAIT_SECONDS, waiting.cancel)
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
        deal = shuffle_and_deal(Mode.HABANERO, 2, playing.SEAT, self._rng, tute=False)
        seed = self._rng.randbytes(16).hex()
        margins = [
            await self._thinker.run_in_full(partial(playing.quick_margin, deal, level, seed))
            for level in COMPUTERS
        ]
        if _play_matters(margins):
            async with self._db.transaction() as tx:
                await deals.add(tx, day, deal, seed)

    async def _keep_days(self) -> float | None:
        for dealt in await deals.still_open(self._db):
            if not dealt.computers:
                await self._let_computers_play(dealt)
            if self._clock.now() >= closes_at(dealt.day):
                async with self._db.transaction() as tx:
                    await close_day(tx, dealt.day)
                self._on_close()
        now, today = self._clock.now(), self.today
        days = [dealt.day for dealt in await deals.still_open(self._db)]
        due = [closes_at(day) for day in days]
        if today + 1 not in days and await tries.any_since(self._db, today - 1):
            if now < (ahead := (today + 1) * DAY - _AHEAD):
                due.append(ahead)
            else:
                self._want(today + 1)
        # Hourly at least, since the date can jump and timers don't.
        return min(HOUR, max(1, min(due) - now)) if due else None

    async def _let_computers_play(self, dealt: DayDeal) -> None:
        """Have each computer level play the deal, and store the margins so that no release changes them."""
        margins = {level: await self._margin_for(dealt, level) for level in COMPUTERS}
        async with self._db.transaction() as tx:
            # While there is time, the levels must differ at full strength too.
            dull = dealt.day > self.today and not _play_matters(margins.values())
            if not (dull and await deals.withdraw(tx, dealt.day)):
                await deals.note_computers(tx, dealt.day, margins)

    async def _margin_for(self, dealt: DayDeal, level: Level) -> int:
        hand = Hand.start(dealt.deal)
        while hand.turn is not None:
            view = view_of(hand, hand.turn)
            if hand.turn == playing.SEAT and level is not Level.EXPERT:
                action = playing.move(view, level, dealt.seed, opponent.EFFORT)
            else:
                action = await self.expert_move(dealt, view)
            hand = playing.after(hand, action)
        return playing.margin_of(hand)


def _play_matters(margins: Collection[int]) -> bool:
    return len(set(margins)) == len(margins) and max(margins) - min(margins) >= _LEAST_SPREAD


def closes_at(day: int) -> float:
    return (day + 1) * DAY + GRACE


async def close_day(tx: Transaction, day: int) -> None:
    if dealt := await deals.find(tx, day):
        await deals.close(tx, day, month_of(day), (await DayField.of(tx, dealt)).shares)


async def erase_old_days(tx: Transaction, today: int) -> None:
    await deals.erase_before(tx, today - BOARD_DAYS)


async def void_seen_deals(tx: Transaction, known: bool) -> None:
    """After a restore, keep off the board whoever may have seen more of a deal than the copy knows."""
    await tries.unrank_unfinished(tx)
    for dealt in await deals.still_open(tx):
        if not await deals.withdraw(tx, dealt.day) and not known:
            await deals.mark_exposed(tx, dealt.day)
