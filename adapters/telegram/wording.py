"""The adapter's own messages, mostly about where a hand or an answer has gone."""

from dataclasses import replace

from telegram import Bot

from adapters.telegram.links import link_to_press
from bot.language.text import Span, Text, join, text_of
from bot.language.words import Words, mark
from bot.model.names import SUIT_SIGNS, card_sign
from bot.model.people import Person
from bot.screens.public import my_hand
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Screen, Tone
from engine.cards import Suit
from render.scenes import LessonRow, LessonScene, TableScene

BACK_TO_GROUP = "group"  # a second argument of `Verb.PRIVATE_CHAT`, on hands that 1.1.0 posted

ONE_MOMENT = mark("One moment…")
ON_ITS_WAY = mark("One moment: the group is busy.")
SENT_IN_PRIVATE = mark("Sent to your private chat with me.")
CROWDED = mark("This group has room for one table's hands at a time, so this table's go to private chats.")
HANDS_IN_GROUP = mark("Hands in the group")
NOW_IN_PRIVATE = mark("Your hands will come here from now on. To undo that: {help}, More, “{button}”.")
BACK_IN_GROUP = mark("Your hands will show in the group again. Tap “My hand” there.")
ASK_IN_PRIVATE = mark(
    "That is for your eyes only, and I can't reach you here. Ask me again in a private chat."
)
NOT_POSTED = mark(
    "I could not answer in that group: I may not write there, or it is too busy. Try again later."
)
TYPE_AGAIN = mark("I can no longer see that command. Type it again.")
NOT_SEATED = mark("You have no seat at that table.")


def backs(w: Words) -> Screen:
    """Card backs. They are no secret, so they go first, to find out whether a message is really private."""
    return Screen(text_of(w(ONE_MOMENT)), LessonScene("Tute", (LessonRow((None,) * 5),)))


def hand_backs(w: Words, table: int, *, in_group: bool) -> Screen:
    """Card backs with a button, in case the hand never replaces them."""
    button = _to_private_chat(w, table, in_groups=True) if in_group else my_hand(w, table)
    return replace(backs(w), text=text_of(w("Your cards are on their way…")), buttons=((button,),))


def with_way_out(w: Words, screen: Screen, table: int, *, in_groups: bool) -> Screen:
    """Add the button to the private chat to the public table: a hand that doesn't show can't offer it."""
    return replace(screen, buttons=(*screen.buttons, (_to_private_chat(w, table, in_groups=in_groups),)))


def too_fast(w: Words, table: int) -> Screen:
    text = w("You play faster than Telegram lets me write in a group. In a private chat there is no wait.")
    button = Button(w("Play in the private chat"), button_id(Verb.PRIVATE_CHAT, table), Tone.BLUE)
    return Screen(text_of(text), buttons=((button,),))


def pointer_to_hand(w: Words, table: int) -> Screen:
    return Screen(text_of(w("Tap to see your cards.")), buttons=((my_hand(w, table),),))


def one_tap_more(w: Words, button: str) -> Screen:
    """Ask for a press, which names its person and allows a private answer where a command did not."""
    return Screen(
        text_of(w("Tap to go on, so that I can answer you personally.")),
        buttons=((Button(w("Go on"), button, Tone.BLUE),),),
    )


def topic_refused(w: Words, asker: Person | None) -> Screen:
    mention = (Span(asker.name, mention=asker.id.id),) if asker else ""
    words = w(
        "I can't write in the topic where you asked. Try here or in another topic, or tell a moderator."
    )
    return Screen(join(": ", (mention, words)))


def directions(bot: Bot, w: Words, code: str) -> Text:
    """How a stranger gives an invitation's code to the bot."""
    link = Span(link_to_press(bot, button_id(Verb.CODE_HAND, code)), link=True)
    return w.rich("On Telegram, tap to sit down with {bot}: {link}", bot=f"@{bot.username}", link=(link,))


def what_to_type(w: Words, typed: dict[str, str]) -> str:
    return w("I don't know that command. {help} shows all that I can do.", help=typed["help"])


def hand_in_words(w: Words, screen: Screen, *, in_groups: bool) -> str | None:
    """The hand as text that fits an alert. None when there are no cards to tell."""
    if not isinstance(screen.scene, TableScene):
        return None
    view = screen.scene.view
    ranks = {suit: [str(card.rank) for card in view.cards if card.suit is suit] for suit in Suit}
    lines = [f"{SUIT_SIGNS[suit]} {' '.join(held)}" for suit, held in ranks.items() if held]
    if view.trumps:  # an auction has none yet
        lines.append(w("Trumps: {suit}", suit=SUIT_SIGNS[view.trumps]))
    if view.trick:
        lines.append(w("Played: {cards}", cards=", ".join(map(card_sign, view.trick))))
    lines.append(w("To play, tap “{button}”.", button=_way_out_label(w, in_groups)))
    return "\n".join(lines)


def _way_out_label(w: Words, in_groups: bool) -> str:
    return w("Hand not showing? Private chat") if in_groups else w("Open the private chat")


def _to_private_chat(w: Words, table: int, *, in_groups: bool) -> Button:
    return Button(_way_out_label(w, in_groups), button_id(Verb.PRIVATE_CHAT, table))
