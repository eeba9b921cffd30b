"""Which game a request for the rules or a lesson is about."""

from collections.abc import Sequence

from bot.model.options import Options
from bot.routing.request import Request
from bot.tables.options import chosen, usual_in
from bot.tables.tables import Tables
from bot.ui.buttons import unknown_button
from engine.modes import Mode


async def game_asked(tables: Tables, request: Request) -> Options:
    """The game that the request names; else that of the caller's table in this chat; else the usual one."""
    if request.arguments:
        return game_in(request, request.arguments)
    asked = chosen(request.options, request.community, solo=request.place.private)
    live = sorted(await tables.live_with(request.who), key=lambda table: table.kind.guided)
    theirs = (table.options for table in live if request.place in table.places)
    return next((options for options in theirs if options.mode is asked.mode or not request.options), asked)


def game_in(request: Request, words: Sequence[str]) -> Options:
    """Read a button's `Options.words`, or a mode alone, which is then played as the community does."""
    try:
        return usual_in(request.community, Mode(words[0])) if len(words) == 1 else Options.from_words(words)
    except ValueError:
        raise unknown_button() from None
