"""Every bid that is open to a player, in pages. They show no card."""

from bot.language.text import lines
from bot.language.words import Words
from bot.model.views import TableView
from bot.screens.hand_buttons import play_id
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone, in_rows
from engine.actions import Bid, Call
from engine.auction import DOUBLED_FROM

_ACROSS, _PER_PAGE = 4, 12  # so that the first page of an opening bid ends where the stakes double


def bids_screen(w: Words, table: TableView, page: int) -> Screen:
    bids = [action for action in table.hand.legal if isinstance(action, Bid)]
    pages = [bids[start : start + _PER_PAGE] for start in range(0, len(bids), _PER_PAGE)] or [[]]
    page = min(page, len(pages) - 1)

    def turn_to(number: int, label: str) -> tuple[Button, ...]:
        there = button_id(Verb.BIDS_PAGE, table.id, number)
        return (Button(label, there),) if 0 <= number < len(pages) else ()

    text = lines(
        w.rich("*Your bid*: the points that you promise to make, alone against two."),
        w("Each defender pays you that much, or you pay them. From {n} up it is doubled.", n=DOUBLED_FROM),
    )
    offered = [Button(str(bid.points), play_id(table, bid), Tone.GREEN) for bid in pages[page]]
    foot = (
        *turn_to(page - 1, "◀ " + w("Lower")),
        Button(w("Pass"), play_id(table, Call.PASS)),
        *turn_to(page + 1, w("Higher") + " ▶"),
    )
    return Screen(text, buttons=(*in_rows(offered, _ACROSS), foot))
