"""The game's own words: cards, modes, rooms, paces and levels."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from bot.language.words import Words, mark
from bot.model.options import Options, Pace
from bot.model.people import Permission
from bot.model.rooms import Room
from bot.model.views import TableView
from bot.runtime.clock import HOUR
from engine.cards import AS, CABALLO, REY, SOTA, Card, Suit
from engine.modes import Mode
from engine.players import Level
from engine.rules import Counted, HouseRule, Rules

MODE_NAMES: dict[str, str] = {
    Mode.CLASSIC: mark("Classic pairs"),
    Mode.HABANERO: "Habanero",
    Mode.CABRON: "Cabrón",
    Mode.CABRERO: "Cabrero",
    Mode.GUINOTE: "Guiñote",
    Mode.BRISCA: "Brisca",
    Mode.SUBASTADO: "Subastado",
}
MODE_GOALS = {
    Mode.CLASSIC: mark("Two against two: the pair with most points wins."),
    Mode.HABANERO: mark("One against one, drawing from a stock: most points wins."),
    Mode.CABRON: mark("Everyone for themselves: most points wins."),
    Mode.CABRERO: mark("Go high or go low: the middle score loses."),
    Mode.GUINOTE: mark("Aragon's game: the first side to 101 points wins."),
    Mode.BRISCA: mark("The simplest: three cards in hand, and any may be played."),
    Mode.SUBASTADO: mark("The highest bidder names trumps and plays against the other two."),
}
IN_A_LINE = {
    Mode.CLASSIC: mark("Tute, two against two"),
    Mode.HABANERO: mark("Tute, drawing from a stock"),
    Mode.CABRON: mark("Tute, each for themselves"),
    Mode.CABRERO: mark("Tute where the middle score loses"),
    Mode.GUINOTE: mark("Aragon's cousin of Tute, to 101"),
    Mode.BRISCA: mark("the simplest, with no duty to follow"),
    Mode.SUBASTADO: mark("bid, then play one against two"),
}
HOUSE_RULE_NAMES = {
    HouseRule.ROTATE_DEAL: mark("Rotating lead"),
    HouseRule.HIDDEN_POINTS: mark("Hidden points"),
    HouseRule.TO_101: mark("Games to 101"),
    HouseRule.FOLLOW_TRUMPS: mark("Follow trumps"),
    HouseRule.BOTH_SING: mark("Both partners sing"),
    HouseRule.NO_EXCHANGE: mark("No exchange"),
    HouseRule.TWO_COTOS: mark("Two cotos"),
}
HOUSE_RULE_HELP = {
    HouseRule.ROTATE_DEAL: mark("The lead moves on one seat with every deal."),
    HouseRule.HIDDEN_POINTS: mark("The points in tricks are not shown until the hand is over."),
    HouseRule.TO_101: mark("A game takes 101 points, with a second hand if nobody gets there."),
    HouseRule.FOLLOW_TRUMPS: mark("A trump lead must be answered with a trump, even while there is a stock."),
    HouseRule.BOTH_SING: mark("After their side's trick, each partner may sing one song."),
    HouseRule.NO_EXCHANGE: mark("The face-up card can't be taken."),
    HouseRule.TWO_COTOS: mark("The games make a coto, and the first side to win two cotos takes the match."),
}
ROOM_NAMES: dict[str, str] = {
    Room.PASSPORT: mark("Passport"),
    Room.TOURIST: mark("Tourist"),
    Room.PRIORITY: mark("Priority"),
    Room.BUSINESS: mark("Business"),
    Room.LUXURY: mark("Luxury"),
}
PACE_NAMES: dict[str, str] = {
    Pace.QUICK: mark("Quick (30 s)"),
    Pace.NORMAL: mark("Normal (90 s)"),
    Pace.SLOW: mark("Slow (24 h)"),
}
LEVEL_NAMES: dict[str, str] = {
    Level.EASY: mark("easy"),
    Level.NORMAL: mark("normal"),
    Level.STRONG: mark("strong"),
    Level.EXPERT: mark("expert"),
}

SUIT_SIGNS = {Suit.OROS: "🟡", Suit.COPAS: "🍷", Suit.ESPADAS: "⚔️", Suit.BASTOS: "🌿"}
_SUITS = {
    Suit.OROS: mark("oros"),
    Suit.COPAS: mark("copas"),
    Suit.ESPADAS: mark("espadas"),
    Suit.BASTOS: mark("bastos"),
}
_OF_SUIT = {
    Suit.OROS: mark("{rank} of oros"),
    Suit.COPAS: mark("{rank} of copas"),
    Suit.ESPADAS: mark("{rank} of espadas"),
    Suit.BASTOS: mark("{rank} of bastos"),
}
_RANKS = {AS: mark("ace"), SOTA: mark("sota"), CABALLO: mark("caballo"), REY: mark("rey")}
_THE_RANKS = {AS: mark("the ace"), SOTA: mark("the sota"), CABALLO: mark("the caballo"), REY: mark("the rey")}
_PERMISSIONS = {
    Permission.VIEW_CHANNEL: mark("View Channel"),
    Permission.SEND_MESSAGES: mark("Send Messages"),
    Permission.SEND_IN_THREADS: mark("Send Messages in Threads"),
    Permission.ATTACH_FILES: mark("Attach Files"),
}


def mode_name(w: Words, mode: Mode) -> str:
    return w(MODE_NAMES[mode])


def goal_line(w: Words, options: Options) -> str:
    """How the game is won at this table."""
    if HouseRule.TO_101 in options.house:
        return w("The first side to 101 points wins a game.")
    return w(MODE_GOALS[options.mode])


def match_length(w: Words, rules: Rules, n: int) -> str:
    """A match's length in what this game counts, short enough for a button."""
    match rules.counted:
        case Counted.HANDS_WON:
            return w.plural("{n} hand", "First to {n}", n)
        case Counted.HANDS_LOST:
            return w.plural("{n} loss", "{n} losses", n)
        case Counted.GAMES_WON:
            return w.plural("{n} game", "{n} games", n)
        case Counted.ROUNDS:
            return w.plural("{n} round", "{n} rounds", n)


