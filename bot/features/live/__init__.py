"""The live table: the links and sessions that open a seat in a browser, and what that seat's page shows."""

from bot.features.live import store
from bot.features.live.handlers import LiveButtons
from bot.features.live.verbs import LiveVerb
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.ui.buttons import Verb

COMMANDS: tuple[Command, ...] = ()


def feature(services: Services) -> Feature:
    buttons = LiveButtons(services)
    return Feature(
        buttons={
            Verb.LIVE: buttons.give_link,
            LiveVerb.GIVE_UP: buttons.ask_to_give_up,
            LiveVerb.PROFILE: buttons.profile,
        },
        erase=store.erase,
        sweep=store.erase_expired,
        restored=lambda tx, known: store.erase_all(tx),
    )
