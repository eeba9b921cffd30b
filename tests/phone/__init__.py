"""Samples of every kind of screen. Each module here has `samples(w)`, which returns screens by name.

It may be a coroutine function, and may take a scratch folder as a second argument, to play on a stage.
"""

import inspect
import pkgutil
from importlib import import_module

SUBJECTS = [
    found.name for found in pkgutil.iter_modules(__path__) if not found.name.startswith(("_", "test_"))
]


async def samples_of(subject, w, folder):
    samples = import_module(f"{__name__}.{subject}").samples
    made = samples(w, folder) if len(inspect.signature(samples).parameters) > 1 else samples(w)
    return await made if inspect.isawaitable(made) else made
