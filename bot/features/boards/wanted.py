"""Which leaderboard is wanted: by a button, or by a command that leaves it open."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.language.words import mark
from bot.ledger.periods import Period
from bot.ledger.store import boards
from bot.ledger.store.boards import Leaderboard, Measure
from bot.store.communities import Community
from bot.store.database import Reader
from bot.ui.buttons import Verb, button_id
from bot.ui.screen import Button, Tone
from engine.modes import Mode

CURRENT = 0
MY_PAGE = 0
IN_OPEN_CLUB = "open"  # a button's last argument, and the value of the option `where`
MEASURE_NAMES: dict[str, str] = {
    Measure.RATING: mark("Rating"),
    Measure.POINTS: mark("Points"),
    Measure.WINS: mark("Wins"),
    Measure.CHIPS: mark("Chips"),
    Measure.PAIRS: mark("Pairs"),
}


@dataclass(frozen=True, slots=True)
class Wanted:
    """Which board, and which page of it."""

    by: Measure = Measure.RATING
    period: Period = Period.ALL
    mode: Mode | None = None
    season: int = CURRENT
    page: int = 1
    open_club: bool = False

    def button(self, label: str, slot: str, *, chosen: bool = False, enabled: bool = True) -> Button:
        """`slot` tells apart two buttons that lead to the same page."""
        board = (self.by, list(Period).index(self.period), self.mode or "", self.season, self.page)
        made = button_id(Verb.TOP, *board, slot, *[IN_OPEN_CLUB] * self.open_club)
        return Button(label, made, Tone.BLUE if chosen else Tone.PLAIN, enabled)

    def board(self, community: Community, now: float) -> Leaderboard:
        purses = self.by is Measure.CHIPS and self.period is Period.ALL and self.season == CURRENT
        season = self.season or community.season
        return Leaderboard(community.id, season, self.period.key(now), self.mode or self.by, purses)


async def first_filled(
    db: Reader, community: Community, asked: Wanted, now: float, *, any_period: bool
) -> Wanted | None:
    """The first board that has someone on it, for a command or a button that names no measure."""
    for wanted in _in_order(community, asked, any_period):
        if await boards.has_entries(db, wanted.board(community, now)):
            return wanted
    return None


def _in_order(community: Community, asked: Wanted, any_period: bool) -> Iterator[Wanted]:
    # Those who have played only against computers have points and no rating.
    played = (replace(asked, by=Measure.RATING), replace(asked, by=Measure.POINTS))
    yield from played
    if any_period and community.season > 1:
        yield from (replace(wanted, season=community.season - 1) for wanted in played)
    if community.chips:
        yield replace(asked, by=Measure.CHIPS)
