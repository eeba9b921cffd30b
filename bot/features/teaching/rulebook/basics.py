"""What every game has: the deal, the cards and the trick."""

from bot.features.teaching.rulebook import examples
from bot.features.teaching.rulebook.page import Page
from bot.language.text import Text, lines, paragraphs
from bot.language.words import Words
from bot.model.names import HOUSE_RULE_HELP, counts_buenas, goal_line, house_rule_names, mode_name
from bot.model.options import Options
from bot.screens import terms
from engine.cards import SOTA, Card, Suit
from engine.rules import HouseRule, Rules
from render.scenes import LessonRow, LessonScene


def deal(w: Words, options: Options) -> Page:
    rules = options.rules
    dealt = rules.in_order(examples.DEALT[: rules.hand_size])
    rows = [LessonRow(dealt, w.plural("Your {n} card", "Your {n} cards", len(dealt)))]
    if rules.has_stock:
        face_up = w("Pinta") if counts_buenas(rules) else w("Trumps")
        rows.append(LessonRow((None, examples.FACE_UP), captions=(terms.stock_name(w, rules), face_up)))
    house = ", ".join(house_rule_names(w, rules.house))
    text = paragraphs(
        lines(
            goal_line(w, options),
            w("Partners sit opposite.") if rules.in_pairs else "",
            w("Three players leave out the twos.") if rules.players == 3 else "",
        ),
        lines(_trumps(w, rules), w.rich("🏠 *House rules:* {rules}.", rules=house) if house else ""),
    )
    return Page(text, LessonScene(mode_name(w, options.mode), tuple(rows)))


def _trumps(w: Words, rules: Rules) -> Text:
    if rules.auction:
        return w.rich("No card is turned up: an *auction* decides who names trumps.")
    if not rules.has_stock:
        return w.rich("The dealer's last card is shown to all, and sets *trumps*.")
    if counts_buenas(rules):
        return w.rich("The *pinta* sets trumps. After each trick all draw a card, the taker first.")
    return w.rich("The face-up card sets *trumps*. After each trick all draw a card, the taker first.")


def cards(w: Words, options: Options) -> Page:
    rules = options.rules
    suit = rules.in_order(card for card in rules.pack if card.suit is Suit.COPAS)
    points = tuple(str(rules.points(card)) for card in suit)
    rows = (
        LessonRow(suit[:5], w("Strongest first, with their points"), points[:5]),
        LessonRow(suit[5:], captions=points[5:]),
    )
    total = rules.points_in(rules.pack) + rules.last_trick_points
    text = paragraphs(
        lines(
            w("The suits are oros 🟡, copas 🍷, espadas ⚔️ and bastos 🌿."),
            w.rich("Here the *sota* (10) outranks the *caballo* (11).")
            if SOTA in rules.song_ranks
            else w("The 10 is the sota, the 11 the caballo, the 12 the rey."),
        ),
        lines(
            w.rich("The *last trick* adds 10, so a hand holds {n} points, plus songs.", n=total)
            if rules.last_trick_points
            else w.rich("A hand holds {n} points, most of them in the aces and 3s: the *briscas*.", n=total),
            "🏠 " + w(HOUSE_RULE_HELP[HouseRule.HIDDEN_POINTS]) if rules.hidden_points else "",
        ),
    )
    return Page(text, LessonScene(w("The cards"), rows))


def tricks(w: Words, options: Options) -> Page:
    rules = options.rules

    def row(example: tuple[Card, ...], label: str) -> LessonRow:
        trick = example[: rules.players]
        return LessonRow(trick, label, ringed=(rules.winning_card(trick, examples.TRUMPS),))

    rows = (
        row(examples.BY_SUIT, w("Copas were led: the best of them wins")),
        row(examples.BY_TRUMP, w("Oros are trumps: even the 4 beats an ace")),
    )
    text = paragraphs(
        w.rich("Each plays one card: that is a *trick*.")
        if rules.duties
        else w.rich("Each plays one card to a trick: *any card*, with no duty to follow suit."),
        w.rich(
            "The *highest trump* takes it; with none, the highest card of the *suit led*."
            " The taker scores its cards, and leads the next."
        ),
    )
    return Page(text, LessonScene(w("Who takes the trick"), rows))
