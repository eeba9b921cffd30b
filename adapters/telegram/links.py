"""Deep links into the bot's private chat. They get forwarded, so none gives its holder any right."""

import re

from telegram import Bot
from telegram.helpers import create_deep_linked_url

from bot.ui.buttons import PREFIX, KnownButtons, Verb

JUST_OPEN = "open"

# A payload can't hold a colon, and no button that a link may stand for holds this.
_COLON = "_"
_CODE = re.compile(r"[A-Z0-9]{4}-?[A-Z0-9]{4}")


def link(bot: Bot, payload: str) -> str:
    return create_deep_linked_url(bot.username, payload)


def link_to_press(bot: Bot, button: str) -> str:
    return link(bot, button.removeprefix(PREFIX).replace(":", _COLON))


def press_in(buttons: KnownButtons, payload: str) -> str | None:
    """The button that a link presses, if it only shows something or holds an invitation."""
    button = PREFIX + payload.replace(_COLON, ":")
    return button if buttons.only_shows(button) or payload.startswith(Verb.CODE_HAND + _COLON) else None


def code_in(payload: str) -> str | None:
    return payload if _CODE.fullmatch(payload) else None
