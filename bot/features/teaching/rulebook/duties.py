"""Which cards may be played."""

from bot.features.teaching.rulebook import examples
from bot.features.teaching.rulebook.page import Page
from bot.language.text import Text, lines, paragraphs
from bot.language.words import Words
from bot.model.names import counts_buenas
from bot.model.options import Options
from engine.rules import Rules
from render.scenes import LessonRow, LessonScene


def following(w: Words, options: Options) -> Page:
    rules = options.rules
    kills = counts_buenas(rules)
    text = paragraphs(
        _while_drawing(w, rules),
        lines(
            w.rich("You must *follow* suit, and beat the best card if you can (*matar*).")
            if kills
            else w.rich("You must *follow* suit, and *beat* the best card if you can."),
            w("Once someone has trumped, any card of the suit will do.") if rules.players > 2 else "",
        ),
        _among_allies(w, rules),
    )
    title = w("Follow and top") if kills else w("Follow and beat")
    return Page(text, _scene(w, rules, title, examples.MUST_BEAT))


def _while_drawing(w: Words, rules: Rules) -> Text:
    if not rules.has_stock:
        return ()
    if counts_buenas(rules):
        return w.rich("While there is a stock, play *any card*. Then comes the *arrastre*:")
    if rules.follow_trumps:
        return w.rich(
            "🏠 While there is a stock, only a *trump lead* must be followed, with any trump."
            " In the last {n} tricks:",
            n=rules.hand_size,
        )
    return w.rich("While there is a stock, play *any card*. In the last {n} tricks:", n=rules.hand_size)


def _among_allies(w: Words, rules: Rules) -> Text:
    if rules.auction:
        return w.rich("The duties hold *between the two defenders* too.")
    if rules.in_pairs and not rules.partner_relief:
        return w.rich("The duties hold *even when your partner is winning*.")
    return ()


def trumping(w: Words, options: Options) -> Page:
    rules = options.rules
    if rules.players == 2:
        duty = examples.MUST_TRUMP
        rule = w.rich("With none of the suit led, you must *trump*. With no trump either, play any card.")
    else:
        duty = examples.MUST_OVERTRUMP
        rule = w.rich(
            "With none of the suit led, you must *trump*, above any trump on the table."
            " If you can't, play any card."
        )
    text = paragraphs(
        lines(w("Once the stock is gone:") if rules.has_stock else "", rule),
        w.rich("Leading trumps is called *arrastrar*: it drags the others' trumps out."),
    )
    return Page(text, _scene(w, rules, w("When you can't follow"), duty))


def relief(w: Words, options: Options) -> Page:
    text = paragraphs(
        w.rich(
            "When your partner holds the best card, you need *only follow suit*."
            " With none of the suit, play any card."
        ),
        w.rich("Feeding points to their trick is called *cargar*."),
    )
    label = w("Your partner led the rey")
    return Page(text, _scene(w, options.rules, w("Your partner's trick"), examples.BEHIND_PARTNER, label))


def _scene(w: Words, rules: Rules, title: str, duty: examples.Duty, label: str = "") -> LessonScene:
    held = rules.in_order(duty.held)
    legal, _ = rules.duty(held, duty.trick, examples.TRUMPS, drawing=False)
    table = LessonRow(duty.trick, label or w("On the table (oros are trumps)"))
    return LessonScene(title, (table, LessonRow(held, w("You may play"), ringed=legal)))
