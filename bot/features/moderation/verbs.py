"""This feature's one verb, and what its buttons can ask for."""

from enum import StrEnum

from bot.routing.request import Request
from bot.ui.buttons import ButtonVerb, Needs, button_id
from bot.ui.screen import Button, Tone


class ModerationVerb(ButtonVerb):
    MODERATE = "mod", Needs.MODERATOR  # the community, a `Step`, and that step's arguments


class Step(StrEnum):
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


def button(request: Request, label: str, step: Step, *arguments: object, tone: Tone = Tone.PLAIN) -> Button:
    return Button(label, button_id(ModerationVerb.MODERATE, request.community.id, step, *arguments), tone)


def back(request: Request, step: Step = Step.MENU, *arguments: object) -> Button:
    return button(request, request.w("‹ Back"), step, *arguments)


def last_row(request: Request, step: Step, page: int, more: bool, *arguments: object) -> tuple[Button, ...]:
    """The last row of a list: back, and on to its next page if it has `more`."""
    return (
        back(request, step, page - 1, *arguments) if page else back(request),
        *[button(request, request.w("Next ›"), step, page + 1, *arguments)] * more,
    )
