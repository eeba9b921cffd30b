"""How the game that a learner is about to play differs from the lesson's."""

from bot.features.teaching.lesson.scripts import script_for
from bot.language.text import Text, text_of
from bot.language.words import Words, mark
from bot.model.names import HOUSE_RULE_HELP
from bot.model.options import Options
from engine.rules import HouseRule, Rules

PAIRS = mark("You play *in pairs*, with your partner opposite, and your points add up.")
ALONE = mark("Each of the {players} plays *alone*.")
AUCTION = mark(
    "The highest *bidder* names trumps, alone may sing, and must reach the bid against the other two."
)
NO_TWOS = mark("The twos are left out.")
NO_STOCK = mark("All the cards are dealt, so you *follow, beat and trump* from the first trick.")
BEAT_PARTNER = mark("You must beat even your partner's card, if you can.")
SPARE_PARTNER = mark("If your partner is winning the trick, you need *only follow suit*.")
SING_IN_PAIRS = mark("You may sing after your partner's trick too.")
MIDDLE_LOSES = mark("Most points is not the aim: *the middle score loses*, so go high or go low.")


def differences(w: Words, game: Options) -> list[Text]:
    """A sentence for each rule in which `game` differs from its lesson."""
    rules = game.rules
    said = [
        w.rich(message, players=rules.players)
        for message in sentences(rules, script_for(game.mode).start.rules)
    ]
    return said + [text_of("🏠 " + w(HOUSE_RULE_HELP[rule])) for rule in HouseRule if rule in game.house]


def sentences(rules: Rules, taught: Rules) -> list[str]:
    applies = {
        MIDDLE_LOSES: rules.middle_loses,
        AUCTION: rules.auction,
        PAIRS: rules.in_pairs,
        ALONE: rules.sides > 2 and not rules.auction,
        NO_TWOS: len(rules.pack) < len(taught.pack),
        NO_STOCK: taught.has_stock and not rules.has_stock,
        BEAT_PARTNER: rules.in_pairs and rules.duties and not rules.partner_relief,
        SPARE_PARTNER: rules.in_pairs and rules.partner_relief,
        SING_IN_PAIRS: rules.in_pairs and rules.has_songs,
    }
    return [message for message, true in applies.items() if true]
