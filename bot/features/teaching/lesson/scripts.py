"""The lessons: the end of one hand for two, with every move of both players fixed. Oros are trumps."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.language.words import mark
from engine.actions import Action, parse_action
from engine.cards import Suit
from engine.modes import Mode
from engine.record import replay
from engine.state import Hand
from engine.view import View

LEARNER = 0  # the seat


class Step(NamedTuple):
    moves: str  # the learner's, then the computer's until the learner's next
    title: str
    says: str
    asks: str  # may name the move as {move}


@dataclass(frozen=True)
class Script:
    start: Hand  # where the learner comes in
    steps: tuple[Step, ...]
    ending: str

    def next_move(self, view: View) -> tuple[int, Action | None]:
        """The step that the hand has reached, and the move that is due. The last card needs no script."""
        line = [(number, word) for number, step in enumerate(self.steps) for word in step.moves.split()]
        for number, word in line[len(view.moves) - len(self.start.moves) :]:
            return number, parse_action(word, Suit.OROS)
        return len(self.steps) - 1, None


def script_for(mode: Mode) -> Script:
    """The script that teaches a game. Every kind of Tute is taught with Habanero."""
    return _SCRIPTS.get(mode, _HABANERO)


def _hand(mode: Mode, learner: str, computer: str, stock: str, played: str) -> Hand:
    return replay(
        {
            "mode": mode.value,
            "tute": mode.rules().tute,
            "leader": LEARNER,
            "turned": stock.split()[-1],
            "hands": [learner.split(), computer.split()],
            "stock": stock.split(),
            "actions": played.split(),
        }
    )


_TAP = mark("Tap *{move}*.")
_TAKE_A_TRICK, _TRUMP, _SING = mark("Take a trick"), mark("Trump"), mark("Sing")
_FOLLOW_AND_BEAT, _LAST_TEN = mark("Follow and beat"), mark("The last ten")
_LEAD_THE_ACE = mark("Tap *{move}*: an ace is the highest.")
_LET_ONE_GO = mark("Now let a worthless card go: *{move}*.")
_SEE_LOLA = mark("See Lola do it: tap *{move}*.")
_WHAT_BEATS_IT = mark("Which card follows and beats it?")
_SMALLEST_WINS = mark("Even your smallest wins: *{move}*.")
_A_TRICK = mark("Each plays a card: that is a *trick*. The higher card of the *suit led* takes both.")
_LAST_IS_WORTH_TEN = mark("The last trick is worth *10 more*, so keep your best card for it.")
_LAST_PLAYS_ITSELF = mark("Tap *{move}*, and the last trick plays itself.")

_HABANERO = Script(
    _hand(
        Mode.HABANERO,
        "1b 11e 10e 5e 5b 4o 6o 6e",
        "2b 2e 4e 12e 10b 3o 7o 7e",
        "2c 7b 6c 4c 1c 11c 11b 4b 1e 2o 10c 5c 12b 3b 10o 12o 5o 7c 6b 3e 1o 12c 3c 11o",
        "1b 2b 11e 2e 10e 4e 5e 12e 10b 5b 3o 4o 7o 6o 7e 6e 7b 2c 4c 6c",
    ),
    (
        Step("1c 11c", _TAKE_A_TRICK, _A_TRICK, _LEAD_THE_ACE),
        Step(
            "4b 11b 1e",
            mark("Count it"),
            mark("Yours! Your ace scores *11* and her caballo *3*, and most points wins the hand."),
            _LET_ONE_GO,
        ),
        Step(
            "2o",
            _TRUMP,
            mark("Lola leads an ace. Any other suit loses to it, except *trumps*: here, oros 🟡."),
            _SMALLEST_WINS,
        ),
        Step(
            "40",
            _SING,
            mark("After your trick, *sing* a suit's 12 and 11: 20 points, or 40 in trumps."),
            _TAP,
        ),
        Step(
            "5c 10c 12b",
            _FOLLOW_AND_BEAT,
            mark(
                "With nothing left to draw, you must *follow* the suit led, and *beat* the card if you can."
            ),
            _SEE_LOLA,
        ),
        Step(
            "3b",
            _FOLLOW_AND_BEAT,
            mark("Now Lola leads a 12, and only the ace and the *3* of its suit are higher."),
            _WHAT_BEATS_IT,
        ),
        Step(
            "12o 10o",
            mark("High and low"),
            mark("Well done! From the top, every suit runs *1, 3, 12, 11, 10*, then 7 down to 2."),
            mark("Lead a high trump: *{move}*."),
        ),
        Step(
            "6b 5o 3e",
            mark("Out of a suit"),
            mark("Whoever has no card of the suit led *must trump*, if they can."),
            mark("Lola has no bastos left: try *{move}*."),
        ),
        Step(
            "11o",
            mark("On your own"),
            mark("Lola trumped, and now leads a 3, worth *10 points*, in a suit that you don't have."),
            mark("Take it as cheaply as you can."),
        ),
        Step("7c 12c 3c", _LAST_TEN, _LAST_IS_WORTH_TEN, _LAST_PLAYS_ITSELF),
    ),
    mark("Your cards, your song and the last ten all count."),
)

_BRISCA = Script(
    _hand(
        Mode.BRISCA,
        "10o 10e 6b",
        "5e 2c 11e",
        "12b 7o 2b 3e 7c 10b 4e 3b 10c 11b 4b 7b 5c 12c 7e 2e 1o 1b 6o 11o 2o 4o"
        " 4c 11c 6e 1e 5o 12e 3c 5b 6c 1c 3o 12o",
        "10o 5e 10e 2c 6b 11e 12b 7o 3e 2b 10b 7c 4e 3b 10c 11b 4b 7b 12c 5c 2e 7e 1b 1o 6o 11o 2o 4o",
    ),
    (
        Step("4c 11c 6e", _TAKE_A_TRICK, _A_TRICK, mark("Lead a card with no points: *{move}*.")),
        Step(
            "1e",
            mark("The briscas"),
            mark(
                "Lola took it, you both drew, and she leads. The ace (*11 points*) and the 3 (*10*) are"
                " highest."
            ),
            mark("Bring your ace home: *{move}*."),
        ),
        Step(
            "5b 12e",
            mark("Any card"),
            mark("Yours! Nobody ever has to follow suit: you may play *any card*."),
            _LET_ONE_GO,
        ),
        Step(
            "6c 3c 1c",
            mark("The suit led"),
            mark("Yours again: even a rey *loses* if it is of another suit, and no trump."),
            mark("Lead your last worthless card: *{move}*."),
        ),
        Step(
            "5o",
            _TRUMP,
            mark("Lola leads an ace. Any other suit loses to it, except *trumps*: here, oros 🟡."),
            _SMALLEST_WINS,
        ),
    ),
    mark("Only the cards count: the pack holds 120 points, and most points wins."),
)

_GUINOTE = Script(
    _hand(
        Mode.GUINOTE,
        "7e 1o 6e 12c 5o 11b",
        "7b 11o 2c 2b 10b 2o",
        "10c 1e 3c 12e 6o 6c 4o 4b 3b 5c 4e 7c 11c 1c 6b 12o 10o 3e 4c 11e 10e 12b 5e 1b 7o 2e 5b 3o",
        "7e 7b 1o 11o 6e 2c 12c 2b 5o 10b 11b 2o 1e 10c 12e 3c 6c 6o 4o 4b 3b 5c 7c 4e",
    ),
    (
        Step("1c 11c", _TAKE_A_TRICK, _A_TRICK, _LEAD_THE_ACE),
        Step(
            "swap",
            mark("The pinta"),
            mark("The face-up *pinta* makes oros 🟡 *trumps*. After a trick of yours, the 7 takes it."),
            _TAP,
        ),
        Step(
            "40",
            _SING,
            mark("After your trick, *sing* a suit's 12 and 10: 20 points, or 40 in trumps."),
            _TAP,
        ),
        Step(
            "4c 6b",
            mark("Any card"),
            mark(
                "While there is a stock, any card may be played. But another suit *loses*, unless it is"
                " trumps."
            ),
            _LET_ONE_GO,
        ),
        Step(
            "5e 3e 11e",
            mark("The arrastre"),
            mark(
                "With nothing left to draw, you must *follow* the suit led, and *beat* the card if you can."
            ),
            _SEE_LOLA,
        ),
        Step(
            "10e",
            mark("High and low"),
            mark("Lola leads a caballo. From the top, every suit runs *1, 3, 12, 10, 11*, then 7 down to 2."),
            _WHAT_BEATS_IT,
        ),
        Step(
            "3o 7o",
            mark("A game to 101"),
            mark("A game takes *101 points*. Up to 50 they are called *malas*, and then *buenas*."),
            mark("Lead a high trump: *{move}*."),
        ),
        Step("5b 12b 1b", _LAST_TEN, _LAST_IS_WORTH_TEN, _LET_ONE_GO),
        Step(
            "10o 12o 2e",
            mark("Out of a suit"),
            mark("Whoever has no card of the suit led *must trump*, if they can."),
            mark("Take it as cheaply as you can."),
        ),
    ),
    mark("Had neither of you reached 101, you would play on in a second hand: the vueltas."),
)

_SCRIPTS = {Mode.BRISCA: _BRISCA, Mode.GUINOTE: _GUINOTE}
