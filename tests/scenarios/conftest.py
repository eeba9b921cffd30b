"""Each scenario here is written once, and runs against Discord or Telegram, or both with `--all`.

The stand-ins are harsh, except for a scenario that asks for `prompt_answers`.
`HARSH=7 pytest tests/scenarios` runs those harsh too, with seed 7 for the deals and the delays.
`HARSH=off` makes them all prompt.
"""

import importlib
import os

import pytest

from tests.rigs.sketches import Sketcher

HARSH = os.environ.get("HARSH", "")


@pytest.fixture
def harsh(request):
    return HARSH != "off" if HARSH else "prompt_answers" not in request.fixturenames


@pytest.fixture(params=["discord.stage", "telegram.stage"], ids=["discord", "telegram"])
def open_stage(request, tmp_path, harsh):
    rig = importlib.import_module(f"tests.rigs.{request.param}")
    # Drawing is most of a scenario's cost, so only those that look at the pictures have real ones.
    painter = None if "real_pictures" in request.fixturenames else Sketcher()
    usual = {"painter": painter, "harsh": harsh, "seed": int(HARSH) if HARSH and harsh else 0}
    return lambda **config: rig.open_stage(tmp_path, **usual | config)


@pytest.fixture
def real_pictures():
    """Ask for this beside a stage."""


@pytest.fixture
def prompt_answers():
    """Ask for this beside a stage, in a scenario that counts seconds or is long."""


@pytest.fixture
async def stage(open_stage):
    async with open_stage() as opened:
        yield opened
