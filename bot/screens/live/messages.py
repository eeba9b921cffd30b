"""The page's messages, as plain JSON values. The page's own types are generated from these.

Every word is translated, and every card is written as in a hand record: "12c". Seats are counted from the
reader's, which is 0.
"""

from typing import Literal, TypedDict

Team = Literal["us", "them"]


class SpanData(TypedDict):
    text: str
    bold: bool
    countdown: bool  # the page writes the clock's time in its place


class ButtonData(TypedDict):
    label: str
    id: str
    tone: str
    enabled: bool
    url: str  # a link has this in place of an id


class CallData(TypedDict):
    """A button above the hand."""

    label: str
    name: str  # for a screen reader
    id: str
    look: Literal["gold", "quiet", "red"]
    suit: str  # whose emblem it shows, if any
    cards: list[str]  # an exchange: the card given, and the card taken


class HeldCard(TypedDict):
    card: str
    name: str
    id: str
    look: Literal["plain", "raised", "shaded", "chosen"]
    playable: bool
    flies: bool  # a tap is sure to play it, so it need not wait for the answer
    reason: str  # why it can't be played; with none, the server is asked
    worth: str  # for a newcomer


class LaidCard(TypedDict):
    seat: int
    card: str
    name: str


class ScoreData(TypedDict):
    name: str
    team: Team
    points: str
    unit: str  # "buenas", or the match's running total
    tally: int
    goal: int  # how many beads the tally has


class Badge(TypedDict):
    text: str
    suit: str


class SeatData(TypedDict):
    name: str
    face: int
    team: Team
    computer: bool
    note: str  # "away", "soloist"
    bid: str  # until trumps are named
    songs: list[Badge]
    score: ScoreData | None  # where the top bar has no room for it


class TrumpsData(TypedDict):
    label: str
    name: str
    suit: str  # "" during an auction
    card: str  # the one that was turned, if any


class LastTrick(TypedDict):
    label: str
    cards: list[LaidCard]
    winner: int


class Prompt(TypedDict):
    title: str
    text: str
    mine: bool


class Play(TypedDict):
    kind: Literal["play"]
    cloth: str
    title: str
    seats: list[SeatData]
    turn: int
    hand: list[HeldCard | None]  # a played card leaves its gap
    trick: list[LaidCard]
    best: str
    stock: int
    face_up: str
    trumps: TrumpsData
    last: LastTrick | None
    scores: list[ScoreData]
    prompt: Prompt
    notes: list[SpanData]
    calls: list[CallData]
    bids: list[ButtonData]  # all that are open, where the calls show only a few
    menu: list[list[ButtonData]]
    summary: str  # what lies on the cloth, for a screen reader


class SideData(TypedDict):
    name: str
    faces: list[int]
    team: Team
    figures: list[str]  # one for each heading; the last decides
    note: str
    won: bool
    tally: int


class GainData(TypedDict):
    """The reader's way to their next level."""

    points: str
    level: str
    before: float  # from 0 to 1
    after: float


class ResultData(TypedDict):
    kind: Literal["result"]
    cloth: str
    headline: str
    verdict: str
    cards: list[str]
    headings: list[str]
    sides: list[SideData]
    goal: int
    counts_losses: bool
    gain: GainData | None
    notes: list[SpanData]
    buttons: list[ButtonData]


class PageData(TypedDict):
    """Any other screen, as a chat shows it."""

    kind: Literal["page"]
    text: list[SpanData]
    picture: str | None  # a data: address
    alt: str
    buttons: list[list[ButtonData]]


State = Play | ResultData | PageData


class Dealt(TypedDict):
    kind: Literal["deal"]
    seat: int
    said: str


class Played(TypedDict):
    kind: Literal["play"]
    seat: int
    card: str
    best: str
    said: str


class Taken(TypedDict):
    kind: Literal["trick"]
    seat: int
    said: str


class Drawn(TypedDict):
    kind: Literal["draw"]
    seat: int
    card: str  # "" unless it is the reader's, or lay face up
    face_up: bool
    said: str


class Called(TypedDict):
    """A song, a bid, a pass or a phrase."""

    kind: Literal["call"]
    seat: int
    text: str  # for a bubble; a bid needs none, since it stays on the cloth
    suit: str
    loud: bool
    said: str


class Exchanged(TypedDict):
    kind: Literal["exchange"]
    seat: int
    taken: str
    given: str
    said: str


Event = Dealt | Played | Taken | Drawn | Called | Exchanged


class ClockData(TypedDict):
    """A turn's clock, in milliseconds."""

    left: int
    total: int


# In this form because "from" is a keyword. It is the step that the events start from.
Push = TypedDict(
    "Push",
    {
        "table": int,
        "from": int | None,
        "step": int,
        "events": list[Event],
        "state": State | None,
        "clock": ClockData | None,
        "menu": list[ButtonData],
    },
)
