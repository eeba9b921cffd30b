"""The command menu, in every language, kept as it should be by comparing it with what Telegram holds."""

import logging
import re

from anyascii import anyascii
from telegram import Bot, BotCommand, BotCommandScope

from adapters.errors import CommandsReport, CommandsState
from adapters.telegram.api import call_raw, with_faults
from adapters.telegram.trimming import Json
from bot.club import COMMANDS, Club
from bot.delivery.surface import Fault, Flooded
from bot.language.words import LANGUAGES, NEAREST, Languages, Words
from bot.runtime.backoff import backoff

log = logging.getLogger(__name__)

# What is typed in English, for each command. The bot's chief command bears the game's name.
TYPED = {name: "tute" if name == "play" else name for name in COMMANDS}

# The few that the menu lists. The others work when typed, and the home screen leads to them all.
MENU = tuple(
    name for name in ("play", "solo", "learn", "today", "hand", "leave", "rules", "help") if name in COMMANDS
)

_OURS = [
    (scope, language)
    for language in ("", *LANGUAGES, *NEAREST)
    for scope in (BotCommandScope.DEFAULT, BotCommandScope.ALL_GROUP_CHATS)
]
# A list that an earlier program left in one of these would hide ours.
_NARROWER = [(BotCommandScope.ALL_PRIVATE_CHATS, ""), (BotCommandScope.ALL_CHAT_ADMINISTRATORS, "")]
_COMPARED_EVERY = 6 * 3600


def typed_name(w: Words, command: str) -> str:
    """A command's name in this language, without the accents that Telegram forbids."""
    return TYPED[command] if command == "play" else re.sub(r"\W", "_", anyascii(w(command)).lower())


async def keep_current(club: Club, bot: Bot, *, ephemeral: bool, report: CommandsReport) -> None:
    """Compare and write the menu every few hours, until cancelled."""
    failures = 0
    while True:
        if fault := await _publish(club, bot, ephemeral):
            failures += 1
            wait = fault.seconds if isinstance(fault, Flooded) else backoff(failures, first=10, longest=900)
            log.warning("The Telegram command menu was not updated: %s. Trying again in %g s.", fault, wait)
        else:
            failures, wait = 0, _COMPARED_EVERY
        report(CommandsState.FAILING if fault else CommandsState.CURRENT)
        await club.clock.sleep(wait)


async def is_current(bot: Bot, languages: Languages) -> bool:
    """Whether Telegram's menus list the right names, which no setting changes."""
    for scope, language in _OURS:
        listed = [command["command"] for command in await _listed(bot, scope, language)]
        if language and listed != [typed_name(languages.first_of(language), name) for name in MENU]:
            return False
        if len(listed) != len(MENU):
            return False
    return True


async def _publish(club: Club, bot: Bot, ephemeral: bool) -> Fault | None:
    """Write each list that differs, and return the last fault. One that is refused holds up no other."""
    failed = None
    for scope, language in (*_OURS, *_NARROWER):
        in_groups = scope == BotCommandScope.ALL_GROUP_CHATS
        wanted = _menu(club.languages.first_of(language or club.config.language), ephemeral and in_groups)
        try:
            listed = await with_faults(_listed(bot, scope, language))
            if (scope, language) in _NARROWER:
                if listed:
                    await with_faults(bot.delete_my_commands(BotCommandScope(scope)))
            elif list(map(_compared, listed)) != [_compared(command.to_dict()) for command in wanted]:
                await with_faults(bot.set_my_commands(wanted, BotCommandScope(scope), language or None))
        except Flooded as flooded:
            return flooded
        except Fault as fault:
            failed = fault
    return failed


async def _listed(bot: Bot, scope: str, language: str) -> list[Json]:
    listed: list[Json] = await call_raw(bot, "getMyCommands", scope={"type": scope}, language_code=language)
    return listed


def _compared(command: Json) -> tuple[object, ...]:
    return command.get("command"), command.get("description"), bool(command.get("is_ephemeral"))


def _menu(w: Words, hidden: bool) -> list[BotCommand]:
    """The menu. Only if its commands are `hidden` can a bot that is no admin answer them privately."""
    more = {"is_ephemeral": True} if hidden else None
    return [BotCommand(typed_name(w, name), w(COMMANDS[name].help), api_kwargs=more) for name in MENU]
