import asyncio
import os
import signal
import sys
import time
from random import Random
from subprocess import PIPE

import psutil
import pytest

from bot.runtime.thinking import MOVES, NoAnswer, Searcher, Thinker
from engine.modes import Mode
from engine.players import Level, choose
from engine.state import Hand, shuffle_and_deal
from engine.view import view_of
from tests.rigs import searches

VIEW = view_of(Hand.start(shuffle_and_deal(Mode.CLASSIC, 4, 0, Random(1))), 0)
NORMAL = choose(VIEW, Level.NORMAL, Random(0))
PATIENT = MOVES._replace(wait=60, search=60)

pytestmark = pytest.mark.slow
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")


def workers():
    """This test process's own children, and of those the ones that think."""
    alive = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in alive if "the expert" in child.cmdline()]


@pytest.fixture
async def worker():
    worker = Searcher(Random(1), PATIENT)
    yield worker
    await worker.close()


async def test_easy_and_normal_start_no_process():
    thinker = Thinker(Random(1))
    assert await thinker.move(VIEW, Level.EASY) in VIEW.legal
    assert await thinker.move(VIEW, Level.NORMAL) == NORMAL
    assert not workers()


async def test_the_expert_moves_from_another_process_with_a_seed_from_the_generator():
    thinker = Thinker(Random(7), moves=PATIENT)
    move = await thinker.move(VIEW, Level.EXPERT)
    assert len(workers()) == 1
    await thinker.close()
    assert not workers()
    assert move == choose(VIEW, Level.EXPERT, Random(Random(7).getrandbits(64)))


async def test_the_worker_loads_the_engine_and_little_else(worker):
    await worker.run(choose, VIEW, Level.NORMAL)
    loaded = await worker.run(searches.modules)
    assert {name for name in loaded if name.startswith("bot.")} == {"bot.runtime", "bot.runtime.workers"}
    assert not {"adapters", "render", "asyncio", "PIL", "babel"} & loaded


async def test_effort_shrinks_while_many_think_and_comes_back(worker):
    efforts = await asyncio.gather(*(worker.run(searches.effort) for _ in range(20)))
    assert efforts[0] == 1 / 20
    assert efforts == sorted(efforts)
    assert await worker.run(searches.effort) == 1


async def test_past_the_queues_length_normal_moves_at_once():
    thinker = Thinker(Random(1), moves=MOVES._replace(queue=0))
    assert await thinker.move(VIEW, Level.EXPERT) == NORMAL
    assert not workers()


async def test_a_search_that_waits_too_long_for_its_turn_is_dropped():
    worker = Searcher(Random(1), PATIENT._replace(wait=0.05))
    slow = asyncio.create_task(worker.run(searches.endless))
    await asyncio.sleep(0)
    with pytest.raises(NoAnswer):
        await worker.run(searches.effort)
    await worker.close()
    with pytest.raises(NoAnswer):
        await slow
    assert not workers()


async def test_when_the_worker_dies_normal_moves_and_it_is_replaced(caplog):
    thinker = Thinker(Random(1), moves=PATIENT)
    move = asyncio.create_task(thinker.move(VIEW, Level.EXPERT))
    while not (started := workers()):  # noqa: ASYNC110
        await asyncio.sleep(0.002)
    started[0].kill()
    assert await move == NORMAL
    assert "will be replaced" in caplog.text
    assert await thinker.move(VIEW, Level.EXPERT) in VIEW.legal
    assert [child.pid != started[0].pid for child in workers()] == [True]
    await thinker.close()


@unix_only
async def test_a_review_that_takes_forever_holds_up_no_move():
    thinker = Thinker(Random(1), moves=PATIENT, reviews=PATIENT)
    assert await thinker.costliest([]) == ()
    (reviewer,) = workers()
    reviewer.suspend()
    review = asyncio.create_task(thinker.costliest([(VIEW, NORMAL)]))
    await asyncio.sleep(0)
    assert (await thinker.hint(VIEW)).action in VIEW.legal
    assert not review.done()
    await thinker.close()
    with pytest.raises(NoAnswer):
        await review


async def test_a_worker_that_hangs_is_stopped():
    worker = Searcher(Random(1), MOVES._replace(search=0.3))
    with pytest.raises(NoAnswer):
        await worker.run(searches.endless)
    assert not workers()


async def test_a_worker_that_cannot_start_is_not_tried_for_every_move(monkeypatch, tmp_path, caplog):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    thinker = Thinker(Random(1))
    assert [await thinker.move(VIEW, Level.EXPERT) for _ in range(10)] == [NORMAL] * 10
    assert caplog.text.count("will be replaced") == 3


async def test_a_failed_search_is_logged_without_its_cards(worker, logged_errors):
    with pytest.raises(NoAnswer):
        await worker.run(searches.failing, "12c")
    (logged,) = logged_errors.take()
    assert "KeyError" in logged and "12c" not in logged
    assert await worker.run(searches.effort) == 1


async def test_a_caller_who_gives_up_leaves_no_answer_for_the_next(worker):
    abandoned = asyncio.create_task(worker.run(searches.modules))
    await asyncio.sleep(0.01)
    abandoned.cancel()
    assert await worker.run(choose, VIEW, Level.NORMAL) == NORMAL


@unix_only
async def test_the_worker_gives_way_to_the_bot_and_ignores_ctrl_c(worker):
    await worker.run(searches.effort)
    (child,) = workers()
    assert child.nice() == min(19, os.nice(0) + MOVES.niceness)
    child.send_signal(signal.SIGINT)
    await worker.run(searches.effort)
    assert workers() == [child]


PARENT = """
import asyncio, random
from bot.runtime.thinking import MOVES, Searcher
from tests.rigs import searches

async def main():
    worker = Searcher(random.Random(), MOVES._replace(search=60))
    await worker.run(searches.effort)
    asyncio.get_running_loop().call_later(0.1, lambda: print(flush=True))
    await worker.run(searches.endless)

asyncio.run(main())
"""


def test_the_worker_dies_in_mid_search_when_its_parent_is_killed(pytestconfig):
    with psutil.Popen([sys.executable, "-c", PARENT], stdout=PIPE, cwd=pytestconfig.rootpath) as parent:
        parent.stdout.readline()
        children = parent.children()
        parent.kill()

    def running(child):
        try:
            return child.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    give_up = time.monotonic() + 20
    while any(map(running, children)) and time.monotonic() < give_up:
        time.sleep(0.02)
    left = [child.kill() for child in children if running(child)]
    assert children and not left
