"""A platform's overall budget is short: turns go first, in order, and no other screen waits for ever."""

from dataclasses import dataclass, field

import pytest

from bot.delivery.budgets import Budgets
from bot.delivery.dispatcher import Dispatcher
from bot.delivery.priority import Priority
from bot.delivery.renderer import Renderer
from bot.delivery.surface import Lane, Rate, overall_lane
from bot.language.text import lines
from bot.runtime.tasks import Tasks
from bot.ui.screen import Screen
from tests.rigs.clock import FakeClock
from tests.rigs.sketches import Sketcher

OVERALL = overall_lane("any", (Rate(5, 1),))


class Platform:
    def __init__(self):
        self.clock, self.tasks = FakeClock(), Tasks()
        self.began, self.sent = self.clock.monotonic(), []
        budgets = Budgets(self.clock, limited=True)
        self.dispatcher = Dispatcher(budgets, Renderer(Sketcher()), self.clock, self.tasks)

    async def advance(self, seconds):
        await self.clock.advance(seconds, lambda: self.clock.drain(self.tasks.running))


@dataclass(eq=False)
class Message:
    platform: Platform
    name: str  # of its chat
    urgency: Priority
    endless: bool = False  # stale again as soon as it is sent
    times: list = field(default_factory=list)

    def priority(self):
        return self.urgency

    def lanes(self):
        return Lane(self.name), OVERALL

    async def run(self, prepare):
        await prepare(Screen(lines("…")))
        self.times.append(self.platform.clock.monotonic() - self.platform.began)
        self.platform.sent.append(self)
        return self.endless


@pytest.fixture
def platform():
    made = Platform()
    yield made
    made.dispatcher.close()


async def test_turns_pass_the_public_tables_and_keep_their_own_order_within_the_budget(platform):
    tables = [Message(platform, f"public {n}", Priority.OVERDUE) for n in range(15)]
    turns = [Message(platform, f"turn {n}", Priority.TURN) for n in range(10)]
    platform.dispatcher.submit(*tables)
    await platform.advance(0.5)
    early = len(platform.sent)
    platform.dispatcher.submit(*turns)
    await platform.advance(10)
    assert early <= 5 and platform.sent[early : early + 10] == turns and len(platform.sent) == 25
    times = sorted(message.times[0] for message in platform.sent)
    assert all(later - at >= 0.999 for at, later in zip(times, times[5:], strict=False))


@pytest.mark.parametrize("chat", ["chat 0", "another"])
async def test_turns_that_never_stop_hold_a_public_table_up_only_so_long(platform, chat):
    turns = [Message(platform, f"chat {n}", Priority.TURN, endless=True) for n in range(20)]
    public = Message(platform, chat, Priority.TABLE)
    platform.dispatcher.submit(*turns, public)
    await platform.advance(130)
    one_round = len(turns) / 5
    assert Priority.TABLE.gives_way <= public.times[0] <= Priority.TABLE.gives_way + one_round + 1
    counts = [len(turn.times) for turn in turns]
    assert min(counts) >= 130 // one_round - 1 and max(counts) - min(counts) <= 1
