"""A person's own choices, a community's settings, and `forget`."""

from bot.features.account.choices import OwnChoices
from bot.features.account.forget import Forget
from bot.features.account.settings import CommunitySettings
from bot.features.account.verbs import AccountVerb
from bot.language.words import mark
from bot.routing.commands import Command
from bot.routing.feature import Feature
from bot.routing.request import Request
from bot.routing.services import Services
from bot.routing.shortcuts import Shortcut
from bot.ui.buttons import Verb

COMMANDS = (
    Command(mark("settings"), mark("Language and defaults (moderators)"), asks_moderator=True),
    Command(mark("me"), mark("My name or alias, reminders, pictures or words")),
    Command(mark("privacy"), mark("What I store, and how to reach my owner")),
    Command(mark("forget"), mark("Erase my name and standings")),
)


def feature(services: Services) -> Feature:
    choices, settings, forget = OwnChoices(services), CommunitySettings(services), Forget(services)

    async def may_set(request: Request) -> bool:
        return request.caller.moderator or request.place.private

    return Feature(
        shortcuts=(
            Shortcut("me", mark("My choices")),
            Shortcut("settings", mark("Settings"), offered=may_set),
            Shortcut("privacy", mark("Privacy")),
            Shortcut("forget", mark("Erase my data")),
        ),
        commands={
            "me": choices.me,
            "privacy": choices.privacy,
            "settings": settings.command,
            "forget": forget.command,
        },
        buttons={
            Verb.NAME: choices.name,
            Verb.CHOICES: choices.choose,
            AccountVerb.SETTINGS: settings.press,
            AccountVerb.FORGET: forget.press,
        },
    )
