"""The rules, as a few short illustrated pages for each mode."""

from collections.abc import Callable
from typing import NamedTuple

from bot.language.text import Text, bold, lines, paragraphs
from bot.language.words import Words
from bot.model.names import MODE_GOALS, MODE_NAMES, card_name, suit_name
from bot.teaching import examples
from bot.teaching.examples import Duty, Taken
from engine.cards import AS, RANKS, Card, Suit
from engine.modes import Mode
from render.scenes import LessonRow, LessonScene


class Lesson(NamedTuple):
    text: Text
    scene: LessonScene


def lessons(mode: Mode) -> tuple[Callable[[Words, Mode], Lesson], ...]:
    rules = mode.rules()
    own = [_exchange] * rules.has_stock + [_middle] * rules.middle_loses
    return (_game, _cards, _tricks, _following, _trumping, _songs, *own)


def cover(w: Words) -> tuple[LessonScene, str]:
    """A picture to welcome with, and its description."""
    names = tuple(suit_name(w, suit) for suit in Suit)
    scene = LessonScene("Tute", (LessonRow(tuple(Card(AS, suit) for suit in Suit), captions=names),))
    return scene, describe(w, scene)


def describe(w: Words, scene: LessonScene) -> str:
    said = [scene.title]
    for row in scene.rows:
        names = [card_name(w, card) if card else w("a card face down") for card in row.cards]
        for place, caption in enumerate(row.captions):
            names[place] += f" ({caption})" if caption else ""
        said += [row.label, ", ".join(names)]
        if row.ringed:
            said.append(w("Marked: {cards}", cards=w.listed([card_name(w, card) for card in row.ringed])))
    return "\n".join(filter(None, said))


def _game(w: Words, mode: Mode) -> Lesson:
    if mode.rules().has_stock:
        deal = w.rich(
            "Each player gets *8 cards*, and the rest are the stock. The card face up under it sets *trumps*."
            " After each trick both draw a card, the winner first."
        )
    elif mode.rules().in_pairs:
        deal = w.rich(
            "Each player gets *10 cards*. Partners sit opposite and add their points together."
            " The dealer's last card is shown to all, and sets *trumps*."
        )
    else:
        deal = w.rich(
            "Four players get *10 cards* each; three get *12*, and leave out the twos."
            " The dealer's last card is shown to all, and sets *trumps*."
        )
    scoring = w("You score by taking tricks with good cards in them, and by singing.")
    here = w("Only you see your cards. Tap a card's button to play it: those allowed are ringed.")
    players = max(mode.player_counts)
    dealt = examples.DEALT[mode.rules(players).hand_size]
    row = LessonRow(dealt, w.plural("Your {n} card", "Your {n} cards", len(dealt)))
    text = paragraphs(lines(bold(w(MODE_GOALS[mode])), scoring), deal, here)
    return Lesson(text, LessonScene(w(MODE_NAMES[mode]), (row,)))


def _cards(w: Words, mode: Mode) -> Lesson:
    suit = tuple(Card(rank, Suit.COPAS) for rank in RANKS)
    strong, weak = suit[:5], suit[5:]
    rows = (
        LessonRow(strong, w("Strongest first, with their points"), tuple(str(c.points) for c in strong)),
        LessonRow(weak, captions=tuple(str(card.points) for card in weak)),
    )
    names = (w("Ace (1)"), w("Three (3)"), w("Rey (12)"), w("Caballo (11)"), w("Sota (10)"))
    text = paragraphs(
        w("There are four suits: oros 🟡, copas 🍷, espadas ⚔️ and bastos 🌿."),
        lines(
            w("From the strongest down:"),
            *(
                w.rich("*{card}*: {n} points", card=name, n=c.points)
                for name, c in zip(names, strong, strict=True)
            ),
            w("The 7, 6, 5, 4 and 2 are worth nothing."),
        ),
        w.rich("The *last trick* is worth 10 more, so a hand holds 130 points, plus songs."),
    )
    return Lesson(text, LessonScene(w("The cards"), rows))


def _tricks(w: Words, mode: Mode) -> Lesson:
    def row(taken: Taken, label: str) -> LessonRow:
        return LessonRow(taken.trick, label, ringed=(taken.winner,))

    players = mode.player_counts[0]
    rows = (
        row(examples.BY_SUIT[players], w("Copas were led: the best of them wins")),
        row(examples.BY_TRUMP[players], w("Oros are trumps: even the 4 beats an ace")),
    )
    text = paragraphs(
        w.rich("One player leads any card, and each of the others adds one. That is a *trick*."),
        w.rich(
            "The *highest trump* takes it. If there is none, the highest card of the *suit that was led*"
            " does. Other suits never win."
        ),
        w("Whoever takes the trick scores its cards, and leads the next."),
    )
    return Lesson(text, LessonScene(w("Who takes the trick"), rows))


