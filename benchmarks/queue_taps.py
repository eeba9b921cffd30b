"""What a tap on the queue costs beside tickets that have nothing to do with it, against an empty queue.

python -m benchmarks.queue_taps [TICKETS]
"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from bot.features.queue import store as tickets
from bot.features.queue.model import Line, Ticket, TicketStage
from bot.model.options import Pace
from bot.store import communities
from engine.modes import Mode
from tests.rigs.bare import open_stage

ROUNDS = 40
OTHER_GAME, SAME_GAME = Line(Mode.CLASSIC, Pace.NORMAL), Line(Mode.BRISCA, Pace.NORMAL)


async def milliseconds_a_tap(count: int, line: Line, stage_of_tickets: TicketStage) -> float:
    """Median processor time of entering, counting again and leaving, with the work that each sets off."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_stage(Path(folder)) as stage:
            db, now = stage.club.db, stage.clock.play_time()
            for n in range(count):
                caller = stage.person(f"Player {n}").in_private().caller
                community = await communities.enter(db, caller.place, caller.person.id)
                who = caller.person.id, caller.person.name, caller.place, community.id, "en"
                # Ratings too far apart to be seated together.
                ticket = Ticket(0, *who, line, 1000 * n, now, now, now, stage_of_tickets)
                async with db.transaction() as tx:
                    await tickets.add(tx, ticket)
            await stage.restart()
            ana, times = stage.person("Ana"), []
            for _ in range(ROUNDS):
                began = time.process_time()
                await ana.command("find", mode="brisca")
                await ana.press("Count again")
                await ana.press("Stop looking")
                times.append((time.process_time() - began) / 3)
                ana.dismiss()
            return 1000 * statistics.median(times)


async def main(count: int) -> None:
    empty = await milliseconds_a_tap(0, OTHER_GAME, TicketStage.WAITING)
    print(f"{'an empty queue':32} {empty:6.2f} ms")
    for name, line, stage in (
        ("wait for another game", OTHER_GAME, TicketStage.WAITING),
        ("have expired", SAME_GAME, TicketStage.EXPIRED),
    ):
        cost = await milliseconds_a_tap(count, line, stage)
        print(f"{f'{count} {name}':32} {cost:6.2f} ms  {cost / empty:.2f} times that")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 300))
