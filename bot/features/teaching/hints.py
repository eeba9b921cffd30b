"""The expert's move and a reason for it, for someone who plays against computers alone."""

from dataclasses import replace

from bot.language.words import Refused, Words, mark
from bot.model.names import SUIT_SIGNS, counts_buenas, suit_name, the_card
from bot.model.people import PersonId
from bot.model.table import Table
from bot.runtime.recall import Recall
from bot.runtime.thinking import NoAnswer, Thinker
from bot.screens.events import song_name
from bot.tables import lobby
from bot.tables.tables import Tables
from engine.actions import Action, Bid, Call, Song, Trumps
from engine.cards import Card
from engine.players.teaching import Hint, Why
from engine.rules import Rules
from engine.view import View, view_of

REASONS = {
    Why.ONLY_CARD: mark("It is the only card you may play."),
    Why.TUTE_WINS: mark("It wins outright."),
    Why.SONG_SCORES: mark("It scores, and the cards stay in your hand."),
    Why.EXCHANGE_GAINS: mark("You get a higher trump than you give."),
    Why.FORCED_WIN: mark("Played well from here, you win the hand against any defence."),
    Why.LOADS_PARTNER: mark("Your partner is sure to take the trick, so add points to it."),
    Why.WINS_TO_SING: mark("It is sure to take the trick, and you hold a song."),
    Why.DRAWS_TRUMPS: mark("Nobody can beat it, and it draws out trumps."),
    Why.SURE_WINNER: mark("It is sure to take the trick."),
    Why.TAKES_LEAD: mark("It beats the best card so far."),
    Why.KEEPS_SONG: mark("It keeps the two cards of your song together."),
    Why.CHEAPEST_LOSS: mark("The trick is lost, and no card gives away less."),
    Why.CHEAP_LEAD: mark("It risks no points and no trump."),
    Why.STAYS_LOW: mark("It ducks the trick: go low."),
    Why.STAYS_HIGH: mark("It is sure to take the trick: go high."),
    Why.KEEPS_QUIET: mark("Don't sing: those points could leave you in the middle."),
    Why.LETS_TRICK_GO: mark("Let this trick go, and save your winning card for a better one."),
    Why.DRAWS_FACE_UP: mark("Lose this trick, and you draw the face-up trump."),
    Why.CANNOT_BEAT: mark("You can't beat the best card, and none of yours risks fewer points."),
    Why.PARTNER_AHEAD: mark("Your partner is ahead, and this spends no points and no trump."),
    Why.ONLY_PASS: mark("There is nothing else that you may do."),
    Why.WORTH_THE_BID: mark("Your long suit, high cards and songs should make that much."),
    Why.NOT_WORTH_A_BID: mark("Your cards are not safely worth the lowest bid left."),
    Why.TRUMPS_FOR_FORTY: mark("You hold its rey and caballo, for the 40."),
    Why.LONGEST_SUIT: mark("You have no longer suit."),
    Why.BEST_TRIED: mark("It is what the expert would do."),
}


class Hints:
    def __init__(self, tables: Tables, thinker: Thinker) -> None:
        self._tables, self._thinker = tables, thinker
        self._given: Recall[Hint] = Recall(most=256)

    async def give(self, w: Words, number: int, person: PersonId, step: int) -> str:
        table = await self._tables.get(number)
        view = _view_to_advise(table, person, step)
        try:
            hint = await self._given.of((number, step), lambda: self._thinker.hint(view))
        except NoAnswer:
            raise Refused("The expert is busy. Ask again in a moment.") from None

        def note(table: Table) -> Table:
            # The table may have moved on during the search, and a hint that is not given costs nothing.
            _view_to_advise(table, person, step)
            return replace(table, hinted=True)

        await self._tables.change(number, note)
        return in_words(w, view.rules, hint, first=not table.hinted)


def in_words(w: Words, rules: Rules, hint: Hint, *, first: bool) -> str:
    said = f"💡 {_advice(w, rules, hint.action)} {w(REASONS[hint.reason])}"
    return said + "\n" + w("With a hint, this match earns no points.") if first else said


def _advice(w: Words, rules: Rules, action: Action) -> str:
    match action:
        case Card():
            return w("Play {card}.", card=f"{the_card(w, action)} {SUIT_SIGNS[action.suit]}")
        case Song():
            return w("Sing {song}.", song=song_name(w, action))
        case Bid(points):
            return w("Bid {n}.", n=points)
        case Trumps(suit):
            return w("Name {suit} as trumps.", suit=f"{suit_name(w, suit)} {SUIT_SIGNS[suit]}")
        case Call.TUTE:
            return w("Call Tute!")
        case Call.PASS:
            return w("Pass.")
    return w("Swap your 7 for the pinta.") if counts_buenas(rules) else w("Take the face-up card.")


def _view_to_advise(table: Table, person: PersonId, step: int) -> View:
    seat = lobby.require_seat(table, person)
    lobby.require_live(table)
    if not table.against_computers:
        raise Refused("Hints are only for matches against computers alone.")
    if table.match is None or table.turn != seat:
        raise Refused("Ask for a hint when it is your turn.")
    if table.step != step:
        raise Refused("Play has moved on since that screen. Ask again.")
    return view_of(table.match.hand, seat)