def move_time(pace: Pace) -> str:
    return f"{pace.seconds // HOUR} h" if pace is Pace.SLOW else f"{pace.seconds} s"


def house_rule_names(w: Words, house: Collection[HouseRule]) -> list[str]:
    return [w(name) for rule, name in HOUSE_RULE_NAMES.items() if rule in house]


def suit_name(w: Words, suit: Suit) -> str:
    return w(_SUITS[suit])


@lru_cache(maxsize=256)  # a page is sent some twenty names with each move
def card_name(w: Words, card: Card) -> str:
    """A card as it is spoken: "rey of copas"."""
    return w(_OF_SUIT[card.suit], rank=w(_RANKS[card.rank]) if card.rank in _RANKS else card.rank)


@lru_cache(maxsize=256)
def the_card(w: Words, card: Card) -> str:
    """A card's name with its article, which in Spanish and French depends on the rank."""
    rank = w(_THE_RANKS[card.rank]) if card.rank in _THE_RANKS else w("the {n}", n=card.rank)
    return w(_OF_SUIT[card.suit], rank=rank)


def card_sign(card: Card) -> str:
    """A card as its button shows it: the number and the suit's sign."""
    return f"{card.rank} {SUIT_SIGNS[card.suit]}"


def counts_buenas(rules: Rules) -> bool:
    """Whether the game is told in Guiñote's words: buenas, pinta, idas and coto."""
    return rules.to_101 and rules.last_chance


def seat_name(w: Words, table: TableView, number: int) -> str:
    """A seat's name for text, where a computer has a sign to tell it from a person."""
    seat = table.seats[number]
    assert seat is not None
    return f"🤖 {seat.name}" if seat.level else seat.name or w("Someone")


def permission_names(w: Words, missing: Iterable[Permission]) -> str:
    return ", ".join(w(_PERMISSIONS[permission]) for permission in missing)


def tick(on: bool) -> str:
    return "✅" if on else "⬜"
