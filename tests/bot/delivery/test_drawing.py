"""Pictures come from a worker process, and still come when it fails."""

import asyncio
import sys
from functools import partial
from random import Random

import psutil
import pytest

from bot.delivery.renderer import Renderer
from bot.runtime.workers.worker import Worker
from bot.ui.screen import Screen
from engine.cards import DECK
from render.scenes import LessonRow, LessonScene
from tests.rigs.stage import shared_painter

SCREENS = [Screen((), LessonScene(str(card), (LessonRow((card,)),))) for card in DECK[:20]]


def drawn(screen):
    return shared_painter().paint(screen.scene)


def workers():
    alive = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in alive if "pictures" in child.cmdline()]


@pytest.fixture
async def renderer():
    renderer = Renderer()
    yield renderer
    await renderer.close()
    assert not workers()


@pytest.mark.slow
async def test_everyone_gets_their_own_picture_whoever_else_gives_up(renderer):
    asked = {screen: asyncio.create_task(renderer.picture(screen)) for screen in SCREENS}
    await asyncio.sleep(0.01)
    for screen in Random(1).sample(SCREENS, 8):
        asked.pop(screen).cancel()
    assert await asyncio.gather(*asked.values()) == [drawn(screen) for screen in asked]
    assert len(workers()) == 1


@pytest.mark.slow
async def test_the_pictures_of_a_worker_that_dies_are_drawn_by_the_next(renderer, caplog):
    await renderer.picture(SCREENS[0])
    (first,) = workers()
    first.suspend()
    pictures = asyncio.gather(*map(renderer.picture, SCREENS))
    await asyncio.sleep(0.01)
    first.kill()
    assert await pictures == [drawn(screen) for screen in SCREENS]
    assert [worker.pid != first.pid for worker in workers()] == [True]
    assert caplog.text.count("will be replaced") == 1


async def test_where_no_worker_will_start_the_bot_draws_by_itself(renderer, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    await renderer.warm()
    assert await renderer.picture(SCREENS[0]) == drawn(SCREENS[0])
    assert not workers()


@pytest.mark.slow
async def test_a_worker_that_hangs_is_replaced(renderer, caplog):
    await renderer.warm()
    (first,) = workers()
    first.suspend()
    assert await renderer.picture(SCREENS[0]) == drawn(SCREENS[0])
    assert "it hung" in caplog.text and first not in workers()


@pytest.mark.parametrize("where", ["worker", "thread"])
async def test_a_scene_that_cannot_be_drawn_is_logged_without_its_cards(where, logged_errors, caplog):
    renderer = Renderer(shared_painter() if where == "thread" else None)
    assert await renderer.picture(Screen((), "12c")) is None  # the error quotes what is no scene
    await renderer.close()
    assert "AttributeError" in logged_errors.take()[0] and "12c" not in caplog.text


async def test_what_a_job_prints_is_not_taken_for_its_answer():
    worker = Worker("a test", niceness=0, timeout=60)
    assert await worker.run(partial(print, "x" * 100, flush=True)) is None
    assert await worker.run(partial(pow, 2, 5)) == 32
    await worker.close()
