"""Buttons that run a command, for when it can't be answered as it was typed."""

import re
from collections.abc import Mapping

from bot.club import COMMANDS
from bot.model.options import Value
from bot.ui.buttons import MAX_BYTES

_BUTTON = "c1"  # versioned like `bot.ui.buttons.PREFIX`
# Runs the command that its message replies to, whose options don't fit in an id.
AS_TYPED = f"{_BUTTON}:"


def button_to_repeat(command: str, options: Mapping[str, Value]) -> str:
    """The id of a button that runs this command again, in a reply to it."""
    button = command_button(command, options)
    return button if len(button) <= MAX_BYTES and command_in(button) == (command, options) else AS_TYPED


def command_button(command: str, options: Mapping[str, Value]) -> str:
    """The id of a button that runs this command for whoever presses it."""
    values = (str(options.get(option.name, "")) for option in COMMANDS[command].options)
    return ":".join((_BUTTON, command, *(re.sub(r"[^A-Za-z0-9_-]", "", value)[:32] for value in values)))


def command_in(button: str) -> tuple[str, dict[str, Value]] | None:
    """The command and options in a button's id. None unless `command_button` could have made it."""
    command, *words = button.removeprefix(f"{_BUTTON}:").split(":")
    if command not in COMMANDS:
        return None
    options: dict[str, Value] = {
        option.name: value
        for option, word in zip(COMMANDS[command].options, words, strict=False)
        for value in ([word] if option.free else [choice for choice, _ in option.choices] or [True, False])
        if word and str(value) == word
    }
    # A button from before a command gained an option is shorter.
    made = command_button(command, options)
    whole = words or not COMMANDS[command].options
    return (
        (command, options)
        if whole and made.startswith(button) and not made[len(button) :].strip(":")
        else None
    )
