"""A strict stand-in for Telegram's Bot API, on loopback, and the people who use it.

In this process, on a fake clock: `stage.open_stage`. For a real process, on the real clock:

    async with BotApi(SystemClock(), Switches(flood=False)) as api:   # TELEGRAM_API_URL=api.url
        group = api.world.group()                                     # TELEGRAM_TOKEN=TOKEN
        ana = api.person("Ana", group)
        await ana.command("play", mode="habanero")
        await api.until(lambda: ana.hand())

`Switches(harsh=True, seed=…)` and `open_stage(…, harsh=True)` bring in `harshness.Harshness`.

`api.observers` hear of each `Call`; `api.violations` must stay empty. For load, set `Switches.schema` and
`Switches.history` to False: nothing then grows with the length of the run.
"""

from tests.rigs.telegram.server import BotApi, Call
from tests.rigs.telegram.world import TOKEN, USERNAME, Switches

__all__ = ["TOKEN", "USERNAME", "BotApi", "Call", "Switches"]
