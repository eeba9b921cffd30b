"""A hand during the auction, with a page of the bids that are open in place of its cards' buttons."""

from bot.language.text import lines
from bot.language.words import Words
from bot.model.views import TableView
from bot.screens import position
from bot.screens.description import in_words
from bot.screens.fitting import alt_text
from bot.screens.hand_buttons import play_id
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.actions import Bid
from engine.auction import DOUBLED_FROM

_ACROSS, _PER_PAGE = 4, 12


def bids_screen(w: Words, table: TableView, page: int) -> Screen:
    """The hand with one page of bids, counted from 1. A button to page 0 brings the cards back."""
    bids = [action for action in table.hand.legal if isinstance(action, Bid)]
    pages = [bids[start : start + _PER_PAGE] for start in range(0, len(bids), _PER_PAGE)] or [[]]
    page = min(page, len(pages))
    offered = [Button(str(bid.points), play_id(table, bid), Tone.GREEN) for bid in pages[page - 1]]
    turns = {page - 1: "◀ " + (w("Lower") if page > 1 else w("Back")), page + 1: w("Higher") + " ▶"}
    foot = tuple(
        Button(label, button_id(Verb.BIDS_PAGE, table.id, there))
        for there, label in turns.items()
        if there <= len(pages)
    )
    stakes = w("Make your bid and each defender pays it; fail and you pay. Double from {n}.", n=DOUBLED_FROM)
    text = lines(position.turn_line(w, table), stakes)
    return Screen(
        text, position.scene(w, table), alt_text(*in_words(w, table)), (*in_rows(offered, _ACROSS), foot)
    )
