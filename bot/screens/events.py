"""What has just happened: cheers for the table, and confirmations for the player."""

from bot.language.words import Words
from bot.model.names import seat_name, suit_name, the_card
from bot.model.views import TableView
from engine.actions import Call, Move, Song
from engine.cards import Card, Suit
from engine.view import View


def song_name(w: Words, song: Song) -> str:
    return w("the 40") if song.points == 40 else w("20 in {suit}", suit=suit_name(w, song.suit))


def cheer(w: Words, table: TableView) -> tuple[str, str]:
    """The latest event worth one: a shout for the picture, and a line for the text."""
    view = table.hand
    cards = 0
    for move in reversed(view.moves):
        cards += isinstance(move.action, Card)
        if cards > view.players:  # a screen may be a trick behind, and must not miss it
            break
        if not isinstance(move.action, Card):
            return _call(w, seat_name(w, table, move.seat), move)
    if view.trick and view.trick[0].suit is view.trumps and not view.stock:
        return w("¡Arrastro!"), w(
            "📣 ¡Arrastro! {name} leads trumps.", name=seat_name(w, table, table.hand.leader)
        )
    return "", ""


def _call(w: Words, name: str, move: Move) -> tuple[str, str]:
    if isinstance(move.action, Song):
        shout = w("¡Las cuarenta!") if move.action.points == 40 else _twenty(w, move.action.suit)
        return shout, w("🎺 {name} sings {song}!", name=name, song=song_name(w, move.action))
    if move.action is Call.TUTE:
        return w("¡Tute!"), ""
    taken, given = (the_card(w, card) for card in move.shown)
    return w("Exchange"), w("🔄 {name} takes {taken} for {given}.", name=name, taken=taken, given=given)


def _twenty(w: Words, suit: Suit) -> str:
    return w("¡Veinte en {suit}!", suit=suit_name(w, suit))


def confirmation(w: Words, table: TableView) -> str:
    """Tells a player what their tap did, before any screen can."""
    hand = table.hand
    move = hand.moves[-1]
    if isinstance(move.action, Song):
        return w("You sing {song}. Now play a card.", song=song_name(w, move.action))
    if move.action is Call.TUTE:
        return w("¡Tute!")
    if not isinstance(move.action, Card):
        return w("You take {card}. Now play a card.", card=the_card(w, move.shown[0]))
    played = w("You play {card}.", card=the_card(w, move.action))
    if hand.trick and hand.turn is not None:
        return played + " " + w("{name} to play", name=seat_name(w, table, hand.turn)) + "."
    if hand.leader == hand.seat:
        return played + " " + w("The trick is yours.")
    return played + " " + w("{name} takes the trick.", name=seat_name(w, table, hand.leader))


def song_warning(w: Words, view: View, card: Card) -> str:
    if Call.TUTE in view.legal:
        return w("You have Tute! Play {card} instead and you lose it.", card=the_card(w, card))
    if view.stock:
        return w("Sing first! Playing {card} breaks up your song.", card=the_card(w, card))
    return w("Sing first! Play {card} now and you lose your songs for this hand.", card=the_card(w, card))
