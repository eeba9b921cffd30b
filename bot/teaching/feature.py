"""The commands and buttons that teach."""

from bot.ask import Handler
from bot.buttons import Verb
from bot.screen import Screen
from bot.tables.keeper import Keeper
from bot.thinking import Thinker
from bot.words import Words


class Teaching:
    def __init__(self, keeper: Keeper, thinker: Thinker) -> None:
        self.commands: dict[str, Handler] = {}
        self.buttons: dict[Verb, Handler] = {}


def greeting(w: Words, platform_commands: dict[str, str]) -> Screen:
    """For a new community. `platform_commands` says how "play", "solo" and "rules" are typed there."""
    return Screen(())
