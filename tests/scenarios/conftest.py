"""Each scenario here is written once, and runs against Discord and against Telegram."""

import importlib

import pytest

from tests.rigs.sketches import Sketcher


@pytest.fixture(params=["discord.stage", "telegram.stage"], ids=["discord", "telegram"])
def open_stage(request, tmp_path):
    rig = importlib.import_module(f"tests.rigs.{request.param}")
    # Drawing is most of a scenario's cost, so only those that look at the pictures have real ones.
    painter = None if "real_pictures" in request.fixturenames else Sketcher()
    return lambda **config: rig.open_stage(tmp_path, painter=painter, **config)


@pytest.fixture
def real_pictures():
    """Ask for this beside a stage."""


@pytest.fixture
async def stage(open_stage):
    async with open_stage() as opened:
        yield opened
