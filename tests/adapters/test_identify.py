"""At start both tokens are checked at once, and the slower check is called off."""

import asyncio
import gc
import itertools

import pytest

from adapters.discord import service as discord
from adapters.telegram import service as telegram
from tests.rigs.venues import open_venues


@pytest.mark.parametrize("service", [discord, telegram], ids=["discord", "telegram"])
async def test_a_check_that_is_called_off_at_any_moment_leaves_no_connection_open(service, caplog):
    name = "DISCORD" if service is discord else "TELEGRAM"
    async with open_venues() as venues:
        settings = {key: value for venue in venues for key, value in venue.environment.items()}
        for turns in itertools.count():
            asking = service.identify(settings[f"{name}_TOKEN"], api_url=settings[f"{name}_API_URL"])
            check = asyncio.create_task(asking)
            for _ in range(turns):
                await asyncio.sleep(0)
            if not check.cancel():
                break
            await asyncio.wait([check])
        assert check.result().name and turns > 10
    gc.collect()
    assert "Unclosed" not in caplog.text
