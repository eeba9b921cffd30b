"""Every sentence of a lesson, held against the rules of the table that the learner will sit at."""

import pytest

from bot.features.teaching.lesson import differences, objections
from bot.features.teaching.lesson.scripts import LEARNER, script_for
from bot.language.text import plain
from bot.language.words import Languages
from bot.model.names import HOUSE_RULE_HELP
from engine.cards import Card, Suit
from engine.hand import apply, legal_actions
from engine.modes import Mode
from engine.result import result
from engine.rules import GAME_POINTS, MALAS, Counted
from engine.view import view_of
from tests.phone.rules import tables
from tests.rigs.positions import cards

OROS = Suit.OROS
every_lesson = pytest.mark.parametrize("mode", [Mode.HABANERO, Mode.BRISCA, Mode.GUINOTE])


def best(rules, trick):
    return str(rules.winning_card(cards(trick), OROS))


def may_play(rules, held, trick, *, drawing=False):
    return rules.duty(cards(held), cards(trick), OROS, drawing=drawing)[0]


def is_free(rules, *, drawing):
    return len(may_play(rules, "1c 4c 5o 6e", "5c", drawing=drawing)) == 4


def most_points(rules):
    return not (rules.middle_loses or rules.auction or rules.to_101)


def sings(rules, ranks):
    return rules.has_songs and rules.song_ranks == ranks and not rules.auction


# By the start of each sentence: what it says of the rules.
CLAIMS = {
    "Each plays a card": lambda r: best(r, "4c 5c 1e") == "5c",
    "Yours! Your ace scores": lambda r: [*map(r.points, cards("1c 11c"))] == [11, 3] and most_points(r),
    "Lola leads an ace": lambda r: (best(r, "1e 3c"), best(r, "1e 4o")) == ("1e", "4o"),
    "After your trick, *sing* a suit's 12 and 11": lambda r: sings(r, (12, 11)),
    "After your trick, *sing* a suit's 12 and 10": lambda r: sings(r, (12, 10)),
    "With nothing left to draw": lambda r: r.has_stock and may_play(r, "1c 4c 5o", "5c") == cards("1c"),
    "Now Lola leads a 12": lambda r: r.ranks[:3] == (1, 3, 12),
    "Well done! From the top": lambda r: r.ranks == (1, 3, 12, 11, 10, 7, 6, 5, 4, 2) and len(r.pack) == 40,
    "Lola leads a caballo": lambda r: r.ranks == (1, 3, 12, 10, 11, 7, 6, 5, 4, 2),
    "Whoever has no card": lambda r: (
        may_play(r, "5o 6e", "5c") == may_play(r, "5o 6e", "1c 5c") == cards("5o")
    ),
    "Lola trumped": lambda r: r.points(Card(3, OROS)) == 10,
    "The last trick is worth": lambda r: r.last_trick_points == 10,
    "Your cards, your song": lambda r: r.has_songs and r.last_trick_points == 10,
    "Lola took it": lambda r: r.has_stock and [r.points(Card(n, OROS)) for n in r.ranks[:2]] == [11, 10],
    "Yours! Nobody ever": lambda r: is_free(r, drawing=True) and is_free(r, drawing=False),
    "Yours again": lambda r: best(r, "5b 12e") == "5b",
    "Only the cards": lambda r: (
        (r.points_in(r.pack), r.has_songs, r.last_trick_points) == (120, False, 0) and most_points(r)
    ),
    "The face-up *pinta*": lambda r: r.exchange_card(Card(3, OROS)) == Card(7, OROS),
    "While there is a stock": lambda r: is_free(r, drawing=True) and best(r, "4c 6b") == "4c",
    "A game takes": lambda r: r.counted is Counted.GAMES_WON and (GAME_POINTS, MALAS) == (101, 50),
    "Had neither of you": lambda r: r.to_101,
}
# Where a claim is untrue at the learner's table, one of these must be on the page of differences.
CORRECTIONS = {
    "Yours! Your ace scores": (differences.MIDDLE_LOSES, differences.AUCTION, HOUSE_RULE_HELP["to_101"]),
    "After your trick, *sing* a suit's 12 and 11": (differences.AUCTION,),
    "With nothing left to draw": (differences.NO_STOCK,),
    "Well done! From the top": (differences.NO_TWOS,),
    "Whoever has no card": (differences.SPARE_PARTNER,),
}
DIFFERENCES = {
    differences.PAIRS: lambda r: [*map(r.side, range(r.players))] == [0, 1, 0, 1],
    differences.ALONE: lambda r: r.sides == r.players > 2 and not r.auction,
    differences.AUCTION: lambda r: r.counted is Counted.ROUNDS,
    differences.NO_TWOS: lambda r: all(card.rank != 2 for card in r.pack),
    differences.NO_STOCK: lambda r: not r.stock_size and not is_free(r, drawing=False),
    differences.BEAT_PARTNER: lambda r: r.in_pairs and may_play(r, "1c 4c", "12c 5c") == cards("1c"),
    differences.SPARE_PARTNER: lambda r: r.duties and may_play(r, "1c 4c 5o", "12c 5c") == cards("1c 4c"),
    differences.SING_IN_PAIRS: lambda r: r.has_songs and r.side(0) == r.side(2) and r.players == 4,
    differences.MIDDLE_LOSES: lambda r: r.counted is Counted.HANDS_LOST,
}


