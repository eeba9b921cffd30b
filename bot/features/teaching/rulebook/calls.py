"""What a player may do besides playing a card: bid, sing and exchange."""

from bot.features.teaching.rulebook import examples
from bot.features.teaching.rulebook.page import Page
from bot.language.text import Text, lines, paragraphs
from bot.language.words import Words
from bot.model.names import counts_buenas
from bot.model.options import Options
from engine.auction import BIDS
from engine.cards import SOTA, Card, Suit
from engine.rules import Rules
from render.scenes import LessonRow, LessonScene


def auction(w: Words, options: Options) -> Page:
    said = tuple(str(bid or w("Pass")) for bid in examples.AUCTION.bids)
    row = LessonRow((None,) * len(said), w("{n} wins the auction", n=examples.AUCTION.highest), said)
    text = paragraphs(
        w.rich(
            "Each speaks *once*: pass, or bid the points that you will make."
            " Bids rise in fives, from {lowest} to {highest}.",
            lowest=BIDS[0].points,
            highest=BIDS[-1].points,
        ),
        w.rich("The highest bidder is the *soloist*, who names trumps and leads. The other two *defend*."),
        w("If all pass, the cards are dealt again. The third time, the hand counts with no score."),
    )
    return Page(text, LessonScene(w("The auction"), (row,)))


def songs(w: Words, options: Options) -> Page:
    rules = options.rules
    sotas = SOTA in rules.song_ranks
    rows = (
        LessonRow(
            rules.song_cards(examples.TRUMPS),
            w("Rey and sota of trumps: sing 40") if sotas else w("Rey and caballo of trumps: sing 40"),
        ),
        LessonRow(rules.song_cards(Suit.ESPADAS), w("In another suit: sing 20")),
    )
    each = rules.both_sing and rules.in_pairs
    text = paragraphs(
        lines(
            _when_to_sing(w, rules),
            w("Each partner may sing one song a trick, the 40 before a 20.")
            if each
            else w("One song a trick, the 40 before a 20."),
            _passing_over(w, rules),
        ),
        _tute(w, rules),
    )
    return Page(text, LessonScene(w("Songs"), rows))


def _when_to_sing(w: Words, rules: Rules) -> Text:
    if rules.auction:
        return w.rich("*Only the soloist sings*, just after taking a trick.")
    if rules.in_pairs:
        return w.rich("*Sing* before your card, if your side took the trick before.")
    return w.rich("*Sing* just after you take a trick.")


def _passing_over(w: Words, rules: Rules) -> str:
    if not rules.use_it_or_lose_it:
        return w("A song that you pass over is not lost.")
    if rules.has_stock:
        return w("Once the stock is gone, play a card instead and you lose your songs.")
    return w("Play a card instead, and you lose your songs.")


def _tute(w: Words, rules: Rules) -> Text:
    if not rules.tute:
        return w.rich("There is no Tute call here.")
    if SOTA in rules.song_ranks:
        return w.rich("Four reyes or four sotas are a *Tute*: call it before any song, and win outright.")
    return w.rich("Four reyes or four caballos are a *Tute*: call it before any song, and win outright.")


def exchange(w: Words, options: Options) -> Page:
    rules = options.rules
    trumps = rules.in_order(card for card in rules.pack if card.suit is examples.TRUMPS)
    rows = tuple(
        LessonRow(
            tuple(card for card in trumps if rules.exchange_card(card) == Card(rank, examples.TRUMPS)),
            w("The {rank} of trumps takes any of these", rank=rank),
        )
        for rank in rules.exchange_ranks
        if Card(rank, examples.TRUMPS) in trumps
    )
    text = paragraphs(
        w.rich("While there are cards to draw, you may *exchange* your 7 for the pinta.")
        if counts_buenas(rules)
        else w.rich("While there are cards to draw, you may *exchange* a low trump for the face-up card."),
        w("Do it before your card, if your side took the trick before.")
        if rules.in_pairs
        else w("Do it just after you take a trick."),
        w("Both exchanges and a song fit in one turn.") if rules.has_songs and len(rows) > 1 else "",
        w.rich(
            "*Last chance:* the final draw waits while the side that took the trick exchanges or passes."
            " You are asked even without the 7, so nothing is given away."
        )
        if rules.last_chance
        else "",
    )
    return Page(text, LessonScene(w("Swapping the seven") if len(rows) == 1 else w("The exchange"), rows))
