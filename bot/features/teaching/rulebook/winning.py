"""Who wins a hand, and the match. A card's back stands for a side's tricks."""

from collections.abc import Collection, Sequence

from bot.features.teaching.rulebook import examples
from bot.features.teaching.rulebook.page import Page
from bot.language.text import Text, lines, paragraphs
from bot.language.words import Words
from bot.model.names import counts_buenas
from bot.model.options import Options
from bot.screens import terms
from engine.auction import DOUBLED_FROM
from engine.result import cabrero_losers
from engine.rules import Counted, Rules
from render.scenes import LessonRow, LessonScene


def winning(w: Words, options: Options) -> Page:
    rules = options.rules
    of_a_hand = {
        Counted.HANDS_WON: _most_points,
        Counted.HANDS_LOST: _middle,
        Counted.GAMES_WON: _to_101,
        Counted.ROUNDS: _score,
    }
    text, scene = of_a_hand[rules.counted](w, rules)
    one_hand = options.hands == 1 and rules.counted in (Counted.HANDS_WON, Counted.HANDS_LOST)
    match = lines(_match(w, rules, options.hands), "" if one_hand else _next_lead(w, rules))
    return Page(paragraphs(text, match), scene)


def _points(rules: Rules) -> tuple[int, ...]:
    best, *others = examples.CARD_POINTS[rules.sides]
    return (best + rules.last_trick_points, *others)


def _fates(w: Words, rules: Rules, losers: Collection[int]) -> LessonRow:
    captions = [
        w("{n}: loses", n=points) if side in losers else w("{n}: wins", n=points)
        for side, points in enumerate(_points(rules))
    ]
    return _sides(w("Each pair's points") if rules.in_pairs else w("Each player's points"), captions)


def _sides(label: str, captions: Sequence[str]) -> LessonRow:
    return LessonRow((None,) * len(captions), label, tuple(captions))


def _most_points(w: Words, rules: Rules) -> Page:
    tie = (
        w("A tie goes to the side with most tricks, then to the one that took a trick last.")
        if rules.tricks_break_ties
        else w("Between equals, whoever took a trick last wins.")
    )
    text = lines(w.rich("*Most points* win the hand."), tie)
    return Page(text, LessonScene(w("Who wins"), (_fates(w, rules, range(1, rules.sides)),)))


def _middle(w: Words, rules: Rules) -> Page:
    losers, _ = cabrero_losers(_points(rules), range(rules.players), sang=False)
    text = lines(
        w.rich(
            "Of those with a trick, whoever is *neither highest nor lowest* loses;"
            " else those who tie; else the lower of two."
        ),
        w.rich("Take *every trick* and the others lose; but if you sang, you alone do."),
    )
    return Page(text, LessonScene(w("The middle loses"), (_fates(w, rules, losers),)))


def _to_101(w: Words, rules: Rules) -> Page:
    captions = [terms.in_halves(w, rules, points) or str(points) for points in examples.SHORT_OF_101]
    first, second = examples.SHORT_OF_101
    row = _sides(w("{first} to {second}: on to the vueltas", first=first, second=second), captions)
    text = lines(
        w.rich("The first hand is played out. If both sides have *101*, its last trick decides."),
        w.rich("If neither has, the points carry into the *vueltas*, which the first to 101 wins at once."),
        w.rich("Up to 50 they are *malas*, then *buenas*.") if counts_buenas(rules) else "",
    )
    return Page(text, LessonScene(w("A game to 101"), (row,)))


def _score(w: Words, rules: Rules) -> Page:
    rows = tuple(
        _sides(
            w("A bid of {n}, made", n=bid.highest) if made else w("A bid of {n}, failed", n=bid.highest),
            [
                f"{w('soloist') if seat == bid.soloist else w('defender')} {terms.signed(score)}"
                for seat, score in enumerate(bid.score(made=made))
            ],
        )
        for bid, made in examples.SCORED_BIDS
    )
    text = w.rich(
        "*Reach your bid* and each defender pays it to you; fall short and you pay each. From {n}, double.",
        n=DOUBLED_FROM,
    )
    return Page(text, LessonScene(w("The score"), rows))


def _match(w: Words, rules: Rules, n: int) -> str:
    match rules.counted:
        case Counted.HANDS_LOST if n > 1:
            return w("When someone has lost {n} hands, the fewest losses win.", n=n)
        case Counted.GAMES_WON if rules.two_cotos:
            return w.plural("A coto is {n} game, and two win.", "A coto is {n} games, and two cotos win.", n)
        case Counted.GAMES_WON if counts_buenas(rules) and n == 3:
            return w("The first to 3 games wins the coto.")
        case Counted.GAMES_WON:
            return w.plural("The match is {n} game.", "The first to {n} games wins the match.", n)
        case Counted.ROUNDS:
            return w("After {n} hands, the highest total wins.", n=n * rules.players)
    return w.plural("The match is {n} hand.", "The first to {n} hands wins the match.", n)


def _next_lead(w: Words, rules: Rules) -> Text:
    if rules.auction:
        return w.rich("Each in turn speaks first.")
    if rules.rotate_deal:
        return w.rich("The lead moves on one seat with every deal.")
    if rules.last_taker_deals:
        return w.rich("The last trick's taker deals next.")
    if rules.to_101:
        return w.rich("The last trick's taker leads the vueltas; a game's winner, the next.")
    return w.rich("A hand's winner leads the next.")
