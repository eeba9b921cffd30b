"""Playing the daily deal, duels and the ladder quickly, with computers that think in this process."""

import pickle
from functools import partial

from bot.features.ladder import rules
from bot.fixed_deals import opponent, playing
from bot.runtime import thinking
from bot.runtime.workers.worker import Worker
from engine.players import Level
from tests.rigs.play import calls_on, playable


def scripted(view, level, rng, effort):
    """Any legal move: always the same for one history and level, and another for the next level."""
    return view.legal[(rng.randrange(len(view.legal)) + list(Level).index(level)) % len(view.legal)]


def think_less(patch, *, real=False):
    """Fixed deals get a scripted opponent, and nothing else searches.

    With `real` their opponent is the expert, and each job is packed as on its way to the real worker.
    """
    for module in (opponent, rules):
        patch.setattr(module, "EFFORT", 0)
    for analysis in ("chances", "costs"):
        patch.setattr(thinking, analysis, partial(getattr(thinking, analysis), effort=0.02))
    if not real:
        patch.setattr(playing, "choose", scripted)

    async def run(worker, job):
        return (pickle.loads(pickle.dumps(job)) if real else job)()

    patch.setattr(Worker, "run", run)


async def play_hand(person, moves=60, pick=0):
    """Play until nothing is left to press, or for so many moves. Returns the screen that is left."""
    for _ in range(moves):
        screen = person.hand()
        if not (choices := calls_on(screen) or playable(screen)):
            break
        await person.press(choices[pick].label, screen)
    return person.hand()


async def play_today(person, pick=0):
    await person.command("today")
    return await play_hand(person, pick=pick)
