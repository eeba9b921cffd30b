"""What every life of a forked bot starts from. Importing it takes seconds: only `forking.py` does."""

import gc
import sys
import tempfile
from functools import partial
from pathlib import Path

import adapters.cli.hosting
import adapters.discord.service
import adapters.telegram.service  # noqa: F401
from adapters.cli.main import main
from bot.club import Club
from bot.language.words import Languages
from bot.store.opening import check_file, prepare
from render.painter import Painter
from tests.render import samples

_painter = Painter()
_painter.warm()
# The rest of what a process works out once and keeps: pieces of picture, catalogues, the schema.
for mode, players in samples.TABLES:
    for hand in list(samples.positions(mode, players, 0))[::8]:
        for seat in (None, 0):
            _painter.paint(samples.table(hand, seat))
Languages()
with tempfile.TemporaryDirectory() as folder:
    prepare(Path(folder, "tute.db")).release()
    check_file(Path(folder, "tute.db"))
gc.freeze()


def run():
    Club.open = partial(Club.open, painter=_painter)
    sys.argv = ["tute", "run"]
    main()
