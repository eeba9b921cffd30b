"""Which leaderboard is shown, and the buttons that select one."""

from dataclasses import dataclass
from enum import StrEnum

from bot.language.words import mark
from bot.ledger.periods import Period
from bot.ledger.store.boards import Leaderboard, Measure
from bot.routing.request import Request
from bot.store.communities import Community
from bot.ui.buttons import Verb, button_id, unknown_button
from bot.ui.screen import Button, Tone
from engine.modes import Mode

CURRENT = 0  # season
MY_PAGE = 0
IN_OPEN_CLUB = "open"  # a button's last argument, and the value of the option `where`
FIRST_FILLED = "any"  # in the place of a measure: whichever board has someone on it
MEASURE_NAMES: dict[str, str] = {
    Measure.RATING: mark("Rating"),
    Measure.POINTS: mark("Experience"),
    Measure.WINS: mark("Wins"),
    Measure.CHIPS: mark("Chips"),
    Measure.PAIRS: mark("Pairs"),
}


class BoardMenu(StrEnum):
    """A board's buttons can give way to one of these."""

    BOARDS = "boards"
    GAMES = "games"


@dataclass(frozen=True, slots=True)
class Selection:
    by: Measure = Measure.RATING
    period: Period = Period.ALL
    mode: Mode | None = None
    season: int = CURRENT
    page: int = 1
    open_club: bool = False

    @classmethod
    def pressed(cls, request: Request) -> "Selection":
        by, mode = request.choice(0, Measure), request.choice(2, Mode) if request.word(2) else None
        period, season = dict(enumerate(Period)).get(request.number(1)), request.number(3)
        if period is None or (mode and by is not Measure.WINS) or (season and period is not Period.ALL):
            raise unknown_button()
        return cls(by, period, mode, season, request.number(4), request.arguments[6:] == (IN_OPEN_CLUB,))

    def button(self, label: str, slot: str, *, chosen: bool = False, enabled: bool = True) -> Button:
        """A button to this board. `slot` is a `Menu` to open, or only tells two such buttons apart."""
        board = (self.by, list(Period).index(self.period), self.mode or "", self.season, self.page)
        made = button_id(Verb.TOP, *board, slot, *[IN_OPEN_CLUB] * self.open_club)
        return Button(label, made, Tone.BLUE if chosen else Tone.PLAIN, enabled)

    def board(self, community: Community, now: float) -> Leaderboard:
        purses = self.by is Measure.CHIPS and self.period is Period.ALL and self.season == CURRENT
        season = self.season or community.season
        return Leaderboard(community.id, season, self.period.key(now), self.mode or self.by, purses)


def leaderboard_button(label: str) -> Button:
    return Button(label, button_id(Verb.TOP, FIRST_FILLED, ""))
