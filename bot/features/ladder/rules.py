"""How the ladder's tables play and look, and the way onto it from a plain solo match."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from random import Random

from bot.features.ladder.offers import Climb, rung_line, way_on
from bot.language.text import bold, lines
from bot.language.words import Refused, Words
from bot.ledger.ladder import RUNGS, WALKED_AWAY, expert_share, rung_of
from bot.ledger.store import ladder
from bot.model.kinds import FRIENDLY, Kind
from bot.model.people import PersonId
from bot.model.progress import Ending, Phase
from bot.model.rooms import Room
from bot.model.table import Table
from bot.model.views import TableView
from bot.runtime.thinking import Thinker
from bot.store.database import Transaction
from bot.tables.kinds import KindRules
from bot.tables.outcome import winners
from bot.ui.buttons import ButtonVerb, Verb
from bot.ui.rows import without
from bot.ui.screen import Screen
from engine.actions import Action
from engine.players import Level, choose
from engine.view import View

LADDER = Kind("ladder", against_bank=True)

# Of the one person at a table; None once they have been forgotten.
ClimbAt = Callable[[int], Awaitable[Climb | None]]

EFFORT = 1.0


def level_in(room: Room) -> Level:
    """What its computers are called."""
    return Level.EXPERT if expert_share(room) >= 0.5 else Level.NORMAL


def climber_at(table: Table) -> PersonId | None:
    return (
        next((seat.person for seat in table.taken if seat.person), None) if table.against_computers else None
    )


async def note_win(tx: Transaction, table: Table) -> None:
    """Any match alone in Passport is the first rung."""
    person = climber_at(table)
    counts = table.kind in (FRIENDLY, LADDER) and table.ending is Ending.PLAYED and not table.hinted
    if person and counts and table.seat_of(person) in (won := winners(table)) and len(won) < len(table.seats):
        await ladder.note_win(tx, table.community, person, rung_of(table.options.room))


async def with_way_up(climb_at: ClimbAt, w: Words, table: TableView, screen: Screen) -> Screen:
    """Add the way onto the ladder to the result of a plain match against computers."""
    solo_result = table.kind == FRIENDLY and table.against_computers and table.winners
    if not solo_result or (climb := await climb_at(table.id)) is None:
        return screen
    within_reach = [room for room in RUNGS[1 : climb.rung + 1] if climb.objection(room) is None]
    if not within_reach:
        return screen
    up = way_on(w, climb, table.id, within_reach[-1], again=False)
    return replace(screen, buttons=(*screen.buttons, (up,)))


class LadderRules(KindRules):
    def __init__(self, climb_at: ClimbAt, thinker: Thinker, rng: Random) -> None:
        self._climb_at, self._thinker, self._rng = climb_at, thinker, rng

    async def computer_move(self, table: Table, view: View) -> Action | None:
        """With chips at stake, a busy bot must be no easier to beat."""
        level = Level.EXPERT if self._rng.random() < expert_share(table.options.room) else Level.NORMAL
        luck = Random(self._rng.getrandbits(64))
        return await self._thinker.steady(partial(choose, view, level, luck, effort=EFFORT))

    async def check_press(self, table: Table, verb: ButtonVerb) -> None:
        if verb == Verb.HINT:
            raise Refused("The ladder has no hints.")

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        screen = replace(screen, buttons=without(screen.buttons, Verb.HINT, Verb.REMATCH))
        if table.phase is not Phase.OVER or (climb := await self._climb_at(table.id)) is None:
            return screen
        room, stake = table.options.room, climb.stake(table.options.room)
        if table.ending in WALKED_AWAY and not table.winners:
            lost = (
                w("The match was given up, so its stake is lost.") if stake else w("The match was given up.")
            )
            screen = replace(screen, text=lines(bold(rung_line(w, room)), lost))
        won = any(table.taken[seat].level is None for seat in table.winners)
        # One way on, so that the result fits a phone: up after a win, else the same rung.
        ways = RUNGS[rung_of(room) - 1 : rung_of(room) + won]
        objections = {way: climb.objection(way) for way in ways}
        free = [way_on(w, climb, table.id, way, again=way is room) for way in ways if not objections[way]]
        reasons = [objection.reason(w) for objection in objections.values() if objection]
        rows = ((free[-1],), *screen.buttons) if free else screen.buttons
        return replace(screen, text=lines(screen.text, *reasons[:1]), buttons=rows)
