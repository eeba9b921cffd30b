"""Who may review a hand, and the expert's part in it. The searches are made once, and remembered."""

from contextlib import suppress

from bot.features.teaching.retrace import decisions, milestones, rounds
from bot.features.teaching.review_pages import Review, review_page
from bot.language.words import Refused, Words
from bot.model.people import Caller
from bot.model.table import Table
from bot.runtime.recall import Recall
from bot.runtime.thinking import NoAnswer, Thinker
from bot.tables.viewing import table_view
from bot.ui.buttons import unknown_button
from bot.ui.screen import Screen
from engine.players.teaching import Slip
from engine.result import result
from engine.state import Hand


class Reviews:
    def __init__(self, thinker: Thinker) -> None:
        self._thinker = thinker
        self._chances: Recall[tuple[float, ...]] = Recall(most=1024)
        self._slips: Recall[tuple[Slip, ...]] = Recall(most=1024)

    async def page(self, w: Words, table: Table, reader: Caller, number: int, step: int) -> Screen:
        """Hands count from 1 and steps from 0."""
        seat = table.seat_of(reader.person.id)
        # A table that no chat watched may have a deal that others have yet to play.
        if seat is None and not any(reader.place.same_community(d.place) for d in table.displays):
            raise Refused("Only those who played at this table can see its cards.")
        hands = table.match.hands if table.match else ()
        reviewable = [n for n, hand in enumerate(hands, 1) if hand.over and hand.tricks]
        if number not in reviewable:
            raise Refused("A hand can be reviewed only once it is over.")
        hand, viewer = hands[number - 1], reader.place if seat is None else reader.person.id
        played = rounds(hand)
        if step >= len(played):
            raise unknown_button()

        followed = _protagonist(hand) if seat is None else seat
        own = [] if seat is None else decisions(table, number, seat)
        key, chances, slips = (table.id, number, followed), None, None
        with suppress(NoAnswer):
            chances = await self._chances.of(key, lambda: self._thinker.chances(milestones(hand, followed)))
            slips = await self._slips.of(key, lambda: self._thinker.costliest(own)) if own else ()

        place = reviewable.index(number)
        nearby = {n: table_view(table, viewer, n) for n in reviewable[max(0, place - 1) : place + 2]}
        review = Review(nearby.pop(number), played, followed, chances, slips, bool(own), [*nearby.values()])
        return review_page(w, review, step)


def _protagonist(hand: Hand) -> int:
    """The seat whose chance a spectator follows: the soloist, else a winner."""
    ended = result(hand)
    assert ended
    return next(iter(ended.winners), 0) if hand.soloist is None else hand.soloist
