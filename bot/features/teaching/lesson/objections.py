"""What the lesson says to a legal move that is not the one in its script. Each is true of the tapped card."""

from bot.language.words import mark
from engine.actions import Action, Call, Song
from engine.cards import Card
from engine.view import View

AS_GOOD = mark("That would do as well.")
ALLOWED = mark("You may play that too.")
SING_FIRST = mark("Sing before you play a card: it scores, and the cards stay in your hand.")
EXCHANGE_FIRST = mark("Exchange first: your 7 gets you a higher trump.")
OFF_SUIT = mark("That card is of another suit and no trump, so it would lose the trick.")
TOO_GOOD = mark("A smaller card wins just as well, so save that one.")
KEEP_TRUMP = mark("That is a trump, the strongest suit: keep it for later.")
RISKS_POINTS = mark("Lola might beat that card, and take its points.")


def objection(view: View, tapped: Action, due: Action) -> str:
    """Why the lesson wants `due` and not `tapped`, as a message that is still to be translated."""
    if not isinstance(tapped, Card):
        return ALLOWED
    if not isinstance(due, Card):
        return SING_FIRST if isinstance(due, Song) else EXCHANGE_FIRST if due is Call.SWAP else ALLOWED
    rules, trumps = view.rules, view.trumps
    if view.trick:
        wins = rules.winning_card((*view.trick, tapped), trumps) == tapped
        if wins and tapped.suit is due.suit and rules.strength(tapped) > rules.strength(due):
            return TOO_GOOD
        if tapped.suit not in (view.trick[0].suit, trumps):
            return OFF_SUIT
    if tapped.suit is trumps:
        return ALLOWED if due.suit is trumps else KEEP_TRUMP
    if rules.points(tapped):
        return ALLOWED if view.trick else RISKS_POINTS
    return ALLOWED if rules.points(due) or due.suit is trumps else AS_GOOD
