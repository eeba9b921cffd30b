"""The lesson: the second half of one hand of Habanero, with every move of both players fixed."""

from typing import NamedTuple

from bot.language.words import mark
from engine.actions import Action, parse_action
from engine.modes import Mode
from engine.record import replay
from engine.view import View

LEARNER = 0  # the seat

# Ten tricks have been played, and leave the two level. Two draws remain, so both ways of playing are seen.
_DEALT = ("1b 11e 10e 5e 5b 4o 6o 6e", "2b 2e 4e 12e 10b 3o 7o 7e")
_STOCK = "2c 7b 6c 4c 1c 11c 11b 4b 1e 2o 10c 5c 12b 3b 10o 12o 5o 7c 6b 3e 1o 12c 3c 11o"
_PLAYED = "1b 2b 11e 2e 10e 4e 5e 12e 10b 5b 3o 4o 7o 6o 7e 6e 7b 2c 4c 6c"
START = replay(
    {
        "mode": Mode.HABANERO.value,
        "tute": True,
        "leader": LEARNER,
        "turned": _STOCK.split()[-1],
        "hands": [cards.split() for cards in _DEALT],
        "stock": _STOCK.split(),
        "actions": _PLAYED.split(),
    }
)


def _moves(written: str) -> tuple[Action, ...]:
    return tuple(parse_action(word, START.trumps) for word in written.split())


class Step(NamedTuple):
    moves: tuple[Action, ...]  # the learner's, then the computer's until the learner's next
    title: str
    says: str
    asks: str  # may name the move as {move}
    why: str  # for another move that the rules allow


_SMALL_TRUMP = mark("A smaller trump wins just as well, so save that one.")
_RISK_NOTHING = mark("Lola may take this trick, so keep your points and your trumps.")
_FOLLOW_AND_BEAT = mark("Follow and beat")

STEPS = (
    Step(
        _moves("1c 11c"),
        mark("Take a trick"),
        mark(
            "You join Lola at 16 points all. Each plays a card, and the higher takes both: that is a *trick*."
        ),
        mark("Tap *{move}*: an ace is the highest."),
        mark("Lola might beat that card, and no card of its suit beats an ace."),
    ),
    Step(
        _moves("4b 11b 1e"),
        mark("Count it"),
        mark("Yours! Your ace scores *11* and her caballo *3*, and most points wins the hand."),
        mark("Now let a worthless card go: *{move}*."),
        _RISK_NOTHING,
    ),
    Step(
        _moves("2o"),
        mark("Trump"),
        mark("Lola took that one and leads an ace, but oros 🟡 are *trumps*: they beat every other suit."),
        mark("Even your smallest wins: *{move}*."),
        _SMALL_TRUMP,
    ),
    Step(
        _moves("40"),
        mark("Sing"),
        mark("After your trick, *sing* a suit's 12 and 11: 20 points, or 40 in trumps."),
        mark("Tap *{move}*."),
        mark("Sing before you play a card, or the 40 points are lost."),
    ),
    Step(
        _moves("5c 10c 12b"),
        _FOLLOW_AND_BEAT,
        mark("With nothing left to draw, you must *follow* the suit led, and *beat* the card if you can."),
        mark("See Lola do it: tap *{move}*."),
        _RISK_NOTHING,
    ),
    Step(
        _moves("3b"),
        _FOLLOW_AND_BEAT,
        mark("Now Lola leads a 12, and only the ace and the *3* of its suit are higher."),
        mark("Which card follows and beats it?"),
        "",  # the rules allow no other
    ),
    Step(
        _moves("12o 10o"),
        mark("High and low"),
        mark("Well done! From the top, every suit runs *1, 3, 12, 11, 10*, then 7 down to 2."),
        mark("Lead a high trump: *{move}*."),
        mark("Any card may lead, but this time see your rey draw out a trump."),
    ),
    Step(
        _moves("6b 5o 3e"),
        mark("Out of a suit"),
        mark("Whoever has no card of the suit led *must trump*, if they can."),
        mark("Lola has no bastos left: try *{move}*."),
        _RISK_NOTHING,
    ),
    Step(
        _moves("11o"),
        mark("On your own"),
        mark("Lola trumped, and now leads a 3, worth *10 points*, in a suit that you don't have."),
        mark("Take it as cheaply as you can."),
        _SMALL_TRUMP,
    ),
    Step(
        _moves("7c 12c 3c"),
        mark("The last ten"),
        mark("The last trick is worth *10 more*, so keep your best card for it."),
        mark("Tap *{move}*, and the last trick plays itself."),
        mark("Nothing beats the ace of trumps, so it is sure of the last trick."),
    ),
)

_LINE = tuple((number, move) for number, step in enumerate(STEPS) for move in step.moves)


def next_move(view: View) -> tuple[int, Action | None]:
    """The step that the hand has reached, and the move that is due. The last card needs no script."""
    made = len(view.moves) - len(START.moves)
    return _LINE[made] if made < len(_LINE) else (len(STEPS) - 1, None)
