"""What has just happened: cheers for the table, and confirmations for the player."""

from bot.language.words import Words, mark
from bot.model.names import seat_name, suit_name, the_card
from bot.model.views import TableView
from engine.actions import Bid, Call, Move, Song, Trumps
from engine.cards import Card, Suit
from engine.view import Awaited, View

_AWAITED = {
    Awaited.CARD: mark("{name} to play"),
    Awaited.BID: mark("{name} to bid"),
    Awaited.TRUMPS: mark("{name} names trumps"),
    Awaited.LAST_CHANCE: mark("{name} swaps or passes"),
}


def song_name(w: Words, song: Song) -> str:
    return w("the 40") if song.points == 40 else w("20 in {suit}", suit=suit_name(w, song.suit))


def cheer(w: Words, table: TableView) -> tuple[str, str]:
    """The latest song, exchange or trump lead: a shout for the picture, and a line for the text."""
    view = table.hand
    cards = 0
    for move in reversed(view.moves):
        cards += isinstance(move.action, Card)
        if cards > view.players:  # a screen may be a trick behind, and must not miss it
            break
        if isinstance(move.action, Song | Trumps) or move.action in (Call.TUTE, Call.SWAP):
            return _call(w, view, seat_name(w, table, move.seat), move)
    binds = view.rules.follow_trumps if view.stock else view.rules.duties
    if binds and view.trick and view.trick[0].suit is view.trumps:
        leader = seat_name(w, table, view.leader)
        return w("¡Arrastro!"), w("📣 ¡Arrastro! {name} leads trumps.", name=leader)
    return "", ""


def _call(w: Words, view: View, name: str, move: Move) -> tuple[str, str]:
    if isinstance(move.action, Song):
        shout = w("¡Las cuarenta!") if move.action.points == 40 else _twenty(w, move.action.suit)
        return shout, w("🎺 {name} sings {song}!", name=name, song=song_name(w, move.action))
    if isinstance(move.action, Trumps):
        assert view.auction
        shout = w("Trumps are {suit}!", suit=suit_name(w, move.action.suit))
        return shout, w("🎯 {name} plays alone for {n}.", name=name, n=view.auction.highest)
    if move.action is Call.TUTE:
        return w("¡Tute!"), ""
    taken, given = (the_card(w, card) for card in move.shown)
    return w("Exchange"), w("🔄 {name} takes {taken} for {given}.", name=name, taken=taken, given=given)


def _twenty(w: Words, suit: Suit) -> str:
    return w("¡Veinte en {suit}!", suit=suit_name(w, suit))


def whose_turn(w: Words, view: View, name: str) -> str:
    """Say who is to move. It reads the same whatever that player holds."""
    return w(_AWAITED[view.awaited or Awaited.CARD], name=name)


def confirmation(w: Words, table: TableView) -> str:
    """Tell a player what their tap did, before any screen can."""
    hand = table.hand
    move = hand.moves[-1]
    plays_on = hand.turn == move.seat
    match move.action:
        case Song() if plays_on:
            return w("You sing {song}. Now play a card.", song=song_name(w, move.action))
        case Song():
            return w("You sing {song}, and that makes 101!", song=song_name(w, move.action))
        case Trumps(suit):
            return w("Trumps are {suit}. You lead.", suit=suit_name(w, suit))
        case Call.TUTE:
            return w("¡Tute!")
        case Call.SWAP if plays_on:
            return w("You take {card}. Now play a card.", card=the_card(w, move.shown[0]))
        case Call.SWAP:
            done = w("You take {card}.", card=the_card(w, move.shown[0]))
        case Call.PASS:
            done = w("You pass.")
        case Bid(points):
            done = w("You bid {n}.", n=points)
        case Card():
            done = w("You play {card}.", card=the_card(w, move.action))
    return f"{done} {_what_follows(w, table)}".strip()


def _what_follows(w: Words, table: TableView) -> str:
    hand = table.hand
    if isinstance(hand.moves[-1].action, Card) and not hand.trick:
        taker = hand.tricks[-1].winner
        if taker == hand.seat:
            return w("The trick is yours.")
        return w("{name} takes the trick.", name=seat_name(w, table, taker))
    if hand.turn is None:
        return ""
    if hand.turn != hand.seat:
        return whose_turn(w, hand, seat_name(w, table, hand.turn)) + "."
    return w("The auction is yours: name trumps.") if hand.awaited is Awaited.TRUMPS else w("You lead.")


def song_warning(w: Words, view: View, card: Card) -> str:
    if Call.TUTE in view.legal:
        return w("You have Tute! Play {card} instead and you lose it.", card=the_card(w, card))
    if view.stock or not view.rules.use_it_or_lose_it:
        return w("Sing first! Playing {card} breaks up your song.", card=the_card(w, card))
    return w("Sing first! Play {card} and you lose your songs.", card=the_card(w, card))
