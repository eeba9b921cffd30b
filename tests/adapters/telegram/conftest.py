import pytest

from tests.rigs.sketches import Sketcher
from tests.rigs.telegram import stage as telegram


@pytest.fixture
def sketcher():
    return Sketcher()


@pytest.fixture
def open_stage(tmp_path, sketcher):
    return lambda **config: telegram.open_stage(tmp_path, painter=sketcher, **config)


@pytest.fixture
async def stage(open_stage):
    async with open_stage() as opened:
        yield opened
