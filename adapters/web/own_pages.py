"""The page's own buttons and screens, for what a chat does with a typed command."""

from dataclasses import replace
from enum import StrEnum

from bot.features.ladder.offers import Climb, ladder_page, rung_line
from bot.language.text import bold, lines
from bot.language.words import Words
from bot.ledger.ladder import RUNGS
from bot.model.kinds import FRIENDLY
from bot.model.names import ROOM_NAMES
from bot.model.options import Options
from bot.model.rooms import Room
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone, in_rows


class Own(StrEnum):
    DEAL = "deal"  # the form's match, giving up the one in play
    BACK = "back"  # to the live table of a kind
    LADDER = "ladder"  # perhaps at a room
    RULES = "rules"  # of the form's game or, with "table", of the table on show
    GIVE_UP = "give-up"

    def id(self, argument: str = "") -> str:
        return f"page:{self}:{argument}"

    @classmethod
    def parse(cls, pressed: str) -> tuple["Own", str] | None:
        prefix, name, argument, *_ = *pressed.split(":", 2), "", ""
        return (cls(name), argument) if prefix == "page" and name in tuple(cls) else None


def giving_up(w: Words, table: int) -> Screen:
    sure = Button(w("Give up"), button_id(Verb.QUIT, table, "sure"), Tone.RED)
    stay = Button(w("Keep playing"), button_id(Verb.HAND, table))
    return Screen(w.rich("*Give up this match?* It counts as a loss."), buttons=((stay, sure),))


def first_rung(w: Words, climb: Climb, *, playing: bool) -> Screen:
    """It is any match against computers, so the bot has no page for it."""
    text = lines(
        bold(rung_line(w, Room.PASSPORT)),
        w("Win any match with no hint to climb a rung. Each has stronger computers and a higher stake."),
    )
    back = Button(w("Back to the table"), Own.BACK.id(FRIENDLY.name), Tone.GREEN)
    deal = Button(w("Deal the cards"), Own.DEAL.id(), Tone.GREEN)
    return replace(ladder_page(w, climb, Options()), text=text, buttons=((back if playing else deal,),))


def with_rungs(w: Words, page: Screen, climb: Climb, chosen: Room) -> Screen:
    """With a way to each of the other rungs that are open."""
    others = [
        Button(w(ROOM_NAMES[r]), Own.LADDER.id(r)) for r in RUNGS if climb.is_open(r) and r is not chosen
    ]
    return replace(page, buttons=(*page.buttons, *in_rows(others, 4)))
