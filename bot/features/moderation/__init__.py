"""The moderators' tools: bars, voided results, chosen channels and organisers, with a log of every act."""

from bot.features.moderation import store
from bot.features.moderation.channels import Channels
from bot.features.moderation.log import Log
from bot.features.moderation.members import Members
from bot.features.moderation.menu import ModerationMenu
from bot.features.moderation.verbs import ModerationVerb
from bot.features.moderation.voiding import VOIDED, Voiding
from bot.language.words import mark
from bot.routing.commands import Command, Free, Option
from bot.routing.feature import Feature
from bot.routing.request import Request
from bot.routing.services import Services
from bot.routing.shortcuts import Shortcut
from bot.store.bulletins import BulletinKind

MEMBER = Option(mark("player"), mark("Go straight to one member"), free=Free.PERSON)

COMMANDS = (
    Command(
        mark("moderate"),
        mark("Bars, results and channels (moderators)"),
        (MEMBER,),
        asks_moderator=True,
        confidential=True,
    ),
)


def feature(services: Services) -> Feature:
    log = Log(services)
    members, voiding, channels = Members(services, log), Voiding(services, log), Channels(services, log)
    menu = ModerationMenu(services, members, voiding, channels, log)

    async def moderates(request: Request) -> bool:
        return request.caller.moderator and not request.place.private

    return Feature(
        commands={"moderate": menu.command},
        buttons={ModerationVerb.MODERATE: menu.press},
        shortcuts=(Shortcut("moderate", mark("Moderation"), offered=moderates),),
        bulletins={VOIDED: BulletinKind(voiding.news)},
        check_request=channels.check_request,
        on_table_change=log.note_removals,
        on_chats_lost=channels.drop_lost,
        erase=store.erase,
        move=store.move,
        sweep=store.sweep,
        restored=voiding.void_again,
    )
