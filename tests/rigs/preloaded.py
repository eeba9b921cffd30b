"""What every life of a forked bot starts from. Importing it takes seconds: only `forking.py` does."""

import gc
import sys
from functools import partial

import adapters.cli.hosting
import adapters.discord.service
import adapters.telegram.service  # noqa: F401
from adapters.cli.main import main
from bot.club import Club
from render.painter import Painter

_painter = Painter()
_painter.warm()
gc.freeze()


def run():
    Club.open = partial(Club.open, painter=_painter)
    sys.argv = ["tute", "run"]
    main()
