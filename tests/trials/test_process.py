"""`tute run` with both platforms at once."""

import sys
from random import Random

import pytest

from bot.model.options import Options
from engine.modes import Mode
from tests.rigs.crowd import Habits, playing
from tests.rigs.process import BotProcess
from tests.rigs.seeding import seating, seed
from tests.rigs.venues import open_venues
from tests.rigs.witness import Witness


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
async def test_each_platform_plays_on_while_the_other_is_down_and_sigterm_loses_nothing(tmp_path):
    rng = Random(1)
    async with open_venues() as venues, BotProcess(tmp_path, venues, TUTE_COMPUTER_PAUSE="0") as bot:
        seatings = [seating(venue.add_chat(), Options(Mode.HABANERO, 2)) for venue in venues]
        await seed(bot.database, seatings, rng)
        witness, gateway, api = Witness(bot.database), venues[0].discord.gateway, venues[1].api
        for sitting in seatings:
            sitting.chat.watchers.append(witness.see)

        async def goes_on(party):
            before = party.steps
            await bot.until(lambda: party.steps >= before + 4, 60)

        async with playing(seatings, Habits(lambda: 0.02, 2), rng) as (on_discord, on_telegram):
            await bot.start()
            await bot.ready()
            await goes_on(on_discord)
            await goes_on(on_telegram)

            api.fail(502, lambda call: True, times=float("inf"))
            await bot.until(lambda: "No updates from Telegram" in bot.log)
            await goes_on(on_discord)

            api.heal()
            gateway.accepting = False
            await gateway.drop()
            await goes_on(on_telegram)

            assert await bot.stop(5) == 0
        witness.hear(on_discord.presses + on_telegram.presses)
        assert not witness.faults_in(bot.database)
    assert not bot.errors()
    assert "Stopped. Every table is saved." in bot.log, bot.log
    tokens = [value for venue in venues for name, value in venue.environment.items() if "TOKEN" in name]
    assert not [token for token in tokens if token in bot.log]
