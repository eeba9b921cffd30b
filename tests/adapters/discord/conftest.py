import pytest

from tests.rigs.discord.stage import open_stage


@pytest.fixture
async def stage(tmp_path):
    async with open_stage(tmp_path) as opened:
        yield opened
