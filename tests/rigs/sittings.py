"""Tables of every game as plain values, with the longest names, for tests of what they show."""

from dataclasses import replace

from bot.model.options import Options
from bot.model.people import Choices, PersonId, Place
from bot.model.table import Seat, TableSpec
from bot.model.views import Display
from bot.tables import lobby, play
from engine.actions import Bid
from engine.cards import Card
from engine.hand import legal_actions
from engine.modes import Mode
from engine.players import Level
from tests.rigs.phone import LONG_NAMES

PLACE = Place("bare", "1", "1")
GAMES = [(mode, players) for mode in Mode for players in mode.player_counts]


def sitting(mode, players, rng, *, people=4, language="en", names=LONG_NAMES, matches=0, **options):
    """A match just dealt, with computers in the chairs that `people` leave."""
    seats = tuple(
        Seat(
            PersonId("bare", str(n)),
            name,
            PLACE,
            language,
            choices=Choices(alias="Sota Valiente", matches=matches),
        )
        if n < people
        else Seat(name=("Paco", "Lola", "Curro")[n - 1], level=Level.NORMAL)
        for n, name in enumerate(names[:players])
    )
    options = Options(mode, players, **({"hands": 2, "tute": mode.rules().tute} | options))
    spec = TableSpec(1, options, seats, (Display(PLACE, language),), start=True)
    return replace(lobby.begin(spec, rng), id=1234, deadline=1)


def played_on(table, rng):
    """The table at every step to the end of its match. Whatever can be sung or swapped mostly is."""
    while not table.ending:
        yield table
        actions = legal_actions(table.match.hand)
        if not actions:
            table = play.deal_next(table, rng)
            continue
        calls = [action for action in actions if not isinstance(action, Card)]
        if any(isinstance(call, Bid) for call in calls):
            calls = calls[:1] * 2 + calls[1:4]
        table = play.act(table, rng.choice(calls if calls and rng.random() < 0.9 else actions[:3]))
    yield table
