"""Playing the daily deal and the ladder quickly: the expert does no search, and thinks in this process."""

import functools
import pickle

from bot.features.daily import opponent, trial
from bot.features.ladder import rules
from bot.runtime.workers.worker import Worker
from tests.rigs.play import calls_on, playable

_quick_margin = functools.cache(trial.quick_margin)  # stages deal from a few seeds


def think_less(patch, *, pickled=False):
    """`pickled`: each job is packed and unpacked, as on its way to the real worker."""
    patch.setattr(opponent, "EFFORT", 0)
    patch.setattr(rules, "EFFORT", 0)

    async def do(worker, job):
        return (pickle.loads(pickle.dumps(job)) if pickled else job)()

    patch.setattr(Worker, "run", do)
    patch.setattr(trial, "quick_margin", _quick_margin)


async def play_hand(person, moves=60, pick=0):
    """Until nothing is left to press, or for so many moves. Returns the screen that is left."""
    for _ in range(moves):
        screen = person.hand()
        if not (choices := calls_on(screen) or playable(screen)):
            break
        await person.press(choices[pick].label, screen)
    return person.hand()


async def play_today(person, pick=0):
    await person.command("today")
    return await play_hand(person, pick=pick)
