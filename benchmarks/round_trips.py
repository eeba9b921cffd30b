"""From a press to the next player's screen, in round trips, and the pictures that a move uploads.

    python -m benchmarks.round_trips [--seconds 60] [--baseline REVISION_OR_FOLDER]

The real process serves a Habanero and a Classic table on each platform, with a steady delay on the way to
and from the stand-ins. Each table moves every 1 to 3 s. The press's way to the bot and the screen's way
back make one round trip, so no bot can do with less.
"""

import argparse
import asyncio
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.load.revisions import RELEASED, checked_out, seed_with
from bot.model.options import Options
from engine.modes import Mode
from tests.rigs import audit
from tests.rigs.crowd import Habits, playing
from tests.rigs.process import ROOT, BotProcess
from tests.rigs.seeding import seating, seed
from tests.rigs.venues import open_venues

ROUND_TRIPS = (0.1, 0.4)  # seconds
_GAMES = (Options(Mode.HABANERO, 2), Options(Mode.CLASSIC, 4))
_A_PICTURE = 5_000  # bytes; a request of words and buttons alone is smaller


async def measure(folder: Path, code: Path, round_trip: float, seconds: int) -> str:
    rng, sizes = Random(1), []
    async with open_venues() as venues, BotProcess(folder, venues, code=code) as bot:
        discord, telegram = venues
        seatings = [seating(venue.add_chat(), game) for venue in venues for game in _GAMES]
        await (seed(bot.database, seatings, rng) if code == ROOT else seed_with(code, bot.database, seatings))
        # Long enough for every screen of one move to be sent before the next, so that none is merged away.
        habits = Habits(lambda: rng.uniform(0.8, 1.2) + 4 * round_trip, 20)
        async with playing(seatings, habits, rng) as parties:
            await bot.start()
            await bot.ready()
            await bot.until(lambda: all(party.settled_in for party in parties))
            discord.discord.gateway.one_way = telegram.api.switches.one_way = round_trip / 2
            discord.discord.on_request.append(lambda request: sizes.append(request.size))
            telegram.api.observers.append(lambda call: sizes.append(call.uploaded))
            for party in parties:
                party.presses.clear()
            before = _moves_in(bot.database)
            await asyncio.sleep(seconds)
            moves, uploads = _moves_in(bot.database) - before, sum(size > _A_PICTURE for size in sizes)
        if errors := bot.errors():
            raise RuntimeError(errors[0])
    timed = [press for party in parties for press in party.presses if press.next_screen]
    trips = (
        median(p.next_screen - p.tap.sent for p in timed if p.platform == venue.platform) / round_trip
        for venue in venues
    )
    return "".join(f"{figure:10.2f}" for figure in (*trips, uploads / moves)) + f"{moves:7}"


def _moves_in(database: Path) -> int:
    return sum(len(hand["actions"]) for hands in audit.records(database).values() for hand in hands)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=int, default=60, help="of each run")
    parser.add_argument("--baseline", default=RELEASED, help="a git revision or a folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="tute-round-trips-") as scratch:
        try:
            codes = {Path(options.baseline).name: checked_out(options.baseline, Path(scratch)), "today": ROOT}
        except LookupError as error:
            parser.error(str(error))
        print(f"{'median round trips':28}{'Discord':>10}{'Telegram':>10}{'pictures':>10}{'moves':>7}")
        for round_trip in ROUND_TRIPS:
            for name, code in codes.items():
                with tempfile.TemporaryDirectory(dir=scratch) as folder:
                    row = asyncio.run(measure(Path(folder), code, round_trip, options.seconds))
                print(f"{f'{name}, {round_trip * 1000:.0f} ms':28}{row}", flush=True)


if __name__ == "__main__":
    main()
