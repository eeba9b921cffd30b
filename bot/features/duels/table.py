"""How a duel's tables play and look."""

from dataclasses import replace

from bot.features.duels import access, pages, store
from bot.features.duels.model import Duel, DuelStatus
from bot.features.duels.news import News
from bot.features.duels.verbs import DuelStep, DuelVerb
from bot.fixed_deals import playing
from bot.fixed_deals.opponent import Opponent
from bot.fixed_deals.tables import hand_after_move
from bot.language.text import bold, lines
from bot.language.words import Refused, Words
from bot.model.kinds import Kind
from bot.model.progress import Phase
from bot.model.table import Table
from bot.model.views import TableView
from bot.routing.services import Services
from bot.screens.terms import signed
from bot.store.database import Reader, Transaction
from bot.tables.kinds import KindRules
from bot.ui.buttons import ButtonVerb, Verb, button_id
from bot.ui.rows import filled_rows, without
from bot.ui.screen import Button, Screen
from engine.actions import Action
from engine.view import View

# A table's event is its deal's id.
DUEL = Kind("duel", counts=False, takes_room=False, single_hand=True)


async def _played_at(db: Reader, table: Table | None, now: float) -> tuple[Duel, int, int] | None:
    """The duel that a table is part of, the index of its deal, and the side that plays there."""
    if table is None or (found := await store.with_deal(db, table.event or 0, now)) is None:
        return None
    person = table.taken[playing.SEAT].person
    side = found[0].side_of(person) if person else None
    return None if side is None else (*found, side)


async def follow(services: Services, news: News, tx: Transaction, before: Table | None, after: Table) -> None:
    """Store each move with its try. A side's last move tells the other side, or ends the duel."""
    if (hand := hand_after_move(DUEL, before, after)) is None:
        return
    now = services.clock.now()
    found = await _played_at(tx, after, now) if hand.over else None
    margin = (
        playing.margin_of(hand) if found and found[0].status.is_open else None
    )  # too late counts for nothing
    await store.note_moves(tx, after.id, playing.written_actions(hand), margin)
    if margin is None or (found := await _played_at(tx, after, now)) is None:
        return
    duel, _, side = found
    if duel.status is not DuelStatus.ACCEPTED or duel.next_deal(side):
        return
    if duel.next_deal(1 - side) is None:
        await store.end(tx, duel.id, DuelStatus.FINISHED, now)
        await store.count_result(tx, replace(duel, status=DuelStatus.FINISHED))
    await news.tell(tx, duel.id, duel.sides[1 - side])


class DuelRules(KindRules):
    def __init__(self, services: Services) -> None:
        self._services, self._db = services, services.db
        self._opponent = Opponent(services.db, services.thinker, store.ANSWERS)

    async def computer_move(self, table: Table, view: View) -> Action | None:
        seed = await store.seed_of(self._db, table.event or 0)
        return await self._opponent.answer(table.event or 0, seed, view) if seed else None

    async def check_press(self, table: Table, verb: ButtonVerb) -> None:
        if verb == Verb.HINT:
            raise Refused("A duel has no hints.")
        if verb == Verb.QUIT and not table.ending:
            raise Refused("There is no need to leave a duel's deal: it has no clock, and waits for you.")
        if verb == Verb.EXPORT and (found := await _played_at(self._db, table, self._services.clock.now())):
            duel, index, _ = found
            if duel.status.is_open and not duel.deals[index].played_by_both:
                raise Refused("That must wait until you have both played this deal.")

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        if table.seat is None:
            return screen
        whole = await self._services.tables.find(table.id)
        if (found := await _played_at(self._db, whole, self._services.clock.now())) is None:
            gone = w("That duel is no longer here.")
            return (
                Screen(lines(gone))
                if table.phase is Phase.OVER
                else replace(screen, text=lines(gone, screen.text))
            )
        duel, index, side = found
        title, rival = (
            bold(pages.deal_title(w, index)),
            await access.rival_name(self._services, w, duel, side),
        )
        ending = () if duel.status.is_open else pages.state(w, duel, side, rival)
        if table.phase is not Phase.OVER:
            text = lines(() if table.hand.tricks else title, ending, screen.text)
            return replace(screen, text=text, buttons=without(screen.buttons, Verb.HINT))
        play, show = (
            pages.play_buttons(w, duel, side),
            DuelVerb.DUEL_APART.button(w("The duel"), DuelStep.SHOW, duel.id),
        )
        own = duel.deals[index].margin(side)
        if own is None:
            kept = w("This table has closed. Your try is kept, and goes on from the same card.")
            return Screen(lines(title, ending or kept), buttons=((*play, show),))
        points, expert = table.hand.points
        margins = w.rich(
            "This deal: *{yours}* ({points} to {expert}).", yours=signed(own), points=points, expert=expert
        )
        waiting = () if play else pages.state(w, duel, side, rival)
        review = Button(w("Review"), button_id(Verb.REVIEW, table.id, 1))
        # Not the hand's own sum, which would crown the winner of a match that does not matter here.
        scene, alt = pages.scorecard(w, duel, side, rival)
        return Screen(lines(title, margins, waiting), scene, alt, filled_rows(play, (show, review)))
