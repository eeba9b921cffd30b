"""The home screen: everything that the other features offer, within three taps."""

from bot.features.home.handlers import Home
from bot.language.words import mark
from bot.routing.commands import MODE, Command, Option
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.ui.buttons import Verb

GAME = Option(MODE.name, mark("Go straight to one game"), MODE.choices)

COMMANDS = (Command(mark("help"), mark("The home screen: start here"), (GAME,)),)


def feature(services: Services) -> Feature:
    home = Home(services)
    return Feature(
        commands={"help": home.help},
        buttons={Verb.HOME: home.turn_page, Verb.SHORTCUT: home.run_shortcut},
        greeting=home.greeting,
    )
