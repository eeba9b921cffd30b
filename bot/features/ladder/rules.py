"""How the ladder's tables play and look, and the way onto it from a plain solo match."""

from dataclasses import replace
from functools import partial
from random import Random

from bot.features.ladder.offers import Climb, climb_of, expert_share, next_match_button, rung_line
from bot.language.text import bold, lines
from bot.language.words import Refused, Words
from bot.ledger.ladder import RUNGS, WALKED_AWAY, rung_of
from bot.ledger.store import matches
from bot.model.kinds import FRIENDLY, Kind
from bot.model.progress import Phase
from bot.model.rooms import Room
from bot.model.table import Table
from bot.model.views import TableView
from bot.routing.services import Services
from bot.tables.kinds import KindRules
from bot.ui.buttons import ButtonVerb, Verb
from bot.ui.rows import without
from bot.ui.screen import Screen
from engine.actions import Action
from engine.players import Level, choose
from engine.view import View

LADDER = Kind("ladder", against_bank=True)
EFFORT = 1.0


def level_in(room: Room) -> Level:
    """The level that a room's computers are shown as."""
    return Level.EXPERT if expert_share(room) >= 0.5 else Level.NORMAL


async def _climb_at(services: Services, number: int) -> Climb | None:
    """The climb of the one person at a table; None once they have been forgotten."""
    table = await services.tables.find(number)
    person = next((seat.person for seat in table.taken if seat.person), None) if table else None
    if table is None or person is None:
        return None
    return await climb_of(services.db, table.community, person, services.clock.now())


async def with_way_up(services: Services, w: Words, table: TableView, screen: Screen) -> Screen:
    """Add the way onto the ladder to the result of a plain match against computers."""
    solo_result = table.kind == FRIENDLY and table.against_computers and table.winners
    if not solo_result or (climb := await _climb_at(services, table.id)) is None:
        return screen
    within_reach = [room for room in climb.playable_rooms if rung_of(room) <= climb.player.rung + 1]
    if not within_reach:
        return screen
    up = next_match_button(w, climb, table.id, within_reach[-1], again=False)
    return replace(screen, buttons=(*screen.buttons, (up,)))


class LadderRules(KindRules):
    def __init__(self, services: Services) -> None:
        self._services = services

    async def computer_move(self, table: Table, view: View) -> Action | None:
        """Search at full effort: with chips at stake, a busy bot must be no easier to beat."""
        rng = self._services.rng
        level = Level.EXPERT if rng.random() < expert_share(table.options.room) else Level.NORMAL
        search = partial(choose, view, level, Random(rng.getrandbits(64)), effort=EFFORT)
        return await self._services.thinker.run_in_full(search)

    async def check_press(self, table: Table, verb: ButtonVerb) -> None:
        if verb == Verb.HINT:
            raise Refused("The ladder has no hints.")

    async def decorate(self, w: Words, table: TableView, screen: Screen) -> Screen:
        screen = replace(screen, buttons=without(screen.buttons, Verb.HINT, Verb.REMATCH))
        if table.phase is not Phase.OVER or (climb := await _climb_at(self._services, table.id)) is None:
            return screen
        room = table.options.room
        if table.ending in WALKED_AWAY and not table.winners:
            screen = replace(screen, text=lines(bold(rung_line(w, room)), await self._given_up(w, table.id)))
        won = any(table.taken[seat].level is None for seat in table.winners)
        # One way on, so that the result fits a phone: up after a win, else the same rung.
        objections = {way: climb.objection(way) for way in RUNGS[rung_of(room) - 1 : rung_of(room) + won]}
        rows = screen.buttons
        if free := [way for way, objection in objections.items() if objection is None]:
            rows = ((next_match_button(w, climb, table.id, free[-1], again=free[-1] is room),), *rows)
        reasons = [objection.reason(w) for objection in objections.values() if objection]
        return replace(screen, text=lines(screen.text, *reasons[:1]), buttons=rows)

    async def _given_up(self, w: Words, table: int) -> str:
        settled = await matches.settled(self._services.db, table)
        if settled and any(result.chips for result in settled.results):
            return w("The match was given up, so its stake is lost.")
        return w("The match was given up.")