def _duty_scene(w: Words, title: str, duty: Duty) -> LessonScene:
    table = LessonRow(duty.trick, w("On the table (oros are trumps)"))
    return LessonScene(title, (table, LessonRow(duty.held, w("You may play"), ringed=duty.legal)))


def _following(w: Words, mode: Mode) -> Lesson:
    text = paragraphs(
        w.rich(
            "*While there is a stock, play any card you like.* These duties begin when it runs out,"
            " for the last 8 tricks."
        )
        if mode.rules().has_stock
        else "",
        w.rich(
            "You must *follow* the suit that was led, and *beat* the best card if you can."
            " If you can't beat it, any card of that suit will do."
        ),
        ""
        if mode.rules().has_stock
        else w("Once someone has trumped, you still follow suit, with any card of it."),
        w.rich("The duties hold *even when your partner is winning*.") if mode.rules().in_pairs else "",
    )
    return Lesson(text, _duty_scene(w, w("Follow and beat"), examples.MUST_BEAT))


def _trumping(w: Words, mode: Mode) -> Lesson:
    if mode.rules().has_stock:
        duty = examples.MUST_TRUMP
        rule = w.rich("Once the stock is gone: if you have none of the suit that was led, you must *trump*.")
        free = w.rich("With no trump either, play *any card*.")
    else:
        duty = examples.MUST_OVERTRUMP
        rule = w.rich(
            "If you have none of the suit that was led, you must *trump*, above any trump on the table."
        )
        free = w.rich("With no trump that would win, play *any card*: you need not waste a low one.")
    drag = w.rich("Leading trumps is called *arrastrar*: it drags the others' trumps out.")
    return Lesson(paragraphs(rule, free, drag), _duty_scene(w, w("When you can't follow"), duty))


def _songs(w: Words, mode: Mode) -> Lesson:
    rows = (
        LessonRow(examples.FORTY, w("In trumps: sing 40")),
        LessonRow(examples.TWENTY, w("In another suit: sing 20")),
        LessonRow(examples.TUTE, w("Four reyes or four caballos: Tute")),
    )
    text = paragraphs(
        w.rich("The *rey and caballo* of a suit are a song: *40* points in trumps, *20* in another suit."),
        w("Sing on your turn, before your card, when you or your partner took the trick before.")
        if mode.rules().in_pairs
        else w("Sing just after you take a trick, before you lead."),
        w.rich(
            "One song a trick, and the 40 first. Once the stock is gone, *use it or lose it*:"
            " play a card instead, and you sing no more in this hand."
        )
        if mode.rules().has_stock
        else w.rich(
            "One song a trick, and the 40 first. *Use it or lose it*:"
            " play a card instead, and you sing no more in this hand."
        ),
        w.rich(
            "All *four reyes* or all *four caballos* are a *Tute*. It is called like a song"
            " and wins the hand at once, if nobody has sung yet. A table can switch it off."
        ),
    )
    return Lesson(text, LessonScene(w("Songs and Tute"), rows))


def _exchange(w: Words, mode: Mode) -> Lesson:
    rows = tuple(
        LessonRow(takes, w("The {rank} of trumps takes any of these", rank=given.rank))
        for given, takes in examples.EXCHANGES
    )
    text = paragraphs(
        w.rich("While there is a stock, after you take a trick you may *exchange* the face-up card."),
        w.rich(
            "Give the *7 of trumps* for an ace, 3, rey, caballo or sota."
            " Give the *2 of trumps* for a 7, 6, 5 or 4."
        ),
        w("You may make both exchanges and sing in the same turn, in any order."),
    )
    return Lesson(text, LessonScene(w("The exchange"), rows))


def _middle(w: Words, mode: Mode) -> Lesson:
    scores = examples.CABRERO_SCORES
    fates = (w("loses") if seat == examples.CABRERO_LOSER else w("wins") for seat in range(len(scores)))
    captions = tuple(f"{score}: {fate}" for score, fate in zip(scores, fates, strict=True))
    row = LessonRow((None,) * len(scores), w("Three players' points"), captions)
    text = paragraphs(
        w.rich(
            "Of those who took a trick, whoever ends *between the highest and the lowest* score loses."
            " So take a lot or very little, and think before you sing."
        ),
        w(
            "With nobody in between, those who tie lose; failing that, the lower of the two."
            " Take no trick and you are safe, unless someone calls Tute or takes them all."
        ),
        w.rich("Take *every trick* and all the others lose; but if you sang, you alone lose."),
        w("The match ends when someone has lost the agreed number of hands. The fewest losses win."),
    )
    return Lesson(text, LessonScene(w("The middle loses"), (row,)))
