"""The page's own buttons and screens, for what a chat does with a typed command."""

from dataclasses import replace
from enum import StrEnum

from bot.language.text import bold, lines
from bot.language.words import Words
from bot.model.kinds import FRIENDLY
from bot.model.names import ROOM_NAMES
from bot.model.rooms import Room
from bot.ui.screen import Button, Screen, Tone, in_rows


class OwnButton(StrEnum):
    DEAL = "deal"  # the form's match; with a table's number, giving that one up
    BACK = "back"  # to the live table of a kind
    LADDER = "ladder"  # perhaps at a room
    RULES = "rules"  # of the form's match

    def id(self, argument: str = "") -> str:
        return f"page:{self}:{argument}"

    @classmethod
    def parse(cls, pressed: str) -> tuple["OwnButton", str] | None:
        prefix, name, argument, *_ = *pressed.split(":", 2), "", ""
        return (cls(name), argument) if prefix == "page" and name in tuple(cls) else None


def dealing_again(w: Words, table: int) -> Screen:
    back = Button(w("Back to the table"), OwnButton.BACK.id(FRIENDLY.name), Tone.GREEN)
    sure = Button(w("Give up and deal"), OwnButton.DEAL.id(str(table)), Tone.RED)
    question = w.rich("*You have a match in play.* Dealing again gives it up, which counts as a loss.")
    return Screen(question, buttons=((back, sure),))


def first_rung(w: Words, *, playing: bool) -> Screen:
    """The page of the first rung, which the bot lacks because any match against computers climbs it."""
    text = lines(
        bold("🪜 " + w("Rung {n}: {room}", n=1, room=w(ROOM_NAMES[Room.PASSPORT]))),
        w("Win any match with no hint to climb a rung. Each has stronger computers and a higher stake."),
    )
    back = Button(w("Back to the table"), OwnButton.BACK.id(FRIENDLY.name), Tone.GREEN)
    deal = Button(w("Deal the cards"), OwnButton.DEAL.id(), Tone.GREEN)
    return Screen(text, buttons=((back if playing else deal,),))


def with_rungs(w: Words, page: Screen, rooms: list[Room]) -> Screen:
    """Add a button for each of these other rungs."""
    others = [Button(w(ROOM_NAMES[room]), OwnButton.LADDER.id(room)) for room in rooms]
    return replace(page, buttons=(*page.buttons, *in_rows(others, 4)))
