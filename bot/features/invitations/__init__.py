"""Invitations, and joining by code."""

from bot.features.invitations.handlers import Invitations
from bot.language.words import mark
from bot.routing.commands import Command, Free, Option
from bot.routing.feature import Feature
from bot.routing.services import Services
from bot.routing.shortcuts import Section, Shortcut
from bot.ui.buttons import Verb

CODE = Option(mark("code"), mark("The invitation's code, such as ABCD-EFGH"), free=Free.TEXT)

COMMANDS = (Command(mark("join"), mark("Take a seat by invitation"), (CODE,)),)


def feature(services: Services) -> Feature:
    invitations = Invitations(services)
    return Feature(
        shortcuts=(
            Shortcut(
                "invite",
                mark("Invite a friend"),
                Section.FRONT,
                run=invitations.invite_a_friend,
                offered=invitations.may_invite,
            ),
            Shortcut("join", mark("I have a code"), run=invitations.explain_codes),
        ),
        commands={"join": lambda request: invitations.join(request, str(request.options.get("code", "")))},
        buttons={
            Verb.INVITE: invitations.invite,
            Verb.CODE_HAND: lambda request: invitations.join(request, request.word(0)),
        },
    )
