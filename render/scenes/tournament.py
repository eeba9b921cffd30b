"""What can be drawn of a tournament."""

from dataclasses import dataclass

from render.scenes import Cloth, Scene

WIDEST_TREE = 8  # matches in its first round
LONGEST_LIST = 64
ONE_COLUMN = 16  # the longest standings that have room for every figure


@dataclass(frozen=True, slots=True)
class BracketName:
    name: str  # "" until it is known
    won: bool = False
    faded: bool = False


@dataclass(frozen=True, slots=True)
class MatchBox:
    upper: BracketName
    lower: BracketName
    in_play: bool = False


@dataclass(frozen=True, slots=True)
class BracketScene(Scene):
    """The last rounds as a tree, or by itself one round that is too wide for that."""

    picture = "tournament"

    cloth: Cloth
    title: str
    subtitle: str
    headings: tuple[str, ...]  # by round
    rounds: tuple[tuple[MatchBox, ...], ...]


@dataclass(frozen=True, slots=True)
class ListRow:
    place: str
    name: str
    figures: tuple[str, ...] = ()  # by column; a long list has room for the first only
    ticked: bool = False
    faded: bool = False
    crowned: bool = False


@dataclass(frozen=True, slots=True)
class ListScene(Scene):
    """Who has signed up, or the standings."""

    picture = "tournament"

    cloth: Cloth
    title: str
    subtitle: str
    rows: tuple[ListRow, ...]
    columns: tuple[str, ...] = ()
    empty: str = ""  # shown when there are no rows
