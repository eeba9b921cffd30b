"""What can be drawn: plain, hashable data. Every word arrives translated, and names arrive raw."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar

from engine.cards import Card, Suit
from engine.view import View


class Cloth(StrEnum):
    PASSPORT = "passport"
    TOURIST = "tourist"
    PRIORITY = "priority"
    BUSINESS = "business"
    LUXURY = "luxury"


class Scene:
    """A frozen dataclass. With a field `cloth`, it is drawn in that room's colours."""

    __slots__ = ()
    # The module of `render.pictures` whose `draw(kit, scene)` draws it. By name, so that whoever
    # makes a scene need not load Pillow.
    picture: ClassVar[str]


@dataclass(frozen=True, slots=True)
class Plate:
    """The name plate at a seat."""

    name: str
    computer: bool = False  # a computer plays this seat, perhaps standing in for the person named
    note: str = ""  # a word or two: "expert", "away", "host"
    tally: int = 0  # hands or games won so far; in Cabrero, hands lost; with an auction, the total score
    role: str = ""  # in this hand: "partner", "soloist"
    said: str = ""  # a set phrase, while it is fresh
    has_coto: bool = False  # in a match to two


@dataclass(frozen=True, slots=True)
class LobbyScene(Scene):
    picture = "lobby"

    cloth: Cloth
    title: str  # "Classic pairs"
    details: str  # "First to win 2 hands · 90 s a move"
    seats: tuple[Plate | None, ...]
    in_pairs: bool
    empty: str  # the label of an empty chair
    house: str = ""  # how the rules differ from the usual
    expected: tuple[str, ...] = ()  # by chair, the names that a rematch waits for


@dataclass(frozen=True, slots=True)
class TableWords:
    title: str  # "Classic pairs · trick 3 of 10"
    turn: str  # "Your turn", "Ana's turn"
    trumps: str  # "Trumps"; until they are named, "Auction"
    suit: str  # the trump suit's name: "copas"; until then, the highest bid
    stock: str  # "Stock"
    last_trick: str  # "Last trick"
    cheer: str = ""  # "¡Las cuarenta!", "¡Arrastro!", while it is fresh
    holder: str = ""  # "held by Ana": under the turned card, while the dealer has it
    passed: str = ""  # "Pass": what a seat said in an auction
    halves: tuple[str, ...] = ()  # by side, "malas" or "buenas", in a game whose players count so
    worth: str = ""  # "pts": when given, each card of the hand that counts is tagged with its points


@dataclass(frozen=True, slots=True)
class TableScene(Scene):
    """A hand in play: the public table for a spectator's view, the private screen for a seat's.

    The private screen lays out `slots_of(view)`, in the same order as its buttons.
    """

    picture = "table"

    cloth: Cloth
    view: View
    plates: tuple[Plate, ...]
    hands_to_win: int
    words: TableWords
    chosen: Card | None = None  # to be played when the seat's turn comes


def partner_of(view: View) -> int | None:
    """The viewer's partner, for a seat that has one."""
    return (view.seat + 2) % view.players if view.seat is not None and view.rules.in_pairs else None


def slots_of(view: View) -> tuple[Card | None, ...]:
    """The seat's cards as laid out. A played card leaves its place empty, until another is drawn."""
    gaps = view.rules.hand_size - len(view.cards)
    if not gaps:
        return view.cards
    played = [move.action for move in view.moves if move.seat == view.seat and isinstance(move.action, Card)]
    laid = view.rules.in_order((*view.cards, *played[len(played) - gaps :]))
    return tuple(card if card in view.cards else None for card in laid)


@dataclass(frozen=True, slots=True)
class SumRow:
    """One side's sum at the end of a hand."""

    plates: tuple[Plate, ...]
    figures: tuple[str, ...]  # one for each column; the last is the total
    won: bool
    note: str = ""  # under the total: "32 buenas"


@dataclass(frozen=True, slots=True)
class SumScene(Scene):
    """The end of a hand, or of the match."""

    picture = "sums"

    cloth: Cloth
    headline: str  # "Ana and Bruno win the match"
    verdict: str  # "Most points", "¡Tute!", "The middle score loses"
    columns: tuple[str, ...]  # up to five: "Cards", "Songs", "Last", "Total"
    rows: tuple[SumRow, ...]
    hands_to_win: int  # how many beads the tallies have; none are drawn under two
    cards: tuple[Card, ...]  # the last trick, or the four cards of a Tute; may be empty
    match_over: bool
    counts_losses: bool = False  # Cabrero: tallies are hands lost, and the losers stand out


@dataclass(frozen=True, slots=True)
class TopRow:
    place: str  # "1"; "–" for someone with no place yet
    name: str
    figure: str
    note: str = ""  # "provisional", "12 matches"
    mine: bool = False


@dataclass(frozen=True, slots=True)
class TopScene(Scene):
    """A page of a leaderboard: up to ten rows, and the caller's own when it is not among them."""

    picture = "leaderboard"

    title: str
    subtitle: str
    rows: tuple[TopRow, ...]
    own: TopRow | None = None
    empty: str = ""  # shown when there are no rows


@dataclass(frozen=True, slots=True)
class ProfileScene(Scene):
    picture = "profile"

    cloth: Cloth  # of the best room that is open
    name: str
    figures: tuple[tuple[str, str], ...]  # up to six of (label, figure)
    # A profile shows either the level with its rooms, or the ratings.
    level: str = ""  # "Level 4"
    progress: float = 0  # towards the next level, from 0 to 1
    progress_label: str = ""  # "180 / 250 XP"
    rooms: tuple[tuple[Cloth, str, bool], ...] = ()  # each room, its name, and whether it is open
    ratings: tuple[int, ...] = ()  # oldest first, at most 60
    ratings_label: str = ""  # the plot's title, or what stands in for an empty plot
    recent: tuple[bool, ...] = ()  # the last matches, won or not, oldest first; at most ten


@dataclass(frozen=True, slots=True)
class ChancePlot:
    """A strip under a review: one seat's chance of winning, step by step through a hand."""

    label: str
    percents: tuple[int, ...]  # before each step, and after the last
    step: int  # the one that the page shows, from 0
    marked: tuple[int, ...] = ()  # steps with a better move


@dataclass(frozen=True, slots=True)
class ReviewScene(Scene):
    """One trick of a finished hand, with every card face up."""

    picture = "review"

    cloth: Cloth
    title: str  # "Trick 3 of 10"
    plates: tuple[Plate, ...]
    held: tuple[tuple[Card, ...], ...]  # by seat, sorted, before the trick
    played: tuple[Card | None, ...]  # by seat
    leader: int
    winner: int | None
    trumps: Suit
    trumps_label: str
    better: Card | None = None  # the card to point out in the reviewer's hand
    better_label: str = ""  # "Better"
    calls: tuple[str, ...] = ()  # by seat, what each did besides playing a card: "sings 40"
    points: tuple[str, ...] = ()  # by seat, their side's after the trick: "34 pts"
    plot: ChancePlot | None = None


@dataclass(frozen=True, slots=True)
class LessonRow:
    cards: tuple[Card | None, ...]  # up to ten; None is a card's back
    label: str = ""  # a short line above the row
    captions: tuple[str, ...] = ()  # a figure or a word under each card
    ringed: tuple[Card, ...] = ()  # when any is ringed, the others are dimmed


@dataclass(frozen=True, slots=True)
class LessonScene(Scene):
    """An illustration of a rule: one to three rows of cards."""

    picture = "lesson"

    title: str
    rows: tuple[LessonRow, ...]
    plot: ChancePlot | None = None
