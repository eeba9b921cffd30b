"""Each scenario here is written once, and runs against Discord and against Telegram."""

import importlib

import pytest


@pytest.fixture(params=["discord.stage", "telegram.stage"], ids=["discord", "telegram"])
def open_stage(request, tmp_path):
    rig = importlib.import_module(f"tests.rigs.{request.param}")
    return lambda **config: rig.open_stage(tmp_path, **config)


@pytest.fixture
async def stage(open_stage):
    async with open_stage() as opened:
        yield opened
