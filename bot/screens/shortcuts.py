"""Buttons that lead from one feature's page to another's."""

from bot.language.words import Words
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button


def watch_button(w: Words, community: int) -> Button:
    return Button("🔔 " + w("New tables"), button_id(Verb.WATCH, "page", community))


def avoid_button(w: Words) -> Button:
    return Button("🚫 " + w("Avoid…"), button_id(Verb.AVOIDED_APART, "met"))
