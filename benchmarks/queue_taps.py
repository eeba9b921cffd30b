"""What a tap on the queue costs beside tickets that have nothing to do with it, against an empty queue.

python -m benchmarks.queue_taps [TICKETS]
"""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from bot.features.queue import store as tickets
from bot.features.queue.model import Line, Ticket, TicketStage
from bot.model.options import Pace
from bot.store import communities
from engine.modes import Mode
from tests.rigs.bare import open_stage

ROUNDS = 40
OTHER_GAME, SAME_GAME = Line(Mode.CLASSIC, Pace.NORMAL), Line(Mode.BRISCA, Pace.NORMAL)


async def fill(stage, count: int, line: Line, stage_of_tickets: TicketStage) -> None:
    db, now = stage.club.db, stage.clock.play_time()
    for n in range(count):
        caller = stage.person(f"Player {n}").in_private().caller
        community = await communities.enter(db, caller.place, caller.person.id)
        who = caller.person.id, caller.person.name, caller.place, community.id, "en"
        ticket = Ticket(
            0, *who, line, 1000 * n, now, now, now, stage_of_tickets
        )  # too far apart to be seated
        async with db.transaction() as tx:
            await tickets.add(tx, ticket)
    await stage.restart()


async def milliseconds_a_tap(person) -> float:
    """Processor time of entering, counting again and leaving, with the work that each sets off."""
    began = time.process_time()
    await person.command("find", mode="brisca")
    await person.press("Count again")
    await person.press("Stop looking")
    person.dismiss()
    return 1000 * (time.process_time() - began) / 3


async def main(count: int) -> None:
    queues = {
        "an empty queue": (0, OTHER_GAME, TicketStage.WAITING),
        f"{count} wait for another game": (count, OTHER_GAME, TicketStage.WAITING),
        f"{count} have expired": (count, SAME_GAME, TicketStage.EXPIRED),
    }
    async with AsyncExitStack() as stack:
        people = []
        for others in queues.values():
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            stage = await stack.enter_async_context(open_stage(folder))
            await fill(stage, *others)
            people.append(stage.person("Ana"))
        # In turn, so that a busy moment of the machine weighs on all alike.
        rounds = [[await milliseconds_a_tap(person) for person in people] for _ in range(ROUNDS)]
    costs = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for name, cost in zip(queues, costs, strict=True):
        print(f"{name:28} {cost:6.2f} ms  {cost / costs[0]:.2f} of the empty queue's")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 300))
