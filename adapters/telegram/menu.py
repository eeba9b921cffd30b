"""The command menu, in every language."""

import hashlib

from telegram import Bot, BotCommand, BotCommandScopeAllGroupChats, BotCommandScopeDefault

from adapters.telegram.api import called
from bot.club import Club
from bot.handlers.commands import COMMANDS
from bot.language.words import LANGUAGES, Words

# What is typed, for each command. The bot's chief command bears the game's name.
TYPED = {name: "tute" if name == "play" else name for name in COMMANDS}


async def publish(club: Club, bot: Bot, *, ephemeral: bool) -> None:
    """Sends nothing when the menus are as they were last time."""
    menus = [
        (_menu(club.languages.first_of(language or club.config.language), hidden), scope, language)
        for language in (None, *LANGUAGES)
        for scope, hidden in ((BotCommandScopeDefault(), False), (BotCommandScopeAllGroupChats(), ephemeral))
    ]
    note = f"telegram menu {bot.id}"
    digest = hashlib.sha256("".join(c.to_json() for menu, _, _ in menus for c in menu).encode()).hexdigest()
    if await club.db.note(note) != digest:
        for menu, scope, language in menus:
            await called(bot.set_my_commands(menu, scope, language))
        await club.db.set_note(note, digest)


def _menu(w: Words, hidden: bool) -> list[BotCommand]:
    """An ephemeral command is what lets a bot that is no admin answer it to the caller alone."""
    more = {"is_ephemeral": True} if hidden else None
    return [BotCommand(TYPED[name], w(command.help), api_kwargs=more) for name, command in COMMANDS.items()]