def claims_of(script):
    for sentence in (*(step.says for step in script.steps), script.ending):
        (start,) = (start for start in CLAIMS if sentence.startswith(start))
        yield start


def line_of(script):
    """Each position of the lesson at which the script has a move."""
    hand = script.start
    while (due := script.next_move(view_of(hand))[1]) is not None:
        yield hand, due
        hand = apply(hand, due)
    while not hand.over:
        (only,) = legal_actions(hand)
        hand = apply(hand, only)
    assert result(hand).winners == (LEARNER,)


@every_lesson
def test_every_sentence_is_true_of_the_lessons_own_game(mode):
    script = script_for(mode)
    assert [start for start in claims_of(script) if not CLAIMS[start](script.start.rules)] == []


@pytest.mark.parametrize("options", [pytest.param(options, id=name) for name, options in tables()])
def test_what_is_untrue_at_a_table_is_corrected_and_each_correction_is_true(options):
    script, rules = script_for(options.mode), options.rules
    page = [plain(line) for line in differences.differences(Languages()["en"], options)]
    for start in claims_of(script):
        corrections = [sentence.replace("*", "") for sentence in CORRECTIONS.get(start, ())]
        assert CLAIMS[start](rules) or any(sentence in line for sentence in corrections for line in page), (
            start
        )
    taught = script.start.rules
    true = {sentence for sentence, holds in DIFFERENCES.items() if holds(rules) and not holds(taught)}
    assert set(differences.sentences(rules, taught)) == true
    assert len(page) == len(true) + len(options.house)


@every_lesson
def test_every_objection_is_true_of_the_card_that_was_tapped(mode):
    given = set()
    for hand, due in line_of(script_for(mode)):
        rules, unseen = hand.rules, (*hand.held[1], *hand.stock)
        for tapped in set(legal_actions(hand)) - {due} if hand.turn == LEARNER else ():
            said = objections.objection(view_of(hand, LEARNER), tapped, due)
            given.add(said)

            def wins(card, hand=hand, rules=rules):
                return rules.winning_card((*hand.trick, card), OROS) == card

            if said == objections.RISKS_POINTS:
                assert rules.points(tapped) and any(
                    rules.winning_card((tapped, c), OROS) == c for c in unseen
                )
            elif said == objections.TOO_GOOD:
                assert wins(tapped) and wins(due) and rules.strength(due) < rules.strength(tapped)
            elif said == objections.OFF_SUIT:
                assert not wins(tapped)
            elif said == objections.KEEP_TRUMP:
                assert tapped.suit is OROS
            elif said == objections.AS_GOOD:
                assert not any(rules.points(card) or card.suit is OROS for card in (tapped, due))
            elif said != objections.ALLOWED:
                assert (said, str(due)) in (
                    (objections.SING_FIRST, "40"),
                    (objections.EXCHANGE_FIRST, "swap"),
                )
    assert {objections.KEEP_TRUMP, objections.TOO_GOOD, objections.RISKS_POINTS} <= given
