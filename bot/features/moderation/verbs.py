"""This feature's one verb, and what its buttons can ask for."""

from enum import StrEnum

from bot.routing.request import Request
from bot.ui.buttons import ButtonVerb, Needs, button_id
from bot.ui.screen import Button, Tone


class ModerationVerb(ButtonVerb):
    MODERATE = "mod", Needs.MODERATOR  # the community, a `Tool`, and that tool's arguments


class Tool(StrEnum):
    MENU = "menu"
    MEMBERS = "who"
    MEMBER = "one"
    BAR = "bar"
    ORGANISER = "org"
    TOURNAMENTS = "cups"
    RESULTS = "res"
    VOID = "void"
    CHANNELS = "chan"
    LOG = "log"


def button(request: Request, label: str, tool: Tool, *arguments: object, tone: Tone = Tone.PLAIN) -> Button:
    return Button(label, button_id(ModerationVerb.MODERATE, request.community.id, tool, *arguments), tone)


def back(request: Request, tool: Tool = Tool.MENU, *arguments: object) -> Button:
    return button(request, request.w("‹ Back"), tool, *arguments)


def last_row(request: Request, tool: Tool, page: int, more: bool, *arguments: object) -> tuple[Button, ...]:
    """The last row of a list: back, and on to its next page if it has `more`."""
    return (
        back(request, tool, page - 1, *arguments) if page else back(request),
        *[button(request, request.w("Next ›"), tool, page + 1, *arguments)] * more,
    )
