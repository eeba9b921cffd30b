"""Refusing to be matched with someone, and taking that back."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.features.queue.verbs import QueueVerb
from bot.language.text import bold, lines
from bot.language.words import Words
from bot.model.people import told_apart
from bot.model.progress import Phase
from bot.model.views import TableView
from bot.screens.shortcuts import avoid_button
from bot.store.avoided import Avoided
from bot.tables.kinds import KindRules
from bot.ui.buttons import button_id
from bot.ui.screen import Button, Screen, Tone, in_rows

LISTED = 6
_LABEL = 14  # characters of a name, with two buttons to a row


class Met(NamedTuple):
    table: int
    seat: int
    name: str


class QueueTables(KindRules):
    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        return with_avoid(w, screen) if table.phase is Phase.OVER and table.seat is not None else screen


def with_avoid(w: Words, result: Screen) -> Screen:
    """Add Avoid to a result's first row of buttons, so that the screen is no taller."""
    first, *rest = result.buttons or ((),)
    return replace(result, buttons=((*first, avoid_button(w)), *rest))


def met_page(w: Words, met: Sequence[Met], avoided: int) -> Screen:
    text = lines(
        bold(w("Avoid a player")),
        w("The queue will never seat you with whoever you tap. They are not told.")
        if met
        else w("There is nobody to choose: those whom you have played lately show here."),
    )
    labels = told_apart({one: one.name for one in met}, _LABEL)
    names = [Button(labels[one], button_id(QueueVerb.AVOID, one.table, one.seat), Tone.RED) for one in met]
    listed = Button(w("Those I avoid: {n}", n=avoided), button_id(QueueVerb.AVOIDED, "list", 0))
    return Screen(text, buttons=(*in_rows(names, 2), *[(listed,)] * bool(avoided)))


def avoided_page(w: Words, avoided: Sequence[Avoided], page: int) -> Screen:
    pages = max(1, -(-len(avoided) // LISTED))
    page %= pages
    text = lines(
        bold(w("Those I avoid: {n}", n=len(avoided))),
        w("The queue never seats you with them. Tap a name to undo that.") if avoided else "",
    )
    labels = told_apart({one.id: one.name or w("Someone") for one in avoided}, _LABEL)
    names = [
        Button("↩️ " + labels[one.id], button_id(QueueVerb.AVOIDED, "undo", one.id))
        for one in avoided[page * LISTED :][:LISTED]
    ]
    last = [Button(w("Avoid a player"), button_id(QueueVerb.AVOIDED, "met"))]
    if pages > 1:
        last.append(Button(f"{page + 1}/{pages} ▶", button_id(QueueVerb.AVOIDED, "list", page + 1)))
    return Screen(text, buttons=(*in_rows(names, 2), tuple(last)))
